"""The game that was played last, whose players the set-up seats again."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ..errors import REFUSALS
from ..play.games import Game
from ..play.journal import Journal, now
from ..record.columns import HistoryRow
from ..storage import disk, store
from ..storage.journal_folders import ABANDONED, PLAYED, PLAYING
from ..storage.journals import Journals

_WANTED = ("game_id", "played_at", "player", "side")
_DAY_IN_ID = len("2026-12-25")


@dataclass(frozen=True)
class LastGame:
    id: str
    # As it stands in its journal, if it has one.
    game: Game | None
    # As the history names them, if it is there. They may have been corrected since.
    recorded_sides: list[list[str]]


def sides_in(rows: list[HistoryRow]) -> list[list[str]]:
    """A game's players by side. Where no sides are recorded, all share one."""
    sides: dict[int, list[str]] = {}
    for row in rows:
        sides.setdefault(row["side"] or 0, []).append(row["player"])
    return [sides[side] for side in sorted(sides)]


def find(journals: Journals, running: list[Journal]) -> LastGame | None:
    """Finished or not, tracked or entered. What cannot be read is passed over."""
    recorded = _latest_recorded(journals.home)
    latest_recorded = next(iter(recorded), "")
    # By the moment, and within a second by which was written later.
    ranks = {game_id: (rows[0]["played_at"].astimezone(), 0) for game_id, rows in recorded.items()}
    candidates = [(PLAYING, journal.id) for journal in running]
    candidates += [(PLAYED, latest_recorded)]
    candidates += [(folder, _newest_in(journals, folder)) for folder in (PLAYED, ABANDONED)]
    games = {}
    for folder, game_id in candidates:
        with suppress(*REFUSALS):
            journal = journals.open(game_id)
            games[game_id] = journal.game
            ranks[game_id] = journal.last_active, _written(journals, folder, game_id)
    last = max(ranks, key=ranks.__getitem__, default=latest_recorded)
    return LastGame(last, games.get(last), sides_in(_named(journals.home, last))) if last else None


def _named(home: Path, game_id: str) -> list[HistoryRow]:
    rows = store.read_or_empty(home).rows([game_id], _WANTED).get(game_id, [])
    return [row for row in rows if row["player"]]


def _latest_recorded(home: Path) -> dict[str, list[HistoryRow]]:
    """The latest game that names its players and is not yet to come, if there is one."""
    present = now()
    for game_id in reversed(store.read_or_empty(home).by_clock):
        if (rows := _named(home, game_id)) and rows[0]["played_at"].astimezone() <= present:
            return {game_id: rows}
    return {}


def _written(journals: Journals, folder: str, game_id: str) -> int:
    return (disk.stamp(journals.path(folder, game_id)) or (0,))[0]


def _newest_in(journals: Journals, folder: str) -> str:
    with suppress(*REFUSALS):
        if ids := journals.ids(folder):
            of_last_day = [i for i in ids if i.startswith(ids[-1][:_DAY_IN_ID])]
            return max(of_last_day, key=lambda game_id: _written(journals, folder, game_id))
    return ""
