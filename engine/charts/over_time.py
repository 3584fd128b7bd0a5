"""One figure through time, a win rate or a shared pile, and whether it is rising.

As many values are printed as fit, and a tap on the chart spells out the nearest point.
"""

from collections.abc import Callable
from itertools import count, pairwise
from statistics import fmean

import altair as alt
import pandas as pd

from ..evenings.careers import FEW_GAMES
from ..stats.grouping import MOST_PERIODS, PERIOD, by_period, win_rates
from ..stats.trends import Progress, progress
from ..stats.two_words import mean_scores
from ..text.catalogue import _, ngettext, spell_date, spell_number
from ..two_words.pieces import FULL_PILE, TIERS
from .axes import (
    AT_THE_LEFT,
    AT_THE_RIGHT,
    AT_THE_TOP,
    TO_THE_RIGHT,
    layered,
    spaced_out,
    time_axis,
)
from .shaping import each, percent, sentences, won_text
from .theme import AMBER, BLUE, GREEN, RED, VIOLET, Chart, captioned, sentence

_HEIGHT = 200
# A point that rests on a game or two jumps about, so periods are longer where games are few.
_GAMES_A_POINT = 4
_FEWEST_PERIODS = 5
# So many printed values always fit a phone. A wider chart prints those that have these pixels.
_VALUES_ON_A_PHONE = 6
_WIDTH_OF_A_VALUE = 42
_HEIGHT_OF_A_VALUE = 18
_TIER_COLOURS = (RED, GREEN, AMBER, VIOLET)
_SELECTION_NUMBERS = count(1)


def win_rate_over_time(question: str, colour: str, games: pd.DataFrame) -> Chart:
    """Return the chart of a win rate, whose caption answers a `question` such as "Is it rising?".

    `games` has a row for each game, with `played_at` and `won`. At least one result is known.
    """
    games = games[["played_at", "won"]].dropna().sort_values("played_at", kind="stable")
    rates = _in_periods(games, lambda rows: win_rates(rows, PERIOD))
    wins = int(games["won"].sum())
    if len(rates) == 1 or len(games) < 2 * FEW_GAMES:
        answer = sentences(won_text(wins, len(games)), _("It is too soon to tell."))
    else:
        halves = progress(games["won"].astype(float))
        answer = _verdict(halves, _wins_in_halves(halves))
    if len(rates) == 1 or not wins:
        return sentence(question, answer, rates)

    points = _points(rates, "win_rate")
    points["figure"] = [percent(share) for share in rates["win_rate"]]
    points["phrase"] = [won_text(row.wins, row.games) for row in each(rates)]
    y = alt.Y(
        "win_rate:Q",
        title=None,
        scale=alt.Scale(domain=[0, 1]),
        axis=alt.Axis(format="%", values=[0, 0.5, 1]),
    )
    x = time_axis("period", rates["period"], offset=_HEIGHT_OF_A_VALUE)
    chart = layered(_line_with_values(points, colour), rates, _HEIGHT, x=x, y=y)
    return captioned(chart, question, answer, _description(points))


def pile_over_time(question: str, piles: pd.DataFrame) -> Chart:
    """Return the chart of a shared pile over its tiers. `piles` is a `shared_piles` with rows."""
    scores = _in_periods(piles, mean_scores)
    if len(scores) == 1 or len(piles) < 2 * FEW_GAMES:
        so_far = _pile_in_words(piles["score"].mean(), len(piles))
        answer = sentences(so_far, _("It is too soon to tell."))
    else:
        halves = progress(piles["score"])
        answer = _verdict(halves, _piles_in_halves(halves))
    if len(scores) == 1:
        return sentence(question, answer, scores)

    points = _points(scores, "score")
    points["figure"] = [_cards(score) for score in scores["score"]]
    points["phrase"] = [_pile_in_words(row.score, row.games) for row in each(scores)]
    # A file may hold any pile, so the scale is clamped.
    scale = alt.Scale(domain=[-0.5, FULL_PILE + 1], nice=False, zero=False, clamp=True)
    axis = alt.Axis(values=[tier.least for tier in TIERS], grid=False)
    y = alt.Y("score:Q", title=None, scale=scale, axis=axis)
    x = time_axis("period", scores["period"], offset=_HEIGHT_OF_A_VALUE)
    chart = layered([_tiers(), *_line_with_values(points, BLUE)], scores, _HEIGHT, x=x, y=y)
    return captioned(chart, question, answer, _description(points))


def _in_periods(
    games: pd.DataFrame, summarise: Callable[[pd.DataFrame], pd.DataFrame]
) -> pd.DataFrame:
    most_periods = min(max(len(games) // _GAMES_A_POINT, _FEWEST_PERIODS), MOST_PERIODS)
    summary = by_period(games, summarise, most_periods)
    return summary if len(summary) > 1 else by_period(games, summarise)


def _line_with_values(points: pd.DataFrame, colour: str) -> list[alt.Chart]:
    """Return the layers of a line through the chart's own data, and of the words in `points`."""
    # Until the first tap, the latest period is spelt out.
    latest = [{"when": points["when"].iloc[-1]}]
    # Charts that are joined share any selection of the same name, and then a tap would move both.
    name = f"tapped_{next(_SELECTION_NUMBERS)}"
    tapped = alt.selection_point(name, fields=["when"], value=latest, nearest=True, clear=False)
    line = alt.Chart().mark_line(color=colour, strokeWidth=3, strokeJoin="round")
    words = alt.Chart(points)
    dots = (
        words.mark_circle(color=colour, opacity=1)
        .encode(alt.SizeValue(70, condition={"param": tapped.name, "value": 260}))
        .add_params(tapped)
    )
    values = words.mark_text(
        fontSize=14,
        fontWeight=700,
        dy=alt.ExprRef("datum.is_a_dip ? 17 : -15"),
        opacity=alt.ExprRef(
            f"datum.room == 1 || datum.room * width >= {_WIDTH_OF_A_VALUE} ? 1 : 0"
        ),
    ).encode(alt.Text("figure:N"))
    # All readings are drawn and one is shown, so that a tap does not move the chart.
    reading = (
        words.transform_calculate(lines="[datum.when, datum.phrase]")
        .mark_text(fontSize=14, align="right", dy=-52)
        .encode(
            alt.Text("lines:N"),
            AT_THE_RIGHT,
            AT_THE_TOP,
            alt.OpacityValue(0, condition={"param": tapped.name, "value": 1}),
        )
    )
    return [line, values, reading, dots]


def _points(summary: pd.DataFrame, column: str) -> pd.DataFrame:
    """Return each point with what decides where its value is printed, and whether it is.

    `room` is the share of the axis that the value may take. Above a dip, the line would cross it.
    """
    days = summary["period"].tolist()
    values = summary[column].tolist()
    always_printed = spaced_out(days, _VALUES_ON_A_PHONE)
    gaps = [1, *((later - day) / (days[-1] - days[0]) for day, later in pairwise(days)), 1]
    room = [1 if day in always_printed else min(gaps[n : n + 2]) for n, day in enumerate(days)]
    is_a_dip = [value < fmean(values[max(n - 1, 0) : n + 2]) for n, value in enumerate(values)]
    when = [_period_name(day, summary.attrs["unit"]) for day in days]
    return summary[["period", column]].assign(when=when, room=room, is_a_dip=is_a_dip)


def _tiers() -> alt.Chart:
    names = [_(tier.title) + f" ({tier.least}+)" for tier in TIERS]
    floors = [tier.least - 0.5 for tier in TIERS]
    bands = pd.DataFrame({"tier": names, "score": floors, "up_to": [*floors[1:], FULL_PILE + 1]})
    tints = alt.Scale(domain=names[::-1], range=_TIER_COLOURS[::-1])
    colour = alt.Color("tier:N", title=None, scale=tints, legend=alt.Legend(columns=1))
    band: alt.Chart = alt.Chart(bands).mark_rect(opacity=0.28)
    return band.encode(alt.Y2("up_to"), colour, AT_THE_LEFT, TO_THE_RIGHT)


def _description(points: pd.DataFrame) -> str:
    return " ".join(f"{point.when}: {point.phrase}" for point in each(points))


def _period_name(start: pd.Timestamp, unit: str) -> str:
    if unit == "Q":
        last_month = start + pd.DateOffset(months=2)
        return f"{spell_date(start, 'LLL')}–{spell_date(last_month, 'LLL y')}"
    return spell_date(start, {"D": "d MMM y", "M": "LLL y", "Y": "y"}[unit])


def _verdict(halves: Progress, figures: str) -> str:
    if not halves.is_clear:
        return _("Hard to say: {figures}.", figures=figures)
    if halves.last_total > halves.first_total:
        return _("It looks that way: {figures}.", figures=figures)
    return _("Quite the opposite: {figures}.", figures=figures)


def _wins_in_halves(halves: Progress) -> str:
    return ngettext(
        "{wins} in the first {n} game, and {later} in the last {n}",
        "{wins} in the first {n} games, and {later} in the last {n}",
        halves.games_in_a_half,
        wins=ngettext("{n} win", "{n} wins", int(halves.first_total)),
        later=spell_number(int(halves.last_total)),
    )


def _piles_in_halves(halves: Progress) -> str:
    return ngettext(
        "the pile averaged {first} in the first {n} game, and {later} in the last {n}",
        "the pile averaged {first} in the first {n} games, and {later} in the last {n}",
        halves.games_in_a_half,
        first=_cards(halves.first_total / halves.games_in_a_half),
        later=_cards(halves.last_total / halves.games_in_a_half),
    )


def _cards(pile: float) -> str:
    return spell_number(pile, "0.#")


def _pile_in_words(pile: float, games: int) -> str:
    if games == 1:
        return _("A shared pile of {pile}.", pile=_cards(pile))
    return ngettext(
        "A pile of {pile} on average, in {n} game.",
        "A pile of {pile} on average, in {n} games.",
        games,
        pile=_cards(pile),
    )
