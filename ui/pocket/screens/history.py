"""Past evenings."""

from functools import partial

from engine.evenings.reading import of_day, seasons_of
from engine.sheets.dates import day_of
from engine.storage import backup, game_wording, store, two_ways
from engine.storage.players import colours_of

from ...table.asking import Answer, Host, Request, Tap, address, not_understood
from ...table.evening.drawing import Evenings
from ...table.templates import render


def answer(request: Request, host: Host) -> Answer:
    if request.tap:
        _take_tap(request.tap, host)
    history = store.read(host.home)
    deleted = [game for game in history.subjects.values() if game.is_deleted and game.seats]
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
        only_here=len(backup.only_here(host.home)),
        deleted={g.id: game_wording.in_full(history.rows_of(g)) for g in reversed(deleted)},
        two_ways=two_ways.questions(host.home),
    )
    return request.shown(html)


def _take_tap(tap: Tap, host: Host) -> None:
    match tap:
        case {"do": "choose", "game": str(second_id), "answer": str(answer)}:
            two_ways.choose(host.home, second_id, answer)
        case _:
            raise not_understood()
