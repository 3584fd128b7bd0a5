"""Setting up a game of Duet."""

from typing import Any

from engine.duet import Game, Key
from engine.duet.key import new_code
from engine.duet.missions import MISSIONS
from engine.journal import Journal


def again(journal: Journal, wish: dict[str, Any]) -> tuple[Game, str]:
    """The same sides and variants with a new key, in the city that `wish` names, if any."""
    game = journal.game
    assert isinstance(game, Game)
    mission = MISSIONS.get(wish.get("city", ""))
    bank = mission or game
    key = Key.deal(new_code()) if game.key else None
    fresh = Game.new(game.sides, bank.turns, bank.mistakes, two_clues=game.two_clues, key=key)
    return fresh, mission.city if mission else journal.mission
