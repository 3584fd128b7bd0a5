"""Two Words' moves in words, for Undo, Redo and a game's story."""

from ..catalogue import _
from .game import Game
from .moves import Guessed, Missed, Move, Skipped, WrongGuess


def describe(before: Game, move: Move) -> str:
    match move:
        case Guessed(setter, guesser):
            return _("{guesser} guessed {setter}'s quest", guesser=guesser, setter=setter)
        case Missed(setter):
            return _("Nobody guessed {setter}'s quest", setter=setter)
        case Skipped(setter):
            return _("{setter} found no clue", setter=setter)
        case WrongGuess(setter) if before.last_attempt:
            return _("Second wrong attempt at {setter}'s quest", setter=setter)
        case WrongGuess(setter):
            return _("First wrong attempt at {setter}'s quest", setter=setter)


def progress(game: Game) -> str:
    return _("level {number}", number=game.level)
