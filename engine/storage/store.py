"""The one way to read a home folder's record, and the one way to add to it.

Reading never writes. What a spreadsheet has edited, and all of an earlier release's home, counts
at once, and is written down with the next change.
"""

import hashlib
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from ..errors import REFUSALS, BadFile, DiskTrouble
from ..sheets import encoding
from ..text.catalogue import language
from . import disk, earlier_formats, history_file, record_file, working_copy
from .changes import Change
from .record import Record
from .working_copy import WorkingCopy

ORIGINALS, NOTICES = "originals", "notices.csv"
_MISSING, _PROBLEM = "missing", "problem"


@dataclass
class Stored:
    """A home folder as it stood at one moment."""

    record: Record
    # The changes that record.csv has, and what it must be before one is added.
    written: Record
    mended: bytes | None = None
    # A sentence about each of its changes that is damaged.
    damage: list[str] = field(default_factory=list)
    # The rest is about history.csv: see `WorkingCopy`.
    passed_over: list[str] = field(default_factory=list)
    why_unread: list[str] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)
    unread: list[dict[str, str]] = field(default_factory=list)
    own_columns: list[str] = field(default_factory=list)
    is_behind: bool = False
    # It has no header, so nothing is known of what writing over it would lose.
    is_foreign: bool = False
    # Its bytes, if writing it again would lose any that the record has not taken.
    original: bytes = b""

    @property
    def problems(self) -> list[str]:
        return [*self.damage, *self.passed_over, *self.why_unread]


# The latest, with its home folder, the stamps of its two files and the language of its sentences.
_latest: tuple[tuple[object, ...], str, Stored] | None = None


def _stamps(home: Path) -> tuple[object, ...]:
    record = disk.stamp(home / record_file.NAME) or disk.stamp(home)
    return home, record, disk.stamp(home / history_file.NAME)


def read(home: Path) -> Record:
    return stored(home).record


def read_or_empty(home: Path) -> Record:
    """A game goes on beside a record that cannot be read."""
    with suppress(*REFUSALS):
        return read(home)
    return Record()


def stored(home: Path) -> Stored:
    """Raises BadFile for a record of a newer format."""
    global _latest
    with disk.one_thread_at_a_time:
        stamps = _stamps(home)
        if _latest and _latest[0] == stamps:
            spoken, known = _latest[1:]
            if spoken == language() or not known.problems:
                return known
        _latest = stamps, language(), _read(home)
        return _latest[2]


def _read(home: Path) -> Stored:
    # In this order, so that a writer in another process never leaves the first ahead of the second.
    data = disk.read(home / history_file.NAME)
    contents = record_file.read(disk.read(home / record_file.NAME))
    record = written = Record(contents.changes)
    if not (home / record_file.NAME).exists():
        record = Record(earlier_formats.of_home(home))
    state = Stored(record, written, contents.mended, contents.problems)
    _compare(state, home, data)
    return state


def _compare(state: Stored, home: Path, data: bytes) -> None:
    try:
        sheet = history_file.parse(text := encoding.decode(data))
    except BadFile as why:
        state.passed_over, state.is_foreign, state.original = [str(why)], True, data
        return
    found = WorkingCopy(state.record, sheet)
    state.record = state.record.plus(found.changes)
    state.passed_over, state.own_columns = found.passed_over, found.own_columns
    state.unread, state.why_unread = found.unread, found.why_unread
    state.is_behind = found.is_behind or bool(found.changes)
    # A file that is older than the record lacks games because it could not be written.
    saved, changed = (disk.stamp(home / name) for name in (history_file.NAME, record_file.NAME))
    if not (saved and changed and saved[0] < changed[0]):
        state.missing = found.missing
    is_ours = sheet.has_digests and data.endswith(text.encode())
    if found.passed_over or found.unread or state.missing or not is_ours:
        state.original = data


def write(home: Path, changes: Iterable[Change] = ()) -> Record:
    """One append and one sync. An error means that nothing has changed.

    To decide on a change by what the record holds, read it with the lock held.
    """
    global _latest
    with disk.locked(home):
        before = stored(home)
        untouched, record = disk.stamp(home / history_file.NAME), before.record.plus(changes)
        new = [c for c in record.changes.values() if before.written.changes.get(c.id) is not c]
        if not (new or before.is_behind):
            return record
        _keep_notices(home, before)
        if new:
            record_file.append(home / record_file.NAME, new, before.mended)
        _latest = None
        with suppress(DiskTrouble):  # It is held open, or the disk is full. It catches up later.
            if not before.is_foreign and untouched == disk.stamp(home / history_file.NAME):
                write_history(home, record, before)
                if not before.unread:
                    mended = None if new else before.mended
                    after = Stored(record, record, mended, before.damage)
                    after.own_columns = before.own_columns
                    _latest = _stamps(home), language(), after
        return record


def write_history(home: Path, record: Record, before: Stored) -> None:
    disk.require_free(home / history_file.NAME)
    if before.original:
        name = f"history-{hashlib.sha256(before.original).hexdigest()[:10]}.csv"
        disk.replace(home / ORIGINALS / name, before.original)
    text = working_copy.text_of(record, before.own_columns, before.unread)
    disk.replace(home / history_file.NAME, disk.encode(text))


def catch_up(home: Path) -> None:
    """Write down what is only known so far, and bring history.csv up to it, if that can be done."""
    with suppress(*REFUSALS):
        state = stored(home)
        is_unwritten = state.record is not state.written and state.record.changes
        if is_unwritten or state.is_behind:
            write(home)


def _keep_notices(home: Path, state: Stored) -> None:
    """What was amiss in history.csv is still to be told after the file has been written again."""
    rows = [[_MISSING, game_id] for game_id in state.missing]
    rows += [[_PROBLEM, problem] for problem in state.passed_over]
    known = disk.rows_in(disk.read(home / NOTICES))
    if new := [row for row in rows if row not in known]:
        disk.replace(home / NOTICES, disk.as_csv(["notice", "about"], known + new))


def notices(home: Path) -> tuple[list[str], list[str]]:
    """The games that history.csv has lacked, and why rows of it were not taken."""
    state, kept = stored(home), disk.rows_in(disk.read(home / NOTICES))
    missing = [*(row[-1] for row in kept if row[0] == _MISSING), *state.missing]
    problems = [*(row[-1] for row in kept if row[0] == _PROBLEM), *state.passed_over]
    present = [game_id for game_id in dict.fromkeys(missing) if game_id in state.record.games]
    return present, list(dict.fromkeys(problems))


def dismiss_notices(home: Path) -> None:
    """The record stands, so history.csv is written from it, whatever it holds."""
    with disk.locked(home):
        write_history(home, write(home), stored(home))
        disk.remove(home / NOTICES)
