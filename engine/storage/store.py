"""The one way to read a home folder's record, and the one way to add to it.

Reading never writes. What a spreadsheet has edited, and all of an earlier release's home, counts
at once, and is written down with the next change.
"""

import gc
import hashlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ..errors import REFUSALS, BadFile, DiskTrouble
from ..record.changes import Change
from ..record.record import Record
from ..sheets import encoding
from ..text.catalogue import language
from . import disk, record_file
from .spreadsheet import history_file, history_text, working_copy
from .spreadsheet.working_copy import Findings
from .upgrades import earlier_formats

ORIGINALS = "originals"
NOTICES = "notices.csv"
_MISSING = "missing"
_PASSED_OVER = "passed over"


@dataclass
class Stored:
    """A home folder as it stood at one moment."""

    record: Record
    # The changes that record.csv has, and whether one can simply be added to its end.
    written: Record
    is_appendable: bool = False
    # A sentence about each of its changes that is damaged.
    damage: list[str] = field(default_factory=list)
    history: Findings = field(default_factory=Findings)
    # history.csv has no header, so nothing is known of what writing over it would lose.
    is_foreign: bool = False
    # Its bytes, if writing it again would lose any that the record has not taken.
    original: bytes = b""

    @property
    def problems(self) -> list[str]:
        return [*self.damage, *self.history.passed_over, *self.history.why_unread]


class _Cached(NamedTuple):
    # The home folder, and the stamps of its two files.
    stamps: tuple[object, ...]
    # That of its sentences.
    language: str
    stored: Stored


_latest: _Cached | None = None


def _stamps(home: Path) -> tuple[object, ...]:
    record = disk.stamp(home / record_file.NAME) or disk.stamp(home)
    return home, record, disk.stamp(home / history_file.NAME)


def read(home: Path) -> Record:
    return stored(home).record


def read_or_empty(home: Path) -> Record:
    """The record, or an empty one if it cannot be read, so that a game can go on."""
    with suppress(*REFUSALS):
        return read(home)
    return Record()


def stored(home: Path) -> Stored:
    """What a home folder holds. Raises BadFile for a record of a newer format."""
    global _latest
    with disk.one_thread_at_a_time:
        stamps = _stamps(home)
        if _latest and _latest.stamps == stamps:
            is_in_our_language = _latest.language == language() or not _latest.stored.problems
            if is_in_our_language:
                return _latest.stored
        with _no_garbage_collection():
            _latest = _Cached(stamps, language(), _read(home))
        return _latest.stored


@contextmanager
def _no_garbage_collection() -> Iterator[None]:
    """All that a long history builds is kept, yet looking through it would double the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _read(home: Path) -> Stored:
    # In this order, so that a writer in another process never leaves the first ahead of the second.
    history_data = disk.read(home / history_file.NAME)
    contents = record_file.read(disk.read(home / record_file.NAME))
    record = written = Record(contents.changes)
    if not (home / record_file.NAME).exists():
        record = Record(earlier_formats.of_home(home))
    elif contents.is_of_earlier_format:
        record = written.plus(earlier_formats.left_out_of(home, written))
    state = Stored(record, written, contents.is_appendable, contents.problems)
    _compare(state, home, history_data)
    return state


def _compare(state: Stored, home: Path, data: bytes) -> None:
    """Find what history.csv says that the record does not."""
    own_columns = history_file.own_columns_as_written(data)
    if data == history_text.history_bytes(state.record, own_columns):
        state.history = Findings(own_columns=own_columns)
        return
    try:
        text = encoding.decode(data)
        sheet = history_file.parse(text)
    except BadFile as why:
        state.history.passed_over = [str(why)]
        state.is_foreign = True
        state.original = data
        return
    found = state.history = working_copy.compare(state.record, sheet)
    state.record = state.record.plus(found.changes)
    if _is_history_older(home):  # Then it lacks games because it could not be written.
        found.missing = []
    is_ours = sheet.has_digests and data.endswith(text.encode())
    if found.passed_over or found.unread or found.missing or not is_ours:
        state.original = data


def _is_history_older(home: Path) -> bool:
    history = disk.stamp(home / history_file.NAME)
    record = disk.stamp(home / record_file.NAME)
    return bool(history and record and history[0] < record[0])


def write(home: Path, changes: Iterable[Change] = ()) -> Record:
    """Add changes, in one append and one sync. An error means that nothing has changed.

    To decide on a change by what the record holds, read it with the lock held.
    """
    global _latest
    with disk.locked(home), _no_garbage_collection():
        before = stored(home)
        history_stamp = disk.stamp(home / history_file.NAME)
        record = before.record.plus(changes)
        written = before.written.changes
        new = [change for change in record.changes.values() if written.get(change.id) is not change]
        if not (new or before.history.is_behind):
            return record
        if before.history.missing or before.history.passed_over:
            disk.replace(home / NOTICES, disk.as_csv(["notice", "about"], _noticed(home)))
        _latest = None
        if new:
            record_file.append(home / record_file.NAME, new, before.is_appendable)
        was_saved_meanwhile = history_stamp != disk.stamp(home / history_file.NAME)
        if before.is_foreign or was_saved_meanwhile:
            return record
        with suppress(DiskTrouble):  # It is held open, or the disk is full. It catches up later.
            disk.replace_all(history_files(home, record, before))
            if not before.history.unread:
                findings = Findings(own_columns=before.history.own_columns)
                is_appendable = bool(new) or before.is_appendable
                after = Stored(record, record, is_appendable, before.damage, findings)
                _latest = _Cached(_stamps(home), language(), after)
        return record


def history_files(home: Path, record: Record, before: Stored) -> dict[Path, bytes]:
    """The files to write, so that history.csv shows this record and nothing is lost with it.

    Raises DiskTrouble if it is held open.
    """
    disk.require_free(home / history_file.NAME)
    files = {}
    if before.original:
        name = f"history-{hashlib.sha256(before.original).hexdigest()[:10]}.csv"
        files[home / ORIGINALS / name] = before.original
    found = before.history
    data = history_text.history_bytes(record, found.own_columns, found.unread)
    return files | {home / history_file.NAME: data}


def catch_up(home: Path) -> None:
    """Write down what is only known so far, and bring history.csv up to it, if that can be done."""
    with suppress(*REFUSALS):
        state = stored(home)
        is_unwritten = state.record is not state.written and state.record.changes
        if is_unwritten or state.history.is_behind:
            write(home)


def _noticed(home: Path) -> list[tuple[str, ...]]:
    """What was amiss in history.csv. It is still to be told after the file is written again."""
    found = stored(home).history
    rows = disk.rows_in(disk.read(home / NOTICES))
    rows += [[_MISSING, game_id] for game_id in found.missing]
    rows += [[_PASSED_OVER, why] for why in found.passed_over]
    return list(dict.fromkeys(map(tuple, rows)))


def notices(home: Path) -> tuple[list[str], list[str]]:
    """The games that history.csv has lacked, and why rows of it were not taken."""
    rows = _noticed(home)
    games = read(home).games
    missing = [row[-1] for row in rows if row[0] == _MISSING and row[-1] in games]
    return missing, [row[-1] for row in rows if row[0] == _PASSED_OVER]


def dismiss_notices(home: Path) -> None:
    """Let the record stand, and write history.csv from it, whatever that file holds."""
    with disk.locked(home):
        disk.replace_all(history_files(home, write(home), stored(home)))
        disk.remove(home / NOTICES)
