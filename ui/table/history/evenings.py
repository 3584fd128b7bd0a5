"""The section Evenings: one evening in full, a period's standings, or the calendar."""

from collections.abc import Sequence
from datetime import date, timedelta
from functools import partial
from math import ceil
from typing import NamedTuple

from engine import evenings
from engine.copies import questions, unsaved
from engine.evenings import Evening, message, reading, seasons, wording
from engine.evenings.filters import Filter, whole_year
from engine.play import scorecards
from engine.text.catalogue import _

from ..asking import Answer, Host, Request, address, not_understood
from ..templates import render
from . import calendar
from .scorecard import render_scorecard
from .view import View

# A log whose games all bear one date makes an evening of any length.
_GAMES_A_PAGE = 24
# The calendar has the rest.
_EVENINGS_LISTED = 6
_MOST_MARKS = 12
_A_MONTH = timedelta(days=30)


class Standings(NamedTuple):
    title: str
    headline: str
    season: seasons.Season


def answer(request: Request, host: Host) -> Answer:
    match request.tap:
        case {"do": "choose", "game": str(game_id), "answer": str(chosen)}:
            questions.answer(host.home, game_id, chosen)
        case {"do": _}:
            raise not_understood()
    view = View(request, host)
    days = view.evenings()
    asked = view.day("evening")
    html = render(
        "history/evenings.html",
        view=view,
        questions=questions.open_in(host.home),
        unsaved=_games_overdue_for_a_backup(view, host),
        missing_day=asked if asked not in days else None,
        parts=_parts(view, days) if days else [],
    )
    return request.shown(html)


def _games_overdue_for_a_backup(view: View, host: Host) -> int:
    """How many games are in no backup, once the oldest of them is a month old."""
    if host.has_computer:  # Its folder is backed up with the rest of it.
        return 0
    clocks = view.record.clocks
    unsaved_ids = unsaved.in_home(host.home).games
    days = [clocks[game_id].date() for game_id in unsaved_ids if game_id in clocks]
    is_overdue = any(day + _A_MONTH <= date.today() for day in days)
    return len(days) if is_overdue else 0


def _parts(view: View, days: list[date]) -> list[str]:
    """Evenings are whole, since a table without someone's games would crown the wrong player."""
    asked = view.day("evening")
    if asked and asked in days:
        return _evening_page(view, days, asked)
    if "list" in view.query:
        return [calendar.draw(view, days)]
    if view.filter.has_dates:
        return [_period_page(view, days)]
    return _evening_page(view, days, days[-1])


def _evening_page(view: View, days: list[date], shown: date) -> list[str]:
    earlier = [day for day in days if day < shown]
    later = [day for day in days if day > shown]
    parts = [_in_full(view, shown, max(earlier, default=None), min(later, default=None))]
    if earlier:
        parts.append(_listed(view, _("Earlier evenings"), earlier))
    standings = _standings_around(view, shown)
    colours = view.colours(view.players)
    return [
        *parts,
        render("history/season_panels.html", view=view, standings=standings, colours=colours),
    ]


def _period_page(view: View, days: list[date]) -> str:
    return render(
        "history/period.html",
        view=view,
        standings=_standings(view, view.dates_in_words, view.filter),
        summary=wording.season_summary,
        colours=view.colours(view.players),
        evening_list=_listed(view, _("Latest evenings"), days),
    )


def _standings(view: View, title: str, dates: Filter) -> Standings:
    outcomes = reading.outcomes(view.record).values()
    season = seasons.of_evenings([outcome for outcome in outcomes if dates.covers(outcome.day)])
    headline = wording.season_headline(season, dates.is_over(view.tonight))
    return Standings(title, headline, season)


def _standings_around(view: View, day: date) -> list[Standings]:
    """Those of the chosen period, or else of that day's year and, if it has more, of all time."""
    if view.filter.has_dates:
        return [_standings(view, view.dates_in_words, view.filter)]
    title = _("Standings for {year}", year=day.year)
    year = _standings(view, title, Filter(None, *whole_year(day.year)))
    if year.season.games == len(view.record.games):
        return [year]
    return [year, _standings(view, _("All-time standings"), Filter())]


def _evening(view: View, day: date) -> Evening:
    evening = reading.of_day(view.record, day)
    assert evening, "the day is that of a game"
    return evening


def _listed(view: View, title: str, days: Sequence[date]) -> str:
    """The last few of these evenings, the latest first."""
    listed = [_evening(view, day) for day in reversed(days[-_EVENINGS_LISTED:])]
    return render(
        "history/evening_list.html",
        view=view,
        title=title,
        evenings=listed,
        has_more=len(days) > len(listed),
        words=evenings,
        colours=view.colours(name for evening in listed for name in evening.winners),
        marks={
            evening.day: [scorecards.summary_of(game) for game in evening.games[:_MOST_MARKS]]
            for evening in listed
        },
    )


def _in_full(view: View, day: date, earlier: date | None, later: date | None) -> str:
    evening = _evening(view, day)
    colours = view.colours(evening.players)
    pages = ceil(len(evening.games) / _GAMES_A_PAGE)
    page = min(view.request.number("games", 0), pages - 1)
    return render(
        "history/evening.html",
        view=view,
        evening=evening,
        earlier=earlier,
        later=later,
        words=evenings,
        colours=colours,
        scorecards={
            address("story", game=game[0]["game_id"]): render_scorecard(game, colours)
            for game in evening.games[page * _GAMES_A_PAGE :][:_GAMES_A_PAGE]
        },
        text=message.as_text(evening),
        address=partial(view.address, evening=evening.day),
        page=page,
        pages=pages,
    )
