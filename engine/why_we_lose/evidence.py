"""What a pair's moves in Duet add up to, and how far luck could have bent that."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from ..duet.game import AGENTS

# The last stands for itself and all above it.
PLACES = (1, 2, 3, 4)
# As a place, since sudden death has no turns.
SUDDEN_DEATH = 0
GUESSES = ("agent", "bystander", "assassin")
FEWEST_GAMES = 5
_REDRAWS = 1000
# Jeffreys' prior: what has not happened yet is not taken to be impossible.
_UNSEEN = 0.5

Pair = tuple[str, ...]
Redrawn = NDArray[np.float64]


class Choice(NamedTuple):
    """A guess, or the stop that was made in its place."""

    event: str
    giver: str
    # First, second and so on in its turn.
    place: int
    number: int | None
    behind: bool


@dataclass
class Played:
    """One game."""

    turns: int
    mistakes: int
    spent: int = 0
    out_of_time: bool = False
    choices: Counter[Choice] = field(default_factory=Counter)

    def on_clues(self, event: str) -> int:
        return sum(n for made, n in self.choices.items() if made.place and made.event == event)


@dataclass(frozen=True)
class Evidence:
    played: list[Played]

    @property
    def games(self) -> int:
        return len(self.played)

    @cached_property
    def choices(self) -> Counter[Choice]:
        return Counter(made for game in self.played for made in game.choices.elements())

    def count(self, event: str, place: int) -> int:
        return sum(n for c, n in self.choices.items() if (c.event, c.place) == (event, place))

    @property
    def spent(self) -> int:
        return sum(game.spent for game in self.played)

    @property
    def found_a_token(self) -> float:
        return sum(game.on_clues("agent") for game in self.played) / self.spent

    @property
    def needed_a_token(self) -> float:
        return sum(game.spent * AGENTS / game.turns for game in self.played) / self.spent

    def redrawn(
        self, event: str, chosen: Callable[[Choice], bool], dice: np.random.Generator
    ) -> Redrawn:
        """How often it happened, in each of many histories that the same pair might have had."""
        times = dice.gamma(_UNSEEN, size=_REDRAWS)
        for made, redraws in self._redraws.items():
            if made.event == event and chosen(made):
                times += redraws
        return times

    @cached_property
    def _redraws(self) -> dict[Choice, Redrawn]:
        """A Bayesian bootstrap of whole games, so that one bad night counts as one game."""
        kinds = list(self.choices)
        counts = np.array([[game.choices.get(made, 0) for game in self.played] for made in kinds])
        weights = np.random.default_rng(0).exponential(size=(self.games, _REDRAWS))
        # `counts @ weights` would wake BLAS's threads, which then spin while the charts are drawn.
        redraws = np.einsum("kg,gr->kr", counts.astype(float), weights)
        return dict(zip(kinds, redraws, strict=True))


def is_sure(gain: Redrawn, least: float) -> bool:
    """Whether it is above zero in every redrawn history, and large enough to matter."""
    return bool(gain.min() > 0 and np.median(gain) >= least)


def is_behind(to_find: int, tokens: int) -> bool:
    """After a stop, two agents a token would not do. Pairs dare more then, so it is kept apart."""
    return to_find > 2 * (tokens - 1)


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
    mistakes = dict(_rows(history, ["game_id", "mistakes"]))
    moves = moves[moves["game_id"].isin(mistakes) & ~moves["corrected"]]
    columns = ["game_id", "event", "giver", "guess", "clue_number", "agents", "tokens"]
    games: dict[str, Played] = {}
    place = SUDDEN_DEATH
    for game_id, event, giver, guess, number, agents, tokens in _rows(moves, columns):
        game = games.get(game_id) or games.setdefault(game_id, Played(tokens, mistakes[game_id]))
        if event in GUESSES or event == "stop":
            place = min(place + 1 if event == "stop" else guess or SUDDEN_DEATH, PLACES[-1])
            behind = is_behind(AGENTS - agents, tokens)
            game.choices[Choice(event, giver, place, number, behind)] += 1
            # A game ends on a guess. As in its story, that turn takes a token, paid or not.
            game.spent = game.turns - tokens + bool(tokens)
            game.out_of_time = event == "bystander" or (event == "assassin" and not tokens)
    # A spreadsheet may have left mistakes that the game cannot have had.
    return Evidence([game for game in games.values() if game.mistakes in range(game.turns + 1)])


def _rows(frame: pd.DataFrame, columns: list[str]) -> Iterator[tuple[Any, ...]]:
    """With None for what is missing."""
    return zip(*(pa.array(frame[column]).to_pylist() for column in columns), strict=True)
