"""A race: counts that grow side by side, with a line for each name and a label at its end."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

import altair as alt
import pandas as pd

from ..players import names
from ..text.catalogue import format_number
from .axes import AT_THE_RIGHT, TO_THE_RIGHT, combine_layers, whole_number_axis
from .theme import LINE_HEIGHT, colour_by_name, safe_name_key

_HEIGHT = 230
_LETTERS_OF_A_LABEL = 13
# Equal counts would hide each other, so the lines are drawn this share of the height apart.
_LINE_GAP = 0.009


def race_chart(
    counts: pd.DataFrame,
    x: alt.X,
    name_column: str,
    count_column: str,
    colours: Mapping[str, str],
    interpolate: Literal["linear", "step-after"] = "linear",
    dashed_name: str | None = None,
    all_names: Iterable[str] = (),
) -> alt.LayerChart:
    """Return a chart with a line for each name in `colours`, labelled like "Ann · 5" at its end.

    The rows of `counts` are in order along `x`. Of lines that end level, the first in `colours` has
    the upper label. The line of `dashed_name` is one to measure the others by. A long name is
    shortened, but stays unlike the rest of `all_names`.
    """
    highest = max(int(counts[count_column].max()), 1)
    colour = colour_by_name(colours)

    lines = _line_layer(name_column, count_column, len(colours), highest, interpolate)
    lines = lines.encode(alt.Y("drawn_at:Q"), colour)
    if dashed_name:
        patterns = [[6, 6] if name == dashed_name else [1, 0] for name in colours]
        dashes = alt.Scale(domain=list(colours), range=patterns)
        lines = lines.encode(alt.StrokeDash(f"{name_column}:N", scale=dashes, legend=None))

    short_names = names.short_labels({*colours, *all_names}, _LETTERS_OF_A_LABEL)
    labels_in_order = {name: short_names[name] for name in colours}
    ends = alt.Chart(_place_labels(counts, name_column, count_column, labels_in_order, highest))
    # A dotted pointer leads from each line's end to its label, which may have been moved aside.
    pointers = (
        ends.transform_calculate(key=safe_name_key(name_column))
        .mark_rule(strokeWidth=2, strokeDash=[2, 2], x2Offset=10)
        .encode(alt.Y2("label_at"), colour, TO_THE_RIGHT)
    )
    labels = ends.mark_text(align="left", dx=14, fontSize=15).encode(
        alt.Y("label_at:Q"), alt.Text("label:N"), AT_THE_RIGHT
    )

    scale = alt.Scale(domain=[0, highest], nice=False)
    y = alt.Y(f"{count_column}:Q", title=None, scale=scale, axis=whole_number_axis(highest))
    return combine_layers([lines, pointers, labels], counts, _HEIGHT, x=x, y=y)


def counting_axis(counts: pd.DataFrame, column: str, title: str) -> alt.X:
    """Return the horizontal axis of a race that runs along whole numbers, such as turns."""
    axis = whole_number_axis(int(counts[column].max()), grid=False)
    return alt.X(f"{column}:Q", title=title, scale=alt.Scale(nice=False), axis=axis)


def describe_race(counts: pd.DataFrame, name_column: str, count_column: str) -> str:
    """Return where the lines of a race end, for a screen reader: "Ann: 5; Bo: 3"."""
    ends = counts.drop_duplicates(name_column, keep="last")
    ends = ends.sort_values(count_column, ascending=False, kind="stable")
    return "; ".join(
        f"{name}: {format_number(count)}"
        for name, count in zip(ends[name_column], ends[count_column], strict=True)
    )


def _line_layer(
    name_column: str,
    count_column: str,
    line_count: int,
    highest: int,
    interpolate: Literal["linear", "step-after"],
) -> alt.Chart:
    """Return the layer of a race's lines, with a field `drawn_at` for their height.

    That is the count, shifted a little by each line's `lane` so that equal lines stay visible.
    """
    middle_lane = (line_count + 1) / 2
    drawn_at = f"datum.{count_column} + ({middle_lane} - datum.lane) * {_LINE_GAP * highest}"
    lines: alt.Chart = (
        alt.Chart()
        .transform_calculate(key=safe_name_key(name_column))
        .transform_window(lane="dense_rank()", sort=[alt.SortField("key")])
        .transform_calculate(drawn_at=drawn_at)
        .mark_line(strokeWidth=3, strokeJoin="round", interpolate=interpolate)
    )
    return lines


def _place_labels(
    counts: pd.DataFrame,
    name_column: str,
    count_column: str,
    short_names: Mapping[str, str],
    highest: int,
) -> pd.DataFrame:
    """Return each line's last row, with its `label` and a height `label_at` that overlaps no other.

    Lines that end level keep the order of `short_names`.
    """
    ends = counts.drop_duplicates(name_column, keep="last").set_index(name_column)
    ends = ends.loc[list(short_names)].reset_index()
    ends = ends.sort_values(count_column, ascending=False, kind="stable")
    labels = [
        f"{short_names[name]} · {format_number(count)}"
        for name, count in zip(ends[name_column], ends[count_column], strict=True)
    ]
    # The height of a line of text, in the units of the count.
    gap = highest * LINE_HEIGHT / _HEIGHT
    return ends.assign(label=labels, label_at=spread_apart(ends[count_column].tolist(), gap))


def spread_apart(heights: Sequence[float], gap: float) -> list[float]:
    """Move labels' `heights`, given highest first, until they are `gap` apart and none is below 0.

    With a gap of 1, [5, 5, 0, 0] becomes [5, 4, 1, 0].
    """
    spread = list(heights)
    # Push each label down, clear of the one above it.
    for index in range(1, len(spread)):
        spread[index] = min(spread[index], spread[index - 1] - gap)
    # Then lift those that sank below the axis, and the ones that they run into.
    floor = 0.0
    for index in reversed(range(len(spread))):
        spread[index] = max(spread[index], floor)
        floor = spread[index] + gap
    return spread
