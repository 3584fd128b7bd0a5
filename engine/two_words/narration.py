"""Two Words' moves in words, for Undo, Redo and a game's story."""

from ..rules.moves import Fix
from ..text.catalogue import _
from .fixes import FixClue, FixGo, FixSetter, Settle
from .game import Game, Go
from .moves import (
    DISCARDED,
    Finished,
    GaveClue,
    Guessed,
    Joined,
    Left,
    Missed,
    Move,
    Setting,
    Skipped,
    WrongGuess,
)


def describe(before: Game, move: Move) -> str:
    """Put a move into words, given the state before it: "Bo guessed Ann's quest"."""
    match move:
        case Setting(""):
            return _("The setter is open again")
        case Setting(setter):
            return _("{setter} is setting", setter=setter)
        case GaveClue(setter):
            return _("{setter} gave a clue", setter=setter)
        case Finished():
            return _("Finished early")
        case Joined(player):
            return _("{player} joined", player=player)
        case Left(player):
            return _("{player} left", player=player)
        case Guessed(setter) if move.decision == DISCARDED:
            return _("Discarded the cards of {setter}", setter=setter)
        case Guessed(setter, guesser):
            return _("{guesser} guessed {setter}'s quest", guesser=guesser, setter=setter)
        case Missed(setter):
            return _("Nobody guessed {setter}'s quest", setter=setter)
        case Skipped(setter):
            return _("{setter} found no clue", setter=setter)
        case WrongGuess(setter) if before.setter_awaiting_retry:
            return _("Second wrong attempt at {setter}'s quest", setter=setter)
        case WrongGuess(setter):
            return _("First wrong attempt at {setter}'s quest", setter=setter)


def describe_fix(before: Game, fix: Fix[Game]) -> str:
    """Say what a fix changed, and in whose go, for the Undo and Redo buttons."""
    match fix:
        case FixSetter(_go, setter):
            return _("Fixed the quest of {setter}", setter=setter)
        case FixClue(go):
            return _("Edited the clue of {setter}", setter=before.goes[go].setter)
        case FixGo(go):
            return _("Fixed the quest of {setter}", setter=before.goes[go].setter)
        case Settle(go, decision) if decision == DISCARDED:
            return _("Discarded the cards of {setter}", setter=before.goes[go].setter)
        case Settle(go):
            return _("Let {setter}'s clue stand", setter=before.goes[go].setter)
    raise TypeError(fix)


def describe_outcome(go: Go) -> str:
    """Say how a go ended, in words that can stand after its setter's name."""
    match go.outcome:
        case "guessed":
            return _("Guessed by {guesser}", guesser=go.guesser)
        case "discarded":
            return _("Illegal clue: cards discarded")
        case "missed":
            return _("Nobody guessed")
        case "skipped":
            return _("Gave no clue")
        case "wrong":
            return _("Two wrong attempts")


def progress(game: Game) -> str:
    """Say how far a game has come: "level 2"."""
    return _("level {number}", number=game.level)
