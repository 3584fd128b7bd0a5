"""A home-made log: a row for each game, with several players in a cell."""

import re
from collections import Counter
from datetime import datetime
from functools import partial

from .. import names
from ..duet.missions import MISSIONS
from ..paper import COOPERATIVE
from ..sheets import cells, dates
from ..sheets.csv_sheet import Sheet, cell_at, label
from ..storage.columns import game_named, mode_of
from ..storage.paper_games import PaperGame, Seat
from . import log_columns
from .reading import Choices, Reading, Skip, Skipped, our_game, score_of

_JOINS = re.compile(r"[+&,;\n]|\s(?:and|и|/)\s")
_ALL_WON = cells.YES | {"us", "we", "both", "all", "team", "everyone", "players", "victory"}
_ALL_WON |= {"success", "wewon", "мы", "все", "оба", "выиграли", "выигрыш"}
_ALL_LOST = cells.NO | {"nobody", "noone", "none", "game", "thegame", "assassin", "defeat", "fail"}
_ALL_LOST |= {
    "failed",
    "welost",
    "neither",
    "board",
    "theboard",
    "никто",
    "игра",
    "проиграли",
    "проигрыш",
}
_UNKNOWN = {"?", "??", "unknown", "n/a", "na", "#n/a"}
_CITIES = {label(city): city for city in MISSIONS}


def read(sheet: Sheet, choices: Choices) -> Reading:
    places = log_columns.resolve(sheet, choices)
    for place in places.get("winner", []):
        # An empty cell is a lost game only in a column that is filled in at all.
        if not any(cell_at(row, place).strip() for row in sheet.rows):
            del places["winner"]
    day_first = choices.day_first
    if day_first is None:
        day_first = dates.order_of(cell_at(row, places["date"][0]) for row in sheet.rows)
    by_player = {} if "players" in places else log_columns.score_columns(sheet, places)
    reading = Reading()
    alike: Counter[str] = Counter()
    for index, row in enumerate(sheet.rows):
        where = f"Row {sheet.row_number(index)}"
        if sheet.is_filler(row):
            continue
        if any(cell.strip() for cell in row[len(sheet.header) :]):
            why = "It has more cells than the header. Put quotes round a cell with a separator."
            reading.skipped.append(Skipped(where, why))
            continue
        entry = {
            field: "\n".join(cells.text(cell_at(row, place)) for place in found)
            for field, found in places.items()
        }
        entry.setdefault("game", choices.game or "")
        piles = {name: pile for name, at in by_player.items() if (pile := cell_at(row, at).strip())}
        if len(piles) > 1 and game_named(entry["game"]) == "two_words":
            scores = dict.fromkeys(piles.values()) if len(piles) == 2 else piles.values()
            entry |= {"players": "\n".join(piles), "score": ", ".join(scores)}
        reading.take(where, partial(_plays, entry, day_first, alike))
    return reading


def _plays(entry: dict[str, str], day_first: bool | None, alike: Counter[str]) -> list[PaperGame]:
    game = our_game(entry["game"])
    played_at = _moment(entry, day_first)
    players = _people(entry.get("players", ""))
    if len(players) == 1 and players[0].isdecimal() and len(players[0]) == 1:
        seats = [Seat("") for _ in range(int(players[0]))]  # a head count
    else:
        seats = [Seat(player) for player in players]
    notes = [entry.get("note", "")]
    if not seats:
        won_by = [
            p for p in _people(entry.get("winner", "")) if label(p) not in _ALL_WON | _ALL_LOST
        ]
        seats = [Seat(name) for name in won_by if name not in _UNKNOWN] or [Seat("")]
        together = game == "duet"
        if not together:  # The winners alone would pass for the whole table.
            notes.append(f"Won by {names.listed(won_by)}" if won_by else "")
            seats = []
    else:
        together = mode_of(game, len(seats)) == COOPERATIVE
    if not _give_scores(entry.get("score", ""), seats, together):
        notes.append(entry["score"])
    if seats:
        notes.append(_give_results(entry, seats, together))

    # Two like games on one day differ only in being the first and the second.
    likeness = f"{played_at.replace(tzinfo=None)} {game} " + repr(
        sorted((names.key(seat.name), str(seat.won), str(seat.score)) for seat in seats)
    )
    alike[likeness] += 1
    mission = _CITIES.get(label(entry.get("mission", "")), "")
    if not mission:
        notes.append(entry.get("mission", ""))
    minutes = score_of(re.sub(r"\s*(m|mins?|minutes|мин\w*)\.?$", "", entry.get("minutes", "")))
    note = "; ".join(part for part in notes if not cells.is_blank(part))
    return [
        PaperGame(
            f"{likeness} {alike[likeness]}", "log", played_at, game, seats, minutes, mission, note
        )
    ]


def _moment(entry: dict[str, str], day_first: bool | None) -> datetime:
    day = dates.require(entry["date"], day_first)
    if ":" in entry.get("time", ""):
        try:
            return dates.read(f"{day:%Y-%m-%d} {entry['time']}")
        except ValueError:
            return day
    return day


def _people(cell: str) -> list[str]:
    parts = (" ".join(part.split()) for part in _JOINS.split(cell))
    return [part for part in parts if part.strip("-–—?")]


def _give_scores(cell: str, seats: list[Seat], together: bool) -> bool:
    """Whether the cell could be read as scores."""
    if cells.is_blank(cell):
        return True
    if together:
        one = score_of(cell.removesuffix("/12")) if "-" not in cell[1:] else None
        for seat in seats:
            seat.score = one
        return one is not None
    by_name = re.findall(r"([^\d,;&+:=]+?)[\s:=]+(\d{1,3})(?!\d)", cell[:500])
    scores = {names.key(name): int(score) for name, score in by_name}
    if scores and set(scores) == {names.key(seat.name) for seat in seats}:
        in_order = [scores[names.key(seat.name)] for seat in seats]
    elif re.fullmatch(r"\d{1,3}([\s,;&+/:–-]+\d{1,3})+", cell):
        in_order = [int(score) for score in re.findall(r"\d+", cell)]
    else:
        return False
    if len(in_order) != len(seats):
        return False
    for seat, score in zip(seats, in_order, strict=True):
        seat.score = score
    return True


def _give_results(entry: dict[str, str], seats: list[Seat], together: bool) -> str:
    """Say who won. Returns any text that says something else, for the note."""
    winner, result = entry.get("winner", ""), entry.get("result", "")
    seated = {names.key(seat.name) for seat in seats}
    won_by = {names.key(name) for name in _people(winner)}
    if not won_by and (said := {names.key(name) for name in _people(result)}) <= seated:
        won_by = said
    verdicts = [label(word) for word in (winner, result, *result.split()[:1])]
    everyone: bool | None = None
    if won_by and won_by <= seated:
        for seat in seats:
            seat.won = names.key(seat.name) in won_by
        return result if winner else ""
    if together:
        everyone = next((v in _ALL_WON for v in verdicts if v in _ALL_WON | _ALL_LOST), None)
    if everyone is None and won_by and winner.casefold() not in _UNKNOWN:
        if label(winner) not in _ALL_WON | _ALL_LOST | {"tie", "draw", "ничья"}:
            raise Skip(f"Its winner, “{winner[:40]}”, is not among its players.")
    elif everyone is None and together and "winner" in entry and winner.casefold() not in _UNKNOWN:
        everyone = False  # A log of winners names nobody for a lost cooperative game.
    scores = [seat.score for seat in seats if seat.score is not None]
    for seat in seats:
        seat.won = seat.score == max(scores) if scores and not together else everyone
    return "" if label(result) in _ALL_WON | _ALL_LOST else result
