"""The layout of a chart that has a row of marks for each player or team, under a heading:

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
    marks: alt.Chart, data: pd.DataFrame, total_by_name: Mapping[str, str], all_names: Iterable[str]
) -> alt.LayerChart:
    """Return a chart with a row of marks for each name, under a heading like "Ann … 7 of 10".

    "Who is in form?" and "Who led when?" are such charts. `total_by_name` has the text for the
    right of each heading. `marks` is the layer that draws `data`, and must calculate a field `key`
    with `safe_name_key`, which puts each mark in its name's row. A long name is shortened, but
    never so far that it could be another of `all_names`.
    """
    keys = [f"{name} " for name in total_by_name]  # With the space that `safe_name_key` adds.
    y = alt.Y("key:N", axis=None, scale=alt.Scale(type="band", domain=keys))
    layers = [marks, *_heading_layers(total_by_name, all_names)]
    return combine_layers(layers, data, _ROW_HEIGHT * len(total_by_name), y=y)


def describe_rows(total_by_name: Mapping[str, str]) -> str:
    """Return what the headings print, for a screen reader: "Ann: 7 of 10; Bo: 3 of 10"."""
    return "; ".join(f"{name}: {total}" for name, total in total_by_name.items())


def _heading_layers(total_by_name: Mapping[str, str], all_names: Iterable[str]) -> list[alt.Chart]:
    """Return the layers that head each row: its name at the left, and "7 of 10" at the right.

    A long name is shortened to fit a phone, but never so far that it could be another of
    `all_names`.
    """
    room_for_a_name = _LETTERS_OF_A_HEADING - max(map(len, total_by_name.values()))
    short_names = names.short_labels({*total_by_name, *all_names}, room_for_a_name)
    headings = pd.DataFrame(
        [(name, short_names[name], total) for name, total in total_by_name.items()],
        columns=["name", "label", "figure"],
    )
    rows = alt.Chart(headings).transform_calculate(key=safe_name_key("name"))
    name_text = rows.mark_text(align="left", x=0, dy=-MARK_OFFSET)
    total_text = rows.mark_text(align="right", x="width", dy=-MARK_OFFSET, fontWeight=700)
    return [name_text.encode(alt.Text("label:N")), total_text.encode(alt.Text("figure:N"))]
