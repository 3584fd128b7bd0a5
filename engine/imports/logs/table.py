"""A log as columns and lines. Sheets with the same headings, as one for each year, are joined."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import TypeVar

from ...sheets import cells
from ...sheets.csv_sheet import Sheet, label
from ...text.catalogue import _, listed
from .. import limits
from . import cell_text, words
from .mapping import Role

_LONGEST_CELL = 2000
_SAMPLED = 500
# A time stamp as in a file's name has hyphens for colons.
_TIME_WITH_HYPHENS = re.compile(r"(?<=\d{4}-\d\d-\d\d[_T ])\d\d(-\d\d){1,2}$")
_Item = TypeVar("_Item")


@dataclass(slots=True, eq=False)
class Line:
    sheet: str
    number: int
    cells: list[str]
    follows_a_gap: bool
    # The places of cells that hold a spreadsheet's error, or a formula instead of its value.
    broken: tuple[int, ...] = ()
    # These are read once the columns are known.
    game: str = ""
    played_at: datetime = datetime.min

    @property
    def where(self) -> str:
        if self.sheet:
            return _("Sheet “{sheet}”, row {number}", sheet=self.sheet, number=self.number)
        return _("Row {number}", number=self.number)


# The lines of one game.
Play = list[Line]


@dataclass(eq=False)
class Column:
    place: int
    heading: str
    # The heading, with the column's letter where that does not tell it from the others.
    name: str
    role: Role = Role.LEFT_OUT
    # Some of its filled cells.
    sample: list[str] = field(default_factory=list)

    @property
    def key(self) -> str:
        return f"column:{self.name}"

    @cached_property
    def player(self) -> str:
        return words.player_in(self.heading) or self.name

    @property
    def has_unknown_heading(self) -> bool:
        """Whether no list of ours says what the heading means, as with "Pretzels"."""
        return not (words.heading(self.heading).role or words.has(self.heading, "no_name"))

    def mostly(self, test: Callable[[str], object]) -> bool:
        return 2 * sum(bool(test(cell)) for cell in self.sample) > len(self.sample)

    def always(self, test: Callable[[str], object]) -> bool:
        return bool(self.sample) and all(map(test, self.sample))


class Table:
    def __init__(self, sheets: dict[str, Sheet]) -> None:
        first = next(iter(sheets.values()))
        self.titles = list(sheets)
        self.labels = list(filter(None, first.labels))
        self.lines = [line for title, sheet in sheets.items() for line in _lines_in(title, sheet)]
        self.columns = _columns_under(first.header[: _width(first.header, self.lines)])
        for line in self.lines:
            line.cells += [""] * (len(self.columns) - len(line.cells))
        self.by_role: dict[Role, list[Column]] = defaultdict(list)
        self.take_samples(self.lines)

    def take_samples(self, lines: list[Line]) -> None:
        """Give each column an even spread of its cells that hold a value."""
        for column in self.columns:
            place = column.place
            filled = [line.cells[place] for line in lines if place not in line.broken]
            blanks = set(filter(words.is_blank, set(filled)))
            filled = [cell for cell in filled if cell not in blanks]
            column.sample = [cell[:200] for cell in spread(filled, _SAMPLED)]

    def give(self, role: Role, columns: Iterable[Column]) -> None:
        for column in list(columns):
            column.role = role
        self.by_role = {r: [column for column in self.columns if column.role is r] for r in Role}

    def having(self, *roles: Role) -> list[Column]:
        return [column for column in self.columns if column.role in roles]

    def text(self, role: Role, *lines: Line) -> str:
        """What these lines say under all columns of a role."""
        columns = self.by_role[role]
        if not columns:
            return ""
        if len(columns) == len(lines) == 1:
            return lines[0].cells[columns[0].place]
        texts = dict.fromkeys(line.cells[column.place] for line in lines for column in columns)
        return "\n".join(filter(None, texts))

    def date_in(self, line: Line) -> str:
        day = self.text(Role.DATE, line) if self.by_role[Role.DATE] else line.sheet
        month = self.text(Role.MONTH, line)
        year = month and self.text(Role.YEAR, line)
        if day and year:
            return f"{year}-{month}-{day}" if month.isdecimal() else f"{day} {month} {year}"
        return _TIME_WITH_HYPHENS.sub(_with_colons, day)


def quoted(headings: list[str]) -> str:
    return listed(_("“{heading}”", heading=heading[:30]) for heading in headings)


def spread(items: list[_Item], most: int) -> list[_Item]:
    """At most so many of the items, evenly spaced."""
    return items[:: len(items) // most + 1]


def _lines_in(title: str, sheet: Sheet) -> Iterator[Line]:
    last_number = 0
    first_heading = next(filter(None, sheet.labels), "")[:1]
    for number, row in enumerate(sheet.rows, sheet.row_number(0)):
        joined = "".join(row).strip()
        # Few rows start as the header does, and asking `is_filler` of each is slow.
        if not joined or (label(joined[:1]) in ("", first_heading) and sheet.is_filler(row)):
            continue
        texts = [cell and cells.text(cell[:_LONGEST_CELL]) for cell in row]
        line = Line(title, number, texts, number > last_number + 1)
        if "#" in joined or "=" in joined:
            line.broken = tuple(at for at, cell in enumerate(row) if cell_text.is_broken(cell))
        last_number = number
        yield line


def _width(header: list[str], lines: list[Line]) -> int:
    """The header's width, without the columns at its end that hold nothing at all."""
    width = len(header)
    while width and not header[width - 1].strip():
        width -= 1
    for line in lines if width < len(header) else ():
        while any(line.cells[width : len(header)]):
            width += 1
            limits.require(width, limits.MOST_COLUMNS, limits.TOO_MANY_COLUMNS)
    limits.require(width, limits.MOST_COLUMNS, limits.TOO_MANY_COLUMNS)
    return width


def _columns_under(header: list[str]) -> list[Column]:
    columns: list[Column] = []
    for place, cell in enumerate(header):
        heading = cells.text(cell)[:200]
        letter = f"{chr(64 + place // 26)}{chr(65 + place % 26)}".lstrip("@")
        is_repeated = heading and any(column.heading == heading for column in columns)
        name = f"{heading} ({letter})" if is_repeated else heading or letter
        columns.append(Column(place, heading, name))
    return columns


def _with_colons(time: re.Match[str]) -> str:
    return time[0].replace("-", ":")


def tables_of(sheets: dict[str, Sheet]) -> list[Table]:
    alike: dict[tuple[str, ...], dict[str, Sheet]] = {}
    for title, sheet in sheets.items():
        alike.setdefault(tuple(sheet.labels), {})[title] = sheet
    return [Table(group) for group in alike.values()]
