"""The headings of a chart that has a row for each player or team."""

from collections.abc import Iterable, Mapping

import altair as alt
import pandas as pd

from ..players import names
from .theme import name_key

ROW_HEIGHT = 52
# A row's marks stand this many pixels below its middle, and its heading as many above.
BELOW_THE_HEADING = 11
# Of a name and its figure together, on a phone.
_LETTERS_OF_A_ROW = 39


def rows_axis(figures: Mapping[str, str]) -> alt.Y:
    """Return the axis that gives each name in `figures` a row, by its `name_key` as `key`."""
    keys = [f"{name} " for name in figures]
    return alt.Y("key:N", axis=None, scale=alt.Scale(type="band", domain=keys))


def headings(figures: Mapping[str, str], not_drawn: Iterable[str]) -> list[alt.Chart]:
    """Return the layers that print each name and its figure above its row of `rows_axis`.

    A long name is shortened, but stays unlike the others and those that are `not_drawn`.
    """
    longest_figure = max(map(len, figures.values()))
    short_names = names.shortened({*figures, *not_drawn}, _LETTERS_OF_A_ROW - longest_figure)
    labels = pd.DataFrame(
        [(name, short_names[name], figure) for name, figure in figures.items()],
        columns=["name", "label", "figure"],
    )
    rows = alt.Chart(labels).transform_calculate(key=name_key("name"))
    name = rows.mark_text(align="left", x=0, dy=-BELOW_THE_HEADING)
    figure = rows.mark_text(align="right", x="width", dy=-BELOW_THE_HEADING, fontWeight=700)
    return [name.encode(alt.Text("label:N")), figure.encode(alt.Text("figure:N"))]
