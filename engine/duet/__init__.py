"""Codenames Duet: the tokens, and optionally the board and the key."""

from . import scorecard as scorecard
from .game import Game, Reason
from .key import Key
from .moves import (
    Agent,
    Assassin,
    Bystander,
    Clue,
    Cover,
    Guess,
    InvalidClue,
    SideDone,
    Stop,
    Words,
)

__all__ = [
    "Agent",
    "Assassin",
    "Bystander",
    "Clue",
    "Cover",
    "Game",
    "Guess",
    "InvalidClue",
    "Key",
    "Reason",
    "SideDone",
    "Stop",
    "Words",
]
