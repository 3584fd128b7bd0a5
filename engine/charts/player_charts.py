"""One player among the others."""

import altair as alt
import pandas as pd

from .. import stats
from . import shapes
from .shapes import AMBER, BLUE, GREY, Chart


def player(history: pd.DataFrame, name: str) -> list[Chart]:
    return shapes.drawn(
        (_partners, stats.partners(history, name)), (_rivals, stats.rivals(history, name))
    )


def _partners(table: pd.DataFrame) -> Chart:
    return shapes.rate_bars(table, "partner", "Which partner brings wins?", "Cooperative games.")


def _rivals(table: pd.DataFrame) -> Chart:
    table, cut = shapes.busiest(table, "rival")
    palette = {"Ahead": BLUE, "Level": GREY, "Behind": AMBER}
    parts = table.assign(label=shapes.with_games(table, "rival")).rename(columns=str.title)
    parts = parts.melt("Label", list(palette), "finished", "games")
    parts["order"] = parts["finished"].map({name: n for n, name in enumerate(palette)})
    chart = (
        alt.Chart(parts)
        .mark_bar()
        .encode(
            x=alt.X("games:Q", stack="normalize", title="Share of games together"),
            y=shapes.name_axis("Label"),
            color=shapes.colours("finished", palette),
            order="order:Q",
            tooltip=["finished:N", "games:Q"],
        )
    )
    note = f"Competitive games, the closest first.{cut}"
    return shapes.titled(chart, "Ahead of whom, and behind whom?", note, shapes.per_row())
