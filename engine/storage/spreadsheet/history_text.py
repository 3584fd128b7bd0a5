"""The text of history.csv, and of the same rows as an export."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from ...record.changes import Change
from ...record.columns import COLUMNS
from ...record.record import Record
from ...record.recorded_game import RecordedGame
from ...record.versions import Versions, versions_in
from ...sheets import cells, csv_sheet
from .. import disk
from .findings import Findings, Waiting
from .stamps import STAMP, digest_of_cells, format_stamp

Rows = list[list[str]]


class _Lines(NamedTuple):
    """A game's lines, and what they were made from."""

    rows: Rows
    renames: Sequence[Change]
    empty_cells: int
    stamp: str
    data: bytes


# Those of the last file that was made. Making all of them takes 0.2 s at 10,000 games.
_last_lines: dict[RecordedGame, _Lines] = {}


def history_bytes(record: Record, found: Findings) -> bytes:
    """history.csv. The user's own columns stay even if empty, and waiting rows go as they came."""
    header = _header(record, found)
    lines = _lines_by_game(record, len(header) - len(COLUMNS) - len(record.own_columns))
    pieces = {game.key: its_lines.data for game, its_lines in lines.items()}
    unknown_games = []
    for waiting in found.waiting:
        data = _encoded(_rows_of([waiting], [*header, STAMP]))
        if waiting.game_key in pieces:
            pieces[waiting.game_key] = data
        else:
            unknown_games.append(data)
    return b"".join([_header_line(header), *pieces.values(), *unknown_games])


def export_bytes(record: Record, found: Findings, separator: str) -> bytes:
    """The record's rows with no stamps, and then the waiting rows of games that it lacks."""
    header = _header(record, found)
    ending = [""] * (len(header) - len(COLUMNS) - len(record.own_columns))
    rows = [list(map(cells.guard, header))]
    rows += [row + ending for row in chain.from_iterable(record.cells.values())]
    rows += _rows_of((one for one in found.waiting if not one.game_key), header)
    return disk.encode(csv_sheet.write(rows, separator))


def stamps_by_game(record: Record) -> dict[RecordedGame, str]:
    known = next(iter(_last_lines.values()), None)
    lines = _lines_by_game(record, known.empty_cells if known else 0)
    return {game: its_lines.stamp for game, its_lines in lines.items()}


def _lines_by_game(record: Record, empty_cells: int) -> dict[RecordedGame, _Lines]:
    global _last_lines
    versions = versions_in(record)
    lines = {}
    for game, rows in zip(record.games.values(), record.cells.values(), strict=True):
        known = _last_lines.get(game)
        renames = versions.renames_at(game.everyone)
        is_current = known and known.rows is rows and known.renames == renames
        if not (known and is_current and known.empty_cells == empty_cells):
            stamp = _stamp_of(game, rows, record.own_columns, versions)
            ending = [*[""] * empty_cells, stamp]
            data = _encoded([row + ending for row in rows])
            known = _Lines(rows, renames, empty_cells, stamp, data)
        lines[game] = known
    _last_lines = lines
    return lines


def _stamp_of(
    game: RecordedGame, rows: Rows, own_columns: Sequence[str], versions: Versions
) -> str:
    return format_stamp(digest_of_cells(rows, own_columns), versions.present_of(game))


def _header(record: Record, found: Findings) -> list[str]:
    """Its headings, but for the stamp's."""
    waiting_rows = (row for waiting in found.waiting for row in waiting.cells)
    headings = chain(COLUMNS, record.own_columns, found.own_columns, *waiting_rows)
    return [heading for heading in dict.fromkeys(headings) if heading != STAMP]


def _header_line(header: Sequence[str]) -> bytes:
    return disk.encode(csv_sheet.write([[*map(cells.guard, header), STAMP]]))


def _rows_of(waiting: Iterable[Waiting], columns: Sequence[str]) -> Rows:
    return [[row.get(column, "") for column in columns] for one in waiting for row in one.cells]


def _encoded(rows: Rows) -> bytes:
    return csv_sheet.write(rows).encode(errors="replace")
