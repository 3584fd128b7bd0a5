"""Two Words in its journal, and in the history."""

from collections.abc import Sequence
from typing import Any

from ..events import Event, Line, first
from .game import Game
from .moves import Guessed, Missed, Skipped, WrongGuess

CHEAT_CODE = "cheat_code"
GUESSERS = ("guesser_1", "guesser_2", "guesser_3")
EVENTS: Sequence[Event] = (
    Event("guessed", Guessed, {"setter": "player", "guesser": "guesser"}),
    Event("missed", Missed, {"setter": "player"}),
    Event("skipped", Skipped, {"setter": "player"}),
    Event("wrong_guess", WrongGuess, {"setter": "player"}),
)


def variant(game: Game) -> str:
    return CHEAT_CODE if game.cheat_code else ""


def set_up_lines(game: Game) -> list[Line]:
    return [Line("player", player) for player in game.players]


def set_up(lines: list[Line]) -> Game:
    players = [line.player for line in lines if line.event == "player"]
    return Game.new(players, first(lines, "variant").text.lower() == CHEAT_CODE)


def result(game: Game, player: str) -> dict[str, Any]:
    guessers = [go.guesser for go in game.goes if go.setter == player]
    return {
        "score": game.shared_pile if game.cooperative else game.piles[player],
        "won": player in game.winners,
        "tier": game.tier.title if game.tier else "",
        "set_points": sum(guesser is not None for guesser in guessers),
        "guess_points": sum(go.guesser == player for go in game.goes),
        **dict(zip(GUESSERS, guessers, strict=True)),
    }
