"""Each team's campaign: its missions in the history, and its wins on the paper map."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from pathlib import Path

from ..duet.missions import MISSIONS, Attempt
from . import disk, history_file, paper_wins
from .columns import HistoryRow
from .last_game import sides_in
from .paper_wins import team_key

_WANTED = ("game_id", "played_at", "mission", "player", "side", "won", "score")


@dataclass(frozen=True)
class _Recorded:
    attempt: Attempt
    team: frozenset[str]
    sides: list[list[str]]
    at: datetime


def attempts(home: Path, players: Sequence[str]) -> list[Attempt]:
    return _recorded_by(home, team_key(players)) + _on_paper(home, players)


def other_attempts(home: Path, game_id: str, players: Sequence[str]) -> list[Attempt]:
    """All but this game's own. Ask while it runs, and its winning tap waits for no history."""
    return _recorded_beside(home, game_id, team_key(players)) + _on_paper(home, players)


def last_team(home: Path) -> tuple[datetime, list[list[str]]] | None:
    """When the campaign last moved on, and the sides of the team that moved it."""
    moments = [(game.at.astimezone(), game.sides) for game in _recorded(home)]
    moments += [(w.marked_at, [list(w.players)]) for w in paper_wins.read(home) if w.marked_at]
    return max(reversed(moments), key=lambda moment: moment[0], default=None)


def sides_of(home: Path, players: Sequence[str]) -> list[list[str]]:
    """How these players sat in their last mission. Empty if they have played none."""
    team = team_key(players)
    return next((game.sides for game in reversed(_recorded(home)) if game.team == team), [])


def _on_paper(home: Path, players: Sequence[str]) -> list[Attempt]:
    team = team_key(players)
    return [Attempt.on_paper(w.city) for w in paper_wins.read(home) if team_key(w.players) == team]


@lru_cache(maxsize=8)
def _recorded_beside(home: Path, game_id: str, team: frozenset[str]) -> list[Attempt]:
    return [attempt for attempt in _recorded_by(home, team) if attempt.game_id != game_id]


def _recorded_by(home: Path, team: frozenset[str]) -> list[Attempt]:
    return [game.attempt for game in _recorded(home) if game.team == team]


def _recorded(home: Path) -> list[_Recorded]:
    return _read(home / history_file.NAME, disk.stamp(home / history_file.NAME))


@lru_cache(maxsize=1)
def _read(path: Path, stamp: object) -> list[_Recorded]:
    games: dict[str, list[HistoryRow]] = {}
    for _, row in history_file.values(history_file.read(path, having="mission"), wanted=_WANTED):
        if isinstance(row, dict) and row["mission"] in MISSIONS and row["player"]:
            games.setdefault(row["game_id"], []).append(row)
    return [
        _Recorded(
            Attempt(game_id, rows[0]["mission"], bool(rows[0]["won"]), rows[0]["score"]),
            team_key(row["player"] for row in rows),
            sides_in(rows),
            rows[0]["played_at"],
        )
        for game_id, rows in games.items()
        if len(rows) > 1
    ]
