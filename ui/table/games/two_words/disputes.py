"""Ruling on a go that is over. Its quest was secret until then, so that is when people argue."""

from typing import cast

from engine import two_words
from engine.play.journal import Journal

from ...check import ruling


def ruling_on(journal: Journal, number: int) -> ruling.Heard:
    """Check a go's clue against its quest. Its letters are not checked: no hand is stored."""
    go = cast(two_words.Game, journal.game).goes[number]
    return ruling.heard("two_words", {"clue": go.clue, "quest": go.quest}, journal, None)


def is_open(journal: Journal, number: int) -> bool:
    """Whether a go has scored on a clue that is at fault, and the table has yet to decide."""
    go = cast(two_words.Game, journal.game).goes[number]
    if not (go.clue and go.was_guessed) or go.decision:
        return False
    return ruling_on(journal, number).ruling in ("illegal", "doubtful")
