"""How Duet goes."""

import altair as alt
import pandas as pd

from .. import stats
from ..phrases import count
from . import shapes
from .shapes import AMBER, BLUE, GREEN, RED, Chart


def duet(history: pd.DataFrame) -> list[Chart]:
    return shapes.drawn(
        (_over_time, stats.duet_over_time(history)),
        (_pace, stats.agents_per_turn(history)),
        (_endings, stats.duet_endings(history)),
        (_tokens, stats.tokens_left(history)),
        (_sudden_death, stats.sudden_death(history)),
        (lambda t: shapes.rate_bars(t, "pair", "Which pairs win?"), stats.duet_by_pair(history)),
        (_missions, stats.duet_by_mission(history)),
    )


def _over_time(table: pd.DataFrame) -> Chart:
    rate = alt.Y(
        "win_rate:Q", title="Won", axis=alt.Axis(format="%"), scale=alt.Scale(domain=[0, 1])
    )
    chart = shapes.trend(table, rate, alt.Tooltip("win_rate:Q", format=".0%"), GREEN)
    note = f"{table['wins'].sum():,} won of {count(table['games'].sum(), 'game')}"
    return shapes.titled(chart, "Are we winning more often?", note, 340)


def _pace(table: pd.DataFrame) -> Chart:
    pace = alt.Y("per_turn:Q", title="Agents a turn")
    chart = shapes.trend(table, pace, alt.Tooltip("per_turn:Q", format=".2f"), BLUE)
    overall = table["agents"].sum() / table["turns"].sum()
    note = f"{overall:.2f} over {count(table['games'].sum(), 'game')}"
    return shapes.titled(chart, "How many agents does a turn find?", note, 340)


def _endings(table: pd.DataFrame) -> Chart:
    colour = alt.when(alt.datum.won).then(alt.value(GREEN)).otherwise(alt.value(RED))
    return shapes.count_bars(table, "ending", "How do games end?", colour)


def _tokens(table: pd.DataFrame) -> Chart:
    table = table.assign(left=[count(tokens, "token") for tokens in table["tokens_left"]])
    return shapes.count_bars(table, "left", "How many tokens does a win leave?", alt.value(AMBER))


def _sudden_death(table: pd.DataFrame) -> Chart:
    table = table.assign(left=[f"{count(agents, 'agent')} to go" for agents in table["to_find"]])
    note = f"Survived {table['wins'].sum():,} of {table['games'].sum():,}."
    return shapes.rate_bars(table, "left", "Do we survive sudden death?", note)


def _missions(table: pd.DataFrame) -> Chart:
    note = "A game with no city goes by its turns–mistakes."
    return shapes.rate_bars(table, "mission", "Which missions do we win?", note)
