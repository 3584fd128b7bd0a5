"""What Two Words puts in the clue book."""

from collections.abc import Sequence
from typing import Any

from ..rules.events import BookClue
from .game import Go
from .pieces import LEVELS

CLUE_EVENTS = frozenset({"gave", "guessed", "missed", "skipped", "wrong_guess", "fix_clue"})


def clues(steps: Sequence[Any]) -> list[BookClue]:
    """The goes that have a clue or a quest. A go that is not over is not among a game's goes."""
    goes = steps[-1].after.goes if steps else ()
    return [_book_clue(number, go) for number, go in enumerate(goes) if go.clue or go.quest]


def _book_clue(number: int, go: Go) -> BookClue:
    return BookClue(
        number,
        givers=[go.setter],
        text=go.clue,
        answers=[go.quest] if go.quest else [],
        guessers=[go.guesser] if go.guesser else [],
        details={"category": LEVELS[go.level - 1], "outcome": go.outcome},
    )
