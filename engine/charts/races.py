"""Counts that grow side by side: a line for each name, labelled at its end."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

import altair as alt
import pandas as pd

from ..players import names
from ..text.catalogue import spell_number
from .axes import AT_THE_RIGHT, TO_THE_RIGHT, layered, whole_numbers
from .theme import LINE_HEIGHT, name_colours, name_key

_HEIGHT = 230
_LETTERS_OF_A_LABEL = 13
# Equal counts would hide each other, so the lines are drawn this share of the height apart.
_LINE_GAP = 0.009


def race(
    counts: pd.DataFrame,
    x: alt.X,
    name: str,
    count: str,
    colours: Mapping[str, str],
    interpolate: Literal["linear", "step-after"] = "linear",
    dashed: str | None = None,
    not_drawn: Iterable[str] = (),
) -> alt.LayerChart:
    """Return a line for each name in `colours`, with its name and last count at its end.

    `name` and `count` are columns of `counts`, whose rows are in order along `x`. Of lines that
    end level, the first in `colours` has the upper label. `dashed` names a line to measure by.
    A long name is shortened, but stays unlike the others and those that are `not_drawn`.
    """
    highest = max(int(counts[count].max()), 1)
    colour = alt.Color("key:N", scale=name_colours(colours), legend=None)

    middle_line = (len(colours) + 1) / 2
    drawn_at = f"datum.{count} + ({middle_line} - datum.lane) * {_LINE_GAP * highest}"
    lines = (
        alt.Chart()
        .transform_calculate(key=name_key(name))
        .transform_window(lane="dense_rank()", sort=[alt.SortField("key")])
        .transform_calculate(drawn_at=drawn_at)
        .mark_line(strokeWidth=3, strokeJoin="round", interpolate=interpolate)
        .encode(alt.Y("drawn_at:Q"), colour)
    )
    if dashed:
        patterns = [[6, 6] if line == dashed else [1, 0] for line in colours]
        dashes = alt.Scale(domain=list(colours), range=patterns)
        lines = lines.encode(alt.StrokeDash(f"{name}:N", scale=dashes, legend=None))

    short_names = names.shortened({*colours, *not_drawn}, _LETTERS_OF_A_LABEL)
    in_order = {line: short_names[line] for line in colours}
    ends = alt.Chart(_end_labels(counts, name, count, in_order, highest))
    pointers = (
        ends.transform_calculate(key=name_key(name))
        .mark_rule(strokeWidth=2, strokeDash=[2, 2], x2Offset=10)
        .encode(alt.Y2("label_at"), colour, TO_THE_RIGHT)
    )
    labels = ends.mark_text(align="left", dx=14, fontSize=15).encode(
        alt.Y("label_at:Q"), alt.Text("label:N"), AT_THE_RIGHT
    )

    scale = alt.Scale(domain=[0, highest], nice=False)
    y = alt.Y(f"{count}:Q", title=None, scale=scale, axis=whole_numbers(highest))
    return layered([lines, pointers, labels], counts, _HEIGHT, x=x, y=y)


def last_counts(counts: pd.DataFrame, name: str, count: str) -> str:
    """Return where the lines of a `race` end, in words: "Ann: 5; Bo: 3"."""
    ends = counts.drop_duplicates(name, keep="last")
    ends = ends.sort_values(count, ascending=False, kind="stable")
    return "; ".join(
        f"{line}: {spell_number(last)}" for line, last in zip(ends[name], ends[count], strict=True)
    )


def _end_labels(
    counts: pd.DataFrame, name: str, count: str, short_names: Mapping[str, str], highest: int
) -> pd.DataFrame:
    """Return each line's last row, with its `label` and the count that the label stands at."""
    ends = counts.drop_duplicates(name, keep="last").set_index(name)
    ends = ends.loc[list(short_names)].reset_index()
    ends = ends.sort_values(count, ascending=False, kind="stable")
    labels = [
        f"{short_names[line]} · {spell_number(last)}"
        for line, last in zip(ends[name], ends[count], strict=True)
    ]
    gap = highest * LINE_HEIGHT / _HEIGHT
    return ends.assign(label=labels, label_at=spread_apart(ends[count].tolist(), gap))


def spread_apart(heights: Sequence[float], gap: float) -> list[float]:
    """Return the `heights`, highest first, moved until they are `gap` apart and none is below 0."""
    spread = list(heights)
    for n in range(1, len(spread)):
        spread[n] = min(spread[n], spread[n - 1] - gap)
    floor = 0.0
    for n in reversed(range(len(spread))):
        spread[n] = max(spread[n], floor)
        floor = spread[n] + gap
    return spread
