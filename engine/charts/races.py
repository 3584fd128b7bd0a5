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
# The pixels of a dash, and of the gap after it.
_DASHED = [6, 6]
_SOLID = [1, 0]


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

    `counts` has running totals, such as evenings won, in order along `x`. If lines end at the same
    height, their labels are stacked in the order of `colours`. The line of `dashed_name` is dashed,
    to mark a target such as the pace needed to win. A long name is shortened, but never so far that
    it could be another of `all_names`.
    """
    highest = max(int(counts[count_column].max()), 1)
    colour = colour_by_name(colours)

    lines = _line_layer(name_column, count_column, len(colours), highest, interpolate)
    lines = lines.encode(alt.Y("drawn_at:Q"), colour)
    if dashed_name:
        patterns = [_DASHED if name == dashed_name else _SOLID for name in colours]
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
    """Return a horizontal axis of whole numbers, such as turns, up to the `column`'s highest."""
    axis = whole_number_axis(int(counts[column].max()), grid=False)
    return alt.X(f"{column}:Q", title=title, scale=alt.Scale(nice=False), axis=axis)


def describe_race(counts: pd.DataFrame, name_column: str, count_column: str) -> str:
    """Return each line's final count in a line chart, for a screen reader: "Ann: 5; Bo: 3"."""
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
    """Return the layer that draws a line of running totals for each name.

    Two players with equal totals would hide each other's line. So the lines are numbered 1, 2, 3 in
    the field `lane`, and each is shifted a little up or down by its distance from the middle
    number. The field `drawn_at` is the shifted height. `highest` is the top of the axis.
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
    """Return the last point of each line in a chart, with a `label` for it such as "Ann · 5".

    `label_at` is the label's height, moved so that no labels overlap. Lines that end at the same
    height keep the order of `short_names`. `highest` is the top of the axis.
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
