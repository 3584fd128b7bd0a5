"""Reading history.csv, or an export of it, in any form that a spreadsheet may have saved it in.

The columns may have moved, and the header may have been sorted in among the rows. A spreadsheet
that expected another separator may have saved each line as one cell. A copy may have stopped short.
"""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from ...errors import BadFile
from ...record import columns
from ...record.columns import COLUMNS, CUT_SHORT, REQUIRED_COLUMNS, HistoryRow
from ...sheets import cells, csv_sheet
from ...sheets.csv_sheet import SEPARATORS, Sheet, cell_at, label
from ...sheets.dates import AmbiguousDate
from ...text.catalogue import _
from .history_text import STAMP_COLUMN

NAME = "history.csv"
_LONGEST_HEADER = 100_000
_HEADER_LINE = re.compile(
    r"^(?=.*game.?id)(?=.*(?:played.?at|player)).*$", re.IGNORECASE | re.MULTILINE
)
_START_OF_OUR_ID = re.compile(r"\d{4}-\d\d-\d\d-")
# We fill these in every row, and they come last, but for the user's columns between them. Early
# releases wrote no stamp.
_LAST_FILLED_COLUMNS = {"format", STAMP_COLUMN}

# A row's number as a spreadsheet counts, and its cells.
NumberedRow = tuple[int, list[str]]


class HistorySheet:
    """The rows of a file like history.csv, grouped by game id, and not yet parsed."""

    def __init__(
        self, header: list[str], rows: Iterable[NumberedRow], day_first: bool | None = None
    ) -> None:
        """Group the rows below this header by game. Each row comes with its number in the sheet.

        `day_first` says how to read 01/02/2024. With None, the sheet's own dates decide.
        """
        head = Sheet(header)
        self._given_day_first = day_first
        self._stamp_place = head.place(STAMP_COLUMN)
        # Where each column stands that the sheet has: ours, then the user's.
        self.places = self._locate_columns(head)
        # By game id. Rows that lack an id stand together under an empty one.
        self.games = self._group_by_id(head, rows)

    def _locate_columns(self, head: Sheet) -> dict[str, int]:
        """Map each column's name to its index in the header: ours first, then the user's.

        A heading that comes twice gets its column's number after it: "note (30)".
        """
        places = {}
        for column in COLUMNS:
            place = head.place(column)
            if place is not None:
                places[column] = place
        our_places = {*places.values(), self._stamp_place}
        for place, heading in enumerate(head.header):
            column = cells.parse_text(heading)
            if place in our_places or not column:
                continue
            if column in places:
                column = f"{column} ({place + 1})"
            places[column] = place
        return places

    def _group_by_id(
        self, head: Sheet, rows: Iterable[NumberedRow]
    ) -> dict[str, list[NumberedRow]]:
        """Group rows by their game id, leaving out empty rows and repeats of the header."""
        id_place = self.places["game_id"]
        rows_by_id = defaultdict[str, list[NumberedRow]](list)
        for number, row in rows:
            game_id = columns.read_game_id(cell_at(row, id_place))
            # The quick test comes first: a row whose id is no heading cannot be filler.
            has_real_id = game_id and game_id not in head.header
            if has_real_id or not head.is_filler(row):
                rows_by_id[game_id].append((number, row))
        return dict(rows_by_id)

    @property
    def has_stamps(self) -> bool:
        """Whether the sheet has our last column, which says what version each game was written in.

        An export, or a saved DataFrame, does not. The version that the user edited must then be
        guessed.
        """
        return self._stamp_place is not None

    @property
    def user_columns(self) -> list[str]:
        """The headings of the columns that the user has added."""
        return [column for column in self.places if column not in COLUMNS]

    # Every row's date asks for this, and it looks at every row. Measured: parsing 400 rows takes
    # 4 ms with this cache, and 108 ms without.
    @cached_property
    def day_first(self) -> bool | None:
        """Whether dates such as 01/02/2024 have their day first, or None if nothing settles it."""
        if self._given_day_first is not None:
            return self._given_day_first
        date_place = self.places.get("played_at")
        ids_and_dates = []
        for game_id, rows in self.games.items():
            ids_and_dates += [(game_id, cell_at(row, date_place)) for _number, row in rows]
        return columns.detect_day_first(ids_and_dates)

    def first_stamp(self, rows: list[NumberedRow]) -> str:
        """Return the first stamp among a game's rows, or "" if they have none, as when typed.

        A *stamp* is the last cell that we write in a row of history.csv. It names the version of
        the game that the user began to edit.
        """
        for _number, row in rows:
            stamp = cell_at(row, self._stamp_place).strip()
            if stamp:
                return stamp
        return ""

    def map_cells_to_columns(self, row: list[str]) -> dict[str, str]:
        """Map each column to the row's cell. A cell under no heading is named by number: "(31)"."""
        by_column = {column: cell_at(row, place) for column, place in self.places.items()}
        number_of_headings = len(self.places) + int(self.has_stamps)
        if len(row) > number_of_headings:
            headed_places = {*self.places.values(), self._stamp_place}
            for place, cell in enumerate(row):
                if place not in headed_places and cell.strip():
                    by_column[f"({place + 1})"] = cell
        return by_column

    def parse_row(self, numbered_row: NumberedRow, required: Sequence[str]) -> HistoryRow:
        """Return a row's values by column. Raises BadFile, with its number, if a cell is unusable.

        A `required` column that the sheet lacks is parsed as an empty cell.
        """
        number, row = numbered_row
        cells_by_column = dict.fromkeys(required, "") | self.map_cells_to_columns(row)
        values = {}
        for column, cell in cells_by_column.items():
            try:
                values[column] = self._parse_cell(column, cell)
            except AmbiguousDate:
                raise
            except ValueError as error:
                why = _describe_bad_cell(column, cell, error)
                raise BadFile(_("Row {number}: {why}", number=number, why=why)) from None
        return values

    def _parse_cell(self, column: str, cell: str) -> Any:
        """Return a cell's value. A date is read in this sheet's order of day and month."""
        if column == "played_at":
            return columns.parse_played_at(cell, self.day_first)
        return columns.parse_cell(column, cell)

    def parse_game(self, rows: list[NumberedRow]) -> list[HistoryRow]:
        """Parse one game's rows, dropping repeats. Raises BadFile if any row is unusable."""
        distinct_rows = {}
        for numbered_row in rows:
            values = self.parse_row(numbered_row, REQUIRED_COLUMNS)
            distinct_rows[tuple(values.values())] = values
        return list(distinct_rows.values())


def _describe_bad_cell(column: str, cell: str, error: ValueError) -> str:
    """Return a sentence on why a cell cannot be parsed.

    A BadFile is a sentence already. Any other error names what was expected, such as "a date".
    """
    if isinstance(error, BadFile):
        return str(error)
    if not cell.strip():
        return _("Its {column} is empty, not {expected}.", column=column, expected=error)
    complaint = _("Its {column} is “{cell}”, not {expected}.")
    return complaint.format(column=column, cell=cell[:40], expected=error)


def parse(text: str, name: str = NAME, day_first: bool | None = None) -> HistorySheet:
    """Find the header and the rows in the text of a file like history.csv.

    Raises BadFile, calling the file `name`, if no row is our header.
    """
    if not text.strip():
        return HistorySheet(list(COLUMNS), [])
    rows = _split_into_rows(text)
    header_place = next((place for place, row in enumerate(rows) if _is_header(row)), None)
    if header_place is None:
        refusal = _("{file} has no “{column}” column. Put it back in the header row.")
        raise BadFile(refusal.format(file=name, column="game_id"))
    numbered_rows = list(enumerate(rows, 1))
    # A title may stand above the header. So may games, if the header was sorted with them.
    games_above = [
        (number, row)
        for number, row in numbered_rows[:header_place]
        if sum(map(bool, row)) >= len(REQUIRED_COLUMNS)
    ]
    rows_below = numbered_rows[header_place + 1 :]
    return HistorySheet(rows[header_place], games_above + rows_below, day_first)


def read_user_headings(data: bytes) -> list[str]:
    """Return the headings of the columns that a user added to history.csv, from its first line.

    The caller builds the file that we would write with those columns. If the bytes are equal,
    nothing was edited, and the file need not be parsed. For a file whose columns were moved the
    answer may be wrong, but then the bytes differ anyway.
    """
    first_line = data[:_LONGEST_HEADER].partition(b"\r")[0].decode(errors="replace")
    header = next(csv_sheet.split(first_line, ","), [])
    return list(map(cells.parse_text, header[len(COLUMNS) : -1]))


def _is_header(row: list[str]) -> bool:
    """Return whether a row names the column game_id and at least one more of ours."""
    return "gameid" in map(label, row) and columns.count_known_headings(row) > 1


def _split_into_rows(text: str) -> list[list[str]]:
    """Split a file into rows of cells, even one that was saved as one column or cut short.

    A spreadsheet that expects semicolons takes our line `a,b,c` for one cell, and saves it as
    `a,b,c;;`. The comma is then the *inner* separator, and the semicolon the *outer* one. Returns
    no rows if no line looks like our header.
    """
    header_match = _HEADER_LINE.search(text.replace("\r", "\n"))
    if not header_match:
        return []
    header_line = header_match[0]
    # The header's commonest separator is the one between our headings.
    inner, outer, *_others = sorted(SEPARATORS, key=header_line.count, reverse=True)
    outer_header = next(csv_sheet.split(header_line, outer))
    first_cell_holds_headings = cell_at(outer_header, 0).count(inner) >= len(REQUIRED_COLUMNS) - 1
    if first_cell_holds_headings and outer_header != [header_line]:
        rows = _split_one_column_file(text, outer_header, inner, outer)
    else:
        inner_rows = csv_sheet.split(text, inner)
        # A line that held a quote may be in quotes itself, and so come out as one cell.
        rows = [_split_again(row, inner, outer) if len(row) == 1 else row for row in inner_rows]
    if not text.endswith(("\n", "\r")):
        _mark_last_game_if_cut(rows)
    return rows


def _split_one_column_file(
    text: str, outer_header: list[str], inner: str, outer: str
) -> list[list[str]]:
    """Split a file that a spreadsheet saved with each of our lines in its first column.

    `inner` is the separator within our lines, and `outer` the one that the spreadsheet saved with.
    `outer_header` is the header as split by `outer`. The user may have added real columns beside
    the first. They begin at the next heading.
    """
    user_places = [place for place, heading in enumerate(outer_header) if place > 0 and heading]
    rows = []
    for line in io.StringIO(text, newline=""):
        outer_row = next(csv.reader([line[: csv.field_size_limit()]], delimiter=outer), [])
        first_user_place = user_places[0] if user_places else len(outer_row)
        our_cells = _split_again(outer_row[:first_user_place], inner, outer)
        rows.append(our_cells + outer_row[first_user_place:])
    return rows


def _split_again(pieces: list[str], inner: str, outer: str) -> list[str]:
    """Return the real cells of a line that a spreadsheet took for one cell.

    The cells are separated by `inner`. The line comes in several pieces if a note in it held the
    spreadsheet's own separator, `outer`.
    """
    line = outer.join(pieces).rstrip(outer)
    return next(csv_sheet.split(line, inner), [])


def _mark_last_game_if_cut(rows: list[list[str]]) -> None:
    """Put CUT_SHORT before the id in each row of the last game, if the file ends inside that game.

    That shows in a last row which begins with one of our ids, and stops before our last columns.
    The mark keeps the partial rows from being taken for an edit of that game.
    """
    labels = list(map(label, rows[0]))
    columns_not_reached = labels[len(rows[-1]) :]
    is_id_first = labels[:1] == ["gameid"]
    is_last_row_whole = _LAST_FILLED_COLUMNS.isdisjoint(columns_not_reached)
    if not is_id_first or is_last_row_whole:
        return
    game_id = cell_at(rows[-1], 0).rstrip("\0")
    # Our ids begin with a date, in which the file may end. So "2024-0" is tried as "2024-00-00-".
    padded_id = game_id + "0000-00-00-"[len(game_id) :]
    if not _START_OF_OUR_ID.match(padded_id):
        return
    for row in rows:
        if row and row[0].rstrip("\0") == game_id:
            row[0] = CUT_SHORT + game_id
