"""A log as columns and rows. Sheets with the same headings, as for each year, are joined."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from string import ascii_uppercase
from typing import TypeVar

from ...players import names
from ...sheets import cells
from ...sheets.csv_sheet import Sheet, label
from ...text.catalogue import _, format_list
from .. import limits
from ..entry_values import UnusableEntry
from . import cell_text, vocabulary
from .setting_values import COLUMN_PREFIX, LogColumnType

_MAX_CELL_LENGTH = 2000
_SAMPLE_SIZE = 500
# The time in a stamp such as 2025-03-01_21-05, which has hyphens because it was a file's name.
_TIME_WITH_HYPHENS = re.compile(r"(?<=\d{4}-\d\d-\d\d[_T ])\d\d(-\d\d){1,2}$")
_Item = TypeVar("_Item")


@dataclass(eq=False)
class LogColumn:
    """One column of a log."""

    # Its position in a row's cells.
    index: int
    heading: str
    # The heading, or the column's letter if it has none, or both if an earlier column has it too.
    name: str
    type: LogColumnType = LogColumnType.LEFT_OUT
    # An even spread of its filled cells, from which its type is guessed.
    sampled_cells: list[str] = field(default_factory=list)

    @property
    def setting_key(self) -> str:
        """The key, such as "column:Who", of the guess or the user's answer about what it holds."""
        return COLUMN_PREFIX + self.name

    @cached_property  # Measured: 5,000 games of twelve take 460 ms with this, and 970 ms without.
    def player_name(self) -> str:
        """The player whose column this would be: Ann, under "Ann" or "Ann's score"."""
        return vocabulary.extract_player_name(self.heading) or self.name

    @property
    def type_by_heading(self) -> LogColumnType | None:
        """The type that the heading alone suggests, or None."""
        return vocabulary.parse_heading(self.heading).column_type

    @property
    def has_unknown_heading(self) -> bool:
        """Whether our vocabulary says nothing about the heading, as with "Pretzels".

        Such a column may be anything, even a player's, so the import may ask the user about it.
        """
        return not (self.type_by_heading or self.heading_has("not_a_name"))

    def heading_has(self, word_group: str) -> bool:
        """Whether the heading has a word of a group, such as "hours", in data/log_columns.yaml."""
        return vocabulary.heading_has(self.heading, word_group)

    def most_cells(self, test: Callable[[str], object]) -> bool:
        """Whether more than half of the filled cells pass a test, judged by a sample of them."""
        passed = sum(bool(test(cell)) for cell in self.sampled_cells)
        return passed > len(self.sampled_cells) / 2

    def all_cells(self, test: Callable[[str], object]) -> bool:
        """Whether all filled cells pass a test, judged by a sample. An empty column does not."""
        return bool(self.sampled_cells) and all(map(test, self.sampled_cells))


@dataclass(slots=True, eq=False)
class LogRow:
    """One row of a log, below its headings."""

    sheet: str
    # The row's number as a spreadsheet shows it.
    number: int
    cells: list[str]
    # Whether the row above was dropped: an empty row, or the headings.
    follows_a_gap: bool
    # The indexes of cells that hold a spreadsheet's error, or a formula instead of its value.
    broken_cells: tuple[int, ...] = ()
    # row_dates.py fills these in, once the columns' types are known.
    game_name: str = ""
    played_at: datetime = datetime.min

    @property
    def where(self) -> str:
        """The row's place in the file, for the report."""
        if self.sheet:
            return _("Sheet “{sheet}”, row {number}", sheet=self.sheet, number=self.number)
        return _("Row {number}", number=self.number)

    def find_broken_cell(self, columns: list[LogColumn]) -> UnusableEntry | None:
        """Return why to skip the row, if these columns hold an error or a bare formula."""
        if not self.broken_cells:
            return None
        for column in columns:
            if column.index in self.broken_cells:
                return UnusableEntry(_describe_broken_cell(column, self.cells[column.index]))
        return None


# The rows of one game: a single row, or one for each player.
GameRows = list[LogRow]
# A row that is skipped, and why.
RowFault = tuple[LogRow, ValueError]


class LogTable:
    """The columns and rows of one log, from one sheet or from several with the same headings."""

    def __init__(self, sheets: dict[str, Sheet]) -> None:
        """Join sheets that have the same headings, given by title, into one list of rows."""
        first_sheet = next(iter(sheets.values()))
        self.sheet_titles = list(sheets)
        # The headings without case, spaces or punctuation.
        self.labels = [heading for heading in first_sheet.labels if heading]
        self.rows = [row for title, sheet in sheets.items() for row in _read_rows(title, sheet)]
        width = _count_columns(first_sheet.header, self.rows)
        self.columns = _make_columns(first_sheet.header[:width])
        for row in self.rows:
            row.cells += [""] * (width - len(row.cells))
        # The columns of each type. `set_type` keeps this up to date.
        self.by_type: dict[LogColumnType, list[LogColumn]] = defaultdict(list)
        self.sample_cells(self.rows)

    def sample_cells(self, rows: list[LogRow]) -> None:
        """Give each column a sample of its filled cells in these rows, to guess its type by."""
        for column in self.columns:
            index = column.index
            texts = [row.cells[index] for row in rows if index not in row.broken_cells]
            blanks = {text for text in set(texts) if vocabulary.is_blank(text)}
            filled = [text for text in texts if text not in blanks]
            column.sampled_cells = [text[:200] for text in sample_evenly(filled, _SAMPLE_SIZE)]

    def set_type(self, column_type: LogColumnType, columns: Iterable[LogColumn]) -> None:
        """Note what these columns hold, such as the date or the winner, and rebuild `by_type`."""
        for column in list(columns):
            column.type = column_type
        self.by_type = {each_type: [] for each_type in LogColumnType}
        for column in self.columns:
            self.by_type[column.type].append(column)

    def find_columns(self, *column_types: LogColumnType) -> list[LogColumn]:
        """Return the columns that have any of these types, from left to right."""
        return [column for column in self.columns if column.type in column_types]

    def text(self, column_type: LogColumnType, *rows: LogRow) -> str:
        """Return what these rows hold in the columns of one type, such as the winner.

        If that is several cells, each distinct text gets a line.
        """
        columns = self.by_type[column_type]
        if not columns:
            return ""
        if len(columns) == 1 and len(rows) == 1:
            return rows[0].cells[columns[0].index]
        distinct_texts = dict.fromkeys(
            row.cells[column.index] for row in rows for column in columns
        )
        return "\n".join(filter(None, distinct_texts))

    def date_text(self, row: LogRow) -> str:
        """Return a row's date as one text, ready to be parsed.

        The day, month and year may have a column each. A log with no column of dates may have the
        date as its sheet's title.
        """
        day = self.text(LogColumnType.DATE, row) if self.by_type[LogColumnType.DATE] else row.sheet
        month = self.text(LogColumnType.MONTH, row)
        year = self.text(LogColumnType.YEAR, row) if month else ""
        if day and year and month.isdecimal():
            return f"{year}-{month}-{day}"
        if day and year:
            return f"{day} {month} {year}"
        return _TIME_WITH_HYPHENS.sub(lambda time: time[0].replace("-", ":"), day)

    def collect_name_keys(self, *column_types: LogColumnType) -> set[str]:
        """Return every name that stands in the columns of these types, normalised for comparing."""
        columns = self.find_columns(*column_types)
        name_keys: set[str] = set()
        for cell in {row.cells[column.index] for column in columns for row in self.rows}:
            scored_names = [name for name, _score in cell_text.split_scored_names(cell)]
            name_keys.update(map(names.key, scored_names or cell_text.split_names(cell)))
        return name_keys


def make_tables(sheets: dict[str, Sheet]) -> list[LogTable]:
    """Make a table of each group of sheets that have the same headings. Sheets come by title."""
    sheets_by_headings: dict[tuple[str, ...], dict[str, Sheet]] = {}
    for title, sheet in sheets.items():
        sheets_by_headings.setdefault(tuple(sheet.labels), {})[title] = sheet
    return [LogTable(group) for group in sheets_by_headings.values()]


def format_headings(headings: list[str]) -> str:
    """List headings in quotes, for a sentence: “Day”, “Who” and “Won”."""
    return format_list(_("“{heading}”", heading=heading[:30]) for heading in headings)


def sample_evenly(items: list[_Item], max_count: int) -> list[_Item]:
    """Return at most `max_count` of the items, evenly spaced from the first one on."""
    step = len(items) // max_count + 1
    return items[::step]


def _read_rows(title: str, sheet: Sheet) -> Iterator[LogRow]:
    """Yield a sheet's rows, except for empty rows and repeats of the headings."""
    previous_number = 0
    first_label = next(filter(None, sheet.labels), "")
    for number, raw_cells in enumerate(sheet.rows, sheet.row_number(0)):
        joined = "".join(raw_cells).strip()
        if not joined:
            continue
        # Few rows start as the headings do. Measured: this check halves the cost of `is_filler`.
        could_be_filler = label(joined[0]) in ("", first_label[:1])
        if could_be_filler and sheet.is_filler(raw_cells):
            continue
        texts = [cells.parse_text(cell[:_MAX_CELL_LENGTH]) if cell else "" for cell in raw_cells]
        row = LogRow(title, number, texts, follows_a_gap=number > previous_number + 1)
        if "#" in joined or "=" in joined:
            row.broken_cells = tuple(
                index for index, cell in enumerate(raw_cells) if cell_text.is_broken(cell)
            )
        previous_number = number
        yield row


def _count_columns(header: list[str], rows: list[LogRow]) -> int:
    """Count a log's columns, less those at the right end that have no heading and no content."""
    width = len(header)
    while width and not header[width - 1].strip():
        width -= 1
    if width < len(header):
        for row in rows:
            while any(row.cells[width : len(header)]):
                width += 1
                limits.require_at_most(width, limits.MAX_COLUMNS, limits.TOO_MANY_COLUMNS)
    limits.require_at_most(width, limits.MAX_COLUMNS, limits.TOO_MANY_COLUMNS)
    return width


def _make_columns(header: list[str]) -> list[LogColumn]:
    """Make a column for each cell of the header, each with a name that tells it from the others."""
    columns: list[LogColumn] = []
    for index, cell in enumerate(header):
        heading = cells.parse_text(cell)[:200]
        if not heading:
            name = _column_letters(index)
        elif any(column.heading == heading for column in columns):
            name = f"{heading} ({_column_letters(index)})"
        else:
            name = heading
        columns.append(LogColumn(index, heading, name))
    return columns


def _column_letters(index: int) -> str:
    """Return a column's letters as a spreadsheet shows them: A for index 0, and AA for 26."""
    first, last = divmod(index, len(ascii_uppercase))
    prefix = ascii_uppercase[first - 1] if first else ""
    return prefix + ascii_uppercase[last]


def _describe_broken_cell(column: LogColumn, cell: str) -> str:
    """Say, for the report, that a cell holds a formula without its value, or an error."""
    if cell.startswith("="):
        return _(
            "“{column}” holds a formula without its value. "
            "Open the file in a spreadsheet, and save it again.",
            column=column.name,
        )
    return _("“{column}” holds the error {error}", column=column.name, error=cell)
