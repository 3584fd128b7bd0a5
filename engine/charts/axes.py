"""Axes that fit a phone, for dates and for whole numbers, and layers that share them."""

import json
from collections.abc import Sequence
from datetime import date
from itertools import count
from typing import Any, cast

import altair as alt
import pandas as pd

from ..text.catalogue import format_date

_MOST_TICKS = 6
# A chart of up to this much time speaks of days. A longer one speaks of months or years.
LONGEST_SPAN_LABELLED_BY_DAY = pd.Timedelta(days=92)
# The months between two ticks of a longer axis, in the order in which they are tried.
_MONTH_STEPS = (1, 2, 3, 4, 6, 12, 24, 60, 120, 600)
# In pixels, so that a label over the first or last point has room.
_PADDING = 16

# The plot's edges. Measured: `encode` takes 0.02 ms with one of these, and 2 ms with `alt.value`.
AT_THE_LEFT = alt.XValue(0)  # type: ignore[no-untyped-call]
AT_THE_RIGHT = alt.XValue("width")  # type: ignore[no-untyped-call]
TO_THE_RIGHT = alt.X2Value("width")  # type: ignore[no-untyped-call]
AT_THE_TOP = alt.YValue(0)  # type: ignore[no-untyped-call]


def combine_layers(
    layers: Sequence[alt.Chart], data: pd.DataFrame, height: int, **axes: Any
) -> alt.LayerChart:
    """Return one chart of the layers on shared `axes`. A layer with no data draws `data`.

    Measured: this takes 1.4 ms, against 6.5 ms for `+` and `encode`, which copy every layer.
    """
    encoding = alt.SharedEncoding(**axes)
    # Otherwise a user's `a | b` would paint both charts in the colours of the first.
    separate_colours = alt.Resolve(scale=alt.ScaleResolveMap(color="independent"))
    chart = alt.layer(
        *layers, data=data, height=height, encoding=encoding, resolve=separate_colours
    )
    return cast(alt.LayerChart, chart)


def time_axis(
    column: str, days: "pd.Series[pd.Timestamp]", most_ticks: int = _MOST_TICKS, offset: int = 0
) -> alt.X:
    """Return a horizontal axis of dates that is to scale, labelled in the reader's language.

    `days` are all the dates on the chart. They have no time zone, so the browser shows them as
    written, wherever it is. `offset` is the gap in pixels between the plot and the labels.
    """
    is_short = days.max() - days.min() <= LONGEST_SPAN_LABELLED_BY_DAY
    # A point that sums up a month is dated on its first day, which a label should not name.
    is_monthly_data = days.dt.is_month_start.all()
    label_by_day = is_short and not is_monthly_data
    if label_by_day:
        # A day's label is half as long again as a month's, so fewer fit.
        ticks = pick_spaced_days(sorted(set(days)), most=most_ticks * 2 // 3)
    else:
        ticks = _pick_month_starts(days, most_ticks)
    axis = alt.Axis(
        values=[tick.isoformat() for tick in ticks],
        labelExpr=_tick_label_expression(ticks, label_by_day),
        labelFlush=False,
        grid=False,
        offset=offset,
    )
    return alt.X(f"{column}:T", title=None, scale=alt.Scale(padding=_PADDING), axis=axis)


def _tick_label_expression(ticks: Sequence[pd.Timestamp], label_by_day: bool) -> str:
    """Return the Vega expression that labels a tick with its day, its month or its year.

    The first tick has its year on a second line, and so has each January on an axis of months.
    """
    year = "'' + year(datum.value)"
    if all(tick.day_of_year == 1 for tick in ticks):
        return year
    if label_by_day:
        label = f"date(datum.value) + ' ' + {_month_name_expression('MMM')}"
        starts_a_year = "false"  # Vega's false: among days, only the first tick has the year.
    else:
        label = _month_name_expression("LLL")
        starts_a_year = "month(datum.value) == 0"
    # Vega draws a list as a label of several lines.
    return f"datum.index == 0 || {starts_a_year} ? [{label}, {year}] : {label}"


def _month_name_expression(pattern: str) -> str:
    """Return a Vega expression for the name of a tick's month, in the reader's language.

    Vega itself knows only the English names. `pattern` is a date pattern, such as "MMM" for "Jan".
    """
    names = [format_date(date(2000, month, 1), pattern) for month in range(1, 13)]
    return f"{json.dumps(names, ensure_ascii=False)}[month(datum.value)]"


def _pick_month_starts(days: "pd.Series[pd.Timestamp]", most: int) -> list[pd.Timestamp]:
    """Return the first days of at most `most` evenly spaced months, as the ticks of a time axis.

    The step is the smallest that fits: every month, every second month and so on. Steps are counted
    from January, so every third month means January, April, July and October.
    """
    # Points that each sum up a quarter get ticks only at quarter starts ("QS"), not at any month's.
    is_quarterly_data = days.dt.is_quarter_start.all()
    months = pd.date_range(days.min(), days.max(), freq="QS" if is_quarterly_data else "MS")
    months_since_year_zero = months.year * 12 + months.month - 1
    for step in _MONTH_STEPS:
        ticks = months[months_since_year_zero % step == 0]
        if len(ticks) <= most:
            break
    return list(ticks)


def pick_spaced_days(days: Sequence[pd.Timestamp], most: int) -> list[pd.Timestamp]:
    """Return at most `most` of the sorted `days`, far enough apart for each to have a label.

    The last day is always among them.
    """
    least_gap = (days[-1] - days[0]) / most
    chosen = [days[-1]]
    for day in reversed(days[:-1]):
        if chosen[-1] - day > least_gap:
            chosen.append(day)
    return chosen[::-1]


def whole_number_axis(highest: int, grid: bool = True) -> alt.Axis:
    """Return an axis from 0 to `highest`, with a few ticks in steps of 1, 2, 5, 10, 20 and so on.

    The ticks are listed, since JupyterLab's Vega would put some between the whole numbers.
    """
    round_steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in round_steps if highest / step <= _MOST_TICKS)
    return alt.Axis(values=list(range(0, highest + 1, step)), format=".0f", grid=grid)
