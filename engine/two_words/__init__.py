"""Two Words: Games. Three levels, and one go for each player on each."""

from .game import Game
from .moves import Guessed, Missed, Skipped, WrongGuess

__all__ = ["Game", "Guessed", "Missed", "Skipped", "WrongGuess"]
