"""A tracked game's clues, and which of them the table has starred as the best."""

from ..rules.clue_lists import GivenClue
from .games import kind_of
from .journal import Journal


def given_clues(journal: Journal) -> list[GivenClue]:
    """Return the game's clues in the order given, for the table to star the best of them."""
    return kind_of(journal.game).clue_lists.given_clues(journal.steps)


def best_clue(journal: Journal) -> GivenClue | None:
    """Return the clue that the table starred as the game's best, or None if there is none.

    The star holds the place and the text that its clue had, and a later fix may change either. The
    star follows its clue through such a fix, and never passes to another clue.
    """
    star = journal.star
    if not star.text:
        return None
    all_clues = given_clues(journal)
    in_starred_place = [clue for clue in all_clues if clue.number == star.number]
    # Look for its text: first in its old place, then anywhere, in case a fix has moved it.
    for clue in in_starred_place + all_clues:
        if clue.text == star.text:
            return clue
    # No clue has that text now, so the one in its place counts only if a fix reworded it.
    for clue in in_starred_place:
        if _was_reworded(journal, clue):
            return clue
    return None


def _was_reworded(journal: Journal, clue: GivenClue) -> bool:
    """Whether a fix has edited this clue's text, even a fix that was since undone.

    An undone fix counts because the clue may have been starred while it had the edited text.
    """
    is_rewording = kind_of(journal.game).clue_lists.is_rewording
    return any(is_rewording(action, clue) for action, _at in journal.done + journal.undone)
