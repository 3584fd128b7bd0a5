"""The calendar: every evening on the page of its month, in the colour of whoever won it."""

from calendar import monthrange
from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

from engine.evenings import from_record, wording
from engine.evenings.standings import EveningResult
from engine.players import names
from engine.text.catalogue import format_date

from ..templates import render
from .view import View

# Any week would do: only its days' names are used.
_A_WEEK_FROM_MONDAY = [date(2024, 1, day) for day in range(1, 8)]
# As many letters of a winner's name as fit a day on a phone.
_LETTERS_OF_A_NAME = 8


class Month(NamedTuple):
    """One page of the calendar."""

    title: str
    # The month and year as they follow a day's number. Some languages change the word there.
    title_after_a_day: str
    # How many days of its first week belong to the month before.
    leading_days: int
    length: int
    # By the day of the month.
    evenings: dict[int, EveningResult]


def render_calendar(view: View, days: Sequence[date]) -> str:
    """Return the HTML of a calendar of these evenings, each in its winner's colour.

    Only months with an evening are drawn, the latest first. An address with `list=2025` narrows it
    to that year.
    """
    years = sorted({day.year for day in days}, reverse=True)
    chosen_year: int | None = view.request.query_number("list", 0)
    if chosen_year in years:
        days = [day for day in days if day.year == chosen_year]
    else:
        chosen_year = None
    results = from_record.results_by_evening(view.record)
    winners = list(dict.fromkeys(name for day in days for name in results[day].winners))
    # This ends in "evening=", and the template appends each date. Measured with 1,800 evenings:
    # encoding an address for each would add 5 ms to the calendar's 28 ms.
    address_before_date = view.address(evening="-").removesuffix("-")
    return render(
        "history/calendar.html",
        view=view,
        years=years,
        chosen_year=chosen_year,
        months=_group_by_month(results[day] for day in reversed(days)),
        weekdays=[format_date(day, "EEE") for day in _A_WEEK_FROM_MONDAY],
        address_before_date=address_before_date,
        colours=view.colours(winners),
        short_names=names.short_labels(winners, _LETTERS_OF_A_NAME),
        headline=wording.headline,
    )


def _group_by_month(evenings: Iterable[EveningResult]) -> list[Month]:
    """Put each evening on the page of its month. The months keep the evenings' order."""
    months: dict[date, Month] = {}
    for evening in evenings:
        first_day = evening.day.replace(day=1)
        if first_day not in months:
            months[first_day] = _empty_month(first_day)
        months[first_day].evenings[evening.day.day] = evening
    return list(months.values())


def _empty_month(first_day: date) -> Month:
    """Return the calendar's page for the month that begins on that day, with no evenings yet."""
    first_weekday, length = monthrange(first_day.year, first_day.month)
    return Month(
        title=format_date(first_day, "LLLL y").capitalize(),
        # Russian declines a month's name after a number. Screen readers hear "5" and then this.
        title_after_a_day=format_date(first_day, "MMMM y"),
        leading_days=first_weekday,  # The blank cells before the 1st, in a week from Monday.
        length=length,
        evenings={},
    )
