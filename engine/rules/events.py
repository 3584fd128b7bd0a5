"""What a game tells its journal: how its moves are written, and which of them are special."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal, NamedTuple

JournalColumn = Literal["player", "guesser", "number", "text"]


class Choice:
    """A move that scores nothing, and only says whose the next one is."""


class Lasting(ABC):
    """A move that holds from the start of the game, so that no Undo takes it back."""

    # Whether the earlier moves, and taps made before it, name their places differently.
    renumbers = False

    @abstractmethod
    def replaces(self, move: object) -> bool: ...

    @abstractmethod
    def upon(self, earlier: object) -> "Lasting":
        """The one move that does the work of the earlier lasting move and then of this one."""

    def carried(self, move: Any) -> Any:
        """An earlier move, as it would be entered after this one."""
        return move


class Fix(ABC):
    """A change to an earlier move."""

    @abstractmethod
    def rewrite(self, steps: Sequence[Any]) -> list[tuple[Any, datetime]]:
        """The moves that stand once it is made, each with its time, from the journal's steps."""


class GivenClue(NamedTuple):
    """A clue of any game, as it can be starred."""

    # Its place in the game, from 0.
    number: int
    givers: tuple[str, ...]
    text: str
    # Its quest, or the words that it found, as far as they are known.
    answer: str


class BookClue(NamedTuple):
    """A clue of any game, with what the table needs to play it again."""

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


class Line(NamedTuple):
    """What one row of a journal says."""

    event: str
    player: str = ""
    guesser: str = ""
    number: int | None = None
    text: str = ""

    def renamed(self, named: Callable[[str], str]) -> "Line":
        player, guesser = (name and named(name) for name in (self.player, self.guesser))
        return self._replace(player=player, guesser=guesser)


@dataclass(frozen=True)
class Event:
    name: str
    move: type[Any]
    # The column of each of the move's fields.
    columns: Mapping[str, JournalColumn]
    # The first journal format that has it.
    since: int = 1
    # Whether `text` is a list, joined by bars.
    is_list: bool = False

    def line(self, move: object) -> Line:
        values = {column: getattr(move, field) for field, column in self.columns.items()}
        if self.is_list:
            values["text"] = "|".join(values["text"])
        return Line(self.name, **{str(column): value for column, value in values.items()})

    def read(self, line: Line) -> Any:
        values = {"text": line.text.split("|")} if self.is_list else {}
        return self.move(**{f: values.get(c, getattr(line, c)) for f, c in self.columns.items()})


def first(lines: list[Line], event: str) -> Line:
    """The line of that event, or an empty one."""
    for line in lines:
        if line.event == event:
            return line
    return Line(event)
