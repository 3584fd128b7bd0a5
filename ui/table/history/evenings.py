"""History's first section, Evenings: one evening in full, a period's standings, or the calendar.

An evening is always shown whole, even under a filter for one player: standings without the others'
games would crown the wrong player.
"""

from collections.abc import Sequence
from datetime import date, timedelta
from functools import partial
from math import ceil
from typing import NamedTuple

from engine.copies import questions, unsaved
from engine.evenings import Evening, from_record, message, seasons, wording
from engine.evenings.filters import Filter, whole_year
from engine.play.games import summarize_rows
from engine.text.catalogue import _

from ..protocol import Answer, Host, Request, address, not_understood
from ..templates import render
from .calendar import render_calendar
from .scorecard import render_scorecard
from .view import View

# An imported log whose games all bear one date makes an evening of any length.
_GAMES_A_PAGE = 24
# The calendar has the rest.
_EVENINGS_LISTED = 6
# An evening in that list shows an icon for each of its first games.
_MOST_GAME_ICONS = 12
_BACKUP_OVERDUE_AFTER = timedelta(days=30)


class Standings(NamedTuple):
    """A season's tables, with the texts that head them."""

    title: str
    headline: str
    season: seasons.Season


def answer(request: Request, host: Host) -> Answer:
    """Draw History's section Evenings: one evening, a period's standings, or the calendar.

    If merged copies disagree about a game, a question above it asks which version counts. The only
    tap on this screen is the answer to that.
    """
    match request.tap:
        case {"do": "choose", "game": str(game_id), "answer": str(choice)}:
            questions.record_answer(host.home, game_id, choice)
        case {"do": _}:
            raise not_understood()
    view = View(request, host)
    days = view.evening_dates()
    requested_day = view.date_parameter("evening")
    html = render(
        "history/evenings.html",
        view=view,
        questions=questions.list_open_questions(host.home),
        games_to_back_up=_count_games_overdue_for_backup(view, host),
        missing_day=requested_day if requested_day not in days else None,
        parts=_render_parts(view, days) if days else [],
    )
    return request.answer_with_html(html)


def _count_games_overdue_for_backup(view: View, host: Host) -> int:
    """Return the number for the reminder "5 games are not backed up yet", or 0 for no reminder.

    It appears once the oldest game that is in no backup is a month old, and only in the pocket
    edition. A computer's folder is backed up with the computer.
    """
    if host.has_computer:
        return 0
    start_times = view.record.start_times
    unsaved_ids = unsaved.find_unsaved(host.home).games
    unsaved_days = [
        start_times[game_id].date() for game_id in unsaved_ids if game_id in start_times
    ]
    is_overdue = any(day + _BACKUP_OVERDUE_AFTER <= date.today() for day in unsaved_days)
    return len(unsaved_days) if is_overdue else 0


def _render_parts(view: View, days: list[date]) -> list[str]:
    """Return the body of History's section Evenings, as pieces of HTML.

    The address asks for one `evening`, the calendar (`list`) or a period's standings. The default
    is the latest evening. `days` are the evenings that pass the filter, the earliest first.
    """
    requested_day = view.date_parameter("evening")
    if requested_day and requested_day in days:
        return _render_evening_page(view, days, requested_day)
    if "list" in view.query:
        return [render_calendar(view, days)]
    if view.filter.has_dates:
        return [_render_period_page(view, days)]
    return _render_evening_page(view, days, days[-1])


def _render_evening_page(view: View, days: list[date], shown_day: date) -> list[str]:
    """Return an evening's page as pieces of HTML: the evening, a few before it, and standings."""
    earlier_days = [day for day in days if day < shown_day]
    later_days = [day for day in days if day > shown_day]
    previous_day = max(earlier_days, default=None)
    next_day = min(later_days, default=None)
    parts = [_render_evening(view, shown_day, previous_day, next_day)]
    if earlier_days:
        parts.append(_render_evening_list(view, _("Earlier evenings"), earlier_days))
    season_panels = render(
        "history/season_panels.html",
        view=view,
        standings=_standings_under_evening(view, shown_day),
        colours=view.colours(view.players),
    )
    return [*parts, season_panels]


def _render_period_page(view: View, days: list[date]) -> str:
    """Return the HTML of the standings between the filter's dates, and their latest evenings."""
    standings = _build_standings(view, view.dates_in_words, view.filter)
    return render(
        "history/period.html",
        view=view,
        standings=standings,
        facts=wording.season_facts(standings.season),
        colours=view.colours(view.players),
        evening_list=_render_evening_list(view, _("Latest evenings"), days),
    )


def _render_evening(view: View, day: date, previous_day: date | None, next_day: date | None) -> str:
    """Return the HTML of one evening in full: its winner, its standings and a page of its games."""
    evening = _read_evening(view, day)
    colours = view.colours(evening.players)
    page_count = ceil(len(evening.games) / _GAMES_A_PAGE)
    # The address's `games` is the number of the page, counted from 0.
    page = min(view.request.query_number("games", 0), page_count - 1)
    first_game = page * _GAMES_A_PAGE
    scorecard_by_address = {
        address("story", game=game[0]["game_id"]): render_scorecard(game, colours)
        for game in evening.games[first_game : first_game + _GAMES_A_PAGE]
    }
    return render(
        "history/evening.html",
        view=view,
        evening=evening,
        headline=wording.headline(evening),
        facts=wording.summary_facts(evening),
        previous_day=previous_day,
        next_day=next_day,
        colours=colours,
        scorecard_by_address=scorecard_by_address,
        chat_message=message.format_chat_message(evening),
        address=partial(view.address, evening=evening.day),
        page=page,
        page_count=page_count,
    )


def _render_evening_list(view: View, title: str, days: Sequence[date]) -> str:
    """Return the HTML of links to the last few of these evenings, the latest first."""
    evenings = [_read_evening(view, day) for day in reversed(days[-_EVENINGS_LISTED:])]
    summaries_by_day = {
        evening.day: [summarize_rows(game) for game in evening.games[:_MOST_GAME_ICONS]]
        for evening in evenings
    }
    return render(
        "history/evening_list.html",
        view=view,
        title=title,
        evenings=evenings,
        has_more=len(days) > len(evenings),
        headline=wording.headline,
        colours=view.colours(name for evening in evenings for name in evening.winners),
        summaries_by_day=summaries_by_day,
    )


def _read_evening(view: View, day: date) -> Evening:
    """Return the games and standings of an evening that History is about to show.

    The day comes from `view.evening_dates`, so unlike `find_evening` this never returns None.
    """
    evening = from_record.find_evening(view.record, day)
    assert evening, "the day is that of a game"
    return evening


def _standings_under_evening(view: View, day: date) -> list[Standings]:
    """Return the longer-term standings to show under one evening.

    Those are the standings between the filter's dates, if it has any. Otherwise they are those of
    the evening's year, and also those of all time if other years have games.
    """
    if view.filter.has_dates:
        return [_build_standings(view, view.dates_in_words, view.filter)]
    since, until = whole_year(day.year)
    title = _("Standings for {year}", year=day.year)
    year_standings = _build_standings(view, title, Filter(since=since, until=until))
    is_the_only_year = year_standings.season.game_count == len(view.record.games)
    if is_the_only_year:
        return [year_standings]
    return [year_standings, _build_standings(view, _("All-time standings"), Filter())]


def _build_standings(view: View, title: str, dates: Filter) -> Standings:
    """Return the standings over all evenings between the `dates`, with a title and a headline.

    Any player in the filter is ignored: without the others' games, the wrong player could lead.
    """
    results = from_record.results_by_evening(view.record).values()
    season = seasons.build_season([result for result in results if dates.covers(result.day)])
    headline = wording.season_headline(season, dates.is_over(view.tonight))
    return Standings(title, headline, season)
