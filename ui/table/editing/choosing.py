"""Finding a game to correct, by what its card says or by a date in any usual spelling."""

import re
from datetime import date
from functools import cache

from engine.play.games import title_of
from engine.record.record import Record
from engine.sheets.dates import day_of
from engine.text.catalogue import _, spell_date

from ..asking import Answer, Host, Request, address
from ..evening.drawing import scorecard
from ..history.view import View
from ..templates import render

_GAMES_A_PAGE = 12


def answer(request: Request, host: Host) -> Answer:
    view, most = View(request, host), request.number("most", _GAMES_A_PAGE)
    wanted = view.query.get("find", "")
    found = _matching(view.record, view.games()[::-1], wanted)
    html = render(
        "editing/choosing.html",
        wanted=wanted,
        has_games=bool(view.record.games),
        games=[
            (game_id, day_of(rows[0]["played_at"]), scorecard(rows, view.colours(view.players)))
            for game_id, rows in view.record.rows(found[:most]).items()
        ],
        more=2 * most if len(found) > most else 0,
    )
    go = address("edit", task="game", find=str(request.tap.get("text", "")).strip())
    return request.shown(html) | ({"go": go} if request.tap else {})


def _matching(record: Record, ids: list[str], wanted: str) -> list[str]:
    """Those that answer to every word."""
    if not (words := re.findall(r"[^\s,·]+", wanted.casefold())):
        return ids
    # "1" is the first of a month, and not the start of 13 or of 1/2/2024.
    starts = [f" {word} " if word.isdecimal() and len(word) <= 2 else f" {word}" for word in words]
    spelled, found = cache(_spellings), []
    for game_id, rows in record.rows(ids, ("game", "player", "note", "mission")).items():
        clock, city = record.clocks[game_id], rows[0]["mission"]
        said = [*(row["player"] for row in rows), rows[0]["note"], title_of(rows[0]["game"])]
        text = " ".join([*said, city, city and _(city)]).casefold()
        when = f" {clock:%H:%M} {spelled(day_of(clock))} "
        if all(word in text or start in when for word, start in zip(words, starts, strict=True)):
            found.append(game_id)
    return found


def _spellings(day: date) -> str:
    spellings = [day.isoformat(), spell_date(day, "MMM MMMM LLLL").casefold()]
    for d, m in ((day.day, day.month), (f"{day:%d}", f"{day:%m}")):
        for y in (day.year, f"{day:%y}"):
            spellings += [f"{d} {d}.{m}.{y} {d}/{m}/{y} {m}/{d}/{y} {d}-{m}-{y} {m}.{day.year}"]
    return " ".join(spellings)
