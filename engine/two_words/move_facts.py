"""What `history.moves` says about a move of Two Words, beyond its line in the journal."""

from typing import Any

from .game import Game
from .moves import Move


def as_played(before: Game, move: Move) -> Move:
    return move


def facts(before: Game, move: Move) -> dict[str, Any]:
    return {"level": before.level}
