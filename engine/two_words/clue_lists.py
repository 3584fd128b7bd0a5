"""The clues of Two Words, as they are starred and as the clue book shows them."""

from collections.abc import Sequence

from ..rules.clue_lists import BookClue, ClueLists, GivenClue
from ..rules.moves import Step
from .fixes import FixClue
from .game import Game, Go
from .moves import Finished
from .pieces import LEVELS


def _given_clues(steps: Sequence[Step[Game]]) -> list[GivenClue]:
    """List the typed clues of the game's finished goes, for the table to star the best one."""
    if not steps:
        return []
    return [
        GivenClue(number, (go.setter,), go.clue, go.quest)
        for number, go in enumerate(steps[-1].after.goes)
        if go.clue
    ]


def _is_rewording(action: object, clue: GivenClue) -> bool:
    """Whether an action is a fix of this clue's text. A starred clue keeps its star through one."""
    return isinstance(action, FixClue) and action.go == clue.number


def _book_clues(steps: Sequence[Step[Game]]) -> list[BookClue]:
    """List a game's typed clues and quests for the clue book, where they can be guessed again.

    The go in play is left out, since its quest is still a secret.
    """
    if not steps:
        return []
    last = steps[-1]
    # Finishing early takes the last level's goes out of the score, but their clues were given.
    goes = last.before.goes if isinstance(last.move, Finished) else last.after.goes
    return [_book_clue(number, go) for number, go in enumerate(goes) if go.clue or go.quest]


def _book_clue(number: int, go: Go) -> BookClue:
    """Make a go into a puzzle for the clue book, with its level's category as the hint."""
    return BookClue(
        number,
        givers=[go.setter],
        text=go.clue,
        answers=[go.quest] if go.quest else [],
        guessers=[go.guesser] if go.guesser else [],
        details={"category": LEVELS[go.level - 1], "outcome": go.outcome},
    )


CLUE_LISTS = ClueLists(
    clue_events=frozenset({"gave", "guessed", "missed", "skipped", "wrong_guess", "fix_clue"}),
    book_clues=_book_clues,
    given_clues=_given_clues,
    is_rewording=_is_rewording,
)
