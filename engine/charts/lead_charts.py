"""Who has won the most evenings, and who led when.

`standings` is always a `stats.standings_over_time` in which somebody leads. `is_period_over` says
that they are of a period that has ended, which is then told in the past tense.
"""

from itertools import pairwise
from math import ceil

import altair as alt
import pandas as pd

from ..stats.trends import stretches_in_the_lead
from ..text.catalogue import _, format_date, format_list, ngettext
from .axes import LONGEST_SPAN_LABELLED_BY_DAY, time_axis
from .chart_data import Colouring, row_tuples
from .named_rows import MARK_OFFSET, describe_rows, named_rows_chart
from .phrases import join_sentences
from .races import describe_race, race_chart
from .theme import Chart, add_caption, colour_by_name, safe_name_key, sentence_chart

_MOST_PLAYERS = 6
# A phone cannot show more steps in a line than this.
_MOST_EVENINGS = 60
# The names at the ends of the race's lines leave its axis less room than other charts have.
_MOST_TICKS_OF_THE_RACE = 4


def describe_leaders(standings: pd.DataFrame, is_period_over: bool) -> str:
    """Return the headline of Trends: who leads after the last evening, or who came first."""
    latest_standings = _latest_standings(standings)
    leaders = latest_standings.loc[latest_standings["leads"], "player"].tolist()
    if standings["evening"].nunique() == 1:
        day = format_date(latest_standings["evening"].iloc[0], "d MMMM")
        if len(leaders) > 1:
            return _("{names} shared the evening of {date}.", names=format_list(leaders), date=day)
        return _("{name} won the evening of {date}.", name=leaders[0], date=day)
    evenings_won = latest_standings["evenings_won"].iloc[0]
    if is_period_over:
        return _describe_who_came_first(leaders, evenings_won)
    return _describe_who_leads(leaders, evenings_won)


def _describe_who_came_first(leaders: list[str], evenings_won: int) -> str:
    """Return the headline of Trends for a period that is over, such as last year."""
    if len(leaders) > 1:
        return ngettext(
            "{names} shared first place, with {n} evening won each.",
            "{names} shared first place, with {n} evenings won each.",
            evenings_won,
            names=format_list(leaders),
        )
    return ngettext(
        "{name} came first, with {n} evening won.",
        "{name} came first, with {n} evenings won.",
        evenings_won,
        name=leaders[0],
    )


def _describe_who_leads(leaders: list[str], evenings_won: int) -> str:
    """Return the headline of Trends for a period that is still going on, such as this year."""
    if len(leaders) > 1:
        return ngettext(
            "{names} share the lead, with {n} evening won each.",
            "{names} share the lead, with {n} evenings won each.",
            evenings_won,
            names=format_list(leaders),
        )
    return ngettext(
        "{name} leads, with {n} evening won.",
        "{name} leads, with {n} evenings won.",
        evenings_won,
        name=leaders[0],
    )


def build_charts(
    standings: pd.DataFrame, colouring: Colouring, is_period_over: bool
) -> list[Chart]:
    """Return a line chart of each player's evenings won so far, and a timeline of who led when.

    After only one evening, a sentence takes the place of both.
    """
    if standings["evening"].nunique() == 1:
        answer = _("One evening is not a race yet. Play another, and see who pulls ahead.")
        return [sentence_chart(_("Who led when?"), answer, standings)]
    stretches = stretches_in_the_lead(standings)
    latest_standings = _latest_standings(standings)
    # Chosen together, so that a player has one colour in both charts.
    colours = colouring([*latest_standings["player"].head(_MOST_PLAYERS), *stretches["player"]])
    return [
        _evenings_won_chart(standings, latest_standings, colours),
        _who_led_when_chart(stretches, standings, colours, is_period_over),
    ]


def _latest_standings(standings: pd.DataFrame) -> pd.DataFrame:
    """Return the standings after the last evening, the leader first.

    `standings` come from `stats.standings_over_time`, which has them after every evening.
    """
    latest: pd.DataFrame = standings[standings["evening"] == standings["evening"].max()]
    return latest.sort_values(["evenings_won", "wins", "player"], ascending=[False, False, True])


def _evenings_won_chart(
    standings: pd.DataFrame, latest_standings: pd.DataFrame, colours: dict[str, str]
) -> Chart:
    """Return a line chart of evenings won so far, for the top few players who have won any.

    `standings` have each player's totals after every evening, and `latest_standings` after the
    last.
    """
    winners = latest_standings[latest_standings["evenings_won"] > 0]
    shown = winners.head(_MOST_PLAYERS)
    players = shown["player"].tolist()

    # A long history is thinned out, but always ends with its last evening.
    evenings = standings["evening"].drop_duplicates().tolist()
    step = ceil(len(evenings) / _MOST_EVENINGS)
    drawn_evenings = [*evenings[::step], evenings[-1]]
    is_drawn = standings["player"].isin(players) & standings["evening"].isin(drawn_evenings)
    counts = standings.loc[is_drawn, ["evening", "player", "evenings_won"]].reset_index(drop=True)

    chart = race_chart(
        counts,
        time_axis("evening", counts["evening"], most_ticks=_MOST_TICKS_OF_THE_RACE),
        name_column="player",
        count_column="evenings_won",
        colours={player: colours[player] for player in players},
        interpolate="step-after",
        all_names=latest_standings["player"],
    )
    answer = _describe_margin(latest_standings)
    if len(shown) < len(winners):
        cut_note = _(
            "These are the top {shown} of {all}.", shown=len(shown), all=len(latest_standings)
        )
        answer = join_sentences(answer, cut_note)
    description = describe_race(shown, "player", "evenings_won")
    return add_caption(chart, _("Who has won the most evenings?"), answer, description)


def _describe_margin(latest_standings: pd.DataFrame) -> str:
    """Return a sentence on how far the leader is ahead of the next players."""
    first, *others = row_tuples(latest_standings)
    if not others:
        return _("These games name only {name}.", name=first.player)
    second = others[0]
    if second.leads:
        leaders = latest_standings.loc[latest_standings["leads"], "player"]
        return _("{names} are level, on evenings and on games won.", names=format_list(leaders))
    runners_up = [row.player for row in others if row.evenings_won == second.evenings_won]
    margin = first.evenings_won - second.evenings_won
    if not margin:
        return _(
            "{names} are level, but {name} has won more games.",
            names=format_list([first.player, *runners_up]),
            name=first.player,
        )
    if not second.evenings_won:
        return _("Only {name} has won an evening.", name=first.player)
    return ngettext(
        "{name} is {n} evening ahead of {others}.",
        "{name} is {n} evenings ahead of {others}.",
        margin,
        name=first.player,
        others=format_list(runners_up),
    )


def _who_led_when_chart(
    stretches: pd.DataFrame, standings: pd.DataFrame, colours: dict[str, str], is_period_over: bool
) -> Chart:
    """Return a timeline with a row for each player who has led, and a bar for each time they did.

    `stretches` has a row for each such time, `since` one evening `until` another. If only one
    player has ever led, the chart is only a sentence.
    """
    question = _("Who led when?")
    answer = _describe_the_lead(stretches, standings["evening"], is_period_over)
    if stretches["player"].nunique() == 1:
        return sentence_chart(question, answer, stretches)
    evenings_led = stretches.groupby("player", sort=False)["evenings"].sum()
    total_by_player = {
        str(player): ngettext("{n} evening on top", "{n} evenings on top", count)
        for player, count in evenings_led.items()
    }
    all_dates = pd.concat([stretches["since"], stretches["until"]])
    bars = (
        alt.Chart()
        .transform_calculate(key=safe_name_key("player"))
        .mark_rule(strokeWidth=14, strokeCap="round", yOffset=MARK_OFFSET)
        .encode(time_axis("since", all_dates), alt.X2("until"), colour_by_name(colours))
    )
    all_players = standings["player"].unique()
    chart = named_rows_chart(bars, stretches, total_by_player, all_names=all_players)
    return add_caption(chart, question, answer, describe_rows(total_by_player))


def _describe_the_lead(
    stretches: pd.DataFrame, evenings: "pd.Series[pd.Timestamp]", is_period_over: bool
) -> str:
    """Return the caption of "Who led when?": who led last, and how often the lead changed.

    `stretches` has a row for each leader of each run of evenings in which the lead did not change.
    """
    leaders_by_stretch = stretches.groupby("since")["player"].agg(list).tolist()
    since = _format_change_date(stretches["since"].iloc[-1], evenings)
    if is_period_over:
        last_stretch = _describe_final_lead(leaders_by_stretch, since)
    else:
        last_stretch = _describe_present_lead(leaders_by_stretch, since)
    return join_sentences(last_stretch, _describe_changes_of_lead(leaders_by_stretch))


def _describe_present_lead(leaders_by_stretch: list[list[str]], since: str) -> str:
    """Return a sentence on who leads the standings now, and `since` which date.

    `leaders_by_stretch` lists the leaders after each change at the top, the earliest first:
    `[["Ann"], ["Ann", "Bo"], ["Bo"]]`.
    """
    *earlier_stretches, leaders = leaders_by_stretch
    if len(leaders) > 1:
        return _(
            "{names} have shared the lead since {date}.", names=format_list(leaders), date=since
        )
    leader = leaders[0]
    if not earlier_stretches:
        return _("{name} has led from the start.", name=leader)
    previous_leaders = earlier_stretches[-1]
    if len(earlier_stretches) == 1 and len(previous_leaders) == 1:
        return _(
            "{before} led until {date}, and {name} has led since.",
            before=previous_leaders[0],
            date=since,
            name=leader,
        )
    if len(previous_leaders) > 1 and leader in previous_leaders:
        return _("{name} has led alone since {date}.", name=leader, date=since)
    return _("{name} has led since {date}.", name=leader, date=since)


def _describe_final_lead(leaders_by_stretch: list[list[str]], since: str) -> str:
    """Return a sentence on who led at the end of a period that is over, and since when.

    `leaders_by_stretch` lists the leaders after each change at the top, the earliest first:
    `[["Ann"], ["Ann", "Bo"], ["Bo"]]`.
    """
    *earlier_stretches, leaders = leaders_by_stretch
    if len(leaders) > 1:
        names = format_list(leaders)
        return _("{names} shared the lead from {date} to the end.", names=names, date=since)
    if not earlier_stretches:
        return _("{name} led from start to finish.", name=leaders[0])
    return _("{name} led alone from {date} to the end.", name=leaders[0], date=since)


def _describe_changes_of_lead(leaders_by_stretch: list[list[str]]) -> str:
    """Return a sentence on how often the lead changed hands, or "" if it did so at most once.

    A shared lead is passed over, so `[["Ann"], ["Ann", "Bo"], ["Bo"]]` is one change.
    """
    sole_leaders = [leaders[0] for leaders in leaders_by_stretch if len(leaders) == 1]
    changes = sum(earlier != later for earlier, later in pairwise(sole_leaders))
    if changes < 2:
        return ""
    if changes == 2:
        return _("The lead changed hands twice.")
    return ngettext(
        "The lead changed hands {n} time.", "The lead changed hands {n} times.", changes
    )


def _format_change_date(day: pd.Timestamp, evenings: "pd.Series[pd.Timestamp]") -> str:
    """Return the date of a change of lead, as exactly as a chart of these `evenings` needs it.

    That is the month alone, unless the chart is short or the change is in its last month. The year
    is added if the chart spans more than one.
    """
    first = evenings.min()
    last = evenings.max()
    is_in_last_month = (day.year, day.month) == (last.year, last.month)
    is_short_chart = last - first <= LONGEST_SPAN_LABELLED_BY_DAY
    pattern = "d MMMM" if is_in_last_month or is_short_chart else "MMMM"
    if first.year != last.year:
        pattern += " y"
    return format_date(day, pattern)
