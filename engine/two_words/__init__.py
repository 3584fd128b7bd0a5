"""Two Words: Games. Three levels, and one go for each player on each."""

from . import scorecard as scorecard
from .game import Game
from .moves import Guessed, Joined, Left, Missed, Skipped, WrongGuess

__all__ = ["Game", "Guessed", "Joined", "Left", "Missed", "Skipped", "WrongGuess"]
