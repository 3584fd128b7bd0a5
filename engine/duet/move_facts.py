"""What `history.moves` says about a move of Duet, beyond its line in the journal."""

from typing import Any

from ..rules.states import GameMove
from .game import Game
from .moves import Agent, Assassin, Bystander, Clue, Guess, InvalidClue, Stop, named_card

# The names of a shared side are joined in the same way in every language.
_AND = " & "
# An old journal may hold a clue's number that is too big for a column of 64-bit integers.
_TOO_BIG_FOR_A_COLUMN = 2**63


def as_played(before: Game, move: GameMove) -> GameMove:
    """Return a move with its result: a bare `Guess` becomes an `Agent`, `Bystander` or `Assassin`.

    A `Guess` names only a card, and is made when Tableside holds the key. Any other move is
    returned as it is.
    """
    return before.reveal(move) if isinstance(move, Guess) else move


def move_columns(before: Game, move: GameMove) -> dict[str, Any]:
    """Return a move's columns in `history.moves`: how the game stood, its card and its turn."""
    columns: dict[str, Any] = {
        "agents": before.agents_found,
        "tokens": before.tokens,
        "sudden_death": before.sudden_death,
    }
    card = named_card(move)
    if card is not None:
        columns["card"] = card
        columns["word"] = before.board.word(card)
    match move:
        case Agent() | Bystander() | Assassin() | Stop():
            giver = 1 - before.side_of(move.guesser)
            columns["guesser"] = move.guesser
        case Clue() | InvalidClue():
            giver = before.side_of(move.giver)
        case _:
            return columns
    columns["giver"] = _AND.join(sorted(before.sides[giver]))
    if not before.sudden_death:
        columns |= _turn_columns(before, move)
    return columns


def _turn_columns(before: Game, move: GameMove) -> dict[str, Any]:
    """Return the columns that place a move in its turn: which turn, which guess, and the clue."""
    columns: dict[str, Any] = {"turn": 1 + sum(turn.was_played for turn in before.ended_turns)}
    if isinstance(move, Agent | Bystander | Assassin):
        earlier_guesses = before.turn.agents if before.turn else 0
        columns["guess"] = 1 + earlier_guesses
    clue = _clue_for_move(before, move)
    if clue:
        columns["clue"] = clue.word
        fits_column = (clue.number or 0) < _TOO_BIG_FOR_A_COLUMN
        columns["clue_number"] = clue.number if fits_column else None
    return columns


def _clue_for_move(before: Game, move: GameMove) -> Clue | None:
    """Return the clue to show in a move's row of `history.moves`, or None if none was typed in.

    That is the move itself if it is a clue, and otherwise the latest clue of its turn.
    """
    if isinstance(move, Clue):
        return move
    if before.turn and before.turn.clues:
        return before.turn.clues[-1]
    return None
