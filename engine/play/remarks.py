"""A game's clues, and the one that was starred."""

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
    deeds = (deed for deed, _at in journal.done + journal.undone)
    is_respelt = any(isinstance(deed, FixClue) and deed.go == star.number for deed in deeds)
    return next(iter(alike or (in_its_place if is_respelt else ())), None)
