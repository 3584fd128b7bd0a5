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
    """Return each step's move and time. A fix edits such a list, which is then replayed."""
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
        """Whether this move makes an earlier action pointless, so that replays leave that out.

        For example, a board's new words replace any that were typed in before.
        """

    @abstractmethod
    def combined_with(self, earlier: "Lasting | None") -> "Lasting":
        """Return one move that does what `earlier` did, and then what this move does.

        A lasting move, such as typing in Duet's board, holds from the start of the game, whatever
        is undone. A journal keeps only one, so a second typing is merged with the first.
        """

    def renumber(self, action: MoveOrFix) -> MoveOrFix:
        """Return an earlier move or fix, with the pieces that it names in their new places.

        If Duet's board is retyped in another order, an earlier guess must follow its card to that
        card's new number. A move that rearranges nothing keeps this default, which changes nothing.
        """
        return action
