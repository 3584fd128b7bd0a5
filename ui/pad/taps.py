"""From what a button sends to a move. Buttons name seats and sides by number."""

from typing import Any

from engine import duet, two_words
from engine.errors import IllegalMove
from engine.games import Game
from engine.journal import Abandon, Action, Redo, Undo

_ANY_GAME: dict[str, Action] = {"undo": Undo(), "redo": Redo(), "abandon": Abandon()}


def action_of(tap: dict[str, Any], game: Game) -> Action:
    try:
        if tap["do"] in _ANY_GAME:
            return _ANY_GAME[tap["do"]]
        return _duet(tap, game) if isinstance(game, duet.Game) else _two_words(tap, game)
    except (LookupError, TypeError):
        raise IllegalMove("That tap was not understood. Reload the page.") from None


def _two_words(tap: dict[str, Any], game: two_words.Game) -> Action:
    setter = game.players[tap["setter"]]
    if tap["do"] == "guessed":
        guesser = tap["guesser"] if "guesser" in tap else 1 - tap["setter"]
        return two_words.Guessed(setter, game.players[guesser])
    moves: dict[str, Action] = {
        "missed": two_words.Missed(setter),
        "skipped": two_words.Skipped(setter),
        "wrong": two_words.WrongGuess(setter),
    }
    return moves[tap["do"]]


def _duet(tap: dict[str, Any], game: duet.Game) -> Action:
    giver, guesser = game.sides[tap["giver"]][0], game.sides[1 - tap["giver"]][0]
    card: Any = tap.get("card")
    moves: dict[str, Action] = {
        "agent": duet.Agent(guesser, card),
        "bystander": duet.Bystander(guesser, card),
        "assassin": duet.Assassin(guesser, card),
        "guess": duet.Guess(guesser, card),
        "cover": duet.Cover(card),
        "stop": duet.Stop(guesser),
        "finished": duet.SideDone(giver),
        "penalty": duet.InvalidClue(giver),
    }
    return moves[tap["do"]]
