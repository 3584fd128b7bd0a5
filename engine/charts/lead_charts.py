"""Who has won most evenings, and who led when. Each takes a `stats.standings_over_time`."""

from itertools import pairwise
from math import ceil

import altair as alt
import pandas as pd

from ..stats.trends import spells_in_the_lead
from ..text.catalogue import _, listed, ngettext, spell_date
from .axes import layered, time_axis
from .named_rows import BELOW_THE_HEADING, ROW_HEIGHT, headings, rows_axis
from .races import last_counts, race
from .shaping import Colouring, each, sentences
from .theme import Chart, captioned, name_colours, name_key, sentence

_MOST_PLAYERS = 6
# A phone cannot show more steps in a line than this.
_MOST_EVENINGS = 60
# The names at the ends of its lines leave it less room than other charts.
_MOST_TICKS_OF_THE_RACE = 4
# Over a longer time than this, a change of lead is dated by its month.
_LONGEST_IN_DAYS = pd.Timedelta(days=92)


def leader_in_words(standings: pd.DataFrame, is_over: bool) -> str:
    """Return who leads after the last evening, or who came first if no more can follow."""
    table = _last_table(standings)
    leaders = table.loc[table["leads"], "player"].tolist()
    if standings["evening"].nunique() == 1:
        day = spell_date(table["evening"].iloc[0], "d MMMM")
        if len(leaders) > 1:
            return _("{names} shared the evening of {date}.", names=listed(leaders), date=day)
        return _("{name} won the evening of {date}.", name=leaders[0], date=day)
    won = table["evenings_won"].iloc[0]
    return _came_first(leaders, won) if is_over else _in_the_lead(leaders, won)


def _came_first(leaders: list[str], won: int) -> str:
    if len(leaders) > 1:
        return ngettext(
            "{names} shared first place, with {n} evening won each.",
            "{names} shared first place, with {n} evenings won each.",
            won,
            names=listed(leaders),
        )
    return ngettext(
        "{name} came first, with {n} evening won.",
        "{name} came first, with {n} evenings won.",
        won,
        name=leaders[0],
    )


def _in_the_lead(leaders: list[str], won: int) -> str:
    if len(leaders) > 1:
        return ngettext(
            "{names} share the lead, with {n} evening won each.",
            "{names} share the lead, with {n} evenings won each.",
            won,
            names=listed(leaders),
        )
    return ngettext(
        "{name} leads, with {n} evening won.",
        "{name} leads, with {n} evenings won.",
        won,
        name=leaders[0],
    )


def of_standings(standings: pd.DataFrame, colouring: Colouring, is_over: bool) -> list[Chart]:
    """Return the race and the spells in the lead, or a sentence if there is only one evening."""
    if standings["evening"].nunique() == 1:
        answer = _("One evening is not a race yet. Play another, and see who pulls ahead.")
        return [sentence(_("Who led when?"), answer, standings)]
    spells = spells_in_the_lead(standings)
    table = _last_table(standings)
    # The two charts share their colours.
    colours = colouring([*table["player"].head(_MOST_PLAYERS), *spells["player"]])
    return [_race(standings, table, colours), _spells(spells, standings, colours, is_over)]


def _last_table(standings: pd.DataFrame) -> pd.DataFrame:
    table: pd.DataFrame = standings[standings["evening"] == standings["evening"].max()]
    return table.sort_values(["evenings_won", "wins", "player"], ascending=[False, False, True])


def _race(standings: pd.DataFrame, table: pd.DataFrame, colours: dict[str, str]) -> Chart:
    winners = table[table["evenings_won"] > 0]
    players = winners["player"].head(_MOST_PLAYERS).tolist()
    evenings = standings["evening"].drop_duplicates().tolist()
    step = ceil(len(evenings) / _MOST_EVENINGS)
    drawn_evenings = [*evenings[::step], evenings[-1]]
    is_drawn = standings["player"].isin(players) & standings["evening"].isin(drawn_evenings)
    counts = standings.loc[is_drawn, ["evening", "player", "evenings_won"]].reset_index(drop=True)
    chart = race(
        counts,
        time_axis("evening", counts["evening"], _MOST_TICKS_OF_THE_RACE),
        name="player",
        count="evenings_won",
        colours={player: colours[player] for player in players},
        interpolate="step-after",
        not_drawn=table["player"],
    )
    answer = _margin(table)
    if len(winners) > len(players):
        cut = _("These are the top {shown} of {all}.", shown=len(players), all=len(table))
        answer = sentences(answer, cut)
    description = last_counts(winners.head(_MOST_PLAYERS), "player", "evenings_won")
    return captioned(chart, _("Who has won the most evenings?"), answer, description)


def _margin(table: pd.DataFrame) -> str:
    """Return how far the leader is ahead of the next player, in a sentence."""
    first = each(table)[0]
    if len(table) == 1:
        return _("These games name only {name}.", name=first.player)
    second = each(table)[1]
    if second.leads:
        leaders = listed(table.loc[table["leads"], "player"])
        return _("{names} are level, on evenings and on games won.", names=leaders)
    chasers = table.iloc[1:]
    closest = chasers.loc[chasers["evenings_won"] == second.evenings_won, "player"].tolist()
    margin = first.evenings_won - second.evenings_won
    if not margin:
        return _(
            "{names} are level, but {name} has won more games.",
            names=listed([first.player, *closest]),
            name=first.player,
        )
    if not second.evenings_won:
        return _("Only {name} has won an evening.", name=first.player)
    return ngettext(
        "{name} is {n} evening ahead of {others}.",
        "{name} is {n} evenings ahead of {others}.",
        margin,
        name=first.player,
        others=listed(closest),
    )


def _spells(
    spells: pd.DataFrame, standings: pd.DataFrame, colours: dict[str, str], is_over: bool
) -> Chart:
    question = _("Who led when?")
    answer = _story_of_the_lead(spells, standings["evening"], is_over)
    if spells["player"].nunique() == 1:
        return sentence(question, answer, spells)
    evenings_led = spells.groupby("player", sort=False)["evenings"].sum()
    figures = {
        str(player): ngettext("{n} evening on top", "{n} evenings on top", count)
        for player, count in evenings_led.items()
    }
    bars = (
        alt.Chart()
        .transform_calculate(key=name_key("player"))
        .mark_rule(strokeWidth=14, strokeCap="round", yOffset=BELOW_THE_HEADING)
        .encode(
            time_axis("since", pd.concat([spells["since"], spells["until"]])),
            alt.X2("until"),
            alt.Color("key:N", scale=name_colours(colours), legend=None),
        )
    )
    names = headings(figures, not_drawn=standings["player"].unique())
    chart = layered([bars, *names], spells, ROW_HEIGHT * len(figures), y=rows_axis(figures))
    description = "; ".join(f"{player}: {figure}" for player, figure in figures.items())
    return captioned(chart, question, answer, description)


def _story_of_the_lead(
    spells: pd.DataFrame, evenings: "pd.Series[pd.Timestamp]", is_over: bool
) -> str:
    leaders = spells.groupby("since")["player"].agg(list).tolist()
    since = _date_of_a_change(spells["since"].iloc[-1], evenings)
    last_spell = _final_lead(leaders, since) if is_over else _present_lead(leaders, since)
    return sentences(last_spell, _changes_of_lead(leaders))


def _present_lead(leaders: list[list[str]], since: str) -> str:
    """Return who leads now, and since when. `leaders` has the names of each spell, in order."""
    present = leaders[-1]
    if len(present) > 1:
        return _("{names} have shared the lead since {date}.", names=listed(present), date=since)
    if len(leaders) == 1:
        return _("{name} has led from the start.", name=present[0])
    if len(leaders) == 2 and len(leaders[0]) == 1:
        return _(
            "{before} led until {date}, and {name} has led since.",
            before=leaders[0][0],
            date=since,
            name=present[0],
        )
    if len(leaders[-2]) > 1 and present[0] in leaders[-2]:
        return _("{name} has led alone since {date}.", name=present[0], date=since)
    return _("{name} has led since {date}.", name=present[0], date=since)


def _final_lead(leaders: list[list[str]], since: str) -> str:
    """Return who led at the end of a period that is over, and since when."""
    last = leaders[-1]
    if len(last) > 1:
        return _("{names} shared the lead from {date} to the end.", names=listed(last), date=since)
    if len(leaders) == 1:
        return _("{name} led from start to finish.", name=last[0])
    return _("{name} led alone from {date} to the end.", name=last[0], date=since)


def _changes_of_lead(leaders: list[list[str]]) -> str:
    """Return how often one sole leader followed another, if that was more than once."""
    sole_leaders = [players[0] for players in leaders if len(players) == 1]
    changes = sum(earlier != later for earlier, later in pairwise(sole_leaders))
    if changes < 2:
        return ""
    if changes == 2:
        return _("The lead changed hands twice.")
    return ngettext(
        "The lead changed hands {n} time.", "The lead changed hands {n} times.", changes
    )


def _date_of_a_change(day: pd.Timestamp, evenings: "pd.Series[pd.Timestamp]") -> str:
    """Return the month, or the day if a month would be too vague. The year is added if in doubt."""
    first = evenings.min()
    last = evenings.max()
    is_this_month = (day.year, day.month) == (last.year, last.month)
    pattern = "d MMMM" if is_this_month or last - first <= _LONGEST_IN_DAYS else "MMMM"
    return spell_date(day, pattern if first.year == last.year else f"{pattern} y")
