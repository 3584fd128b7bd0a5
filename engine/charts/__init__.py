"""Altair charts of a history: the app's figures, as a notebook shows them.

Each function takes the DataFrame of `history.load`, and returns the charts that it has data for.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import pandas as pd

from . import duet_figures, player_figures, session_figures, two_words_figures
from .figures import Figure
from .shaping import colouring_of

if TYPE_CHECKING:
    from .altair_charts import Chart

__all__ = ["duet", "player", "sessions", "two_words"]


def sessions(history: pd.DataFrame) -> "list[Chart]":
    return _charts(session_figures.of_history(history))


def two_words(history: pd.DataFrame) -> "list[Chart]":
    return _charts(two_words_figures.of_history(history, colouring_of(history)))


def duet(history: pd.DataFrame) -> "list[Chart]":
    return _charts(duet_figures.of_history(history))


def player(history: pd.DataFrame, name: str) -> "list[Chart]":
    return _charts(player_figures.of_history(history, name, colouring_of(history)))


def _charts(figures: Iterable[Figure]) -> "list[Chart]":
    from .altair_charts import charts_of  # on first use, since the app draws without Altair

    return charts_of(figures)
