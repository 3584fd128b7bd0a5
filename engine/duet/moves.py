"""What can happen in Duet. A `card` is a place on the grid: 0 to 24, row by row."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ..errors import IllegalMove
from ..rules.events import Choice, Lasting
from ..text.catalogue import _
from .board import CARDS, turned_card

_IN_PLACE = tuple(range(CARDS))


@dataclass(frozen=True)
class Agent:
    guesser: str
    card: int | None = None


@dataclass(frozen=True)
class Bystander:
    guesser: str
    card: int | None = None


@dataclass(frozen=True)
class Assassin:
    guesser: str
    card: int | None = None


@dataclass(frozen=True)
class Guess:
    """In a game with a dealt key, the key says what the card was."""

    guesser: str
    card: int


@dataclass(frozen=True)
class Stop:
    guesser: str


@dataclass(frozen=True)
class SideDone:
    """All nine agents on this giver's side of the key are covered."""

    giver: str


@dataclass(frozen=True)
class InvalidClue:
    giver: str


@dataclass(frozen=True)
class Clue:
    """A note of the clue. It is not judged here, since the table may overrule the check."""

    giver: str
    word: str
    number: int | None = None


@dataclass(frozen=True)
class Words:
    """The 25 words on the table, "" where unknown. Given again, they replace them; marks stay."""

    words: Sequence[str]

    def __post_init__(self) -> None:
        object.__setattr__(self, "words", tuple(self.words))


@dataclass(frozen=True)
class LastingWords(Words, Lasting):
    """Words as the tracker enters them: they outlast an Undo of the moves before them."""

    @staticmethod
    def moving(words: Sequence[str], places: tuple[int, ...]) -> "LastingWords":
        return (
            LastingWords(words) if places == _IN_PLACE else MovedWords([*words, *map(str, places)])
        )

    @property
    def places(self) -> tuple[int, ...]:
        """Where each card goes, with its cover, its marks and its square of the key."""
        return _IN_PLACE

    def replaces(self, move: object) -> bool:
        return isinstance(move, Words)

    def upon(self, earlier: object) -> "LastingWords":
        first, then = getattr(earlier, "places", _IN_PLACE), self.places
        return self.moving(self.words, tuple(then[place] for place in first))

    def carried(self, move: Any) -> Any:
        if not self.renumbers:
            return move
        if hasattr(move, "moved"):
            return move.moved(self.places)
        if getattr(move, "card", None) is None:
            return move
        return replace(move, card=self.places[move.card])


@dataclass(frozen=True)
class TurnedWords(LastingWords):
    """Format 3's words after quarter turns clockwise, which stored journals replay."""

    quarters: int | None
    renumbers = True

    @property
    def places(self) -> tuple[int, ...]:
        return tuple(turned_card(card, self.quarters or 0) for card in _IN_PLACE)


@dataclass(frozen=True)
class MovedWords(LastingWords):
    words: Sequence[str] = field(init=False)
    # The words, and then the places.
    cells: Sequence[str]
    renumbers = True

    def __post_init__(self) -> None:
        if sorted(self.cells[CARDS:]) != sorted(map(str, _IN_PLACE)):
            raise IllegalMove(_("That is not a move in Duet."))
        object.__setattr__(self, "cells", tuple(self.cells))
        object.__setattr__(self, "words", self.cells[:CARDS])

    @property
    def places(self) -> tuple[int, ...]:
        return tuple(map(int, self.cells[CARDS:]))


@dataclass(frozen=True)
class Giving(Choice):
    """Says on whose half of the key the next guess is made, where it could be either."""

    giver: str


@dataclass(frozen=True)
class Cover:
    """Says which card an agent was, when it was counted without one."""

    card: int


@dataclass(frozen=True)
class Credit:
    """Format 3: an agent was for the older clue `word`. With no card, the latest that has none."""

    word: str
    card: int | None = None


@dataclass(frozen=True)
class StillOpen:
    """So many agents are still to be found for a clue."""

    # Its place among the game's clues, from 0, in digits.
    clue: str
    count: int


Move = (
    Agent
    | Bystander
    | Assassin
    | Guess
    | Stop
    | SideDone
    | InvalidClue
    | Clue
    | Words
    | Cover
    | Credit
    | StillOpen
    | Giving
)
