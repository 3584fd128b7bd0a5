"""The games that measure a team's progress by their own score. Trends asks here.

A game need not be listed: its teams are then measured by their win rate.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import pandas as pd

from . import two_words_pile_chart
from .theme import Chart


class ScoreChart(NamedTuple):
    """How one game charts a team's score through time."""

    # Takes the question to answer and the team's rows. Returns None if the rows have no score.
    build: Callable[[str, pd.DataFrame], Chart | None]
    # The game's own columns of the history that `build` reads.
    columns: Sequence[str]


# By the game's name.
SCORE_CHARTS = {
    "two_words": ScoreChart(two_words_pile_chart.pile_chart, two_words_pile_chart.COLUMNS_READ),
}
