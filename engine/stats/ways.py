"""The ways to play. A game goes by its title, unless it names one of its modes."""

import pandas as pd

from ..play.games import GAMES


def way_played(history: pd.DataFrame) -> "pd.Series[str]":
    ways = pd.Series("", index=history.index, dtype="str")
    for game, kind in GAMES.items():
        of_game = history["game"] == game
        ways = ways.mask(of_game, kind.english_title)
        for mode, title in kind.results.NAMED_MODES.items():
            ways = ways.mask(of_game & (history["mode"] == mode), title)
    return ways
