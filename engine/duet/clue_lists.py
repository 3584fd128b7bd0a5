"""Duet's clues, as they are starred and as the clue book shows them.

A clue's answers are the words found on its turn, whichever clue the guessers meant them for.
"""

import random
from collections.abc import Sequence

from ..rules.clue_lists import BookClue, ClueLists, GivenClue
from ..rules.moves import Step
from . import clue_sheet
from .board import Board
from .fixes import EditClue
from .game import Game
from .moves import Clue
from .narration import clue_text

# The words that a clue found are hidden among others of its board, so many in all.
_WORDS_TO_CHOOSE_FROM = 9


def _given_clues(steps: Sequence[Step[Game]]) -> list[GivenClue]:
    """List every clue of a game, in the form in which one can be starred."""
    clues = []
    for entry in clue_sheet.list_clues(steps):
        game = steps[-1].after
        answer = ", ".join(clue_sheet.words_on(game, entry.found))
        clues.append(GivenClue(entry.place, game.sides[entry.giver], clue_text(entry.clue), answer))
    return clues


def _is_rewording(action: object, clue: GivenClue) -> bool:
    """Whether an action is an edit that wrote this clue's word."""
    if not isinstance(action, EditClue):
        return False
    return bool(action.word) and clue.text.startswith(action.word)


def _book_clues(steps: Sequence[Step[Game]]) -> list[BookClue]:
    """List every clue of a game for the clue book."""
    boards = [step.before.board for step in steps if isinstance(step.move, Clue)]
    return [
        _book_clue(entry, board, steps[-1].after)
        for entry, board in zip(clue_sheet.list_clues(steps), boards, strict=True)
    ]


def _book_clue(entry: clue_sheet.SheetClue, board_at_clue: Board, game: Game) -> BookClue:
    """Make a clue into a puzzle: its answers, and the words to pick them from."""
    found = clue_sheet.words_on(game, entry.found)
    choices = _mix_with_decoys(found, board_at_clue, game) if found else []
    return BookClue(
        entry.place,
        givers=list(game.sides[entry.giver]),
        text=clue_text(entry.clue),
        answers=found,
        guessers=[],
        details={"choices": choices, "agents": len(entry.found)},
    )


def _mix_with_decoys(found: list[str], board_at_clue: Board, game: Game) -> list[str]:
    """Return the found words and some that lay open beside them, in the order of the board."""
    open_cards = [card for card in board_at_clue.cards if not board_at_clue.covered(card)]
    decoys = [word for word in clue_sheet.words_on(game, open_cards) if word not in found]
    # The seed gives a clue the same decoys every time.
    random.Random(found[0]).shuffle(decoys)
    room = max(_WORDS_TO_CHOOSE_FROM - len(found), 0)
    return sorted([*found, *decoys[:room]], key=game.board.words.index)


CLUE_LISTS = ClueLists(
    clue_events=frozenset({"clue", "edit_clue"}),
    book_clues=_book_clues,
    given_clues=_given_clues,
    is_rewording=_is_rewording,
)
