"""Every evening on the page of its month, in the colour of whoever won it."""

from calendar import monthrange
from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

from engine import evenings
from engine.evenings import reading
from engine.evenings.standings import Outcome
from engine.players import names
from engine.text.catalogue import spell_date

from ..templates import render
from .view import View

_A_WEEK_FROM_MONDAY = [date(2024, 1, day) for day in range(1, 8)]
# As many as fit a day on a phone.
_LETTERS_OF_A_NAME = 8


class Month(NamedTuple):
    title: str
    # The month and year as they follow a day's number. Some languages change the word there.
    after_a_day: str
    # How many days of its first week belong to the month before.
    leading_days: int
    length: int
    # By the day of the month.
    evenings: dict[int, Outcome]


def draw(view: View, days: Sequence[date]) -> str:
    """The months that have one of these evenings, or those of the year that the address lists."""
    years = sorted({day.year for day in days}, reverse=True)
    year = view.request.number("list", 0)
    if year in years:
        days = [day for day in days if day.year == year]
    outcomes = reading.outcomes(view.record)
    winners = list(dict.fromkeys(name for day in days for name in outcomes[day].winners))
    # Encoding an address for each of thousands of days would take longer than all the rest.
    address_before_date = view.address(evening="-").removesuffix("-")
    return render(
        "history/calendar.html",
        view=view,
        years=years,
        year=year if year in years else None,
        months=_months(outcomes[day] for day in reversed(days)),
        weekdays=[spell_date(day, "EEE") for day in _A_WEEK_FROM_MONDAY],
        address_before_date=address_before_date,
        colours=view.colours(winners),
        short_names=names.shortened(winners, _LETTERS_OF_A_NAME),
        headline=evenings.headline,
    )


def _months(outcomes: Iterable[Outcome]) -> list[Month]:
    months: dict[date, Month] = {}
    for outcome in outcomes:
        first = outcome.day.replace(day=1)
        if first not in months:
            title = spell_date(first, "LLLL y").capitalize()
            after_a_day = spell_date(first, "MMMM y")
            leading_days, length = monthrange(first.year, first.month)
            months[first] = Month(title, after_a_day, leading_days, length, evenings={})
        months[first].evenings[outcome.day.day] = outcome
    return list(months.values())
