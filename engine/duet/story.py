"""A game of Duet, turn by turn, beside the pace that its mission needed."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from .game import AGENTS, Ending, Game, LateGuess, Turn


@dataclass(frozen=True)
class Chapter:
    """A turn, or a guess in sudden death, and how the game stood after it."""

    played: Turn | LateGuess
    agents: int
    tokens: int
    # Tokens, counting the one that a turn would have cost if the game had not ended in it.
    spent: int
    # The agents that an even pace would have found by now.
    needed: int


def chapters(states: Sequence[Game]) -> list[Chapter]:
    """`states` are the game at its start, and after each move."""
    told: list[Chapter] = []
    turns = late_guesses = 0
    for game in states:
        told += [_chapter(turn, game) for turn in game.log[turns:]]
        told += [_chapter(guess, game) for guess in game.late_guesses[late_guesses:]]
        turns, late_guesses = len(game.log), len(game.late_guesses)
    last = states[-1]
    return [*told, _chapter(last.turn, last)] if last.turn else told


def _chapter(played: Turn | LateGuess, game: Game) -> Chapter:
    unpaid = isinstance(played, Turn) and played.ending in (None, Ending.ASSASSIN)
    spent = game.turns - game.tokens + unpaid
    return Chapter(played, game.agents_found, game.tokens, spent, ceil(AGENTS * spent / game.turns))
