"""Parsing dates as people and spreadsheets write them, and writing ours.

A date is read by the clock that it was written with, and is never converted to another zone. These
forms are known, each with or without a time:

    2024-01-13      13.01.2024      1/13/24      13 Jan 2024      13 января 2024 г.      45304

The last is a spreadsheet's count of days. A date such as 01/02/2024 is never guessed at.
"""

import re
from collections.abc import Iterable
from datetime import date, datetime, timedelta

from ..errors import BadFile
from ..text.catalogue import _

# A date with no time is put at noon, where it belongs to that day's evening.
NOON = 12
# The small hours, which belong to the evening before.
NIGHT = timedelta(hours=6)
_FIRST_YEAR = 1971
_LAST_YEAR = 2200
_LAST_MONTH = 12
_LAST_DAY = 31
_LONGEST_DATE_IN_WORDS = 60
_SPREADSHEET_DAY_ZERO = datetime(1899, 12, 30)
_SECONDS_IN_A_DAY = 24 * 60 * 60

_DAY_COUNT = re.compile(r"\d{5}([.,]\d+)?")
_YEAR_FIRST = re.compile(
    r"(?P<year>\d{4})[./-] ?(?P<month>\d{1,2})[./-] ?(?P<day>\d{1,2})(?!\d)(?P<time>.*)", re.DOTALL
)
# `first` and `second` are the day and the month, in either order.
_YEAR_LAST = re.compile(
    r"(?P<first>\d{1,2})(?P<separator>[./-]) ?(?P<second>\d{1,2})(?P=separator) ?"
    r"(?P<year>\d{4}|\d{2})(?![\d:])(?P<time>.*)",
    re.DOTALL,
)
# All that may follow a date in digits, such as " at 8:30 pm" or "T20:30:15+03:00".
_TIME = re.compile(
    r"(?:[ ,.t_]|г|at)*"
    r"(?:(?P<hour>\d{1,2})[:.](?P<minute>\d\d)(?:[:.](?P<second>\d\d)(?:[.,]\d+)?)?"
    r" ?(?P<am_or_pm>[ap])?(?:\.?m\.?)?)?"
    r" ?(?P<utc>z|utc|gmt)? ?(?P<offset>[+-]\d\d(?::?\d\d)?)?"
)
_WEEKDAY = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*[.,]? +|^(пн|вт|ср|чт|пт|сб|вс)[.,]? +")
_RUSSIAN_MONTHS = {
    "янв": "jan", "фев": "feb", "мар": "mar", "апр": "apr", "ма[йя]": "may", "июн": "jun",
    "июл": "jul", "авг": "aug", "сен": "sep", "окт": "oct", "ноя": "nov", "дек": "dec",
}  # fmt: skip
_ENGLISH_MONTHS = list(_RUSSIAN_MONTHS.values())
_RUSSIAN_WORD_FOR_YEAR = re.compile(r"(?<=\d) ?г(ода)?\b\.?")
_MONTH_NAME = re.compile("|".join(_ENGLISH_MONTHS))
_MONTH = rf"(?P<month>{_MONTH_NAME.pattern})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?"
_DAY_MONTH_YEAR = re.compile(rf"(?P<day>\d\d?)[ -]{_MONTH}[ -](?P<year>\d{{4}})")
_MONTH_DAY_YEAR = re.compile(rf"{_MONTH} (?P<day>\d\d?),? (?P<year>\d{{4}})")


class AmbiguousDate(BadFile):
    """A date's day and month cannot be told apart, as in 01/02/2024."""

    def __init__(self, cell: str) -> None:
        """Explain that the date in `cell` could be read two ways, and how to settle it."""
        super().__init__(
            _(
                "The date “{cell}” could have its day or its month first, and nothing in the file "
                "settles it. Say which (day_first), or write dates as YYYY-MM-DD.",
                cell=cell,
            )
        )
        self.cell = cell


def evening_date(moment: datetime) -> date:
    """Return the date of the evening that a moment belongs to: 1 am on Sunday is still Saturday."""
    return (moment - NIGHT).date()


def format_iso(moment: datetime) -> str:
    """Format a moment as ISO 8601. One with no zone keeps its clock, and gets the local offset."""
    if moment.tzinfo is None:
        moment = moment.replace(tzinfo=moment.astimezone().tzinfo)
    return moment.isoformat(timespec="seconds")


def detect_day_first(cells: Iterable[str]) -> bool | None:
    """Return True if a file's dates put the day first, as in 13/01/2024, or False if the month.

    Returns None if no date shows the order, or if the dates disagree.
    """
    orders_seen = set()
    for cell in cells:
        numbers = _day_and_month_numbers(cell)
        if not numbers:
            continue
        only_one_can_be_a_month = min(numbers) <= _LAST_MONTH < max(numbers) <= _LAST_DAY
        if only_one_can_be_a_month:
            is_day_first = numbers[0] > _LAST_MONTH
            orders_seen.add(is_day_first)
    return orders_seen.pop() if len(orders_seen) == 1 else None


def could_be_swapped(cell: str) -> bool:
    """Return whether a date such as 01/02/2024 would be another with its day and month swapped.

    If so, the import's preview shows how it was read, and lets the user swap the order.
    """
    numbers = _day_and_month_numbers(cell)
    if not numbers:
        return False
    first, second = numbers
    return first != second and max(first, second) <= _LAST_MONTH


def _day_and_month_numbers(cell: str) -> tuple[int, int] | None:
    """Return (13, 1) for "13/01/2024", or None for a cell that is no date with its year last.

    Either number may be the day. The callers work out from them which order a file uses.
    """
    is_iso_date = cell[4:5] == "-"  # Our own dates are, and so need no regular expression.
    if is_iso_date:
        return None
    match = _YEAR_LAST.match(_normalize(cell))
    if not match:
        return None
    return int(match["first"]), int(match["second"])


def is_date(cell: str) -> bool:
    """Return whether a cell holds a date, even one whose day and month could be swapped.

    An import finds a log's column of dates by this.
    """
    try:
        parse(cell.strip(), day_first=True)
    except ValueError:
        return False
    return True


def parse(cell: str, day_first: bool | None = None) -> datetime:
    """Parse a date, with its time and its offset if it has them. A date alone is put at noon.

    `day_first` settles a date such as 01/02/2024, which otherwise raises AmbiguousDate. A cell
    that is no date raises ValueError with the words "a date", for use in a sentence.
    """
    try:
        moment = _parse_any_form(cell, day_first)
    except AmbiguousDate:
        raise
    except (ValueError, OverflowError):
        raise ValueError(_("a date")) from None
    if not _FIRST_YEAR <= moment.year <= _LAST_YEAR:
        raise ValueError(_("a date"))
    is_date_alone = moment.tzinfo is None and not (moment.hour or moment.minute or moment.second)
    return moment.replace(hour=NOON) if is_date_alone else moment


def parse_play_date(cell: str, day_first: bool | None = None) -> datetime:
    """Parse the date of an imported game. Its ValueError is a whole sentence, to show the user."""
    cell = cell.strip()
    try:
        return parse(cell, day_first)
    except AmbiguousDate:
        raise
    except ValueError:
        is_empty_or_zeros = not cell.strip("0- ")
        if is_empty_or_zeros:
            raise ValueError(_("It has no date.")) from None
        refusal = _("“{cell}” is not a whole date, such as 2024-01-13.", cell=cell[:40])
        raise ValueError(refusal) from None


def _normalize(cell: str) -> str:
    """Return a date's text in lower case, with single spaces, and no leading ' or weekday."""
    text = " ".join(cell.casefold().split()).lstrip("'")
    return _WEEKDAY.sub("", text)


def _parse_any_form(cell: str, day_first: bool | None) -> datetime:
    """Parse a date in whichever of the known forms it has. Raises ValueError if it has none."""
    try:
        return datetime.fromisoformat(cell)
    except ValueError:
        text = _normalize(cell)
    if _DAY_COUNT.fullmatch(text):
        days = float(text.replace(",", "."))
        return _SPREADSHEET_DAY_ZERO + timedelta(seconds=round(days * _SECONDS_IN_A_DAY))
    match = _YEAR_FIRST.match(text)
    if match:
        day = date(int(match["year"]), int(match["month"]), int(match["day"]))
        return _add_time(day, match["time"])
    match = _YEAR_LAST.match(text)
    if match:
        return _add_time(_parse_year_last(match, day_first, cell), match["time"])
    return _parse_with_month_name(text)


def _parse_year_last(match: re.Match[str], day_first: bool | None, cell: str) -> date:
    """Return the day of a date such as 13.01.2024 or 1/13/24, from its match of _YEAR_LAST.

    The numbers settle the order if they can, and else `day_first` does.
    """
    first = int(match["first"])
    second = int(match["second"])
    year = int(match["year"])
    if year < 100:
        if match["separator"] == "-":
            raise ValueError("the year could be at either end")
        # Of 19yy and 20yy, take the earlier, unless it is before the first year that we accept.
        is_last_century = year >= _FIRST_YEAR % 100
        year += 1900 if is_last_century else 2000

    if first > _LAST_MONTH or first == second:
        day_first = True
    elif second > _LAST_MONTH:
        day_first = False
    elif day_first is None:
        if match["separator"] != ".":
            raise AmbiguousDate(cell.strip())
        day_first = True  # Where dates are written with dots, the day comes first.

    if day_first:
        return date(year, month=second, day=first)
    return date(year, month=first, day=second)


def _add_time(day: date, time_text: str) -> datetime:
    """Combine a day with the text that followed it in its cell. With no time, that is midnight."""
    match = _TIME.fullmatch(time_text)
    if not match:
        raise ValueError("not a time")
    hour, minute, second = (int(part or 0) for part in match.group("hour", "minute", "second"))
    if match["am_or_pm"] == "a":
        hour = hour % 12
    elif match["am_or_pm"] == "p":
        hour = hour % 12 + 12
    zone = match["offset"] or ("Z" if match["utc"] else "")
    return datetime.fromisoformat(f"{day.isoformat()}T{hour:02}:{minute:02}:{second:02}{zone}")


def _parse_with_month_name(text: str) -> datetime:
    """Parse a date that names its month in English or Russian. It must have a day and a year."""
    text = _translate_russian_date(text)
    if not _MONTH_NAME.search(text) or len(text) > _LONGEST_DATE_IN_WORDS:
        raise ValueError("no month")
    # Measured: these two forms take 1 µs a date here, and 46 µs with dateutil.
    usual_form = _DAY_MONTH_YEAR.fullmatch(text) or _MONTH_DAY_YEAR.fullmatch(text)
    if usual_form:
        month = _ENGLISH_MONTHS.index(usual_form["month"]) + 1
        return datetime(int(usual_form["year"]), month, int(usual_form["day"]))
    has_two_numbers = re.search(r"\d\D+\d", text)
    if not has_two_numbers:
        raise ValueError("no day, or no year")
    return _parse_with_dateutil(text)


def _translate_russian_date(text: str) -> str:
    """Turn "13 января 2024 г." into "13 jan 2024"."""
    if text.isascii():
        return text
    for russian, english in _RUSSIAN_MONTHS.items():
        text = re.sub(rf"\b{russian}[а-я]*\.?", english, text)
    return _RUSSIAN_WORD_FOR_YEAR.sub("", text)


def _parse_with_dateutil(text: str) -> datetime:
    """Parse an unusual date with dateutil. Raises ValueError if it lacks a day, month or year."""
    from dateutil import parser  # Few files need it, and no launch does.

    # dateutil fills in what is missing from its default, so two defaults expose a partial date.
    with_one_default = parser.parse(text, default=datetime(2001, 1, 1), dayfirst=True)
    with_another_default = parser.parse(text, default=datetime(2003, 3, 3), dayfirst=True)
    if with_one_default != with_another_default:
        raise ValueError("part of the date is missing")
    return with_one_default
