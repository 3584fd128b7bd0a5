"""The one table of games. All else about a game is in the folder of its name."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from .. import duet, two_words
from ..duet import book as duet_book
from ..duet import moves as duet_moves
from ..duet import narration as duet_narration
from ..duet import record as duet_record
from ..duet import results as duet_results
from ..duet import scorecard as duet_scorecard
from ..errors import IllegalMove
from ..rules.events import BookClue, Event, GivenClue, Line
from ..rules.results import ResultRules
from ..rules.scorecard import KnownRows, Summary
from ..text.catalogue import _
from ..two_words import book as two_words_book
from ..two_words import moves as two_words_moves
from ..two_words import narration as two_words_narration
from ..two_words import record as two_words_record
from ..two_words import results as two_words_results
from ..two_words import scorecard as two_words_scorecard

Game = two_words.Game | duet.Game
GameMove = two_words_moves.Move | duet_moves.Move


class Record(Protocol):
    """A game's record.py: its journal events and its history rows."""

    EVENTS: Sequence[Event]

    def set_up_lines(self, game: Any) -> list[Line]: ...
    def set_up(self, lines: list[Line]) -> Game: ...
    def renamed(self, start: Any, named: Callable[[str], str]) -> Game: ...
    def variant(self, game: Any) -> str: ...
    def result(self, game: Any, player: str) -> dict[str, Any]: ...
    def clues(self, steps: Sequence[Any]) -> list[GivenClue]: ...


class Narration(Protocol):
    """A game's narration.py."""

    def describe(self, before: Any, move: Any) -> str: ...
    def progress(self, game: Any) -> str: ...


class Book(Protocol):
    """A game's book.py: what it puts in the clue book."""

    # A journal records no clue unless one of these events has a text.
    CLUE_EVENTS: frozenset[str]

    def clues(self, steps: Sequence[Any]) -> list[BookClue]: ...


@dataclass(frozen=True)
class Kind:
    # As stored in files, and the name of the game's folders.
    name: str
    english_title: str
    rules: type[Game]
    record: Record
    narration: Narration
    book: Book
    results: ResultRules
    # What the scorecard of these history rows says.
    summary: Callable[[KnownRows], Summary]

    @property
    def title(self) -> str:
        return _(self.english_title)

    def renamed_move(self, move: Any, named: Callable[[str], str]) -> Any:
        event = next(event for event in self.record.EVENTS if event.move is type(move))
        return event.read(event.line(move).renamed(named))


GAMES = {
    kind.name: kind
    for kind in (
        Kind(
            "two_words",
            two_words_scorecard.TITLE,
            two_words.Game,
            two_words_record,
            two_words_narration,
            two_words_book,
            two_words_results,
            two_words_scorecard.of_rows,
        ),
        Kind(
            "duet",
            duet_scorecard.TITLE,
            duet.Game,
            duet_record,
            duet_narration,
            duet_book,
            duet_results,
            duet_scorecard.of_rows,
        ),
    )
}
_BY_RULES = {kind.rules: kind for kind in GAMES.values()}


def kind_named(name: str) -> Kind:
    if name not in GAMES:
        raise IllegalMove(_("“{name}” is not a game that Tableside knows.", name=name[:40]))
    return GAMES[name]


def kind_of(game: Game) -> Kind:
    return _BY_RULES[type(game)]


def title_of(name: str) -> str:
    return kind_named(name).title
