"""Altair charts of a history, as History shows them.

Each function takes the DataFrame of `history.load`, and returns the charts that it has data for.
"""

import pandas as pd

from . import duet_charts, player_charts, session_charts, two_words_charts
from .shaping import colouring_of
from .theme import Chart

__all__ = ["duet", "player", "sessions", "two_words"]


def sessions(history: pd.DataFrame) -> list[Chart]:
    return session_charts.of_history(history, colouring_of(history))


def two_words(history: pd.DataFrame) -> list[Chart]:
    return two_words_charts.of_history(history, colouring_of(history))


def duet(history: pd.DataFrame) -> list[Chart]:
    return duet_charts.of_history(history)


def player(history: pd.DataFrame, name: str) -> list[Chart]:
    return player_charts.of_history(history, name, colouring_of(history))
