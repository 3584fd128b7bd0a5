"""The few shapes that the charts are made of, in colours that read on light and on dark."""

from collections.abc import Callable
from typing import Any

import altair as alt
import pandas as pd

from ..phrases import count

Chart = alt.Chart | alt.LayerChart
GREEN, RED, BLUE, AMBER, VIOLET, GREY = (
    "#2f9e6e",
    "#d1495b",
    "#3d85c6",
    "#d9952b",
    "#8e6bbf",
    "#858c94",
)
MOST_NAMES = 12
_ROW = 30


def drawn(*figures: tuple[Callable[[pd.DataFrame], Chart], pd.DataFrame]) -> list[Chart]:
    return [draw(table) for draw, table in figures if not table.empty]


def titled(chart: Any, question: str, note: str = "", height: Any = 240) -> Chart:
    title = alt.TitleParams(
        question,
        subtitle=note.splitlines(),
        anchor="start",
        subtitleColor=GREY,
        subtitleFontSize=14,
        offset=12,
    )
    sized: Chart = chart.properties(title=title, height=height, width="container")
    # Streamlit's theme would push the outer labels of a row of names off their marks.
    sized["config"] = alt.Config(
        axis=alt.AxisConfig(labelFlush=False, labelFontSize=14, titleFontSize=14, titlePadding=6),
        legend=alt.LegendConfig(offset=4, labelFontSize=14),
    )
    return sized


def per_row() -> alt.Step:
    return alt.Step(_ROW)


def busiest(table: pd.DataFrame, name: str) -> tuple[pd.DataFrame, str]:
    """The rows of the names with most games, and a note if others are left out."""
    played = table.groupby(name)["games"].max()
    if len(played) <= MOST_NAMES:
        return table, ""
    kept = table[table[name].isin(played.nlargest(MOST_NAMES).index)]
    return kept, f"\nThe {MOST_NAMES} with most games, of {len(played)}."


def with_games(table: pd.DataFrame, name: str) -> "pd.Series[str]":
    """Labels such as "Ann · 12 games", so that a rate shows what it rests on."""
    labels = [
        f"{who if len(who) <= 22 else who[:14] + '…' + who[-7:]} · {count(games, 'game')}"
        for who, games in zip(table[name], table["games"], strict=True)
    ]
    return pd.Series(labels, index=table.index)


def name_axis(field: str) -> alt.Y:
    axis = alt.Axis(labelLimit=220, labelOverlap=False, ticks=False, domain=False)
    return alt.Y(f"{field}:N", sort=None, title=None, axis=axis)


def period_axis() -> alt.X:
    axis = alt.Axis(labelAngle=0, labelOverlap="greedy", labelSeparation=12, labelFlush=True)
    return alt.X("when:O", sort=None, title=None, axis=axis)


def whole_numbers(most: float) -> alt.Axis:
    return alt.Axis(format=",d", tickCount=max(1, min(int(most), 5)))


def colours(field: str, by_value: dict[str, str], across: int = 3) -> alt.Color:
    scale = alt.Scale(domain=list(by_value), range=list(by_value.values()))
    legend = alt.Legend(orient="bottom", columns=across)
    return alt.Color(f"{field}:N", scale=scale, title=None, legend=legend)


def rate_bars(table: pd.DataFrame, name: str, question: str, note: str = "") -> Chart:
    table, cut = busiest(table, name)
    bars = alt.Chart(table.assign(label=with_games(table, name))).mark_bar(color=GREEN)
    chart = bars.encode(
        x=alt.X(
            "win_rate:Q",
            title="Won",
            axis=alt.Axis(format="%", tickCount=4),
            scale=alt.Scale(domain=[0, 1]),
        ),
        y=name_axis("label"),
        tooltip=[f"{name}:N", "wins:Q", "games:Q", alt.Tooltip("win_rate:Q", format=".0%")],
    )
    return titled(chart, question, (note + cut).strip(), per_row())


def count_bars(table: pd.DataFrame, name: str, question: str, colour: Any) -> Chart:
    base = alt.Chart(table).encode(
        x=alt.X("games:Q", title="Games", axis=whole_numbers(table["games"].max())),
        y=name_axis(name),
        tooltip=[f"{name}:N", "games:Q"],
    )
    figures = base.mark_text(align="left", dx=4, color=GREY, fontSize=14).encode(text="games:Q")
    chart = base.mark_bar().encode(color=colour) + figures
    return titled(chart, question, count(table["games"].sum(), "game"), per_row())


def trend(table: pd.DataFrame, y: alt.Y, value: alt.Tooltip, colour: str) -> alt.LayerChart:
    """A line through the periods, whose dots grow with the games behind them."""
    base = alt.Chart(table.drop(columns="period")).encode(x=period_axis(), y=y)
    most = int(table["games"].max())
    legend = alt.Legend(orient="bottom", title="Games", titleOrient="left", format="d")
    legend["values"] = sorted({int(table["games"].min()), most})
    legend["symbolFillColor"] = colour
    size = alt.Size("games:Q", scale=alt.Scale(domain=[0, most], range=[30, 200]), legend=legend)
    dots = base.mark_circle(color=colour, opacity=1).encode(
        size=size, tooltip=["when:O", value, "games:Q"]
    )
    return alt.LayerChart(layer=[base.mark_line(color=colour), dots])


def heat_map(table: pd.DataFrame, x: alt.X, y: alt.Y, field: str, spelling: str) -> alt.LayerChart:
    base = alt.Chart(table).encode(
        x=x, y=y, tooltip=[alt.Tooltip(f"{field}:Q", format=spelling), "games:Q"]
    )
    shade = alt.Color(f"{field}:Q", scale=alt.Scale(range=["#e6f0f8", "#5aa2dd"]), legend=None)
    cells = base.mark_rect(stroke=GREY, strokeWidth=0.5).encode(color=shade)
    figures = base.mark_text(color="#10202e", fontSize=13).encode(
        text=alt.Text(f"{field}:Q", format=spelling)
    )
    return alt.LayerChart(layer=[cells, figures])
