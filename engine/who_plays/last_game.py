"""The last game of each kind, whose players the set-up seats again."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from ..errors import REFUSALS
from ..play.games import Game, kind_of
from ..play.journal import Journal, now
from ..record.columns import SEAT_COLUMNS, HistoryRow
from ..record.record import Record, derived
from ..storage import disk, store
from ..storage.journal_folders import ABANDONED, PLAYED, PLAYING
from ..storage.journals import Journals

_WANTED = ("played_at", "player", "side")
_GAME = SEAT_COLUMNS.index("game")
_DAY_IN_ID = len("2026-12-25")
# How many of a folder's newest journals are opened. The history knows the other finished games.
_MOST_OPENED = {PLAYED: 1, ABANDONED: 4}


@dataclass(frozen=True)
class LastGame:
    id: str
    # As it stands in its journal, if it has one.
    game: Game | None
    # As the history names them, if it is there. They may have been corrected since.
    recorded_sides: list[list[str]]


class _Candidate(NamedTuple):
    kind: str
    game: Game | None
    # Its last moment, and within a second when its journal was written.
    rank: tuple[datetime, int]


def sides_in(rows: list[HistoryRow]) -> list[list[str]]:
    """A game's players by side. Where no sides are recorded, all share one."""
    sides: dict[int, list[str]] = {}
    for row in rows:
        sides.setdefault(row["side"] or 0, []).append(row["player"])
    return [sides[side] for side in sorted(sides)]


def of_each_kind(journals: Journals, running: list[Journal]) -> dict[str, LastGame]:
    """The last game by the name of its kind, the latest first. A kind never played is left out.

    A game counts whether it is finished or not, tracked or entered. What cannot be read is passed
    over.
    """
    record = store.read_or_empty(journals.home)
    candidates = dict(_latest_recorded(record))
    journals_to_open = [(PLAYING, journal.id) for journal in running]
    journals_to_open += [(PLAYED, game_id) for game_id in candidates]
    for folder in _MOST_OPENED:
        journals_to_open += [(folder, game_id) for game_id in _newest_in(journals, folder)]
    for folder, game_id in journals_to_open:
        with suppress(*REFUSALS):
            journal = journals.open(game_id)
            recorded = record.games.get(game_id)  # A correction may have changed its kind.
            kind = recorded.seats[0][_GAME] if recorded else kind_of(journal.game).name
            rank = journal.last_active, _written(journals, folder, game_id)
            candidates[game_id] = _Candidate(kind, journal.game, rank)

    found: dict[str, LastGame] = {}
    for game_id in sorted(candidates, key=lambda game_id: candidates[game_id].rank, reverse=True):
        kind, game, _rank = candidates[game_id]
        if kind not in found:
            found[kind] = LastGame(game_id, game, sides_in(_named_rows(record, game_id)))
    return found


def _named_rows(record: Record, game_id: str) -> list[HistoryRow]:
    rows = record.rows([game_id], _WANTED).get(game_id, [])
    return [row for row in rows if row["player"]]


def _latest_recorded(record: Record) -> Iterator[tuple[str, _Candidate]]:
    """Of each kind, the latest game that names its players and is not yet to come, with its id."""
    present = now()
    for kind, game_ids in _latest_first_by_kind(record).items():
        for game_id in game_ids:
            rows = _named_rows(record, game_id)
            if rows and (played_at := rows[0]["played_at"].astimezone()) <= present:
                yield game_id, _Candidate(kind, None, (played_at, 0))
                break


@derived
def _latest_first_by_kind(record: Record) -> dict[str, list[str]]:
    game_ids: dict[str, list[str]] = {}
    for game_id in reversed(record.by_clock):
        game_ids.setdefault(record.games[game_id].seats[0][_GAME], []).append(game_id)
    return game_ids


def _written(journals: Journals, folder: str, game_id: str) -> int:
    return (disk.stamp(journals.path(folder, game_id)) or (0,))[0]


def _newest_in(journals: Journals, folder: str) -> list[str]:
    """The ids of a folder's newest journals. An id tells the day, and its file's time the rest."""
    most = _MOST_OPENED[folder]
    with suppress(*REFUSALS):
        if ids := journals.ids(folder):
            first_day = ids[-most:][0][:_DAY_IN_ID]
            recent = [game_id for game_id in ids if game_id >= first_day]
            recent.sort(key=lambda game_id: _written(journals, folder, game_id))
            return recent[-most:]
    return []
