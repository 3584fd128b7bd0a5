"""One player over time. Their rivals and partners are tables on their page, and need no chart."""

import pandas as pd

from ..rules.results import COMPETITIVE, COOPERATIVE
from ..stats.grouping import narrowed
from ..text.catalogue import _
from .over_time import win_rate_over_time
from .shaping import Colouring
from .theme import Chart


def of_history(history: pd.DataFrame, name: str, colouring: Colouring) -> list[Chart]:
    """Return the player's win rate against others, and with them, if they have played so."""
    has_a_result = (history["player"] == name) & history["won"].notna()
    rows = narrowed(history, has_a_result, ["played_at", "mode", "won"])
    colour = colouring([name])[name]
    questions = {
        COMPETITIVE: _("Is {name} beating the others more often?", name=name),
        COOPERATIVE: _("Is {name} winning more often in a team?", name=name),
    }
    charts = []
    for mode, question in questions.items():
        games = rows[rows["mode"] == mode]
        if not games.empty:
            charts.append(win_rate_over_time(question, colour, games))
    return charts
