"""Axes that fit a phone, for dates and for whole numbers, and layers that share them."""

import json
from collections.abc import Sequence
from datetime import date
from itertools import count
from typing import Any, cast

import altair as alt
import pandas as pd

from ..text.catalogue import spell_date

_MOST_TICKS = 6
# Up to this long, an axis names days. Beyond it, months or years.
_LONGEST_IN_DAYS = pd.Timedelta(days=92)
# In pixels, so that a label over the first or last point has room.
_PADDING = 16

# The plot's edges. Altair reads an `alt.value` far more slowly than these.
AT_THE_LEFT = alt.XValue(0)  # type: ignore[no-untyped-call]
AT_THE_RIGHT = alt.XValue("width")  # type: ignore[no-untyped-call]
TO_THE_RIGHT = alt.X2Value("width")  # type: ignore[no-untyped-call]
AT_THE_TOP = alt.YValue(0)  # type: ignore[no-untyped-call]


def layered(
    layers: Sequence[alt.Chart], data: pd.DataFrame, height: int, **axes: Any
) -> alt.LayerChart:
    """Return the layers on shared `axes`. One that has no table of its own draws `data`.

    Altair copies every layer at each step, so this is much quicker than `+` and then `encode`.
    """
    encoding = alt.SharedEncoding(**axes)
    # Otherwise `a | b` would paint both charts in the colours of the first.
    own_colours = alt.Resolve(scale=alt.ScaleResolveMap(color="independent"))
    chart = alt.layer(*layers, data=data, height=height, encoding=encoding, resolve=own_colours)
    return cast(alt.LayerChart, chart)


def time_axis(
    column: str, days: "pd.Series[pd.Timestamp]", most_ticks: int = _MOST_TICKS, offset: int = 0
) -> alt.X:
    """Return a horizontal axis that is to scale, and names months in the reader's language.

    `days` are all the dates on the chart. They have no time zone, so a browser both reads and
    labels them in its own, and no date moves. `offset` leaves pixels free above the labels.
    """
    first = days.min()
    last = days.max()
    if last - first <= _LONGEST_IN_DAYS and not days.dt.is_month_start.all():
        # A day's label is half as long again as a month's.
        ticks = spaced_out(sorted(set(days)), most_ticks * 2 // 3)
        label = f"date(datum.value) + ' ' + {_month_name('MMM')}"
        starts_a_year = "false"
    else:
        ticks = _month_starts(days, most_ticks)
        label = _month_name("LLL")
        starts_a_year = "month(datum.value) == 0"
    year = "'' + year(datum.value)"
    # A list is a label of two lines.
    label = f"datum.index == 0 || {starts_a_year} ? [{label}, {year}] : {label}"
    if all(tick.day_of_year == 1 for tick in ticks):
        label = year
    values = [tick.isoformat() for tick in ticks]
    return alt.X(
        f"{column}:T",
        title=None,
        scale=alt.Scale(padding=_PADDING),
        axis=alt.Axis(values=values, labelExpr=label, labelFlush=False, grid=False, offset=offset),
    )


def _month_name(pattern: str) -> str:
    """Return a Vega expression for a tick's month. Vega's own month names are English."""
    names = [spell_date(date(2000, month, 1), pattern) for month in range(1, 13)]
    return f"{json.dumps(names, ensure_ascii=False)}[month(datum.value)]"


def _month_starts(days: "pd.Series[pd.Timestamp]", most: int) -> list[pd.Timestamp]:
    """Return the first days of a few evenly spaced months. Each year's first is January."""
    are_quarters = days.dt.is_quarter_start.all()
    months = pd.date_range(days.min(), days.max(), freq="QS" if are_quarters else "MS")
    numbers = months.year * 12 + months.month - 1
    for step in (1, 2, 3, 4, 6, 12, 24, 60, 120, 600):
        ticks = months[numbers % step == 0]
        if len(ticks) <= most:
            break
    return list(ticks)


def spaced_out(days: Sequence[pd.Timestamp], most: int) -> list[pd.Timestamp]:
    """Return those of the sorted `days` that stand far enough apart for `most` to fill the axis.

    The last day is always among them.
    """
    least_gap = (days[-1] - days[0]) / most
    chosen = [days[-1]]
    for day in reversed(days[:-1]):
        if chosen[-1] - day > least_gap:
            chosen.append(day)
    return chosen[::-1]


def whole_numbers(highest: int, grid: bool = True) -> alt.Axis:
    """Return an axis from 0 to `highest`.

    Its ticks are listed, since JupyterLab's Vega would put some between the whole numbers.
    """
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if highest / step <= _MOST_TICKS)
    return alt.Axis(values=list(range(0, highest + 1, step)), format=".0f", grid=grid)
