"""When we play, and how it has gone."""

from collections import Counter, defaultdict
from datetime import date
from functools import partial

import pandas as pd

from .. import stats
from ..play.games import GAMES, title_of
from ..stats.games import CONTEST, LOST_TOGETHER, UNKNOWN, WON_TOGETHER, results_by
from ..stats.grouping import PERIOD, by_period, competitive
from ..text.catalogue import _, ngettext, spell_date, spell_number
from .comparisons import Cell, grid
from .shaping import Colouring, each, games_text, period_names, sentences, with_data
from .theme import AMBER, BLUE, GREEN, GREY, RED, VIOLET, Chart, sentence
from .timelines import Lane, columns, race

_MOST_LANES = 6
# A win and a loss together, for each of the games in turn.
_TOGETHER = ((BLUE, VIOLET), (GREEN, RED))


def of_history(history: pd.DataFrame, colouring: Colouring) -> list[Chart]:
    contests = competitive(history[["played_at", "mode", "player", "won"]])
    wins = by_period(
        contests[contests["won"].fillna(False)],
        lambda rows: rows.groupby([*PERIOD, "player"]).size().reset_index(name="wins"),
    )
    return with_data(
        (_results, results_by(history, ["game"])),
        (partial(_wins, colouring), wins),
        (_calendar, stats.calendar(history)),
    )


def _result_name(game: str, result: str) -> str:
    if result == WON_TOGETHER:
        return _("{game} won together", game=title_of(game))
    return _("{game} lost together", game=title_of(game)) if result == LOST_TOGETHER else _(result)


def _results(results: pd.DataFrame) -> Chart:
    question = _("How have our games gone?")
    periods: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for when, row in zip(period_names(results), each(results), strict=True):
        periods[when][_result_name(row.game, row.result)] += row.games
    seen = sum(periods.values(), Counter[str]())
    if len(periods) == 1:
        told = (_("{what}: {games}.", what=name, games=games_text(n)) for name, n in seen.items())
        return sentence(question, " ".join(told))
    colours = {_(CONTEST): AMBER}
    for game, (won, lost) in zip(GAMES, _TOGETHER, strict=True):
        colours |= {_result_name(game, WON_TOGETHER): won, _result_name(game, LOST_TOGETHER): lost}
    colours[_(UNKNOWN)] = GREY
    colours = {name: colour for name, colour in colours.items() if name in seen}
    return columns(question, periods, colours, games_text(seen.total()))


def _wins(colouring: Colouring, wins: pd.DataFrame) -> Chart:
    question, periods = _("Who is pulling ahead?"), list(dict.fromkeys(period_names(wins)))
    if len(periods) == 1:
        return sentence(question, _("It is too soon for a trend."))
    so_far = wins.set_index(["period", "player"])["wins"].unstack(fill_value=0).cumsum()
    leaders = so_far.iloc[-1].nlargest(_MOST_LANES).index
    lanes = [
        Lane(name, colour, list(zip(periods, so_far[name].tolist(), strict=True)))
        for name, colour in colouring(leaders).items()
    ]
    cut = _("The {shown} with most wins, of {all}.", shown=len(lanes), all=so_far.shape[1])
    note = sentences(_("Competitive wins so far."), cut if len(lanes) < so_far.shape[1] else "")
    return race(question, None, lanes, note)


def _calendar(calendar: pd.DataFrame) -> Chart:
    question, games = _("When do we play?"), calendar["games"].sum()
    played, last = calendar[calendar["games"] > 0], spell_date(calendar["day"].max())
    if len(played) == 1:
        answer = ngettext(
            "One evening in the past year: {n} game on {day}.",
            "One evening in the past year: {n} games on {day}.",
            games,
            day=last,
        )
        return sentence(question, answer)
    note = ngettext(
        "{n} game in the year to {day}.", "{n} games in the year to {day}.", games, day=last
    )
    weekdays = [spell_date(day, "EEEEEE") for day in calendar["day"].head(7)]
    counts: defaultdict[date, list[int]] = defaultdict(lambda: [0] * 7)
    for row in each(played):
        counts[row.day.date().replace(day=1)][row.day.weekday()] += row.games
    cells = [
        Cell(spell_date(month, "LLL y"), weekday, n, spell_number(n) if n else "", GREEN)
        for month, week in counts.items()
        for weekday, n in zip(weekdays, week, strict=True)
    ]
    return grid(question, weekdays, cells, note)
