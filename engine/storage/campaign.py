"""Campaign attempts, read from the history."""

from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from .. import names
from ..duet.missions import MISSIONS, Attempt
from . import disk, history_file
from .columns import HistoryRow


@dataclass
class Team:
    """A pair, or whoever shares its two sides, as they last sat."""

    sides: list[list[str]]
    attempts: list[Attempt] = field(default_factory=list)


def team_key(players: list[str] | tuple[str, ...]) -> frozenset[str]:
    return frozenset(map(names.key, players))


def teams(home: Path) -> dict[frozenset[str], Team]:
    """Every team that has played a mission, the latest last."""
    return _teams(home / history_file.NAME, disk.stamp(home / history_file.NAME))


def attempts(home: Path, players: list[str] | tuple[str, ...]) -> list[Attempt]:
    team = teams(home).get(team_key(players))
    return team.attempts if team else []


@lru_cache(maxsize=1)
def _teams(path: Path, stamp: object) -> dict[frozenset[str], Team]:
    sheet = history_file.read(path, having="mission")
    games: dict[str, list[HistoryRow]] = {}
    wanted = ("game_id", "game", "mission", "player", "side", "won", "score")
    for _, row in history_file.values(sheet, wanted=wanted):
        if isinstance(row, dict) and row["game"] == "duet" and row["mission"] in MISSIONS:
            games.setdefault(row["game_id"], []).append(row)

    found: dict[frozenset[str], Team] = {}
    for game_id, rows in games.items():
        players = [row["player"] for row in rows if row["player"]]
        if len(players) < 2:
            continue
        first = [row["player"] for row in rows if row["side"] == 1] or players[:1]
        team = found.pop(team_key(players), None) or Team([])
        team.sides = [first, [player for player in players if player not in first]]
        result = rows[0]
        team.attempts.append(
            Attempt(game_id, result["mission"], bool(result["won"]), result["score"])
        )
        found[team_key(players)] = team
    return found
