"""The one way to read a home folder's record, and the one way to add to it.

Reading never writes. What a spreadsheet has edited, and all of an earlier release's home, counts
at once, and is written down with the next change.
"""

import gc
import hashlib
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from ..errors import REFUSALS, BadFile, DiskTrouble
from ..record.changes import EDITED, Change
from ..record.record import Record
from ..sheets import encoding
from ..text.catalogue import language
from . import disk, record_file
from .spreadsheet import history_file, history_text, working_copy
from .spreadsheet.findings import Findings
from .upgrades import earlier_formats

ORIGINALS = "originals"
NOTICES = "notices.csv"
_MISSING = "missing"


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
    # Why history.csv cannot be read at all. Then nothing is known of what writing it would lose.
    why_foreign: str = ""
    # Its bytes, if writing it again would lose any that the record has not taken.
    original: bytes = b""

    @property
    def problems(self) -> list[str]:
        whys = [self.why_foreign, *(waiting.why for waiting in self.history.waiting)]
        return [*self.damage, *filter(None, whys)]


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
        with no_garbage_collection():
            _latest = _Cached(stamps, language(), _read(home))
        return _latest.stored


@contextmanager
def no_garbage_collection() -> Iterator[None]:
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
    as_written = Findings(own_columns=history_file.own_columns_as_written(data))
    if data == history_text.history_bytes(state.record, as_written):
        state.history = as_written
        return
    try:
        text = encoding.decode(data)
        sheet = history_file.parse(text)
    except BadFile as why:
        state.why_foreign = str(why)
        state.original = data
        return
    is_older = _is_history_older(home)
    found = state.history = working_copy.compare(state.record, sheet, is_older)
    state.record = state.record.plus(found.changes)
    could_not_be_written = is_older and not (found.is_ahead or state.damage)
    was_never_written = not data and not state.written.changes
    if could_not_be_written or was_never_written:
        found.missing = []
    is_ours = sheet.has_stamps and data.endswith(text.encode())
    if found.missing or found.is_ahead or not is_ours:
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
    with disk.locked(home), no_garbage_collection():
        before = stored(home)
        history_stamp = disk.stamp(home / history_file.NAME)
        record = before.record.plus(changes)
        written = before.written.changes
        new = [change for change in record.changes.values() if written.get(change.id) is not change]
        if not (new or before.history.is_behind):
            return record
        if before.history.missing:
            disk.replace(home / NOTICES, disk.as_csv(["notice", "about"], _noticed(home)))
        _latest = None
        if new:
            record_file.append(home / record_file.NAME, new, before.is_appendable)
        was_saved_meanwhile = history_stamp != disk.stamp(home / history_file.NAME)
        if before.why_foreign or was_saved_meanwhile:
            return record
        with suppress(DiskTrouble):  # It is held open, or the disk is full. It catches up later.
            disk.replace_all(history_files(home, record, before))
            is_appendable = bool(new) or before.is_appendable
            after = Stored(
                record, record, is_appendable, before.damage, _still_found(record, before)
            )
            if not (after.history.changes or after.damage):
                _latest = _Cached(_stamps(home), language(), after)
        return record


def _still_found(record: Record, before: Stored) -> Findings:
    """What history.csv says now that it is written. A change may have answered waiting rows."""
    found = Findings(own_columns=before.history.own_columns)
    if before.history.waiting:
        data = history_text.history_bytes(record, before.history)
        found = working_copy.compare(record, history_file.parse(encoding.decode(data)))
    return found


def history_files(home: Path, record: Record, before: Stored) -> dict[Path, bytes]:
    """The files to write, so that history.csv shows this record and nothing is lost with it.

    Raises DiskTrouble if it is held open.
    """
    disk.require_free(home / history_file.NAME)
    files = _as_original(home, "history", before.original) if before.original else {}
    return files | {home / history_file.NAME: history_text.history_bytes(record, before.history)}


def _as_original(home: Path, stem: str, data: bytes) -> dict[Path, bytes]:
    """A file to keep in `originals`, under a name that comes from its content."""
    return {home / ORIGINALS / f"{stem}-{hashlib.sha256(data).hexdigest()[:10]}.csv": data}


def answer_waiting(home: Path, taken: Collection[str], dropped: Collection[str]) -> None:
    """Let some waiting rows count, and drop others, by their ids. The user's file is kept.

    Raises DiskTrouble, changing nothing, if history.csv is held open.
    """
    with disk.locked(home):
        if {*taken, *dropped}.isdisjoint(one.id for one in stored(home).history.waiting):
            return
        disk.require_free(home / history_file.NAME)
        disk.replace_all(_as_original(home, "history", disk.read(home / history_file.NAME)))
        write(home)  # Other rows may be edits that count, and are not written down yet.
        state = stored(home)
        takings = [one.taking for one in state.history.waiting if one.id in taken and one.taking]
        record = write(home, [_as_one_change(takings)] if takings else [])
        still_waiting = [one for one in state.history.waiting if one.id not in {*taken, *dropped}]
        found = replace(state.history, waiting=still_waiting)
        disk.replace(home / history_file.NAME, history_text.history_bytes(record, found))


def _as_one_change(edits: list[Change]) -> Change:
    adds = {key: fields for edit in edits for key, fields in edit.adds.items()}
    sets = {key: fields for edit in edits for key, fields in edit.sets.items()}
    return Change(EDITED, adds, sets)


def catch_up(home: Path) -> None:
    """Write down what is only known so far, and bring history.csv up to it, if that can be done."""
    with suppress(*REFUSALS):
        state = stored(home)
        is_unwritten = state.record is not state.written and state.record.changes
        if is_unwritten or state.history.is_behind:
            write(home)


def _noticed(home: Path) -> list[tuple[str, ...]]:
    """What history.csv lacked. It is still to be told after the file is written again."""
    rows = disk.rows_in(disk.read(home / NOTICES))
    rows += [[_MISSING, game_id] for game_id in stored(home).history.missing]
    return list(dict.fromkeys(map(tuple, rows)))


def missing_games(home: Path) -> list[str]:
    """The ids of the games that history.csv has lacked, until the user has answered."""
    games = read(home).games
    return [row[-1] for row in _noticed(home) if row[0] == _MISSING and row[-1] in games]


def dismiss_notices(home: Path) -> None:
    """Let the record stand as it can be read, and write history.csv from it.

    Rows that wait go on waiting. A record with damaged changes is kept in `originals`.
    """
    with disk.locked(home):
        record = write(home)
        state = stored(home)
        files = history_files(home, record, state)
        if state.damage:
            damaged = _as_original(home, "record", disk.read(home / record_file.NAME))
            whole = record_file.write(record.changes.values())
            files = damaged | {home / record_file.NAME: whole} | files
        disk.replace_all(files | {home / NOTICES: b""})
