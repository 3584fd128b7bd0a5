"""One player over time. Their rivals and partners are tables on their page, and need no chart."""

import pandas as pd

from ..rules.results import COMPETITIVE, COOPERATIVE
from ..text.catalogue import _
from .chart_data import Colouring
from .over_time import win_rate_chart
from .theme import Chart


def build_charts(history: pd.DataFrame, player: str, colouring: Colouring) -> list[Chart]:
    """Return the charts of the player's win rate: one against others, and one in a team.

    A mode in which the player has no result gets no chart.
    """
    has_a_result = (history["player"] == player) & history["won"].notna()
    rows = history.loc[has_a_result, ["played_at", "mode", "won"]]
    colour = colouring([player])[player]
    question_by_mode = {
        COMPETITIVE: _("Is {name} beating the others more often?", name=player),
        COOPERATIVE: _("Is {name} winning more often in a team?", name=player),
    }
    charts = []
    for mode, question in question_by_mode.items():
        games = rows[rows["mode"] == mode]
        if not games.empty:
            charts.append(win_rate_chart(question, colour, games))
    return charts
