"""Codenames Duet: the tokens, and optionally the board and the key.

Read game.py first: it holds the rules, for the moves in moves.py. kind.py lists what the rest of
the engine gets from this folder. docs/library.md describes the names that are exported here.
"""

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
