"""Changes as CSV. docs/files.md describes the format."""

import re
import zlib
from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from ..errors import BadFile
from ..record.changes import DATE, KEY_CELLS, Cells, Change, Parts
from ..record.columns import SEAT_COLUMNS, spell, value_of
from ..sheets import cells, csv_sheet, encoding
from ..text.catalogue import _
from . import disk

NAME = "record.csv"
FORMAT = 1
_HEAD = [["fact", "id", "part", *SEAT_COLUMNS], ["format", str(FORMAT)]]
_START = disk.encode(csv_sheet.write(_HEAD))
_TIME = re.compile(r"[12]\d{3}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{6}\+00:00")
_CHECKSUM_LENGTH = len("crc 00000000")


class Contents(NamedTuple):
    changes: list[Change]
    # A sentence about each damaged change.
    problems: list[str]
    # What the file must be before a change is added to it, unless it is that already.
    mended: bytes | None


def is_record(text: str) -> bool:
    return bool(re.match(r"fact\Wid\Wpart\W", text))


def read(data: bytes, name: str = NAME) -> Contents:
    """A torn last change does not count. Raises BadFile for a newer format."""
    text = encoding.decode(data).rstrip("\0")
    separator = max(csv_sheet.SEPARATORS, key=text[:500].partition("\n")[0].count)
    rows = list(map(_trimmed, csv_sheet.split(text, separator)))
    for row in rows[: len(_HEAD)]:
        if row[:1] == ["format"] and row[-1].isdecimal() and int(row[-1]) > FORMAT:
            raise BadFile(_("A newer Tableside wrote {file}, so upgrade to open it.", file=name))
    changes, damaged, start, end = [], list[int](), None, 0
    for number, row in enumerate(rows):
        fact = row[0] if row else ""
        if fact == "change" or (start is None and fact not in ("", "fact", "format")):
            damaged += [] if start is None else [start]
            start = number
        if (
            fact == "end"
            and start is not None
            and len(csv_sheet.cell_at(row, 2)) >= _CHECKSUM_LENGTH
        ):
            try:
                changes.append(_change(rows[start : number + 1]))
            except ValueError:
                damaged.append(start)
            start, end = None, number + 1
    why = _("The change at row {row} of {file} is damaged, and does not count.")
    problems = [why.format(row=number + 1, file=name) for number in damaged]
    if data.startswith(_START) and data.endswith(b"\n") and start is None:
        return Contents(changes, problems, None)
    whole = rows[: end if start is None else start]
    kept = (row for row in whole if row[:1] not in (["fact"], ["format"]))
    return Contents(changes, problems, _START + csv_sheet.write(kept).encode(errors="replace"))


def check(change: Change) -> None:
    """Raises ValueError or KeyError unless its dates and its results can be read."""
    datetime.fromisoformat(change.at or "2000-01-01")
    dated = [*change.adds.values(), *(own for own in change.sets.values() if DATE in own.values)]
    for (date,) in (parts.values[DATE] for parts in dated):
        if spell("played_at", value_of("played_at", date)) != date:
            raise ValueError(date)
    for parts in (*change.adds.values(), *change.sets.values()):
        for seat in parts.seats:
            _check_seat(seat)


@lru_cache(maxsize=8192)
def _check_seat(seat: Cells) -> None:
    for column, cell in zip(SEAT_COLUMNS, seat, strict=True):
        value = value_of(column, cell)
        if isinstance(value, str) and cell not in (spell(column, value), cells.guard(cell)):
            raise ValueError(cell)  # A spreadsheet would run it.


def append(path: Path, changes: Iterable[Change], mended: bytes | None) -> None:
    """Call with the lock held. An error means that the file is as it was."""
    if mended is None:
        disk.append(path, _encoded(changes))
    else:
        disk.replace(path, mended + _encoded(changes))


def write(changes: Iterable[Change]) -> bytes:
    return _START + _encoded(changes)


def _encoded(changes: Iterable[Change]) -> bytes:
    rows: list[list[str]] = []
    for change in changes:
        own = list(map(_trimmed, _rows(change)))
        rows += [*own, ["end", change.id, _checksum(own)]]
    return csv_sheet.write(rows).encode(errors="replace")


def _rows(change: Change) -> Iterator[list[str]]:
    yield ["change", change.id, change.action, change.at]
    yield from (["about", *_guarded(row)] for row in change.about)
    yield from (["undo", change_id] for change_id in change.undoes)
    for fact, subjects in (("add", change.adds), ("set", change.sets)):
        for subject, parts in subjects.items():
            for (kind, *key), values in parts.values.items():
                yield [fact, subject, kind, *_guarded([*key, *values])]
            yield from ([fact, subject, "seat", *seat] for seat in parts.seats)


def _guarded(texts: Cells) -> list[str]:
    return [cells.guard(text.strip()) for text in texts]


def _change(rows: list[list[str]]) -> Change:
    (_change, change_id, action, at), *facts, end = rows = [row for row in rows if row]
    if end != ["end", change_id, _checksum(rows[:-1])] or not _TIME.fullmatch(at):
        raise ValueError("altered")
    said: dict[str, dict[str, Parts]] = {"add": {}, "set": {}}
    about, undoes = [], []
    for row in facts:
        if row[0] not in said:
            about += [list(map(cells.text, row[1:]))] if row[0] == "about" and row[1:] else []
            undoes += row[1:] if row[0] == "undo" else []
            continue
        fact, subject, kind, *rest = row
        parts = said[fact].get(subject) or said[fact].setdefault(subject, Parts({}, []))
        if kind == "seat":
            parts.seats.append(_filled(rest, len(SEAT_COLUMNS)))
        else:
            texts, key = list(map(cells.text, rest)), KEY_CELLS.get(kind, 0)
            parts.values[kind, *_filled(texts, key)] = texts[key:] or [""]
    return Change(action, said["add"], said["set"], undoes, about, change_id, at)


def _filled(row: list[str], length: int) -> Cells:
    return (*row[:length], *[""] * (length - len(row)))


def _trimmed(row: list[str]) -> list[str]:
    """A spreadsheet's save makes all rows equally long."""
    while row and not row[-1]:
        row.pop()
    return row


def _checksum(rows: list[list[str]]) -> str:
    """It outlasts a spreadsheet's save, which writes True as TRUE."""
    content = "\x1e".join(map("\x1f".join, rows)).lower().encode(errors="replace")
    return f"crc {zlib.crc32(content):08x}"
