"""When we play."""

import altair as alt
import pandas as pd

from .. import stats
from ..phrases import count
from . import shapes
from .shapes import BLUE, GREEN, GREY, RED, Chart

_WEEKDAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"]


def sessions(history: pd.DataFrame) -> list[Chart]:
    return shapes.drawn(
        (_calendar, stats.calendar(history)), (_results, stats.results_over_time(history))
    )


def _calendar(days: pd.DataFrame) -> Chart:
    # Days go as text, since a browser in another time zone would shift a timestamp.
    table = pd.DataFrame(
        {
            "evening": days["day"].dt.strftime("%d %b %Y"),
            "week": (days["day"] - pd.to_timedelta(days["day"].dt.day_of_week, "D")).dt.strftime(
                "%d %b %y"
            ),
            "weekday": [_WEEKDAYS[day] for day in days["day"].dt.day_of_week],
            "games": days["games"],
        }
    )
    first_weeks = [week for week in table["week"].unique() if int(week[:2]) <= 7]
    months = alt.Axis(values=first_weeks, labelExpr="slice(datum.value, 3, 6)", labelAngle=0)
    most = int(table["games"].max())
    shade = alt.Color(
        "games:Q",
        scale=alt.Scale(domain=[0, most], range=["#b4e0cb", "#1c8a5a"]),
        legend=alt.Legend(orient="bottom", title="Games", format="d", values=[0, most]),
    )
    chart = (
        alt.Chart(table)
        .mark_rect(cornerRadius=2)
        .encode(
            x=alt.X(
                "week:O", sort=None, title=None, axis=months, scale=alt.Scale(paddingInner=0.15)
            ),
            y=alt.Y("weekday:O", sort=_WEEKDAYS, title=None, scale=alt.Scale(paddingInner=0.15)),
            color=alt.when(alt.datum.games > 0).then(shade).otherwise(alt.value("#858c9426")),
            tooltip=["evening:N", "games:Q"],
        )
    )
    note = f"{count(table['games'].sum(), 'game')} in the year to {table['evening'].iloc[-1]}"
    return shapes.titled(chart, "When do we play?", note, alt.Step(20))


def _results(table: pd.DataFrame) -> Chart:
    palette = {"Competitive": BLUE, "Won together": GREEN, "Lost together": RED, "Unknown": GREY}
    most = table.groupby("when")["games"].sum().max()
    chart = (
        alt.Chart(table.drop(columns="period"))
        .mark_bar()
        .encode(
            x=shapes.period_axis(),
            y=alt.Y("games:Q", title="Games", axis=shapes.whole_numbers(most)),
            color=shapes.colours(
                "result", {r: c for r, c in palette.items() if r in set(table["result"])}, across=2
            ),
            tooltip=["when:O", "result:N", "games:Q"],
        )
    )
    return shapes.titled(
        chart, "How have our games gone?", count(table["games"].sum(), "game"), 420
    )
