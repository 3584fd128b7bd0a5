"""The library's Altair charts, which History shows too. Each asks a question and answers it.

Each function here takes the DataFrame of `history.load`, and returns the charts that it has data
for. Read `theme.py` first, and then `duet_charts.py` as a short example of a section.

- History's sections: `trend_charts`, `player_charts`, and the files named for a game.
- Kinds of chart: `comparisons` (bars and grids), `over_time` (one line) and `races` (several).
- Their parts: `axes`, `named_rows`, `wrapping`, `phrases` and `chart_data`.
"""

import pandas as pd

from . import duet_charts, player_charts, trend_charts, two_words_charts
from .chart_data import colouring_for
from .theme import Chart

__all__ = ["duet", "player", "sessions", "two_words"]


def sessions(history: pd.DataFrame) -> list[Chart]:
    """Return the charts of History's Trends: who led when, recent results, a team's progress."""
    return trend_charts.build_trends(history, colouring_for(history)).charts


def two_words(history: pd.DataFrame) -> list[Chart]:
    """Return the charts of History's Two Words section: who wins, and who is good at what."""
    return two_words_charts.build_charts(history, colouring_for(history))


def duet(history: pd.DataFrame) -> list[Chart]:
    """Return the charts of History's Duet section: the win rate, endings, pairs and missions."""
    return duet_charts.build_charts(history)


def player(history: pd.DataFrame, name: str) -> list[Chart]:
    """Return the charts on one player's page: their win rates over time."""
    return player_charts.build_charts(history, name, colouring_for(history))
