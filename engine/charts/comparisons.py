"""Charts that set things side by side. Every value is printed, since a finger cannot hover.

Each takes a DataFrame, which becomes the chart's `data`. Its column `figure` is the value as it is
printed, such as "67%". Bars may also have a `detail` beside that, such as "2 of 3".
"""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import altair as alt
import pandas as pd

from . import wrapping
from .axes import layered
from .theme import FAINT, LINE_HEIGHT, SOFT, name_colours, name_key

_THICKNESS = 12
_GAP = 14
# From the middle of a bar up to the middle of the text above it.
_TEXT_RISE = 16
_DIGIT_WIDTH = 12
_WIDTH_OF_A_COLUMN = 120
# What a phone has room for.
_LETTERS_OVER_A_BAR = 43
_LETTERS_BESIDE_A_GRID = 14
_LETTERS_ACROSS_A_GRID = 33
_LETTERS_OF_A_SHORT_NAME = 7
# The opacity of a grid's lowest and highest cell. Text stays readable on both.
_SHADES = [0.08, 0.68]


class Part(NamedTuple):
    """One of the columns that add up to a stacked bar."""

    column: str
    name: str
    colour: str


def bars(
    rows: pd.DataFrame, label: str, value: str, colours: Sequence[str], full: float = 0
) -> alt.LayerChart:
    """Return a bar for each row, in that row's colour, under the text of its column `label`.

    `full` is the value that fills the width, by default the highest. Give 1 for a rate, so that
    all rates compare.
    """
    full = float(full or rows[value].max() or 1)
    scale = name_colours(dict(zip(rows[label], colours, strict=True)))
    colour = alt.Color("key:N", scale=scale, legend=None)
    bar = alt.Chart().mark_bar(cornerRadius=2).encode(x=_length(value, full), color=colour)
    return _labelled(bar, rows, label, full)


def stacked_bars(
    rows: pd.DataFrame, label: str, parts: Sequence[Part], full: float = 0
) -> alt.LayerChart:
    """Return bars as `bars` does, but each made of `parts`, which a legend names."""
    columns = [part.column for part in parts]
    full = float(full or rows[columns].sum(axis="columns").max() or 1)
    names = json.dumps({part.column: part.name for part in parts})
    colour = alt.Color(
        "part:N",
        scale=alt.Scale(domain=columns, range=[part.colour for part in parts]),
        legend=alt.Legend(title=None, labelExpr=f"{names}[datum.value]"),
    )
    bar = (
        alt.Chart()
        .mark_bar(cornerRadius=2)
        .transform_fold(list(columns), as_=["part", "amount"])
        .transform_calculate(order=f"indexof({json.dumps(columns)}, datum.part)")
        .encode(x=_length("amount", full), color=colour, order=alt.Order("order:Q"))
    )
    return _labelled(bar, rows, label, full)


def describe_bars(rows: pd.DataFrame, label: str) -> str:
    """Return what the bars print, such as "Ann 67% 2 of 3; Bo 33% 1 of 3"."""
    return "; ".join(map(" ".join, _texts(rows, [label, "figure", "detail"])))


def _length(column: str, full: float) -> alt.X:
    return alt.X(f"{column}:Q", scale=alt.Scale(domain=[0, full], nice=False), axis=None)


def _labelled(bar: alt.Chart, rows: pd.DataFrame, label: str, full: float) -> alt.LayerChart:
    """Lay the bars on faint tracks. Above each go its label, and at the far end its figure."""
    printed = max(len("".join(texts)) for texts in _texts(rows, ["figure", "detail"]))
    fit = wrapping.fit(rows[label].tolist(), _LETTERS_OVER_A_BAR - printed - 3)
    step = fit.lines * LINE_HEIGHT + _THICKNESS + _GAP
    band = alt.Scale(paddingInner=1 - _THICKNESS / step, paddingOuter=0)
    row = alt.Y("key:N", sort=None, scale=band, axis=_axis_above_bars(fit))

    end = alt.XDatum(full, axis=None)
    track = alt.Chart().mark_bar(cornerRadius=2, color=FAINT).encode(x=end)
    figure = alt.Chart().mark_text(align="right", dy=-_TEXT_RISE, fontWeight="bold")
    layers = [track, bar, figure.encode(x=end, text=alt.Text("figure:N"))]
    if "detail" in rows:
        indent = _DIGIT_WIDTH * (max(map(len, rows["figure"])) + 1)
        detail = alt.Chart().mark_text(
            align="right", dx=-indent, dy=-_TEXT_RISE, fontSize=14, opacity=SOFT
        )
        layers.append(detail.encode(x=end, text=alt.Text("detail:N")))
    height = (len(rows) - 1) * step + _THICKNESS
    return layered(layers, rows, height, y=row).transform_calculate(key=name_key(label))


def _axis_above_bars(fit: wrapping.Fit) -> alt.Axis:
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
    if fit.lines > 1:
        lines = fit.expression("datum.label")
        axis.labelExpr = lines
        axis.labelLineHeight = LINE_HEIGHT
        # Vega places a label by its first line.
        axis.labelOffset = alt.ExprRef(f"{-_TEXT_RISE} - {LINE_HEIGHT} * (length({lines}) - 1)")
    return axis


def grid(
    cells: pd.DataFrame, column: str, order: Sequence[str], value: str, colours: Mapping[str, str]
) -> alt.LayerChart:
    """Return a row of cells for each `player`, in their colour. A higher value is a stronger cell.

    `order` has the values of `column`, from left to right.
    """
    names = wrapping.fit(list(colours), _LETTERS_BESIDE_A_GRID)
    lines = names.expression("datum.label")
    # Vega places a label by its first line.
    centred = alt.ExprRef(f"{-LINE_HEIGHT / 2} * (length({lines}) - 1)")
    beside = alt.Axis(title=None, labelExpr=lines, labelLineHeight=LINE_HEIGHT, labelOffset=centred)
    headings = wrapping.fit(order, _LETTERS_ACROSS_A_GRID // len(order))
    above = alt.Axis(
        title=None,
        orient="top",
        labelAngle=0,
        labelExpr=headings.expression("datum.label"),
        labelPadding=6 + LINE_HEIGHT * (headings.lines - 1),
    )
    if max(map(len, colours)) > _LETTERS_OF_A_SHORT_NAME:
        above.labelFontSize = 12  # Long names leave the columns less room.
    shades = alt.Scale(domain=[0, float(cells[value].max() or 1)], range=_SHADES)
    cell = alt.Chart().mark_rect(cornerRadius=4)
    cell = cell.encode(
        color=alt.Color("key:N", scale=name_colours(colours), legend=None),
        opacity=alt.Opacity(f"{value}:Q", scale=shades, legend=None),
    )
    figure = alt.Chart().mark_text().encode(text=alt.Text("figure:N"))
    x = alt.X(f"{column}:N", scale=alt.Scale(domain=list(order), paddingInner=0.08), axis=above)
    y = alt.Y("key:N", sort=None, scale=alt.Scale(paddingInner=0.08), axis=beside)
    height = len(colours) * (names.lines * LINE_HEIGHT + _GAP)
    chart = layered([cell, figure], cells, height, x=x, y=y)
    chart.width = _WIDTH_OF_A_COLUMN * len(order)  # Altair's own theme gives a column 20 pixels.
    return chart.transform_calculate(key=name_key("player"))


def describe_grid(cells: pd.DataFrame, column: str) -> str:
    """Return what the cells print, such as "Ann, Characters 1.5; Ann, Board Games 2.0"."""
    texts = _texts(cells, ["player", column, "figure"])
    return "; ".join(f"{player}, {heading} {figure}" for player, heading, figure in texts)


def _texts(rows: pd.DataFrame, columns: list[str]) -> list[tuple[str, ...]]:
    """Return each row's values, in those of the columns that the DataFrame has."""
    return list(zip(*(rows[column].tolist() for column in columns if column in rows), strict=True))
