"""A move in its place in a game, and the three sorts of move that a journal treats specially."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any, Generic, NamedTuple, TypeVar

from .states import GameMove, State

MoveOrFix = TypeVar("MoveOrFix")
# A move, and when it was made.
TimedMove = tuple[GameMove, datetime]


class Step(NamedTuple, Generic[State]):
    """One move of a replayed game, with the states on either side of it."""

    move: GameMove
    before: State
    after: State
    at: datetime


# A step of whichever game a journal holds.
AnyStep = Step[Any]


def timed_moves(steps: Iterable[Step[State]]) -> list[TimedMove]:
    """Return the steps' moves with their times, which is the form that a fix returns."""
    return [(step.move, step.at) for step in steps]


class Choice(GameMove):
    """A move that scores nothing, and only says whose move the next one is."""


class Fix(ABC, Generic[State]):
    """A correction of earlier moves. The journal replays the game from the moves it returns."""

    @abstractmethod
    def rewrite(self, steps: Sequence[Step[State]]) -> list[TimedMove]:
        """Return all the game's moves with this fix worked in, or raise IllegalMove."""


class Lasting(GameMove, ABC):
    """A move that holds from the start of the game, so that no Undo takes it back.

    Words typed onto a board in the middle of a game are an example. Undo takes back the guess
    before them, and the words stay.
    """

    # Whether it moves the game's pieces, so that earlier moves and waiting taps name wrong places.
    renumbers = False

    @abstractmethod
    def replaces(self, action: object) -> bool:
        """Whether this move supersedes an earlier action, which the journal then drops."""

    @abstractmethod
    def combined_with(self, earlier: "Lasting | None") -> "Lasting":
        """Return one move that has the effect of the earlier lasting move, and then this one."""

    def renumber(self, action: MoveOrFix) -> MoveOrFix:
        """Return an earlier move or fix as it would be entered after this move."""
        return action
