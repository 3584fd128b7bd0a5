"""record.csv: changes to bytes, and back. docs/files.md describes the format.

A change is a block of rows, from `change` to `end`, whose first cells say what they are:

    change,bcdfghjkmnpqrstv,noted,2024-01-13T20:00:00.000000+00:00
    set,2024-01-13-bcdfghjkmn,note,A close one
    end,bcdfghjkmnpqrstv,crc 1a2b3c4d

A block is *torn* if the file ends before its `end` row does, as after a crash. It is *damaged* if
its checksum is wrong or its rows make no sense. Neither counts.

The header names the cells of a seat, so a file stays readable when a release adds a column.
"""

import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ..errors import BadFile
from ..record.changes import NAME_CELLS_BY_KIND, Cells, Change, GameFields
from ..record.columns import SEAT_COLUMNS
from ..sheets import cells, csv_sheet, encoding
from ..text.catalogue import _
from . import disk

NAME = "record.csv"
FORMAT = 2
_FIRST_HEADINGS = ["fact", "id", "part"]
# The header and the format row. Release 0.4.0 looks for the format in the second row only.
_FILE_START = disk.encode_with_bom(
    csv_sheet.write([[*_FIRST_HEADINGS, *SEAT_COLUMNS], ["format", str(FORMAT)]])
)
_TIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{6}\+00:00")
_CHECKSUM_LENGTH = len("crc 00000000")


@dataclass
class RecordFileContents:
    """What was found in a file of changes."""

    changes: list[Change] = field(default_factory=list)
    # A sentence about each damaged change.
    problems: list[str] = field(default_factory=list)
    # Whether a damaged change has a right checksum, so that no accident can have made it.
    has_made_up_change: bool = False
    # Whether a change can simply be added to the file's end.
    is_appendable: bool = False
    # Whether it begins with anything but today's header and format row.
    is_of_earlier_format: bool = False


class _Block(NamedTuple):
    """The rows of one change, or of what is left of one."""

    first_row_number: int
    rows: list[list[str]]
    # What the header above it calls the cells of a seat.
    seat_columns: Sequence[str]
    is_torn: bool = False


def is_record(text: str) -> bool:
    """Return whether a text begins "fact,id,part,", as record.csv does, with any separator.

    This tells a sync tool's duplicate of the record from a duplicate of history.csv.
    """
    return bool(re.match(r"fact\Wid\Wpart\W", text))


def read(data: bytes, name: str = NAME) -> RecordFileContents:
    """Parse a file of changes, leaving out those that are damaged or that a crash cut short.

    `name` is what error messages call the file. Raises BadFile for a file of a newer release.
    """
    has_todays_start = data.startswith(_FILE_START)
    contents = RecordFileContents(
        is_appendable=has_todays_start and data.endswith(b"\n"),
        is_of_earlier_format=bool(data) and not has_todays_start,
    )
    damaged_blocks = []
    for block in _split_into_blocks(data, name):
        if block.is_torn:
            contents.is_appendable = False
            continue
        change = _parse_if_intact(block)
        if change:
            contents.changes.append(change)
        else:
            damaged_blocks.append(block)
    if damaged_blocks:
        # No accident leaves a right checksum on rows that we cannot parse. A merge refuses those.
        contents.has_made_up_change = any(map(_has_right_checksum, damaged_blocks))
        contents.problems = _describe_damage(damaged_blocks, contents.changes, name)
    return contents


def _describe_damage(damaged_blocks: list[_Block], intact: list[Change], name: str) -> list[str]:
    """Return a sentence about each damaged change, unless a backup has since restored it."""
    intact_ids = {change.id for change in intact}
    problems = []
    for block in damaged_blocks:
        change_id = csv_sheet.cell_at(block.rows[0], 1)
        if change_id not in intact_ids:
            problem = _("The change at row {row} of {file} is damaged, and does not count.")
            problems.append(problem.format(row=block.first_row_number, file=name))
    return problems


def write(changes: Iterable[Change]) -> bytes:
    """Return the bytes of a whole file that holds these changes."""
    return _FILE_START + _encode_changes(changes)


def append(path: Path, changes: Iterable[Change], is_appendable: bool) -> None:
    """Add changes to a file. Call with the lock held. An error means that the file is as it was.

    `is_appendable` is what `read` found. A file that is not, such as one that a crash cut short or
    an earlier release wrote, is written anew.
    """
    if is_appendable:
        disk.append(path, _encode_changes(changes))
    else:
        disk.replace(path, rewrite_and_extend(disk.read(path), changes))


def rewrite_and_extend(data: bytes, changes: Iterable[Change]) -> bytes:
    """Return a file of changes in today's format, with these changes added at its end.

    A last change that a crash cut short is dropped. Damaged changes stay as they are.
    """
    rows: list[list[str]] = []
    for block in _split_into_blocks(data, NAME):
        if not block.is_torn:
            change = _parse_if_intact(block)
            rows += _rows_with_checksum(change) if change else block.rows
    return _FILE_START + csv_sheet.write(rows).encode(errors="replace") + _encode_changes(changes)


def _split_into_blocks(data: bytes, name: str) -> Iterator[_Block]:
    """Group the rows of record.csv into one block for each change, from `change` to `end`.

    Stray rows get a block too. If the file ends inside a block, as after a crash, that block is
    marked as torn. Raises BadFile, calling the file `name`, if a newer release wrote it.
    """
    text = encoding.decode(data).rstrip("\0")
    seat_columns = SEAT_COLUMNS
    block = None
    for row_number, row in enumerate(csv_sheet.split(text, _find_separator(text)), 1):
        if not any(row):
            continue
        row_type = _trim_in_place(row)[0]
        if row_type == "fact":  # The header row, whose first heading this is.
            seat_columns = _parse_header(row, name)
        elif row_type == "format":
            _require_known_format(row, name)
        elif block is None or row_type == "change":
            if block:  # It has lost its `end` row.
                yield block
            block = _Block(row_number, [row], seat_columns)
        else:
            block.rows.append(row)
            # A crash may have cut the file inside the checksum, and then the block is torn.
            if row_type == "end" and len(csv_sheet.cell_at(row, 2)) >= _CHECKSUM_LENGTH:
                yield block
                block = None
    if block:
        yield block._replace(is_torn=True)


def _find_separator(text: str) -> str:
    """Return the commonest separator of the first line, since a spreadsheet may have changed it."""
    first_line = re.split("[\r\n]", text[:500])[0]
    return max(csv_sheet.SEPARATORS, key=first_line.count)


def _parse_header(header: list[str], name: str) -> list[str]:
    """Return the names that record.csv's header gives to the cells of a seat.

    Raises BadFile if any is unknown to us, since a newer release must have written it.
    """
    columns = header[len(_FIRST_HEADINGS) :]
    if columns == SEAT_COLUMNS:
        return SEAT_COLUMNS  # The very object, by which `_parse_seat` knows today's order.
    *whole_names, last_name = columns or [""]
    # A file that a crash cut short may end in the middle of the last name.
    is_last_known = any(column.startswith(last_name) for column in SEAT_COLUMNS)
    if not (is_last_known and set(whole_names) <= set(SEAT_COLUMNS)):
        raise _newer_release_error(name)
    return columns


def _require_known_format(format_row: list[str], name: str) -> None:
    """Raise BadFile if a `format` row names a format newer than ours."""
    number = format_row[-1]
    if re.fullmatch("[0-9]{1,9}", number) and int(number) > FORMAT:
        raise _newer_release_error(name)


def _newer_release_error(name: str) -> BadFile:
    """Return the refusal to open the file `name`, which a newer release has written."""
    return BadFile(_("A newer Tableside wrote {file}, so upgrade to open it.", file=name))


def _parse_if_intact(block: _Block) -> Change | None:
    """Return the change that a block of record.csv's rows holds, or None if it is damaged."""
    if not _has_right_checksum(block):
        return None
    try:
        return _parse_change(block)
    except ValueError:
        return None


def _has_right_checksum(block: _Block) -> bool:
    """Return whether one change's rows in record.csv are undamaged, so that it may count.

    They must open with "change, ID, …" and close with "end, ID, CHECKSUM".
    """
    first_row = block.rows[0]
    if first_row[0] != "change":
        return False
    id_if_any = first_row[1:2]
    return block.rows[-1] == ["end", *id_if_any, _checksum(block.rows[:-1])]


def _parse_change(block: _Block) -> Change:
    """Build a change from its rows. Raises ValueError if a row is not one that we would write."""
    _row_type, change_id, action, at, *other_cells = block.rows[0]
    clock = "".join(other_cells)  # The maker's own time, written only if their clock was behind.
    if not _TIME.fullmatch(at) or (clock and not _TIME.fullmatch(clock)):
        raise ValueError(at)
    adds: dict[str, GameFields] = {}
    sets: dict[str, GameFields] = {}
    new_names = []
    merges = []
    undoes: list[str] = []
    details = []
    for row in block.rows[1:-1]:
        match row[0]:
            case "add":
                _parse_field_into(adds, row, block.seat_columns)
            case "set":
                _parse_field_into(sets, row, block.seat_columns)
            case "name":
                new_names.append(_parse_pair(row))
            case "merge":
                merges.append(_parse_pair(row))
            case "undo":
                undoes += row[1:]
            case "about" if len(row) > 1:
                details.append(list(map(cells.parse_text, row[1:])))
            case _:
                raise ValueError(row[0])
    return Change(action, adds, sets, new_names, merges, undoes, details, change_id, at, clock)


def _parse_pair(row: list[str]) -> tuple[str, str]:
    """Return the two texts of a `name` row (a player and a name) or a `merge` row (two players)."""
    _row_type, first, second = row
    return cells.parse_text(first), cells.parse_text(second)


def _parse_field_into(games: dict[str, GameFields], row: list[str], seat_columns: Cells) -> None:
    """Parse one `add` or `set` row of record.csv, and store its field under its game in `games`.

    In `set, GAME, note, A close one`, the field is ("note",) and the rest is its value. Where a
    game can have several fields of a kind, the next cells say which: `set, GAME, own, ann, Snacks,
    crisps` is Ann's cell in the user's column Snacks. A `seat` row is one player's result.
    """
    game_key, field_kind = row[1:3]
    if game_key not in games:
        games[game_key] = GameFields({}, seats=[])
    fields = games[game_key]
    if field_kind == "seat":
        fields.seats.append(_parse_seat(row[3:], seat_columns))
        return
    texts = list(map(cells.parse_text, row[3:]))
    key_length = NAME_CELLS_BY_KIND.get(field_kind)
    if key_length:
        key_cells = _pad(texts[:key_length], key_length)
        fields.values[field_kind, *key_cells] = texts[key_length:] or [""]
    else:
        fields.values[field_kind,] = texts or [""]


def _parse_seat(row: list[str], seat_columns: Cells) -> Cells:
    """Return a seat's cells in the order of today's columns. A column that it lacks is empty.

    `seat_columns` is the order in the file, which an earlier release may have written.
    """
    if seat_columns is SEAT_COLUMNS and len(row) == len(SEAT_COLUMNS):
        return tuple(row)
    by_column = dict(zip(seat_columns, _pad(row, len(seat_columns)), strict=True))
    return tuple([by_column.get(column, "") for column in SEAT_COLUMNS])


def _pad(row: list[str], length: int) -> tuple[str, ...]:
    """Pad a row of record.csv to `length` cells, since empty last cells are not stored."""
    return tuple(row) + ("",) * (length - len(row))


def _encode_changes(changes: Iterable[Change]) -> bytes:
    """Return these changes as rows of record.csv, in bytes, with no header."""
    rows = (row for change in changes for row in _rows_with_checksum(change))
    return csv_sheet.write(rows).encode(errors="replace")


def _rows_with_checksum(change: Change) -> list[list[str]]:
    """Return all of a change's rows in record.csv, down to the `end` row with their checksum."""
    rows = list(map(_trim_in_place, _format_change(change)))
    return [*rows, ["end", change.id, _checksum(rows)]]


def _format_change(change: Change) -> Iterator[list[str]]:
    """Yield the rows of a change, but for its `end` row."""
    yield ["change", change.id, change.action, change.at, change.clock]
    for detail in change.detail_rows:
        yield ["about", *_guard_cells(detail)]
    for change_id in change.undoes:
        yield ["undo", change_id]
    for id_and_name in change.new_names:
        yield ["name", *_guard_cells(id_and_name)]
    for merge in change.merges:
        yield ["merge", *_guard_cells(merge)]
    for game_key, fields in change.adds.items():
        yield from _format_fields("add", game_key, fields)
    for game_key, fields in change.sets.items():
        yield from _format_fields("set", game_key, fields)


def _format_fields(row_type: str, game_key: str, fields: GameFields) -> Iterator[list[str]]:
    """Yield an `add` or `set` row for each of a game's values, and for each of its seats."""
    for (field_kind, *key_cells), value in fields.values.items():
        yield [row_type, game_key, field_kind, *_guard_cells([*key_cells, *value])]
    for seat in fields.seats:
        yield [row_type, game_key, "seat", *seat]


def _guard_cells(texts: Cells) -> list[str]:
    """Return cells for record.csv, with a ' before any text that Excel would run or convert."""
    return [cells.guard(text.strip()) for text in texts]


def _trim_in_place(row: list[str]) -> list[str]:
    """Drop a row's empty last cells, in place, and return the row.

    A spreadsheet's save makes all rows equally long, and that must not change their checksum.
    """
    while row and not row[-1]:
        row.pop()
    return row


def _checksum(rows: list[list[str]]) -> str:
    """Return a CRC of the cells. Letter case is ignored, since a spreadsheet saves True as TRUE."""
    content = "\x1e".join(map("\x1f".join, rows)).lower().encode(errors="replace")
    return f"crc {zlib.crc32(content):08x}"
