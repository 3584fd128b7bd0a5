"""Writing history.csv from the record, and the same rows as an export.

Each row of history.csv ends in its game's *stamp*, so that a saved sheet says what it began as.
In "bcdfghjkmn-pqrstvbc-3", the first part is a digest of the game's rows as we wrote them. The rest
says that they were the game's third version, which the change "pqrstvbc…" made.
"""

import re
from collections.abc import Sequence
from itertools import chain
from operator import itemgetter
from typing import NamedTuple

from ...record.changes import Change
from ...record.columns import COLUMNS, COLUMNS_OF_0_4_0, MINUTE_LENGTH, HistoryRow, format_cell
from ...record.hashing import LETTERS, digest, format_named_cells
from ...record.record import Record
from ...record.recorded_game import RecordedGame
from ...record.versions import Version, VersionIndex, version_index
from ...sheets import cells, csv_sheet
from .. import disk
from .findings import SheetFindings, WaitingRows

STAMP_COLUMN = "digest"
ROWS_DIGEST_LENGTH = 10
_STAMP = re.compile(rf"([{LETTERS}]{{{ROWS_DIGEST_LENGTH}}})-([a-z0-9]+)-([0-9]{{1,9}})")
_DATE_PLACE = list(COLUMNS).index("played_at")
# Digests are stored, so they take the first columns in a fixed order, and any column that was
# added later by its name, and only where it is filled.
_HASHED_IN_ORDER = [
    name for name in COLUMNS_OF_0_4_0 if name not in ("game_id", "played_at", "format")
]
_pick_cells_hashed_in_order = itemgetter(*map(list(COLUMNS).index, _HASHED_IN_ORDER))
_LATER_PLACES = {name: place for place, name in enumerate(COLUMNS) if name not in COLUMNS_OF_0_4_0}

CellRows = list[list[str]]


class Stamp(NamedTuple):
    """What a game's rows in a sheet say that they began as. It is empty if they have no stamp."""

    digest: str = ""
    version: Version | None = None

    def __str__(self) -> str:
        """Return the last cell of a row in history.csv: "ROWS_HASH-CHANGE_ID-VERSION_NUMBER"."""
        if self.version is None:
            return self.digest
        return f"{self.digest}-{self.version.change}-{self.version.number}"


class _GameLines(NamedTuple):
    """A game's lines of history.csv, and what they were made from."""

    rows: CellRows
    renames: Sequence[Change]
    # How many empty cells stand between each row and its stamp.
    padding: int
    stamp: str
    data: bytes


# The lines of the last file that was made. Every change writes the whole file.
# Measured at 10,000 games: making it takes 9 ms with this cache, and 230 ms without.
_cached_lines: dict[RecordedGame, _GameLines] = {}


def format_history(record: Record, findings: SheetFindings) -> bytes:
    """Return the bytes of history.csv for this record.

    `findings` are what was found in the file that it replaces. The user's columns stay, even if
    empty. Rows that await the user's answer are written back as they came, in place of their game's
    rows, or else at the end.
    """
    headings = _list_headings(record, findings)
    lines = _lines_by_game(record, _count_padding(record, headings))
    data_by_key = {game.key: game_lines.data for game, game_lines in lines.items()}
    data_of_unknown_games = []
    for waiting in findings.waiting:
        data = _encode_rows(_arrange_cells(waiting, [*headings, STAMP_COLUMN]))
        if waiting.game_key in data_by_key:
            data_by_key[waiting.game_key] = data
        else:
            data_of_unknown_games.append(data)
    header = disk.encode_with_bom(csv_sheet.write([[*map(cells.guard, headings), STAMP_COLUMN]]))
    return b"".join([header, *data_by_key.values(), *data_of_unknown_games])


def format_export(record: Record, findings: SheetFindings, separator: str) -> bytes:
    """Return the history as a CSV export: history.csv without its last column of version marks.

    Rows that were typed into history.csv for a new game, and are not accepted yet, come at the end,
    so that the export loses nothing.
    """
    headings = _list_headings(record, findings)
    empty_cells = [""] * _count_padding(record, headings)
    rows = [list(map(cells.guard, headings))]
    rows += [row + empty_cells for row in chain.from_iterable(record.cells.values())]
    for waiting in findings.waiting:
        if not waiting.game_key:
            rows += _arrange_cells(waiting, headings)
    return disk.encode_with_bom(csv_sheet.write(rows, separator))


def _list_headings(record: Record, findings: SheetFindings) -> list[str]:
    """Return the history's columns, then each that the user added, in the record or in the file.

    The last column of history.csv, with the version marks, is left out.
    """
    headings = [*COLUMNS, *record.user_columns, *findings.user_columns]
    for waiting in findings.waiting:
        for cells_by_column in waiting.cells:
            headings += cells_by_column.keys()
    return [heading for heading in dict.fromkeys(headings) if heading != STAMP_COLUMN]


def _count_padding(record: Record, headings: Sequence[str]) -> int:
    """Count the empty cells to add to each row of the history, to make it as long as `headings`.

    A user may add a column to history.csv and leave it empty. We keep its heading, but the record's
    rows have no cell for it.
    """
    return len(headings) - len(COLUMNS) - len(record.user_columns)


def _arrange_cells(waiting: WaitingRows, headings: Sequence[str]) -> CellRows:
    """Return edited rows that the user has yet to confirm, as cells in the order of `headings`.

    They are written back into history.csv or an export as they came, so that no typing is lost.
    """
    return [[row.get(heading, "") for heading in headings] for row in waiting.cells]


def _encode_rows(rows: CellRows) -> bytes:
    """Return rows as CSV with no byte-order mark, to go below the header."""
    return csv_sheet.write(rows).encode(errors="replace")


def stamps_by_game(record: Record) -> dict[RecordedGame, str]:
    """Return the stamp that we would now write in the last cell of each game's rows.

    It names the game's version. A history.csv that has another stamp is out of date.
    """
    # Stamps are cached with the file's lines, which also have `padding`: cells for empty columns.
    # Any padding gives the same stamps, so we ask for the cached one, and no line is made anew.
    any_cached = next(iter(_cached_lines.values()), None)
    padding = any_cached.padding if any_cached else 0
    lines = _lines_by_game(record, padding)
    return {game: game_lines.stamp for game, game_lines in lines.items()}


def _lines_by_game(record: Record, padding: int) -> dict[RecordedGame, _GameLines]:
    """Return each game's lines of history.csv. Only those of changed games are made anew.

    `padding` is the number of empty cells before each row's last one, the stamp that names the
    game's version. A rename makes a new version too.
    """
    global _cached_lines
    versions = version_index(record)
    lines = {}
    for game, rows in zip(record.games.values(), record.cells.values(), strict=True):
        renames = versions.renames_affecting(game.all_player_ids)
        cached = _cached_lines.get(game)
        # A game that has not changed keeps the very same list of rows.
        if (
            cached
            and cached.rows is rows
            and cached.renames == renames
            and cached.padding == padding
        ):
            lines[game] = cached
            continue
        stamp = _make_stamp(game, rows, record.user_columns, versions)
        last_cells = [""] * padding + [stamp]
        data = _encode_rows([row + last_cells for row in rows])
        lines[game] = _GameLines(rows, renames, padding, stamp, data)
    _cached_lines = lines
    return lines


def _make_stamp(
    game: RecordedGame, rows: CellRows, user_columns: Sequence[str], versions: VersionIndex
) -> str:
    """Return the last cell for a game's rows in history.csv: their hash, and the game's version.

    When the sheet is saved again, this tells whether the rows were edited, and from what version.
    """
    return str(Stamp(_digest_cells(rows, user_columns), versions.current_version(game)))


def parse_stamp(cell: str) -> Stamp | None:
    """Parse the last cell of a row in history.csv: the hash and the version that we wrote there.

    Returns None if the cell holds nothing of today's form.
    """
    match = _STAMP.fullmatch(cell.strip().lower())
    if not match:
        return None
    rows_digest, change, number = match.groups()
    return Stamp(rows_digest, Version(change, int(number)))


def digest_rows(rows: Sequence[HistoryRow]) -> str:
    """Hash one game's parsed rows, as we do for the stamp in their last cell in history.csv.

    If saved rows still have the hash that is in their stamp, nobody has edited them.
    """
    every_column = dict.fromkeys(column for row in rows for column in row)
    user_columns = [column for column in every_column if column not in COLUMNS]
    columns = [*COLUMNS, *user_columns]
    cell_rows = [[format_cell(column, row.get(column)) for column in columns] for row in rows]
    return _digest_cells(cell_rows, user_columns)


def _digest_cells(rows: CellRows, user_columns: Sequence[str]) -> str:
    """Hash one game's rows of history.csv, so that a later reading can tell if they were edited.

    What a spreadsheet changes by itself or by a sort is ignored: the order of the rows, the seconds
    and the offset of the date, and empty columns. Columns that came after release 0.4.0 are hashed
    by name and only where filled, so that stored hashes stay right.
    """
    lines = []
    for row in rows:
        line = "\x1f".join([row[_DATE_PLACE][:MINUTE_LENGTH], *_pick_cells_hashed_in_order(row)])
        if user_columns or _LATER_PLACES:
            cells_by_name = dict(zip(user_columns, row[len(COLUMNS) :], strict=True))
            cells_by_name |= {name: row[place] for name, place in _LATER_PLACES.items()}
            if any(cells_by_name.values()):
                line += format_named_cells(cells_by_name)
        lines.append(line)
    return digest(*sorted(lines), length=ROWS_DIGEST_LENGTH)
