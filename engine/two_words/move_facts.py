"""What `history.moves` says about a move of Two Words, beyond its line in the journal."""

from typing import Any

from .game import Game
from .moves import DISCARDED, Guessed, Missed, Move, WrongGuess
from .said import parted


def as_played(before: Game, move: Move) -> Move:
    """A go whose cards were discarded counts as one that nobody guessed."""
    if isinstance(move, Guessed) and move.decision == DISCARDED:
        return Missed(move.setter, said=move.said)
    return move


def facts(before: Game, move: Move) -> dict[str, Any]:
    is_first_attempt = isinstance(move, WrongGuess) and not before.last_attempt
    said = move.said or before.given if isinstance(move, Guessed | Missed | WrongGuess) else ""
    clue, quest = parted("" if is_first_attempt else said)
    return {"level": before.level, "clue": clue, "quest": quest}
