"""A game's clues, in the forms that the Star button and the clue book need."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple

from .moves import Step
from .states import State


class GivenClue(NamedTuple):
    """A clue of any game, as it is offered for the star that marks a game's best clue."""

    # Its place in the game, from 0.
    number: int
    givers: tuple[str, ...]
    text: str
    # Its quest, or the words that it found, as far as they are known.
    answer: str


class BookClue(NamedTuple):
    """A clue of any game, with what the clue book needs to let a table guess it again."""

    # Its place in the game, as in `GivenClue`.
    number: int
    givers: Sequence[str]
    # Empty if only the answer was recorded.
    text: str
    # Its quest, or the words that it found, as far as they are known.
    answers: Sequence[str]
    # Who found the answer, in a game where anyone could have.
    guessers: Sequence[str]
    # What only its own game's clue_card.html reads. It is stored as JSON, and holds no names.
    details: Mapping[str, Any]


@dataclass(frozen=True, kw_only=True, eq=False)
class ClueLists(Generic[State]):
    """How to list the clues of a tracked game. The defaults suit a game that has no clues."""

    # A journal holds a clue only if one of these events has a text. Others need no replay.
    clue_events: frozenset[str] = frozenset()
    # The clues for the clue book.
    book_clues: Callable[[Sequence[Step[State]]], list[BookClue]] = lambda steps: []
    # The clues that can be starred.
    given_clues: Callable[[Sequence[Step[State]]], list[GivenClue]] = lambda steps: []
    # Whether an action is a fix that gave this clue its text. A star follows such a fix.
    is_rewording: Callable[[object, GivenClue], bool] = lambda action, clue: False
