"""The last game of each kind, whose players the set-up screen seats again.

The last game may be finished, running or abandoned, and tracked or entered by hand. So both the
history and the newest journals put up candidates, and the latest candidate of each kind wins.
"""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from ..errors import REFUSALS
from ..play.games import kind_of
from ..play.journal import Journal, now
from ..record.columns import SEAT_COLUMNS, HistoryRow
from ..record.record import Record, cached_on_record
from ..rules.states import GameState
from ..storage import disk, store
from ..storage.journal_folders import ABANDONED, PLAYED, PLAYING
from ..storage.journals import Journals

_COLUMNS_READ = ("played_at", "player", "side")
_GAME_NAME_CELL = SEAT_COLUMNS.index("game")
# A game's id begins with its date.
_DATE_LENGTH = len("2026-12-25")
# How many of a folder's newest journals are opened. The history knows the other finished games.
_NEWEST_TO_OPEN_BY_FOLDER = {PLAYED: 1, ABANDONED: 4}


@dataclass(frozen=True)
class LastGame:
    """The latest game of one kind, with what is known of who sat where."""

    id: str
    # The game as it stands in its journal. None if it has no journal.
    game: GameState | None
    # Its players as the history names them, which a correction may have changed. Empty if the game
    # is not in the history.
    recorded_sides: list[list[str]]


class _Candidate(NamedTuple):
    """A game that may be the last of its kind."""

    game_id: str
    game_name: str
    game: GameState | None
    last_active: datetime
    # When its journal was written, in nanoseconds. This orders the games of one second.
    written_at: int = 0


def find_last_games(journals: Journals, running: list[Journal]) -> dict[str, LastGame]:
    """Return the last game of each kind by the game's name, the latest first.

    The Start cards seat its players again. It may be finished, abandoned or still `running`. A kind
    that was never played is left out, and a journal that cannot be read is passed over.
    """
    record = store.read_or_empty(journals.home)
    candidates = _gather_candidates(record, journals, running)
    candidates.sort(key=lambda game: (game.last_active, game.written_at), reverse=True)

    last_games: dict[str, LastGame] = {}
    for candidate in candidates:
        if candidate.game_name not in last_games:
            sides = group_by_side(_rows_with_a_player(record, candidate.game_id))
            last_games[candidate.game_name] = LastGame(candidate.game_id, candidate.game, sides)
    return last_games


def group_by_side(rows: list[HistoryRow]) -> list[list[str]]:
    """Return a game's players in a list for each side, so that they can be seated that way again.

    Duet gives `[["Ann", "Cy"], ["Bo"]]`. A game with no sides gives one list: `[["Ann", "Bo"]]`.
    """
    players_by_side: dict[int, list[str]] = {}
    for row in rows:
        players_by_side.setdefault(row["side"] or 0, []).append(row["player"])
    return [players_by_side[side] for side in sorted(players_by_side)]


def _gather_candidates(
    record: Record, journals: Journals, running: list[Journal]
) -> list[_Candidate]:
    """Return the few games that could be the last played of their kind, for the caller to sort.

    Those are the history's latest of each kind, the running games, and the newest journals, since
    an abandoned game is not in the history. If a game of the history has a readable journal, the
    candidate made from that replaces the one made from its rows.
    """
    candidates = {candidate.game_id: candidate for candidate in _latest_in_history(record)}
    journals_to_open = [(PLAYING, journal.id) for journal in running]
    journals_to_open += [(PLAYED, game_id) for game_id in candidates]
    for folder, count in _NEWEST_TO_OPEN_BY_FOLDER.items():
        journals_to_open += [(folder, game_id) for game_id in _newest_ids(journals, folder, count)]
    for folder, game_id in journals_to_open:
        with suppress(*REFUSALS):
            candidates[game_id] = _open_candidate(record, journals, folder, game_id)
    return list(candidates.values())


def _open_candidate(record: Record, journals: Journals, folder: str, game_id: str) -> _Candidate:
    """Read the journal of a game that may be the last played, for its kind and its times.

    The caller sorts such candidates by time, and a Start card seats the players of the latest.
    """
    journal = journals.open(game_id)
    game_name = kind_of(journal.game).name
    if game_id in record.games:
        # The history's name wins, since a correction may have changed the kind of game.
        game_name = record.games[game_id].seats[0][_GAME_NAME_CELL]
    written_at = _modification_time(journals, folder, game_id)
    return _Candidate(game_id, game_name, journal.game, journal.last_active, written_at)


def _latest_in_history(record: Record) -> list[_Candidate]:
    """Return the history's latest game of each kind, whose players a Start card may seat again.

    They are only candidates, since a running or abandoned game may be later still. A game that
    names no player, or whose date was mistyped into the future, does not count.
    """
    present = now()
    candidates = []
    for game_name, game_ids in _ids_by_game_name(record).items():
        for game_id in game_ids:
            rows = _rows_with_a_player(record, game_id)
            if not rows:
                continue
            played_at = rows[0]["played_at"].astimezone()
            if played_at <= present:
                candidates.append(_Candidate(game_id, game_name, game=None, last_active=played_at))
                break
    return candidates


# Measured with 10,000 games: 4 ms, which every tap on the set-up screen would otherwise pay.
@cached_on_record
def _ids_by_game_name(record: Record) -> dict[str, list[str]]:
    """Return the ids of the record's games for each kind of game, the latest first.

    A Start card seats the players of the last game of its kind, which is looked for in this order.
    """
    game_ids: dict[str, list[str]] = {}
    for game_id in reversed(record.ids_by_start_time):
        game_name = record.games[game_id].seats[0][_GAME_NAME_CELL]
        game_ids.setdefault(game_name, []).append(game_id)
    return game_ids


def _rows_with_a_player(record: Record, game_id: str) -> list[HistoryRow]:
    """Return those rows of a game that name a player. Empty if the history lacks the game.

    They say whom a Start card can seat again. A game that was entered or imported may have seats
    with no name.
    """
    rows = record.rows([game_id], _COLUMNS_READ).get(game_id, [])
    return [row for row in rows if row["player"]]


def _newest_ids(journals: Journals, folder: str, count: int) -> list[str]:
    """Return the ids of the `count` newest journals in a folder, or none if it cannot be read.

    One of them may be the last game played, whose players the Start cards seat again. An id begins
    with its date, such as "2026-12-25", but has no time of day. So the games of the last few days
    are put in order by when their files were written.
    """
    try:
        sorted_ids = journals.ids(folder)
    except REFUSALS:
        return []
    if not sorted_ids:
        return []
    # Any game of the same day as one of the last ids may be newer than it.
    last_ids = sorted_ids[-count:]
    earliest_day = last_ids[0][:_DATE_LENGTH]
    recent_ids = [game_id for game_id in sorted_ids if game_id >= earliest_day]
    recent_ids.sort(key=lambda game_id: _modification_time(journals, folder, game_id))
    return recent_ids[-count:]


def _modification_time(journals: Journals, folder: str, game_id: str) -> int:
    """Return when a game's journal was last written, in nanoseconds, or 0 if it is not there.

    The search for the last game played uses this to put journals of the same day in order.
    """
    signature = disk.file_signature(journals.path(folder, game_id))
    return signature.modified_ns if signature else 0
