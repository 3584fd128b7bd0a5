"""A log as columns and lines. Sheets with the same headings, as one for each year, are joined."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import datetime

from ...sheets import cells
from ...sheets.csv_sheet import Sheet
from ...text.catalogue import _
from .. import limits
from . import words
from .mapping import Role

_LONGEST_CELL = 2000
_SAMPLED = 500


@dataclass(slots=True, eq=False)
class Line:
    sheet: str
    number: int
    cells: list[str]
    follows_a_gap: bool
    # These are read once the columns are known.
    game: str = ""
    played_at: datetime = datetime.min

    @property
    def where(self) -> str:
        if self.sheet:
            return _("Sheet “{sheet}”, row {number}", sheet=self.sheet, number=self.number)
        return _("Row {number}", number=self.number)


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

    @property
    def player(self) -> str:
        return words.player_in(self.heading) or self.name

    def mostly(self, test: Callable[[str], object]) -> bool:
        return 2 * sum(bool(test(cell)) for cell in self.sample) > len(self.sample)

    def always(self, test: Callable[[str], object]) -> bool:
        return bool(self.sample) and all(map(test, self.sample))


class Table:
    def __init__(self, sheets: dict[str, Sheet]) -> None:
        self.titles, first = list(sheets), next(iter(sheets.values()))
        self.labels = list(filter(None, first.labels))
        limits.require(len(first.header), limits.MOST_COLUMNS, limits.TOO_MANY_COLUMNS)
        self.columns: list[Column] = []
        for place, heading in enumerate(cells.text(cell)[:200] for cell in first.header):
            letter = f"{chr(64 + place // 26)}{chr(65 + place % 26)}".lstrip("@")
            is_second = any(column.heading == heading for column in self.columns)
            name = f"{heading} ({letter})" if heading and is_second else heading or letter
            self.columns.append(Column(place, heading, name))
        self.lines: list[Line] = []
        for title, sheet in sheets.items():
            last = 0
            for number, row in enumerate(sheet.rows, sheet.row_number(0)):
                if not sheet.is_filler(row):
                    texts = [cell and cells.text(cell[:_LONGEST_CELL]) for cell in row]
                    texts += [""] * (len(self.columns) - len(row))
                    self.lines.append(Line(title, number, texts, number > last + 1))
                    last = number
        self.by_role: dict[Role, list[Column]] = defaultdict(list)
        self.take_samples(self.lines)

    def take_samples(self, lines: list[Line]) -> None:
        for column in self.columns:
            filled = (cell[:200] for line in lines if (cell := line.cells[column.place]))
            sample = [cell for cell in filled if not words.is_blank(cell)]
            column.sample = sample[:: len(sample) // _SAMPLED + 1]

    def give(self, role: Role, columns: Iterable[Column]) -> None:
        for column in list(columns):
            column.role = role
        self.by_role = {r: [column for column in self.columns if column.role is r] for r in Role}

    def text(self, role: Role, *lines: Line) -> str:
        """What these lines say under all columns of a role."""
        if not (columns := self.by_role[role]):
            return ""
        said = dict.fromkeys(line.cells[column.place] for line in lines for column in columns)
        return "\n".join(filter(None, said))

    def date_in(self, line: Line) -> str:
        day = self.text(Role.DATE, line) if self.by_role[Role.DATE] else line.sheet
        month, year = self.text(Role.MONTH, line), self.text(Role.YEAR, line)
        if day and month and year:
            return f"{year}-{month}-{day}" if month.isdecimal() else f"{day} {month} {year}"
        # A time stamp as in a file's name has hyphens for colons.
        return re.sub(r"(?<=\d{4}-\d\d-\d\d[_T ])\d\d(-\d\d){1,2}$", _with_colons, day)


def _with_colons(time: re.Match[str]) -> str:
    return time[0].replace("-", ":")


def tables_of(sheets: dict[str, Sheet]) -> list[Table]:
    alike: dict[tuple[str, ...], dict[str, Sheet]] = {}
    for title, sheet in sheets.items():
        alike.setdefault(tuple(sheet.labels), {})[title] = sheet
    return [Table(group) for group in alike.values()]
