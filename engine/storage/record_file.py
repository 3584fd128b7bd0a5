"""Changes as CSV. docs/files.md describes the format.

The header names the cells of a seat, so a file stays readable when a release adds a column.
"""

import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ..errors import BadFile
from ..record.changes import KEY_CELLS, Cells, Change, GameFields
from ..record.columns import SEAT_COLUMNS
from ..sheets import cells, csv_sheet, encoding
from ..text.catalogue import _
from . import disk

NAME = "record.csv"
FORMAT = 2
_FIRST_HEADINGS = ["fact", "id", "part"]
# Release 0.4.0 looks for the format in the second row only.
_START = disk.encode(csv_sheet.write([[*_FIRST_HEADINGS, *SEAT_COLUMNS], ["format", str(FORMAT)]]))
_TIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{6}\+00:00")
_CHECKSUM_LENGTH = len("crc 00000000")


@dataclass
class Contents:
    changes: list[Change] = field(default_factory=list)
    # A sentence about each damaged change.
    problems: list[str] = field(default_factory=list)
    # Whether one of those has a right checksum, so that no accident made it.
    has_made_up_change: bool = False
    # Whether a change can simply be added to its end.
    is_appendable: bool = False
    is_of_earlier_format: bool = False


class _Block(NamedTuple):
    """The rows of one change, or of what is left of one."""

    first_row: int
    rows: list[list[str]]
    seat_columns: Sequence[str]
    # Whether the file ends in the middle of it.
    is_torn: bool = False


def is_record(text: str) -> bool:
    return bool(re.match(r"fact\Wid\Wpart\W", text))


def read(data: bytes, name: str = NAME) -> Contents:
    """The changes in a file. A torn last one does not count.

    Raises BadFile for a file of a newer release.
    """
    contents = Contents()
    contents.is_appendable = data.startswith(_START) and data.endswith(b"\n")
    contents.is_of_earlier_format = bool(data) and not data.startswith(_START)
    damaged = []
    for block in _blocks(data, name):
        if block.is_torn:
            contents.is_appendable = False
        elif change := _change_in(block):
            contents.changes.append(change)
        else:
            damaged.append(block)
    whole_ids = {change.id for change in contents.changes} if damaged else set()
    for block in damaged:
        contents.has_made_up_change |= _has_right_checksum(block.rows)
        if csv_sheet.cell_at(block.rows[0], 1) not in whole_ids:  # A backup may have mended it.
            why = _("The change at row {row} of {file} is damaged, and does not count.")
            contents.problems.append(why.format(row=block.first_row, file=name))
    return contents


def write(changes: Iterable[Change]) -> bytes:
    return _START + _encoded(changes)


def append(path: Path, changes: Iterable[Change], is_appendable: bool) -> None:
    """Add changes to a file. Call with the lock held. An error means that the file is as it was."""
    if is_appendable:
        disk.append(path, _encoded(changes))
    else:
        disk.replace(path, extended(disk.read(path), changes))


def extended(data: bytes, changes: Iterable[Change]) -> bytes:
    """A file in today's format, without its torn tail, and with these changes at its end.

    Damaged changes stay as they are.
    """
    rows: list[list[str]] = []
    for block in _blocks(data, NAME):
        if not block.is_torn:
            change = _change_in(block)
            rows += _rows_with_checksum(change) if change else block.rows
    return _START + csv_sheet.write(rows).encode(errors="replace") + _encoded(changes)


def _blocks(data: bytes, name: str) -> Iterator[_Block]:
    text = encoding.decode(data).rstrip("\0")
    separator = max(csv_sheet.SEPARATORS, key=re.split("[\r\n]", text[:500])[0].count)
    seat_columns = SEAT_COLUMNS
    block = None
    for number, row in enumerate(csv_sheet.split(text, separator), 1):
        if not any(row):
            continue
        fact = _trimmed(row)[0]
        if fact == "fact":
            seat_columns = _seat_columns_in(row, name)
        elif fact == "format":
            _require_known_format(row, name)
        elif block is None or fact == "change":
            if block:
                yield block
            block = _Block(number, [row], seat_columns)
        else:
            block.rows.append(row)
            if fact == "end" and len(csv_sheet.cell_at(row, 2)) >= _CHECKSUM_LENGTH:
                yield block
                block = None
    if block:
        yield block._replace(is_torn=True)


def _seat_columns_in(header: list[str], name: str) -> list[str]:
    columns = header[len(_FIRST_HEADINGS) :]
    if columns == SEAT_COLUMNS:
        return SEAT_COLUMNS
    *whole_names, last_name = columns or [""]
    is_last_known = any(column.startswith(last_name) for column in SEAT_COLUMNS)  # It may be cut.
    if not (is_last_known and set(whole_names) <= set(SEAT_COLUMNS)):
        raise _from_a_newer_release(name)
    return columns


def _require_known_format(row: list[str], name: str) -> None:
    if re.fullmatch("[0-9]{1,9}", row[-1]) and int(row[-1]) > FORMAT:
        raise _from_a_newer_release(name)


def _from_a_newer_release(name: str) -> BadFile:
    return BadFile(_("A newer Tableside wrote {file}, so upgrade to open it.", file=name))


def _change_in(block: _Block) -> Change | None:
    """The change that some rows hold, or None if they are damaged."""
    if not _has_right_checksum(block.rows):
        return None
    try:
        return _parse_change(block)
    except ValueError:  # A row has too few cells or too many.
        return None


def _has_right_checksum(rows: list[list[str]]) -> bool:
    first = rows[0]
    return first[0] == "change" and rows[-1] == ["end", *first[1:2], _checksum(rows[:-1])]


def _parse_change(block: _Block) -> Change:
    _change, change_id, action, at, *rest = block.rows[0]
    clock = "".join(rest)
    if not _TIME.fullmatch(at) or (clock and not _TIME.fullmatch(clock)):
        raise ValueError(at)
    adds: dict[str, GameFields] = {}
    sets: dict[str, GameFields] = {}
    namings = []
    merges = []
    undoes: list[str] = []
    about = []
    for row in block.rows[1:-1]:
        match row[0]:
            case "add":
                _parse_field(row, adds, block.seat_columns)
            case "set":
                _parse_field(row, sets, block.seat_columns)
            case "name":
                namings.append(_pair_in(row))
            case "merge":
                merges.append(_pair_in(row))
            case "undo":
                undoes += row[1:]
            case "about" if len(row) > 1:
                about.append(list(map(cells.text, row[1:])))
            case _:
                raise ValueError(row[0])
    return Change(action, adds, sets, namings, merges, undoes, about, change_id, at, clock)


def _pair_in(row: list[str]) -> tuple[str, str]:
    _fact, first, second = row
    return cells.text(first), cells.text(second)


def _parse_field(row: list[str], games: dict[str, GameFields], seat_columns: Cells) -> None:
    """Put what an `add` or `set` row says among the fields of its game."""
    key, kind = row[1:3]
    fields = games.get(key) or games.setdefault(key, GameFields({}, []))
    if kind == "seat":
        fields.seats.append(_seat_in(row[3:], seat_columns))
        return
    texts = list(map(cells.text, row[3:]))
    if key_cells := KEY_CELLS.get(kind):
        which = _padded(texts[:key_cells], key_cells)
        fields.values[kind, *which] = texts[key_cells:] or [""]
    else:
        fields.values[kind,] = texts or [""]


def _seat_in(row: list[str], seat_columns: Cells) -> Cells:
    """A seat's cells in the order of today's columns."""
    if seat_columns is SEAT_COLUMNS and len(row) == len(SEAT_COLUMNS):
        return tuple(row)
    by_column = dict(zip(seat_columns, _padded(row, len(seat_columns)), strict=True))
    return tuple([by_column.get(column, "") for column in SEAT_COLUMNS])


def _padded(row: list[str], length: int) -> tuple[str, ...]:
    return tuple(row) + ("",) * (length - len(row))


def _encoded(changes: Iterable[Change]) -> bytes:
    rows = (row for change in changes for row in _rows_with_checksum(change))
    return csv_sheet.write(rows).encode(errors="replace")


def _rows_with_checksum(change: Change) -> list[list[str]]:
    rows = list(map(_trimmed, _rows(change)))
    return [*rows, ["end", change.id, _checksum(rows)]]


def _rows(change: Change) -> Iterator[list[str]]:
    yield ["change", change.id, change.action, change.at, change.clock]
    yield from (["about", *_guarded(row)] for row in change.about)
    yield from (["undo", change_id] for change_id in change.undoes)
    yield from (["name", *_guarded(naming)] for naming in change.namings)
    yield from (["merge", *_guarded(merge)] for merge in change.merges)
    for fact, games in (("add", change.adds), ("set", change.sets)):
        for key, fields in games.items():
            for (kind, *which), values in fields.values.items():
                yield [fact, key, kind, *_guarded([*which, *values])]
            yield from ([fact, key, "seat", *seat] for seat in fields.seats)


def _guarded(texts: Cells) -> list[str]:
    return [cells.guard(text.strip()) for text in texts]


def _trimmed(row: list[str]) -> list[str]:
    """Drop a row's empty last cells, since a spreadsheet's save makes all rows equally long."""
    while row and not row[-1]:
        row.pop()
    return row


def _checksum(rows: list[list[str]]) -> str:
    """A CRC of the cells. It outlasts a spreadsheet's save, which writes True as TRUE."""
    content = "\x1e".join(map("\x1f".join, rows)).lower().encode(errors="replace")
    return f"crc {zlib.crc32(content):08x}"
