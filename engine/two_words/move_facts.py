"""What `history.moves` says about a move of Two Words, beyond its line in the journal."""

from typing import Any

from .game import Game
from .moves import Move, Revealing
from .said import parted


def as_played(before: Game, move: Move) -> Move:
    return move


def facts(before: Game, move: Move) -> dict[str, Any]:
    clue, quest = parted(move.said if isinstance(move, Revealing) else "")
    return {"level": before.level, "clue": clue, "quest": quest}
