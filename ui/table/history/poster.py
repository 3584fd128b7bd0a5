"""The poster of the evening on which `?game=` was played. Each game draws its own panel."""

from engine import evenings
from engine.errors import UnknownGame
from engine.evenings import poster
from engine.evenings.reading import of_day
from engine.play.games import GAMES
from engine.players import names
from engine.text.catalogue import _

from ..asking import Answer, Host, Request
from ..templates import render, static
from ..text_fitting import LONGEST_NAME
from .view import View

_STYLES = ("history/poster.css", *(f"games/{game}/poster.css" for game in GAMES))


def answer(request: Request, host: Host) -> Answer:
    view = View(request, host)
    clock = view.record.clocks.get(request.query.get("game", ""))
    evening = of_day(view.record, evenings.day_of(clock)) if clock else None
    if not evening:
        raise UnknownGame(_("That game is no longer in the history."))
    html = render(
        "history/poster.html",
        css=static(*_STYLES),
        poster=poster.for_evening(evening),
        words=evenings,
        colours=view.colours(evening.players),
        labels=names.shortened(evening.players, LONGEST_NAME),
    )
    return {"html": html}
