"""A game's clues, and the one that was starred."""

from itertools import chain

from ..duet.sheet_edits import EditClue
from ..rules.events import GivenClue
from ..two_words.fixes import FixClue
from .games import kind_of
from .journal import Journal


def clues(journal: Journal) -> list[GivenClue]:
    return kind_of(journal.game).record.clues(journal.steps)


def best_clue(journal: Journal) -> GivenClue | None:
    """A star follows its clue through fixes and respellings, and never passes to another."""
    star = journal.star
    if not star.text:
        return None
    given = clues(journal)
    in_its_place = [clue for clue in given if clue.number == star.number]
    alike = [clue for clue in in_its_place + given if clue.text == star.text]
    deeds = [deed for deed, _at in journal.done + journal.undone]
    respelt = (clue for clue in in_its_place for deed in deeds if _wrote(deed, clue))
    return next(chain(alike, respelt), None)


def _wrote(deed: object, clue: GivenClue) -> bool:
    if isinstance(deed, EditClue):
        return bool(word := deed.said.split("|")[1]) and clue.text.startswith(word)
    return isinstance(deed, FixClue) and deed.go == clue.number
