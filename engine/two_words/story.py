"""A game of Two Words, go by go."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from .game import Game, Go
from .moves import Joined, Left


@dataclass(frozen=True)
class GoChapter:
    """A go, or someone who came or went, and the game after it."""

    level: int
    played: Go | Joined | Left
    after: Game


def chapters(states: Sequence[Game]) -> list[GoChapter]:
    """Return a game's story: a chapter for each go, arrival and departure, in order of play.

    `states` are the game at its start, and after each move.
    """
    story = []
    # A game that was finished in the middle of a level leaves that level's goes out.
    goes_that_count = len(states[-1].goes)
    for before, after in pairwise(states):
        new_goes = after.goes[len(before.goes) : goes_that_count]
        arrivals = [Joined(player) for player in after.present if player not in before.present]
        departures = [Left(player) for player in after.away - before.away]
        happened: list[Go | Joined | Left] = [*new_goes, *arrivals, *departures]
        story += [GoChapter(before.level, played, after) for played in happened]
    return story
