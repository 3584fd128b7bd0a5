"""Setting up a game of Two Words."""

from typing import Any

from engine.journal import Journal
from engine.two_words import Game


def again(journal: Journal, wish: dict[str, Any]) -> tuple[Game, str]:
    game = journal.game
    assert isinstance(game, Game)
    return Game.new(getattr(game, "present", game.players), game.cheat_code), ""
