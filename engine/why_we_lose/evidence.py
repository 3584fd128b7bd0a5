"""What a pair's moves in Duet add up to, and how far luck could have bent that.

Each guess or stop is a *decision*, and its *guess number* says which guess of the turn it was, or
would have been. The turn “agent, agent, stop” is three decisions, numbered 1, 2 and 3.

To allow for luck, the pair's games are *resampled* into 1,000 histories that it might as well have
had. A count then becomes an array of 1,000 counts, and a finding must hold in every one.
"""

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

# The last stands for itself and all later ones.
GUESS_NUMBERS = (1, 2, 3, 4)
# The number of every guess in sudden death, which has no turns.
SUDDEN_DEATH = 0
GUESS_EVENTS = ("agent", "bystander", "assassin")
FEWEST_GAMES = 5
_RESAMPLES = 1000
# Jeffreys' prior: what has not happened yet is not taken to be impossible.
_PRIOR_COUNT = 0.5

# The names of the players of a game, sorted. There are more than two if a side is shared.
Pair = tuple[str, ...]
# One figure for each resampled history.
Resampled = NDArray[np.float64]


class Decision(NamedTuple):
    """A guess, or the stop that was made instead of one."""

    # One of GUESS_EVENTS, or "stop".
    event: str
    giver: str
    # Which guess of the turn this was, or would have been: 1 for the first.
    guess_number: int
    clue_number: int | None
    # Whether the pair was short of time: see `is_behind`.
    is_behind: bool


@dataclass
class GameTally:
    """One game's set-up, and what the pair did in it."""

    # The tokens that the game began with, and how many bystanders it allowed at one token each.
    starting_tokens: int
    allowed_mistakes: int
    tokens_spent: int = 0
    # Whether the game was lost in sudden death, or a token short.
    ran_out_of_time: bool = False
    decisions: Counter[Decision] = field(default_factory=Counter)

    def count_before_sudden_death(self, event: str) -> int:
        """Count how often an event, such as "agent", happened in the game's ordinary turns."""
        return sum(
            times
            for decision, times in self.decisions.items()
            if decision.event == event and decision.guess_number != SUDDEN_DEATH
        )


@dataclass(frozen=True)
class Evidence:
    """The tallies of one pair's tracked games, with the sums that findings are drawn from."""

    tallies: list[GameTally]

    @property
    def games(self) -> int:
        """How many games the evidence comes from."""
        return len(self.tallies)

    # Measured: the findings for 1,000 games take 60 ms with this class's two cached properties,
    # and 2,800 ms without.
    @cached_property
    def decisions(self) -> Counter[Decision]:
        """How often each kind of guess or stop was made, over all the games."""
        return Counter(decision for game in self.tallies for decision in game.decisions.elements())

    def count(self, event: str, guess_number: int) -> int:
        """Count how often an event, such as "bystander", was a turn's first guess, or its nth."""
        return sum(
            times
            for decision, times in self.decisions.items()
            if decision.event == event and decision.guess_number == guess_number
        )

    @property
    def tokens_spent(self) -> int:
        """The tokens used up in all the games together."""
        return sum(game.tokens_spent for game in self.tallies)

    @property
    def agents_found_per_token(self) -> float:
        """The pair's pace: the agents that it found on clues, for each token that it spent."""
        agents_found = sum(game.count_before_sudden_death("agent") for game in self.tallies)
        return agents_found / self.tokens_spent

    @property
    def agents_needed_per_token(self) -> float:
        """The pace that would win on the last token, to set beside the pace that the pair has.

        Missions differ in their turns, so each game counts by the tokens that were spent in it.
        """
        agents_needed = sum(
            game.tokens_spent * AGENTS / game.starting_tokens for game in self.tallies
        )
        return agents_needed / self.tokens_spent

    def resampled_count(
        self, event: str, is_included: Callable[[Decision], bool], rng: np.random.Generator
    ) -> Resampled:
        """Count an event, such as "agent", among the guesses and stops that `is_included` picks.

        There is one count for each bootstrap resample of the pair's games, and their spread shows
        how much is luck. A small random count from `rng` is added, so that no event is ever
        impossible.
        """
        counts = rng.gamma(_PRIOR_COUNT, size=_RESAMPLES)
        for decision, decision_counts in self._resampled_decisions.items():
            if decision.event == event and is_included(decision):
                counts += decision_counts
        return counts

    @cached_property
    def _resampled_decisions(self) -> dict[Decision, Resampled]:
        """How often each kind of guess or stop was made, in each resample of the pair's games.

        This is a Bayesian bootstrap: a resample gives each whole game a random weight, so that one
        bad night counts as one game and not as many guesses.
        """
        decisions = list(self.decisions)
        counts_by_game = np.array(
            [[game.decisions.get(decision, 0) for game in self.tallies] for decision in decisions]
        )
        game_weights = np.random.default_rng(0).exponential(size=(self.games, _RESAMPLES))
        # This is a matrix product. The @ operator would wake BLAS's threads, which then spin while
        # the charts are drawn.
        resampled = np.einsum("dg,gr->dr", counts_by_game.astype(float), game_weights)
        return dict(zip(decisions, resampled, strict=True))


def is_convincing(difference: Resampled, least_size: float) -> bool:
    """Return whether a difference between two figures is too steady to be luck, and big enough.

    Only then is a pair given advice or told of a habit. `difference` has a value for each bootstrap
    resample of its games. All must be positive.
    """
    return bool(difference.min() > 0 and np.median(difference) >= least_size)


def is_behind(agents_left: int, tokens: int) -> bool:
    """Return whether a pair is short of time: if it stopped now, two agents a token would not win.

    A stop costs one token. Pairs dare more when they are behind, so the guesses and stops made then
    are counted apart in working out their chance to win.
    """
    return agents_left > 2 * (tokens - 1)


def games_by_pair(history: pd.DataFrame) -> dict[Pair, list[str]]:
    """Return the ids of each pair's games of Duet. The pair with most tracked games is first.

    “Why we lose” looks at one pair's games at a time.
    """
    rows = history[(history["game"] == "duet") & (history["player"] != "")]
    players_by_game = defaultdict(list)
    for game_id, player in zip(rows["game_id"].tolist(), rows["player"].tolist(), strict=True):
        players_by_game[game_id].append(player)
    game_ids_by_pair = defaultdict(list)
    for game_id, players in players_by_game.items():
        game_ids_by_pair[tuple(sorted(players))].append(game_id)

    tracked_ids = set(rows["game_id"][rows["turns_played"].notna()].tolist())
    pairs = sorted(
        game_ids_by_pair, key=lambda pair: -len(tracked_ids.intersection(game_ids_by_pair[pair]))
    )
    return {pair: game_ids_by_pair[pair] for pair in pairs}


def tally_games(history: pd.DataFrame, moves: pd.DataFrame) -> Evidence:
    """Count the guesses and stops in each Duet game of `history`, to find why a pair loses.

    A game whose result was corrected afterwards is left out, since its moves no longer lead to it.
    """
    mistakes_by_game = dict(_iterate_rows(history, ["game_id", "mistakes"]))
    moves = moves[moves["game_id"].isin(mistakes_by_game) & ~moves["corrected"]]
    # `agents` (found so far) and `tokens` (left) are as they were before the move.
    columns = ["game_id", "event", "giver", "guess", "clue_number", "agents", "tokens"]
    tallies: dict[str, GameTally] = {}
    guess_number = SUDDEN_DEATH
    for game_id, event, giver, guess, clue_number, agents, tokens in _iterate_rows(moves, columns):
        if game_id not in tallies:
            tallies[game_id] = GameTally(
                starting_tokens=tokens, allowed_mistakes=mistakes_by_game[game_id]
            )
        if event == "stop":
            # A stop is numbered as the guess that it replaced: one after the last.
            guess_number += 1
        elif event in GUESS_EVENTS:
            # `guess` is 1 for a turn's first. Sudden death has no turns, and so no such number.
            guess_number = guess or SUDDEN_DEATH
        else:
            continue
        guess_number = min(guess_number, GUESS_NUMBERS[-1])
        behind = is_behind(agents_left=AGENTS - agents, tokens=tokens)
        decision = Decision(event, giver, guess_number, clue_number, behind)
        _add_decision(tallies[game_id], decision, tokens)
    # A game is left out if an edit in a spreadsheet gave it an impossible allowance of mistakes.
    return Evidence(
        [
            game
            for game in tallies.values()
            if game.allowed_mistakes in range(game.starting_tokens + 1)
        ]
    )


def _add_decision(game: GameTally, decision: Decision, tokens_before: int) -> None:
    """Count a guess or stop in a game's tally, and note how the game ends if this is its last.

    The note is `tokens_spent` and `ran_out_of_time`. Every call sets both as though the game ended
    here, and the next call overwrites them, so the real last move's values stand.
    """
    game.decisions[decision] += 1
    is_sudden_death = tokens_before == 0
    # The turn in which a game ends takes a token, as in the game's story, even if none was paid.
    game.tokens_spent = (
        game.starting_tokens if is_sudden_death else game.starting_tokens - tokens_before + 1
    )
    # If a bystander is the last move, the tokens had run out: no other bystander ends a game.
    is_assassin_in_sudden_death = decision.event == "assassin" and is_sudden_death
    game.ran_out_of_time = decision.event == "bystander" or is_assassin_in_sudden_death


def _iterate_rows(frame: pd.DataFrame, columns: list[str]) -> Iterator[tuple[Any, ...]]:
    """Iterate over some columns of a table as plain Python values, with None for a blank."""
    return zip(*(pa.array(frame[column]).to_pylist() for column in columns), strict=True)
