"""One figure through time, such as a win rate, with a verdict on whether it is rising.

The chart is a line with a point for each period. As many values are printed as fit, and a tap on
the chart shows the nearest point in words.
"""

from collections.abc import Callable, Sequence
from itertools import count, pairwise
from statistics import fmean

import altair as alt
import pandas as pd

from ..evenings.careers import ENOUGH_GAMES
from ..stats.grouping import MOST_PERIODS, PERIOD_COLUMNS, summarise_by_period, win_rates
from ..stats.trends import Halves, compare_halves
from ..text.catalogue import _, format_date, format_number, ngettext
from .axes import AT_THE_RIGHT, AT_THE_TOP, combine_layers, pick_spaced_days, time_axis
from .chart_data import row_tuples
from .phrases import describe_wins, format_percent, join_sentences
from .theme import Chart, add_caption, sentence_chart

# A verdict compares the first half of the games with the last, and each half needs enough games.
GAMES_FOR_A_VERDICT = 2 * ENOUGH_GAMES

_HEIGHT = 200
_GAMES_WANTED_PER_POINT = 4
_FEWEST_PERIODS = 5
# This many printed values always fit a phone.
_VALUES_ON_A_PHONE = 6
# The pixels that a printed value takes.
_VALUE_WIDTH = 42
_VALUE_HEIGHT = 18
_DATE_PATTERN_BY_UNIT = {"D": "d MMM y", "M": "LLL y", "Y": "y"}
# Charts that a user joins share any selection of the same name, and then a tap would move both.
_SELECTION_NUMBERS = count(1)


def win_rate_chart(question: str, colour: str, games: pd.DataFrame) -> Chart:
    """Return the chart of a win rate, whose caption answers a `question` such as "Is it rising?".

    `games` has a row for each game, with `played_at` and `won`. At least one result is known. A
    line of a single point, or with no win at all, would show nothing, so it becomes a sentence.
    """
    games = games[["played_at", "won"]].dropna().sort_values("played_at", kind="stable")
    rates = summarise_into_points(games, lambda rows: win_rates(rows, PERIOD_COLUMNS))
    wins = int(games["won"].sum())
    if len(rates) == 1 or len(games) < GAMES_FOR_A_VERDICT:
        answer = join_sentences(describe_wins(wins, len(games)), _("It is too soon to tell."))
    else:
        halves = compare_halves(games["won"].astype(float))
        answer = give_verdict(halves, _describe_wins_by_half(halves))
    if len(rates) == 1 or not wins:
        return sentence_chart(question, answer, rates)

    points = lay_out_points(rates, "win_rate")
    points["figure"] = [format_percent(rate) for rate in rates["win_rate"]]
    points["phrase"] = [describe_wins(row.wins, row.games) for row in row_tuples(rates)]
    # Rates run from 0 to 100%, so that charts compare.
    y = alt.Y(
        "win_rate:Q",
        title=None,
        scale=alt.Scale(domain=[0, 1]),
        axis=alt.Axis(format="%", values=[0, 0.5, 1]),
    )
    chart = line_chart(rates, points, y, colour)
    return add_caption(chart, question, answer, describe_line(points))


def _describe_wins_by_half(halves: Halves) -> str:
    """Return the wins in the earlier and the later half of the games, as evidence of a trend.

    An example is "2 wins in the first 5 games, and 4 in the last 5".
    """
    return ngettext(
        "{wins} in the first {n} game, and {later} in the last {n}",
        "{wins} in the first {n} games, and {later} in the last {n}",
        halves.games_in_a_half,
        wins=ngettext("{n} win", "{n} wins", int(halves.first_total)),
        later=format_number(int(halves.last_total)),
    )


def give_verdict(halves: Halves, grounds: str) -> str:
    """Answer "Are we getting better?" by comparing the earlier half of the games with the later.

    `grounds` are the numbers that follow the answer: "2 wins in the first 5 games, and 4 in the
    last 5". A difference that may be luck is "Hard to say".
    """
    if not halves.is_clear:
        return _("Hard to say: {figures}.", figures=grounds)
    if halves.last_total > halves.first_total:
        return _("It looks that way: {figures}.", figures=grounds)
    return _("Quite the opposite: {figures}.", figures=grounds)


def summarise_into_points(
    games: pd.DataFrame, summarise: Callable[[pd.DataFrame], pd.DataFrame]
) -> pd.DataFrame:
    """Group the games into periods, such as months, and return a row for each point of a line.

    `summarise` works out a period's value, such as its win rate. A point that rests on a game or
    two jumps about, so few games get fewer and longer periods. If that leaves a single point, which
    makes no line, shorter periods are used after all.
    """
    most_periods = len(games) // _GAMES_WANTED_PER_POINT
    most_periods = min(max(most_periods, _FEWEST_PERIODS), MOST_PERIODS)
    summary = summarise_by_period(games, summarise, most_periods)
    if len(summary) > 1:
        return summary
    return summarise_by_period(games, summarise)


def lay_out_points(summary: pd.DataFrame, value_column: str) -> pd.DataFrame:
    """Return a line chart's points, one for each period of `summary`, and how to label them.

    `when` is the period's name, such as "Mar 2024". `room` is the share of the axis that the
    point's printed value may take. `is_a_dip` says to print the value below the point, since the
    line would cross it above.
    """
    days = summary["period"].tolist()
    values = summary[value_column].tolist()
    is_a_dip = []
    for index, value in enumerate(values):
        with_neighbours = values[max(index - 1, 0) : index + 2]
        is_a_dip.append(value < fmean(with_neighbours))
    return summary[["period", value_column]].assign(
        when=[_name_period(day, summary.attrs["unit"]) for day in days],
        room=_room_for_values(days),
        is_a_dip=is_a_dip,
    )


def _room_for_values(days: Sequence[pd.Timestamp]) -> list[float]:
    """Return how much room each point of a line chart has for its printed value, such as "67%".

    The room is the distance to the nearest point, as a share of the axis. The browser multiplies it
    by the chart's width, and hides a value that would not fit. A few well-spaced points get 1, the
    whole axis, so that their values show even on a phone.
    """
    always_printed = pick_spaced_days(days, _VALUES_ON_A_PHONE)
    span = days[-1] - days[0]
    gaps = [(later - earlier) / span for earlier, later in pairwise(days)]
    # The first and the last point have a neighbour on one side only.
    gaps_before = [1, *gaps]
    gaps_after = [*gaps, 1]
    return [
        1 if day in always_printed else min(gap_before, gap_after)
        for day, gap_before, gap_after in zip(days, gaps_before, gaps_after, strict=True)
    ]


def _name_period(start: pd.Timestamp, unit: str) -> str:
    """Return a period's name in the reader's language, such as "Mar 2024" or "Jan–Mar 2024".

    `unit` is pandas' letter for a day, a month, a quarter or a year.
    """
    if unit == "Q":
        last_month = start + pd.DateOffset(months=2)
        return f"{format_date(start, 'LLL')}–{format_date(last_month, 'LLL y')}"
    return format_date(start, _DATE_PATTERN_BY_UNIT[unit])


def line_chart(
    summary: pd.DataFrame,
    points: pd.DataFrame,
    y: alt.Y,
    colour: str,
    background: Sequence[alt.Chart] = (),
) -> alt.LayerChart:
    """Return a line through the periods of `summary`, drawn over any `background` layers.

    `points` come from `lay_out_points`, with two texts added: a `figure` to print at the point
    ("67%"), and a `phrase` to show when it is tapped ("Won 2 of 3 games.").
    """
    # Until the first tap, the latest period is selected.
    tapped = alt.selection_point(
        f"tapped_{next(_SELECTION_NUMBERS)}",
        fields=["when"],
        value=[{"when": points["when"].iloc[-1]}],
        nearest=True,
        clear=False,
    )
    line = alt.Chart().mark_line(color=colour, strokeWidth=3, strokeJoin="round")
    at_points = alt.Chart(points)
    dots = (
        at_points.mark_circle(color=colour, opacity=1)
        .encode(alt.SizeValue(70, condition={"param": tapped.name, "value": 260}))
        .add_params(tapped)
    )
    figures = at_points.mark_text(
        fontSize=14,
        fontWeight=700,
        dy=alt.ExprRef("datum.is_a_dip ? 17 : -15"),
        opacity=alt.ExprRef(f"datum.room == 1 || datum.room * width >= {_VALUE_WIDTH} ? 1 : 0"),
    ).encode(alt.Text("figure:N"))
    # All phrases are drawn and only the tapped one is visible, so that a tap moves nothing.
    phrases = (
        at_points.transform_calculate(lines="[datum.when, datum.phrase]")
        .mark_text(fontSize=14, align="right", dy=-52)
        .encode(
            alt.Text("lines:N"),
            AT_THE_RIGHT,
            AT_THE_TOP,
            alt.OpacityValue(0, condition={"param": tapped.name, "value": 1}),
        )
    )
    x = time_axis("period", summary["period"], offset=_VALUE_HEIGHT)
    return combine_layers([*background, line, figures, phrases, dots], summary, _HEIGHT, x=x, y=y)


def describe_line(points: pd.DataFrame) -> str:
    """Return every point in words, for a screen reader: "Mar 2024: Won 2 of 3 games. Apr …"."""
    return " ".join(f"{point.when}: {point.phrase}" for point in row_tuples(points))
