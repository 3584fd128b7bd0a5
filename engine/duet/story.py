"""A game of Duet, turn by turn, beside the pace that its mission needed."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from .game import AGENTS, Ending, Game, LateGuess, Turn


@dataclass(frozen=True)
class TurnChapter:
    """A turn, or a guess in sudden death, and how the game stood after it."""

    played: Turn | LateGuess
    # Agents found so far, and tokens left.
    agents: int
    tokens: int
    # Tokens used so far, counting one for a turn that is still open or met an assassin.
    spent: int
    # The agents that an even pace would have found by now.
    needed: int


def chapters(states: Sequence[Game]) -> list[TurnChapter]:
    """Return a game's story: a chapter for each turn, and for each guess in sudden death.

    `states` are the game at its start, and after each move.
    """
    story: list[TurnChapter] = []
    turns_seen = 0
    late_guesses_seen = 0
    for game in states:
        story += [_chapter(turn, game) for turn in game.ended_turns[turns_seen:]]
        story += [_chapter(guess, game) for guess in game.late_guesses[late_guesses_seen:]]
        turns_seen = len(game.ended_turns)
        late_guesses_seen = len(game.late_guesses)
    latest = states[-1]
    if latest.turn:
        story.append(_chapter(latest.turn, latest))
    return story


def _chapter(played: Turn | LateGuess, after: Game) -> TurnChapter:
    """Make a story's chapter for a turn, or for a guess in sudden death.

    It compares the agents found with those needed by now, at an even pace that finds the last agent
    with the last token.
    """
    starting_tokens = after.turns  # The bank begins with a token for each turn allowed.
    spent = starting_tokens - after.tokens
    if isinstance(played, Turn) and played.ending in (None, Ending.ASSASSIN):
        spent += 1  # The turn was used, although no token was taken for it.
    needed = ceil(AGENTS * spent / starting_tokens)
    return TurnChapter(played, after.agents_found, after.tokens, spent, needed)
