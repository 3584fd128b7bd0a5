"""What Two Words puts in the clue book."""

from collections.abc import Sequence
from typing import Any

from ..rules.events import BookClue
from .game import Go
from .moves import Finished
from .pieces import LEVELS

CLUE_EVENTS = frozenset({"gave", "guessed", "missed", "skipped", "wrong_guess", "fix_clue"})


def clues(steps: Sequence[Any]) -> list[BookClue]:
    """The goes that have a clue or a quest. A go that is not over is not among a game's goes."""
    if not steps:
        return []
    last = steps[-1]
    # Finishing early takes the last level's goes out of the score, but their clues were given.
    goes = last.before.goes if isinstance(last.move, Finished) else last.after.goes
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
