"""Each game's own screens, in a folder under the game's name, and the list of them all.

Read ../game_screens.py first, for what a game provides, and then a game's screens.py. Shared
screens reach a game only through `GAME_SCREENS`.
"""

from typing import Any

from engine.play.games import kind_named, kind_of
from engine.rules.states import GameState

from ..game_screens import GameScreens
from .duet.screens import DUET_SCREENS
from .two_words.screens import TWO_WORDS_SCREENS

# A new game is registered here. This is also the order of the Start cards.
_REGISTERED: tuple[GameScreens[Any], ...] = (TWO_WORDS_SCREENS, DUET_SCREENS)

GAME_SCREENS = {screens.game_name: screens for screens in _REGISTERED}


def screens_for(game_name: str) -> GameScreens[Any]:
    """Return the screens of the game with this name. Raises IllegalMove if there is none."""
    kind = kind_named(game_name)
    return GAME_SCREENS[kind.name]


def screens_for_game(game: GameState) -> GameScreens[Any]:
    """Return the screens that show this game in play."""
    return GAME_SCREENS[kind_of(game).name]
