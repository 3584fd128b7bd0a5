"""What a pair's moves in Duet add up to."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import pandas as pd
import pyarrow as pa

from ..duet.game import AGENTS

# The last of each stands for itself and all above it.
PLACES = (1, 2, 3, 4)
NUMBERS = (0, 1, 2, 3, 4)
EARLY, MIDDLE, LATE, SUDDEN_DEATH = STAGES = range(4)
TURNS_A_STAGE = 3

Pair = tuple[str, ...]


class Guess(NamedTuple):
    """All that tells one guess from another here."""

    event: str
    giver: str
    stage: int
    # First, second and so on in its turn. Sudden death has no turns.
    place: int | None
    number: int | None
    beyond_number: bool


class Count(NamedTuple):
    guesses: int
    bystanders: int
    assassins: int

    @property
    def misses(self) -> int:
        return self.bystanders + self.assassins


class Pace(NamedTuple):
    """One game's turns, and the agents that they found and needed to find."""

    turns: int
    found: int
    needed: float


@dataclass(frozen=True)
class Evidence:
    by_game: list[Counter[Guess]]
    paces: list[Pace]

    @property
    def games(self) -> int:
        return len(self.by_game)

    @cached_property
    def guesses(self) -> Counter[Guess]:
        return Counter(guess for game in self.by_game for guess in game.elements())

    def count(self, chosen: Callable[[Guess], bool]) -> Count:
        events: Counter[str] = Counter()
        for guess, times in self.guesses.items():
            if chosen(guess):
                events[guess.event] += times
        return Count(events.total(), events["bystander"], events["assassin"])

    def on_clues(self, field: str, value: object) -> Count:
        """The guesses before sudden death whose `field` has this value."""
        return self.count(lambda g: g.stage != SUDDEN_DEATH and getattr(g, field) == value)

    def in_stage(self, stage: int) -> Count:
        return self.count(lambda guess: guess.stage == stage)

    @property
    def givers(self) -> list[str]:
        return sorted({guess.giver for guess in self.guesses if guess.stage != SUDDEN_DEATH})

    @property
    def found_a_turn(self) -> float:
        return sum(pace.found for pace in self.paces) / sum(pace.turns for pace in self.paces)

    @property
    def needed_a_turn(self) -> float:
        return sum(pace.needed for pace in self.paces) / sum(pace.turns for pace in self.paces)


def games_by_pair(history: pd.DataFrame) -> dict[Pair, list[str]]:
    """The ids of each pair's games of Duet, those with most tracked games first."""
    duets = history[(history["game"] == "duet") & (history["player"] != "")]
    players = defaultdict(list)
    for game_id, player in zip(duets["game_id"].tolist(), duets["player"].tolist(), strict=True):
        players[game_id].append(player)
    games = defaultdict(list)
    for game_id, who in players.items():
        games[tuple(sorted(who))].append(game_id)
    tracked = set(duets["game_id"][duets["turns_played"].notna()].tolist())
    return dict(sorted(games.items(), key=lambda pair: -len(tracked.intersection(pair[1]))))


def of_games(history: pd.DataFrame, moves: pd.DataFrame) -> Evidence:
    """Of the games in `history`. The moves of a game whose result was corrected do not count."""
    once = history.drop_duplicates("game_id")
    allowed = dict(zip(once["game_id"].tolist(), _values(once["turns"]), strict=True))
    moves = moves[moves["event"].isin(["agent", "bystander", "assassin"]) & ~moves["corrected"]]
    columns = ("game_id", "event", "giver", "turn", "guess", "clue_number")
    guesses: defaultdict[str, Counter[Guess]] = defaultdict(Counter)
    turns: dict[str, int] = {}
    found: Counter[str] = Counter()
    for game_id, event, giver, turn, place, number in zip(
        *(_values(moves[column]) for column in columns), strict=True
    ):
        if game_id not in allowed:
            continue
        turns[game_id] = turn or turns.get(game_id, 0)
        if turn is None:
            guesses[game_id][Guess(event, giver, SUDDEN_DEATH, None, None, False)] += 1
            continue
        found[game_id] += event == "agent"
        stage = min((turn - 1) // TURNS_A_STAGE, LATE)
        beyond = bool(number) and place > number
        number = None if number is None else min(number, NUMBERS[-1])
        guesses[game_id][Guess(event, giver, stage, min(place, PLACES[-1]), number, beyond)] += 1
    paces = [
        Pace(played, found[game_id], played * AGENTS / allowed[game_id])
        for game_id, played in turns.items()
        if played and (allowed[game_id] or 0) > 0
    ]
    return Evidence(list(guesses.values()), paces)


def _values(column: "pd.Series[Any]") -> list[Any]:
    """With None for what is missing."""
    return list(pa.array(column).to_pylist())
