"""Past evenings."""

from functools import partial

from engine.evenings.reading import of_day, seasons_of
from engine.imports import carrying
from engine.sheets.dates import day_of
from engine.storage.change_wording import particulars
from engine.storage.players import colours_of
from engine.storage.snapshot import snapshot

from ...table.asking import Answer, Host, Request, address
from ...table.evening.drawing import Evenings
from ...table.templates import render
from .deleted import deletions


def answer(request: Request, host: Host) -> Answer:
    history = snapshot(host.home)
    evenings = Evenings(
        sorted(set(map(day_of, history.clocks.values())), reverse=True),
        lambda days: filter(None, (of_day(history, day) for day in days)),
        partial(seasons_of, history),
        partial(colours_of, host.home),
        partial(address, "history"),
    )
    html = render(
        "pocket/screens/history.html",
        parts=evenings.drawn(request.query) if evenings.days else (),
        only_here=carrying.only_here(host.home),
        deleted={game_id: particulars(c) for game_id, c in deletions(host.home).items()},
    )
    return request.shown(html)
