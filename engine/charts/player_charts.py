"""One player over time. Their rivals and partners are tables on their page, and need no chart."""

from functools import partial

import pandas as pd

from ..rules.results import COMPETITIVE, COOPERATIVE
from ..stats.grouping import PERIOD, by_period, narrowed, win_rates
from ..text.catalogue import _
from .shaping import Colouring, wins_over_time, with_data
from .theme import Chart


def of_history(history: pd.DataFrame, name: str, colouring: Colouring) -> list[Chart]:
    rows = narrowed(history, history["player"] == name, ["played_at", "mode", "won"])
    colour = colouring([name])[name]
    questions = {
        COMPETITIVE: _("Is {name} beating the others more often?", name=name),
        COOPERATIVE: _("Is {name} winning more often in a team?", name=name),
    }
    return with_data(
        *(
            (
                partial(wins_over_time, question, colour),
                by_period(rows[rows["mode"] == mode], lambda rows: win_rates(rows, PERIOD)),
            )
            for mode, question in questions.items()
        )
    )
