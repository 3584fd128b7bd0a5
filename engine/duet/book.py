"""What Duet puts in the clue book."""

import random
from collections.abc import Sequence
from typing import Any

from ..rules.events import BookClue
from . import clue_sheet
from .board import Board
from .game import Game
from .moves import Clue
from .narration import clue_text

CLUE_EVENTS = frozenset({"clue", "edit_clue"})
# The words that a clue found are hidden among others of its board, so many in all.
_WORDS_TO_CHOOSE_FROM = 9


def clues(steps: Sequence[Any]) -> list[BookClue]:
    """Each clue's answers are the words found on its turn, whichever clue they were meant for."""
    boards = [step.before.board for step in steps if isinstance(step.move, Clue)]
    entries = clue_sheet.entries(steps)
    return [
        _book_clue(entry, board, steps[-1].after)
        for entry, board in zip(entries, boards, strict=True)
    ]


def _book_clue(entry: clue_sheet.Entry, board_then: Board, game: Game) -> BookClue:
    found = clue_sheet.words_on(game, entry.found)
    choices = _among_other_words(found, board_then, game) if found else []
    return BookClue(
        entry.place,
        givers=list(game.sides[entry.giver]),
        text=clue_text(entry.clue),
        answers=found,
        guessers=[],
        details={"choices": choices, "agents": len(entry.found)},
    )


def _among_other_words(found: list[str], board_then: Board, game: Game) -> list[str]:
    """The found words and some that lay open beside them, in the order of the board."""
    open_cards = [card for card in board_then.cards if not board_then.covered(card)]
    others = [word for word in clue_sheet.words_on(game, open_cards) if word not in found]
    random.Random(found[0]).shuffle(others)
    room = max(_WORDS_TO_CHOOSE_FROM - len(found), 0)
    return sorted([*found, *others[:room]], key=game.board.words.index)
