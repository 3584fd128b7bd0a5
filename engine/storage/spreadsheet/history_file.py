"""Rows with the columns of history.csv, in any form that a spreadsheet may have saved them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, cached_property

from ...errors import BadFile
from ...record import columns
from ...record.columns import COLUMNS, HistoryRow
from ...sheets import cells, csv_sheet
from ...sheets.csv_sheet import Sheet, cell_at
from ...sheets.dates import AmbiguousDate
from ...text.catalogue import _
from . import history_damage
from .stamps import STAMP

NAME = "history.csv"
_LONGEST_HEADER = 100_000
# A row's number as a spreadsheet counts, and its cells.
Numbered = tuple[int, list[str]]


class HistorySheet:
    def __init__(
        self, header: list[str], rows: Iterable[Numbered], day_first: bool | None = None
    ) -> None:
        head, self._day_first = Sheet(header), day_first
        self._stamp = head.place(STAMP)
        # Where each column stands that the sheet has: ours, then the user's own.
        self.places = {c: place for c in COLUMNS if (place := head.place(c)) is not None}
        for place, heading in enumerate(header):
            if place not in (*self.places.values(), self._stamp) and (name := cells.text(heading)):
                self.places[f"{name} ({place + 1})" if name in self.places else name] = place
        by_id = defaultdict[str, list[Numbered]](list)
        id_in, at_id = cache(columns.id_in), self.places["game_id"]
        for number, row in rows:
            game_id = id_in(cell_at(row, at_id))
            if (game_id and game_id not in header) or not head.is_filler(row):
                by_id[game_id].append((number, row))
        # Rows that lack an id stand together under an empty one.
        self.games = dict(by_id)

    @property
    def has_stamps(self) -> bool:
        return self._stamp is not None

    @property
    def own_columns(self) -> list[str]:
        return [column for column in self.places if column not in COLUMNS]

    def stamp_in(self, rows: list[Numbered]) -> str:
        """The first that these rows have. A row that was added to a game has none."""
        stamps = (cell_at(row, self._stamp).strip() for _number, row in rows)
        return next(filter(None, stamps), "")

    @cached_property
    def day_first(self) -> bool | None:
        if self._day_first is not None:
            return self._day_first
        place = self.places.get("played_at")
        dated = [(g, cell_at(row, place)) for g, rows in self.games.items() for _n, row in rows]
        return columns.date_order(dated)

    def cells_in(self, row: list[str]) -> dict[str, str]:
        """By column. A cell under no heading is named by its place, as "(31)"."""
        found = {column: cell_at(row, place) for column, place in self.places.items()}
        if len(row) > len(self.places) + self.has_stamps:
            headed = {*self.places.values(), self._stamp}
            found |= {
                f"({at + 1})": c for at, c in enumerate(row) if at not in headed and c.strip()
            }
        return found

    def values_in(self, numbered: Numbered, required: Sequence[str]) -> HistoryRow:
        """What a row says. Raises BadFile, with its number, if it cannot be read."""
        number, row = numbered
        values = {}
        for column, cell in (dict.fromkeys(required, "") | self.cells_in(row)).items():
            try:
                if column == "played_at":
                    values[column] = columns.moment(cell, self.day_first)
                else:
                    values[column] = columns.parse_cell(column, cell)
            except AmbiguousDate:
                raise
            except ValueError as error:
                why = error if isinstance(error, BadFile) else _complaint(column, cell, error)
                raise BadFile(_("Row {number}: {why}", number=number, why=why)) from None
        return values

    def game_in(
        self, rows: list[Numbered], required: Sequence[str] = columns.REQUIRED
    ) -> list[HistoryRow]:
        """A repeated row counts once. Raises BadFile, with the row, if any cannot be read."""
        found = {}
        for numbered in rows:
            values = self.values_in(numbered, required)
            found[*values.values()] = values
        return list(found.values())


def _complaint(column: str, cell: str, expected: ValueError) -> str:
    if not cell.strip():
        return _("Its {column} is empty, not {expected}.", column=column, expected=expected)
    complaint = _("Its {column} is “{cell}”, not {expected}.")
    return complaint.format(column=column, cell=cell[:40], expected=expected)


def parse(text: str, name: str = NAME, day_first: bool | None = None) -> HistorySheet:
    """Also one that was cut short, saved as one column, or sorted with its header."""
    if not text.strip():
        return HistorySheet(list(COLUMNS), [])
    rows = history_damage.rows_in(text)
    at = next((at for at, row in enumerate(rows) if _is_header(row)), None)
    if at is None:
        refusal = _("{file} has no “{column}” column. Put it back in the header row.")
        raise BadFile(refusal.format(file=name, column="game_id"))
    # A title may stand above the header, and so may games.
    above = [n for n in range(at) if sum(map(bool, rows[n])) >= len(columns.REQUIRED)]
    numbered = ((n + 1, rows[n]) for n in (*above, *range(at + 1, len(rows))))
    return HistorySheet(rows[at], numbered, day_first)


def own_columns_as_written(data: bytes) -> list[str]:
    """The user's own columns, if the file is as we wrote it."""
    first_line = data[:_LONGEST_HEADER].partition(b"\r")[0].decode(errors="replace")
    header = next(csv_sheet.split(first_line, ","), [])
    return list(map(cells.text, header[len(COLUMNS) : -1]))


def _is_header(row: list[str]) -> bool:
    return "gameid" in map(csv_sheet.label, row) and columns.header_score(row) > 1
