"""The campaign's cities, and how far a pair has come."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from .. import shipped


@dataclass(frozen=True)
class Mission:
    city: str
    turns: int
    mistakes: int
    after: str | None
    at: list[float]


MISSIONS = {entry["city"]: Mission(**entry) for entry in shipped.read("missions.yaml")}


@dataclass(frozen=True)
class Attempt:
    game_id: str
    city: str
    won: bool
    score: int | None


@dataclass(frozen=True)
class Progress:
    mission: Mission
    status: Literal["won", "open", "locked"]
    attempts: int
    best: int | None


def progress(attempts: Iterable[Attempt]) -> dict[str, Progress]:
    """A win opens the neighbours both ways, since a locked city may be played too."""
    attempts = list(attempts)
    won = {attempt.city for attempt in attempts if attempt.won}
    behind_a_win = {MISSIONS[city].after for city in won}
    cities = {}
    for city, mission in MISSIONS.items():
        here = [attempt for attempt in attempts if attempt.city == city]
        reached = mission.after is None or mission.after in won or city in behind_a_win
        cities[city] = Progress(
            mission,
            "won" if city in won else "open" if reached else "locked",
            len(here),
            max((a.score for a in here if a.won and a.score is not None), default=None),
        )
    return cities


def opened_by(won_city: str, attempts: list[Attempt]) -> list[Mission]:
    """The cities that a win there opens, after these attempts."""
    before = progress(attempts)
    return [
        now.mission
        for city, now in progress([*attempts, Attempt("", won_city, True, None)]).items()
        if now.status == "open" and before[city].status == "locked"
    ]
