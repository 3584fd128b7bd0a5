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
from ..record.changes import Change
from ..record.record import Record
from ..sheets import encoding
from ..text.catalogue import language
from . import disk, record_file
from .spreadsheet import history_file, working_copy
from .spreadsheet.working_copy import Findings
from .upgrades import earlier_formats

ORIGINALS, NOTICES = "originals", "notices.csv"
_MISSING, _PASSED_OVER = "missing", "passed over"


@dataclass
class Stored:
    """A home folder as it stood at one moment."""

    record: Record
    # The changes that record.csv has, and what it must be before one is added.
    written: Record
    mended: bytes | None = None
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
        state.history.passed_over, state.is_foreign, state.original = [str(why)], True, data
        return
    found = state.history = working_copy.compare(state.record, sheet)
    state.record = state.record.plus(found.changes)
    # A file that is older than the record lacks games because it could not be written.
    saved, changed = (disk.stamp(home / name) for name in (history_file.NAME, record_file.NAME))
    if saved and changed and saved[0] < changed[0]:
        found.missing = []
    is_ours = sheet.has_digests and data.endswith(text.encode())
    if found.passed_over or found.unread or found.missing or not is_ours:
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
        if not (new or before.history.is_behind):
            return record
        if before.history.missing or before.history.passed_over:
            disk.replace(home / NOTICES, disk.as_csv(["notice", "about"], _noticed(home)))
        _latest = None
        if new:
            record_file.append(home / record_file.NAME, new, before.mended)
        with suppress(DiskTrouble):  # It is held open, or the disk is full. It catches up later.
            if not before.is_foreign and untouched == disk.stamp(home / history_file.NAME):
                write_history(home, record, before)
                if not before.history.unread:
                    kept = Findings(own_columns=before.history.own_columns)
                    after = Stored(
                        record, record, None if new else before.mended, before.damage, kept
                    )
                    _latest = _stamps(home), language(), after
        return record


def write_history(home: Path, record: Record, before: Stored) -> None:
    disk.require_free(home / history_file.NAME)
    if before.original:
        name = f"history-{hashlib.sha256(before.original).hexdigest()[:10]}.csv"
        disk.replace(home / ORIGINALS / name, before.original)
    disk.replace(
        home / history_file.NAME, disk.encode(working_copy.text_of(record, before.history))
    )


def catch_up(home: Path) -> None:
    """Write down what is only known so far, and bring history.csv up to it, if that can be done."""
    with suppress(*REFUSALS):
        state = stored(home)
        is_unwritten = state.record is not state.written and state.record.changes
        if is_unwritten or state.history.is_behind:
            write(home)


def _noticed(home: Path) -> list[tuple[str, ...]]:
    """What was amiss in history.csv is still to be told after the file has been written again."""
    found, rows = stored(home).history, disk.rows_in(disk.read(home / NOTICES))
    rows += [[_MISSING, game_id] for game_id in found.missing]
    rows += [[_PASSED_OVER, why] for why in found.passed_over]
    return list(dict.fromkeys(map(tuple, rows)))


def notices(home: Path) -> tuple[list[str], list[str]]:
    """The games that history.csv has lacked, and why rows of it were not taken."""
    rows, games = _noticed(home), read(home).games
    missing = [row[-1] for row in rows if row[0] == _MISSING and row[-1] in games]
    return missing, [row[-1] for row in rows if row[0] == _PASSED_OVER]


def dismiss_notices(home: Path) -> None:
    """The record stands, so history.csv is written from it, whatever it holds."""
    with disk.locked(home):
        write_history(home, write(home), stored(home))
        disk.remove(home / NOTICES)
