"""An evening's poster as HTML, which the client's sharing script turns into a picture.

engine/evenings/poster.py chooses what it shows, and each game draws its own panel.
"""

from engine.errors import UnknownGame
from engine.evenings import from_record, wording
from engine.evenings.poster import plan_poster
from engine.players import names
from engine.sheets.dates import evening_date
from engine.text.catalogue import _

from ..games import GAME_SCREENS
from ..protocol import Answer, Host, Request
from ..templates import read_static, render
from ..text_fitting import LONGEST_NAME
from .view import View

_GAMES_WITH_A_PANEL = [name for name, game in GAME_SCREENS.items() if game.has_poster_panel]
_STYLES = ("history/poster.css", *(f"games/{name}/poster.css" for name in _GAMES_WITH_A_PANEL))


def answer(request: Request, host: Host) -> Answer:
    """Draw the poster of the evening on which the address's `game` was played.

    The poster sums the evening up, and the client turns this HTML into a picture to share.
    """
    view = View(request, host)
    played_at = view.record.start_times.get(request.query.get("game", ""))
    evening = from_record.find_evening(view.record, evening_date(played_at)) if played_at else None
    if not evening:
        raise UnknownGame(_("That game is no longer in the history."))
    html = render(
        "history/poster.html",
        css=read_static(*_STYLES),
        poster=plan_poster(evening),
        games_with_a_panel=_GAMES_WITH_A_PANEL,
        headline=wording.headline(evening),
        facts=wording.summary_facts(evening),
        colours=view.colours(evening.players),
        labels=names.short_labels(evening.players, LONGEST_NAME),
    )
    return {"html": html}
