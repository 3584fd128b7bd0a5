"""Two Words: Games. There are three levels, and each player has one go on each.

In a go, its setter picks a quest from their cards and gives a clue of two words, and the others
guess. Read game.py first: it holds the rules, for the moves in moves.py. kind.py lists what the
rest of the engine gets from this folder. docs/library.md describes the names exported here.
"""

from .game import Game
from .moves import Guessed, Joined, Left, Missed, Skipped, WrongGuess

__all__ = ["Game", "Guessed", "Joined", "Left", "Missed", "Skipped", "WrongGuess"]
