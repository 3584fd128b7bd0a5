"""Bars and grids, for comparing things. Every value is printed, since a finger cannot hover.

Each chart takes a DataFrame, which becomes its `data`. The column `figure` is the value as it is
printed, such as "67%". Bars may also have a `detail` beside that, such as "2 of 3":

    Ann          2 of 3  67%
    ████████████████░░░░░░░░
"""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import altair as alt
import pandas as pd

from .axes import combine_layers
from .theme import FAINT_GREY, LINE_HEIGHT, SMALL_PRINT_OPACITY, colour_by_name, safe_name_key
from .wrapping import Wrapping, fit_labels

# In pixels.
_BAR_THICKNESS = 12
_ROW_GAP = 14
# From the middle of a bar up to the middle of the text above it.
_TEXT_RISE = 16
_DIGIT_WIDTH = 12
_GRID_COLUMN_WIDTH = 120

# How many letters a phone has room for.
_LETTERS_OVER_A_BAR = 43
_LETTERS_BETWEEN_TEXTS = 3
_LETTERS_BESIDE_A_GRID = 14
_LETTERS_ACROSS_A_GRID = 33
_LETTERS_OF_A_SHORT_NAME = 7

# The opacity of a grid's lowest and highest cell. Text stays readable on both.
_CELL_OPACITY_RANGE = [0.08, 0.68]


class BarSegment(NamedTuple):
    """One of the segments that add up to a stacked bar."""

    # The column that holds its length.
    column: str
    # What the legend calls it.
    name: str
    colour: str


def bar_chart(
    rows: pd.DataFrame, label: str, value: str, colours: Sequence[str], full: float = 0
) -> alt.LayerChart:
    """Return a chart with a bar for each row, in that row's colour.

    `label` is the column whose text stands above a bar, and `value` the column of its length. The
    column `figure` is that value as it is printed, such as "67%". `full` is the value that fills
    the width, by default the highest. Give 1 for a rate: rates run from 0 to 100%, so that charts
    compare.
    """
    full = float(full or rows[value].max() or 1)  # A scale needs a length even if all are 0.
    colour = colour_by_name(dict(zip(rows[label], colours, strict=True)))
    bar = alt.Chart().mark_bar(cornerRadius=2).encode(x=_bar_length(value, full), color=colour)
    return _finish_bar_chart(bar, rows, label, full)


def stacked_bar_chart(
    rows: pd.DataFrame, label: str, parts: Sequence[BarSegment], full: float = 0
) -> alt.LayerChart:
    """Return a chart with a bar for each row, each made of `parts`, which a legend names.

    `label` is the column whose text stands above a bar. `full` is the sum that fills the width, by
    default the highest.
    """
    columns = [part.column for part in parts]
    longest_bar = rows[columns].sum(axis="columns").max()
    full = float(full or longest_bar or 1)  # A scale needs a length even if all are 0.
    name_by_column = json.dumps({part.column: part.name for part in parts})
    colour = alt.Color(
        "part:N",
        scale=alt.Scale(domain=columns, range=[part.colour for part in parts]),
        legend=alt.Legend(title=None, labelExpr=f"{name_by_column}[datum.value]"),
    )
    bar = (
        alt.Chart()
        .mark_bar(cornerRadius=2)
        .transform_fold(list(columns), as_=["part", "amount"])
        .transform_calculate(order=f"indexof({json.dumps(columns)}, datum.part)")
        .encode(x=_bar_length("amount", full), color=colour, order=alt.Order("order:Q"))
    )
    return _finish_bar_chart(bar, rows, label, full)


def describe_bars(rows: pd.DataFrame, label: str) -> str:
    """Return what the bars print, for a screen reader: "Ann 67% 2 of 3; Bo 33% 1 of 3"."""
    texts_by_bar = _texts_by_row(rows, [label, "figure", "detail"])
    return "; ".join(" ".join(texts) for texts in texts_by_bar)


def _bar_length(column: str, full: float) -> alt.X:
    """Return the encoding of a bar's length, in which the value `full` fills the chart's width."""
    return alt.X(f"{column}:Q", scale=alt.Scale(domain=[0, full], nice=False), axis=None)


def _finish_bar_chart(
    bar: alt.Chart, rows: pd.DataFrame, label: str, full: float
) -> alt.LayerChart:
    """Add what all bar charts share: a grey backdrop behind each bar, and the texts above it.

    The texts are the column `label` at the left, and the printed value at the right: "Ann … 2 of 3
    67%". A backdrop is as wide as the chart, which is the length of a bar of the value `full`.
    """
    right_end = alt.XDatum(full, axis=None)
    backdrop = alt.Chart().mark_bar(cornerRadius=2, color=FAINT_GREY).encode(x=right_end)
    layers = [backdrop, bar, *_figure_layers(rows, right_end)]

    # A label has the room that the longest figure and detail leave.
    longest_figures = max(len("".join(row)) for row in _texts_by_row(rows, ["figure", "detail"]))
    label_room = _LETTERS_OVER_A_BAR - longest_figures - _LETTERS_BETWEEN_TEXTS
    wrapping = fit_labels(rows[label].tolist(), label_room)

    row_height = wrapping.lines * LINE_HEIGHT + _BAR_THICKNESS + _ROW_GAP
    share_between_bars = 1 - _BAR_THICKNESS / row_height
    bands = alt.Scale(paddingInner=share_between_bars, paddingOuter=0)
    y = alt.Y("key:N", sort=None, scale=bands, axis=_axis_above_bars(wrapping))
    height = (len(rows) - 1) * row_height + _BAR_THICKNESS
    return combine_layers(layers, rows, height, y=y).transform_calculate(key=safe_name_key(label))


def _figure_layers(rows: pd.DataFrame, right_end: alt.XDatum) -> list[alt.Chart]:
    """Return the layers that print each bar's value above the right end of the chart.

    The column `figure` ("67%") is in bold. If there is a column `detail` ("2 of 3"), it stands to
    the left of that, in small print.
    """
    figure = alt.Chart().mark_text(align="right", dy=-_TEXT_RISE, fontWeight="bold")
    layers = [figure.encode(x=right_end, text=alt.Text("figure:N"))]
    if "detail" in rows:
        indent = _DIGIT_WIDTH * (max(map(len, rows["figure"])) + 1)
        detail = alt.Chart().mark_text(
            align="right", dx=-indent, dy=-_TEXT_RISE, fontSize=14, opacity=SMALL_PRINT_OPACITY
        )
        layers.append(detail.encode(x=right_end, text=alt.Text("detail:N")))
    return layers


def _axis_above_bars(wrapping: Wrapping) -> alt.Axis:
    """Return an axis whose labels stand over the bars, since a phone has no room beside them."""
    axis = alt.Axis(
        title=None,
        domain=False,
        ticks=False,
        labelAlign="left",
        labelLimit=0,
        labelPadding=0,
        labelOffset=-_TEXT_RISE,
    )
    if wrapping.lines > 1:
        lines = wrapping.vega_expression()
        axis.labelExpr = lines
        axis.labelLineHeight = LINE_HEIGHT
        # Vega places a label by its first line, so a label of more lines must start higher.
        axis.labelOffset = alt.ExprRef(f"{-_TEXT_RISE} - {LINE_HEIGHT} * (length({lines}) - 1)")
    return axis


def player_grid(
    cells: pd.DataFrame,
    heading_column: str,
    headings: Sequence[str],
    value_column: str,
    colours: Mapping[str, str],
) -> alt.LayerChart:
    """Return a grid with a row for each `player`, in their colour. A higher value is a darker cell.

    `cells` has a row for each cell. `heading_column` says under which of the `headings` the cell
    stands, `value_column` holds the number to shade by, and the column `figure` the text to print.
    """
    shades = alt.Scale(domain=[0, float(cells[value_column].max() or 1)], range=_CELL_OPACITY_RANGE)
    opacity = alt.Opacity(f"{value_column}:Q", scale=shades, legend=None)
    cell = alt.Chart().mark_rect(cornerRadius=4)
    cell = cell.encode(color=colour_by_name(colours), opacity=opacity)
    figure = alt.Chart().mark_text().encode(text=alt.Text("figure:N"))

    players = list(colours)
    name_wrapping = fit_labels(players, _LETTERS_BESIDE_A_GRID)
    x = alt.X(
        f"{heading_column}:N",
        scale=alt.Scale(domain=list(headings), paddingInner=0.08),
        axis=_axis_above_grid(headings, players),
    )
    y = alt.Y(
        "key:N",
        sort=None,
        scale=alt.Scale(paddingInner=0.08),
        axis=_axis_beside_grid(name_wrapping),
    )
    height = len(players) * (name_wrapping.lines * LINE_HEIGHT + _ROW_GAP)
    chart = combine_layers([cell, figure], cells, height, x=x, y=y)
    # Altair's own theme would give a column 20 pixels.
    chart.width = _GRID_COLUMN_WIDTH * len(headings)
    return chart.transform_calculate(key=safe_name_key("player"))


def _axis_above_grid(headings: Sequence[str], players: Sequence[str]) -> alt.Axis:
    """Return the axis that prints a grid's headings, each wrapped to its share of the width."""
    wrapping = fit_labels(headings, _LETTERS_ACROSS_A_GRID // len(headings))
    axis = alt.Axis(
        title=None,
        orient="top",
        labelAngle=0,
        labelExpr=wrapping.vega_expression(),
        labelPadding=6 + LINE_HEIGHT * (wrapping.lines - 1),
    )
    if max(map(len, players)) > _LETTERS_OF_A_SHORT_NAME:
        axis.labelFontSize = 12  # Long names leave the columns less room.
    return axis


def _axis_beside_grid(wrapping: Wrapping) -> alt.Axis:
    """Return the axis that prints each player's name, wrapped and centred beside their row."""
    lines = wrapping.vega_expression()
    # Vega places a label by its first line, so a label of more lines must start higher.
    centred = alt.ExprRef(f"{-LINE_HEIGHT / 2} * (length({lines}) - 1)")
    return alt.Axis(title=None, labelExpr=lines, labelLineHeight=LINE_HEIGHT, labelOffset=centred)


def describe_grid(cells: pd.DataFrame, heading_column: str) -> str:
    """Return what the cells print, for a screen reader: "Ann, Characters 1.5; Ann, …"."""
    texts = _texts_by_row(cells, ["player", heading_column, "figure"])
    return "; ".join(f"{player}, {heading} {figure}" for player, heading, figure in texts)


def _texts_by_row(rows: pd.DataFrame, columns: list[str]) -> list[tuple[str, ...]]:
    """Return each row's texts in these columns, passing over a column that the table lacks.

    Screen readers' descriptions and the room for labels are worked out from these. Only some bar
    charts have the column `detail`.
    """
    texts_by_column = [rows[column].tolist() for column in columns if column in rows]
    return list(zip(*texts_by_column, strict=True))
