"""The frame of a chart that has a row of marks for each player or team, under a heading:

Ann                7 of 10
★  ·  ★  ★  ·  ★  ★  ·  ★  ★
"""

from collections.abc import Iterable, Mapping

import altair as alt
import pandas as pd

from ..players import names
from .axes import combine_layers
from .theme import safe_name_key

_ROW_HEIGHT = 52
# A row's marks stand this many pixels below its middle, and its heading as many above.
MARK_OFFSET = 11
# How many letters a phone has room for, in a name and its figure together.
_LETTERS_OF_A_HEADING = 39


def named_rows_chart(
    marks: alt.Chart, data: pd.DataFrame, figures: Mapping[str, str], all_names: Iterable[str]
) -> alt.LayerChart:
    """Return a chart with a row for each name in `figures`, headed by that name and its figure.

    `marks` is the layer that draws `data`. It finds its rows by a field `key`, which it calculates
    with `safe_name_key`. A long name is shortened, but stays unlike the rest of `all_names`.
    """
    keys = [f"{name} " for name in figures]
    y = alt.Y("key:N", axis=None, scale=alt.Scale(type="band", domain=keys))
    layers = [marks, *_heading_layers(figures, all_names)]
    return combine_layers(layers, data, _ROW_HEIGHT * len(figures), y=y)


def describe_rows(figures: Mapping[str, str]) -> str:
    """Return what the headings print, for a screen reader: "Ann: 7 of 10; Bo: 3 of 10"."""
    return "; ".join(f"{name}: {figure}" for name, figure in figures.items())


def _heading_layers(figures: Mapping[str, str], all_names: Iterable[str]) -> list[alt.Chart]:
    """Return the layers that print each row's name at the left, and its figure at the right."""
    longest_figure = max(map(len, figures.values()))
    short_names = names.short_labels({*figures, *all_names}, _LETTERS_OF_A_HEADING - longest_figure)
    headings = pd.DataFrame(
        [(name, short_names[name], figure) for name, figure in figures.items()],
        columns=["name", "label", "figure"],
    )
    rows = alt.Chart(headings).transform_calculate(key=safe_name_key("name"))
    name_text = rows.mark_text(align="left", x=0, dy=-MARK_OFFSET)
    figure_text = rows.mark_text(align="right", x="width", dy=-MARK_OFFSET, fontWeight=700)
    return [name_text.encode(alt.Text("label:N")), figure_text.encode(alt.Text("figure:N"))]
