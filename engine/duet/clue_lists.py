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
    """List a game's clues with the words that each found, for the table to star the best one."""
    clues = []
    for sheet_clue in clue_sheet.list_clues(steps):
        game = steps[-1].after
        answer = ", ".join(clue_sheet.words_on(game, sheet_clue.found))
        givers = game.sides[sheet_clue.giver]
        clues.append(GivenClue(sheet_clue.place, givers, clue_text(sheet_clue.clue), answer))
    return clues


def _is_rewording(action: object, clue: GivenClue) -> bool:
    """Whether an action is a fix that gave this clue its word, as "railway" for "railway 2".

    If the table starred this clue as the game's best, it then keeps its star under the new word.
    """
    if not isinstance(action, EditClue):
        return False
    return bool(action.word) and clue.text.startswith(action.word)


def _book_clues(steps: Sequence[Step[Game]]) -> list[BookClue]:
    """List a game's clues for the clue book, each with the board as it was when it was given."""
    boards = [step.before.board for step in steps if isinstance(step.move, Clue)]
    return [
        _book_clue(sheet_clue, board, steps[-1].after)
        for sheet_clue, board in zip(clue_sheet.list_clues(steps), boards, strict=True)
    ]


def _book_clue(sheet_clue: clue_sheet.SheetClue, board_at_clue: Board, game: Game) -> BookClue:
    """Make a clue into a puzzle for the clue book: its answers, and words to pick them from."""
    found = clue_sheet.words_on(game, sheet_clue.found)
    choices = _mix_with_decoys(found, board_at_clue, game) if found else []
    return BookClue(
        sheet_clue.place,
        givers=list(game.sides[sheet_clue.giver]),
        text=clue_text(sheet_clue.clue),
        answers=found,
        guessers=[],
        details={"choices": choices, "agents": len(sheet_clue.found)},
    )


def _mix_with_decoys(found: list[str], board_at_clue: Board, game: Game) -> list[str]:
    """Return the words from which a player of the clue book picks an old clue's answers.

    They are the words that the clue found, and as decoys some others that were still in play when
    it was given. All are in the order of the board.
    """
    in_play = [card for card in board_at_clue.cards if not board_at_clue.covered(card)]
    decoys = [word for word in clue_sheet.words_on(game, in_play) if word not in found]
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
