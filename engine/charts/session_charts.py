"""How it has gone, over all games."""

from functools import partial

import pandas as pd

from ..rules.results import COOPERATIVE
from ..stats.grouping import PERIOD, by_period, competitive, per_game, win_rates
from ..text.catalogue import _
from .shaping import Colouring, period_names, sentences, wins_over_time, with_data
from .theme import GREEN, Chart, sentence
from .timelines import Lane, race

_MOST_LANES = 6


def of_history(history: pd.DataFrame, colouring: Colouring) -> list[Chart]:
    contests = competitive(history[["played_at", "mode", "player", "won"]])
    wins = by_period(
        contests[contests["won"].fillna(False)],
        lambda rows: rows.groupby([*PERIOD, "player"]).size().reset_index(name="wins"),
    )
    together = per_game(
        history.loc[history["mode"] == COOPERATIVE, ["game_id", "played_at", "won"]]
    )
    return with_data(
        (partial(_wins, colouring), wins),
        (
            partial(wins_over_time, _("Do we win together more often?"), GREEN),
            by_period(together, lambda rows: win_rates(rows, PERIOD)),
        ),
    )


def _wins(colouring: Colouring, wins: pd.DataFrame) -> Chart:
    question, periods = _("Who is pulling ahead?"), list(dict.fromkeys(period_names(wins)))
    if len(periods) == 1:
        return sentence(question, _("It is too soon for a trend."))
    so_far = wins.set_index(["period", "player"])["wins"].unstack(fill_value=0).cumsum()
    leaders = so_far.iloc[-1].nlargest(_MOST_LANES).index
    lanes = [
        Lane(name, colour, list(zip(periods, so_far[name].tolist(), strict=True)))
        for name, colour in colouring(leaders).items()
    ]
    cut = _("The {shown} with most wins, of {all}.", shown=len(lanes), all=so_far.shape[1])
    note = sentences(_("Competitive wins so far."), cut if len(lanes) < so_far.shape[1] else "")
    return race(question, None, lanes, note)
