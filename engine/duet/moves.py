"""What can happen in Duet. A `card` is a place on the grid: 0 to 24, row by row.

A move names one player, and counts for that player's whole side.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Self

from ..errors import IllegalMove
from ..rules.moves import Choice, Lasting
from ..rules.states import GameMove
from ..text.catalogue import _
from .board import CARDS

if TYPE_CHECKING:
    from .clue_sheet import FoundAgent, SheetClue
    from .game import Game

# The `places` of a board on which no card moves.
_UNMOVED = tuple(range(CARDS))


@dataclass(frozen=True)
class Agent(GameMove):
    """A guess that found an agent. A table that tracks no board gives no card."""

    guesser: str
    card: int | None = None


@dataclass(frozen=True)
class Bystander(GameMove):
    """A guess that met a bystander, which ends the turn."""

    guesser: str
    card: int | None = None


@dataclass(frozen=True)
class Assassin(GameMove):
    """A guess that met an assassin, which loses the game."""

    guesser: str
    card: int | None = None


@dataclass(frozen=True)
class Guess(GameMove):
    """A guess in a game with a dealt key, where the key says what the card was."""

    guesser: str
    card: int


@dataclass(frozen=True)
class Stop(GameMove):
    """The guessers end their turn by choice, after at least one agent."""

    guesser: str


@dataclass(frozen=True)
class SideDone(GameMove):
    """All nine agents on this giver's side of the key are covered."""

    giver: str


@dataclass(frozen=True)
class InvalidClue(GameMove):
    """The penalty for an illegal clue: it costs a token, and the turn goes on."""

    giver: str


@dataclass(frozen=True)
class Clue(GameMove):
    """A note of the clue. It is not judged here, since the table may overrule the check."""

    giver: str
    word: str
    number: int | None = None


@dataclass(frozen=True)
class Giving(Choice):
    """Says on whose half of the key the next guess is made, where it could be either."""

    giver: str


@dataclass(frozen=True)
class Cover(GameMove):
    """Says which card an agent was, when it was counted without one."""

    card: int


@dataclass(frozen=True)
class Words(GameMove):
    """The 25 words on the table, "" where unknown. Given again, they replace them; marks stay."""

    words: Sequence[str]

    def __post_init__(self) -> None:
        # A move must be hashable, and a caller may pass a list.
        object.__setattr__(self, "words", tuple(self.words))


class CardsInText(ABC):
    """A fix that holds the numbers of cards inside a text, and so must renumber them itself."""

    @abstractmethod
    def with_cards_moved(self, places: Sequence[int]) -> Self:
        """Return the fix for a board that was rearranged, so that `card` is now `places[card]`."""


@dataclass(frozen=True)
class LastingWords(Words, Lasting):
    """Words as the tracker enters them: they outlast an Undo of the moves before them."""

    @staticmethod
    def from_places(words: Sequence[str], places: tuple[int, ...]) -> "LastingWords":
        """Return the move that sets the board's words, and takes each card to `places[card]`.

        Cards move when the board is retyped in another order, as from another side of the table.
        The 25 places are then appended to the 25 words, since a journal row can store only one
        list.
        """
        if places == _UNMOVED:
            return LastingWords(words)
        return MovedWords([*words, *map(str, places)])

    @property
    def places(self) -> tuple[int, ...]:
        """Where each card goes when the board is retyped: card `n` moves to `places[n]`.

        Here only the words change, so every card stays put. `MovedWords` overrides this.
        """
        return _UNMOVED

    def replaces(self, action: object) -> bool:
        """Whether an earlier action also set the board's words, so that replays leave it out."""
        return isinstance(action, Words)

    def combined_with(self, earlier: Lasting | None) -> "LastingWords":
        """Merge this typing of the board with the one before, since a journal keeps only one.

        The result has these words, and moves each card as the earlier move did and then as this one
        does.
        """
        earlier_places = earlier.places if isinstance(earlier, LastingWords) else _UNMOVED
        places = self.places
        combined_places = tuple(places[place] for place in earlier_places)
        return self.from_places(self.words, combined_places)

    def renumber(self, action: Any) -> Any:
        """Return an earlier move or fix, naming its cards by their places on the retyped board.

        A guess of card 3 must still mean the same word after the cards are rearranged.
        """
        if not self.renumbers:
            return action
        if isinstance(action, CardsInText):
            return action.with_cards_moved(self.places)
        card = named_card(action)
        if card is None:
            return action
        return replace(action, card=self.places[card])


@dataclass(frozen=True)
class MovedWords(LastingWords):
    """Words that also rearrange the cards, as when the board was typed in from another side."""

    words: Sequence[str] = field(init=False)
    # The 25 words, and then the 25 places in digits. A journal's row holds only one list.
    cells: Sequence[str]
    renumbers = True

    def __post_init__(self) -> None:
        """Check `cells`, which is the board's 25 words and then each card's new place.

        Refuse it unless it names each place once. Then take `words` from it.
        """
        if sorted(self.cells[CARDS:]) != sorted(map(str, _UNMOVED)):
            raise IllegalMove(_("That is not a move in Duet."))
        object.__setattr__(self, "cells", tuple(self.cells))
        object.__setattr__(self, "words", self.cells[:CARDS])

    @property
    def places(self) -> tuple[int, ...]:
        """The new place of each card on the board. `cells` holds these after its 25 words."""
        return tuple(map(int, self.cells[CARDS:]))


@dataclass(frozen=True)
class StillOpen(GameMove):
    """Corrects the clue sheet: so many agents are still to be found for a clue."""

    # The clue's place among the game's clues, from 0, in digits.
    clue: str
    count: int


class SheetNote(GameMove, ABC):
    """A note on the clue sheet that brings its own rules. It has no effect on play.

    The tracker makes none. Old journals may hold some: see storage/upgrades/old_events.py.
    """

    @abstractmethod
    def describe(self, before: "Game") -> str:
        """Return this note on a clue, from an old journal, as a sentence for the Undo button."""

    @abstractmethod
    def with_clue_reworded(self, old_word: str, new_word: str) -> Self:
        """Return the note as it must read once a fix has corrected an earlier clue's word.

        Such a note, from an old journal, names its clue by that word, and would otherwise lose it.
        """

    @abstractmethod
    def mark_sheet(self, sheet: "list[SheetClue]", agents: "list[FoundAgent]") -> None:
        """Apply an old journal's note to the list of clues, and to the agents found so far.

        A note says which clue an agent was meant for, which changes how many that clue has left to
        find.
        """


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
    | StillOpen
    | Giving
    | SheetNote
)


def named_card(move: object) -> int | None:
    """Return the card (0 to 24) that a move names, or None if it names none."""
    card: int | None = getattr(move, "card", None)
    return card
