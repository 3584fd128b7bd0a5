"""The one way to read a home folder's record, and the one way to add to it.

Reading never writes. Say that a user edits a score in history.csv. The next `read` finds the edit,
and returns a record that has it as a change, though record.csv does not. The next `write` appends
that change with its own, and then writes history.csv anew. The home of an earlier release is
upgraded in the same way: at once in memory, and on disk with the next write.
"""

import gc
import hashlib
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from ..errors import REFUSALS, BadFile, DiskTrouble
from ..record.changes import EDITED, Change, GameFields
from ..record.record import Record
from ..sheets import encoding
from ..text.catalogue import language
from . import disk, record_file
from .spreadsheet import comparison, history_file, history_text
from .spreadsheet.findings import SheetFindings
from .upgrades import earlier_formats

# The folder that keeps a user's file, if writing it anew would lose anything.
ORIGINALS = "originals"
# The file that remembers which games history.csv lacked, until the user has answered.
_NOTICES = "notices.csv"
_MISSING_GAME_NOTICE = "missing"


@dataclass
class HomeSnapshot:
    """A home folder's record and history.csv, as they stood at one moment."""

    # All that counts, including edits in history.csv and upgrades that are not yet written.
    record: Record
    # Only the changes that record.csv has.
    written_record: Record
    # Whether a change can simply be added to the end of record.csv.
    is_appendable: bool = False
    # A sentence about each damaged change in record.csv.
    damage: list[str] = field(default_factory=list)
    # How history.csv differs from the record.
    findings: SheetFindings = field(default_factory=SheetFindings)
    # Why history.csv cannot be read at all. It is then not overwritten without the user's word.
    why_history_unreadable: str = ""
    # The bytes of history.csv, if they must be kept in `originals` before it is written anew.
    history_to_keep: bytes = b""

    @property
    def problems(self) -> list[str]:
        """A sentence for the user about each part of record.csv or history.csv that is ignored.

        That is a damaged change, an unreadable history.csv, or edited rows that wait for an answer.
        """
        problems = list(self.damage)
        if self.why_history_unreadable:
            problems.append(self.why_history_unreadable)
        problems += [waiting.why for waiting in self.findings.waiting if waiting.why]
        return problems


class _CachedSnapshot(NamedTuple):
    """The last home folder that was read or written, and when that reading still holds."""

    files_key: tuple[object, ...]
    # The language of the snapshot's sentences.
    language: str
    snapshot: HomeSnapshot

    def is_valid(self, files_key: tuple[object, ...]) -> bool:
        """Return whether this cached reading still holds: the files are unchanged.

        If it has sentences about problems, they must also be in the present language.
        """
        if files_key != self.files_key:
            return False
        return self.language == language() or not self.snapshot.problems


# Every tap reads the record. Measured at 10,000 games: 0.01 ms with this cache, 0.9 s without.
_latest: _CachedSnapshot | None = None


def read(home: Path) -> Record:
    """Return a home folder's record, including any accepted spreadsheet edits of history.csv."""
    return read_snapshot(home).record


def read_or_empty(home: Path) -> Record:
    """Return the record, or an empty one if it cannot be read, so that a game can go on."""
    try:
        return read(home)
    except REFUSALS:
        return Record()


def read_snapshot(home: Path) -> HomeSnapshot:
    """Return a home folder's record, with what is edited or wrong in record.csv and history.csv.

    The files are read again only if they have changed. Raises BadFile for a newer release's record.
    """
    global _latest
    with disk.thread_lock:
        files_key = _files_key(home)
        if _latest is None or not _latest.is_valid(files_key):
            with no_garbage_collection():
                _latest = _CachedSnapshot(files_key, language(), _read_files(home))
        return _latest.snapshot


def _files_key(home: Path) -> tuple[object, ...]:
    """Return a key for the cached reading, which changes whenever record.csv or history.csv does.

    A home with no record.csv is read from an earlier release's files, so the folder is watched
    instead.
    """
    record_signature = disk.file_signature(home / record_file.NAME) or disk.file_signature(home)
    return home, record_signature, disk.file_signature(home / history_file.NAME)


@contextmanager
def no_garbage_collection() -> Iterator[None]:
    """Switch the garbage collector off, for a block that builds many objects and keeps them all."""
    # Measured: reading 10,000 games takes 0.9 s with the collector off, and 1.15 s with it on.
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _read_files(home: Path) -> HomeSnapshot:
    """Read record.csv and history.csv from disk, and compare them."""
    # A writer in another process writes the record first. So in this order, the history.csv that
    # we read is never ahead of the record that we read.
    history_data = disk.read(home / history_file.NAME)
    contents = record_file.read(disk.read(home / record_file.NAME))
    written = Record(contents.changes)
    record = earlier_formats.upgrade_record(home, written, contents.is_of_earlier_format)
    snapshot = HomeSnapshot(record, written, contents.is_appendable, contents.problems)
    _apply_history_file(snapshot, home, history_data)
    return snapshot


def _apply_history_file(snapshot: HomeSnapshot, home: Path, data: bytes) -> None:
    """Compare history.csv, whose bytes are `data`, with the snapshot's record, and update it.

    Spreadsheet edits that need no question are added to the snapshot's record, in memory. The
    snapshot also notes the other differences, and whether the user's file must be kept before it is
    overwritten.
    """
    no_findings = SheetFindings(user_columns=history_file.read_user_headings(data))
    is_as_we_would_write = data == history_text.format_history(snapshot.record, no_findings)
    if is_as_we_would_write:
        snapshot.findings = no_findings
        return
    try:
        text = encoding.decode(data)
        sheet = history_file.parse(text)
    except BadFile as error:
        snapshot.why_history_unreadable = str(error)
        snapshot.history_to_keep = data
        return
    is_older = _is_history_older_than_record(home)
    findings = comparison.compare(snapshot.record, sheet, is_older)
    snapshot.findings = findings
    snapshot.record = snapshot.record.plus(findings.changes)

    # In these two cases it was not the user who left games out, so there is nothing to ask.
    could_not_be_written = is_older and not (findings.shows_lost_changes or snapshot.damage)
    was_never_written = not data and not snapshot.written_record.changes
    if could_not_be_written or was_never_written:
        findings.missing = []
    # Without our stamp column, or in another encoding, it is the user's own version of the file.
    is_stamped_utf8 = sheet.has_stamps and data.endswith(text.encode())
    if findings.missing or findings.shows_lost_changes or not is_stamped_utf8:
        snapshot.history_to_keep = data


def _is_history_older_than_record(home: Path) -> bool:
    """Return whether history.csv was last saved before record.csv was, and both exist.

    If so, we could not rewrite it after the last change, perhaps because Excel held it open. What
    it lacks is then not taken for something that the user removed.
    """
    history = disk.file_signature(home / history_file.NAME)
    record = disk.file_signature(home / record_file.NAME)
    if history is None or record is None:
        return False
    return history.modified_ns < record.modified_ns


def write(home: Path, changes: Iterable[Change] = ()) -> Record:
    """Add changes to the record, rewrite history.csv if possible, and return the new record.

    The changes go in one append and one sync, so an error means that nothing has changed. To
    decide on a change by what the record holds, read it with the lock held.
    """
    global _latest
    with disk.locked(home), no_garbage_collection():
        before = read_snapshot(home)
        history_signature = disk.file_signature(home / history_file.NAME)
        record = before.record.plus(changes)
        unwritten = _unwritten_changes(record, before.written_record)
        if not (unwritten or before.findings.needs_rewriting):
            return record
        if before.findings.missing:
            disk.replace(home / _NOTICES, disk.format_csv(["notice", "about"], _list_notices(home)))
        _latest = None
        if unwritten:
            record_file.append(home / record_file.NAME, unwritten, before.is_appendable)
        was_saved_meanwhile = history_signature != disk.file_signature(home / history_file.NAME)
        if before.why_history_unreadable or was_saved_meanwhile:
            return record
        with suppress(DiskTrouble):  # It is held open, or the disk is full. It catches up later.
            disk.replace_all(history_files(home, record, before))
            _cache_written_files(home, record, before, has_appended=bool(unwritten))
        return record


def _unwritten_changes(record: Record, written: Record) -> list[Change]:
    """Return the changes of `record` that must be appended to record.csv, which holds `written`.

    Those are the new ones, and any that has replaced a written change with the same id.
    """
    on_disk = written.changes
    return [change for change in record.changes.values() if on_disk.get(change.id) is not change]


def _cache_written_files(
    home: Path, record: Record, before: HomeSnapshot, has_appended: bool
) -> None:
    """Cache the record that was just written, so that the next request need not read the files.

    `before` is the reading from before the write. Nothing is cached if a fresh reading could
    differ: the write may have repaired a damaged change, or spreadsheet rows that were waiting may
    count now.
    """
    global _latest
    findings = SheetFindings(user_columns=before.findings.user_columns)
    if before.findings.waiting:
        data = history_text.format_history(record, before.findings)
        findings = comparison.compare(record, history_file.parse(encoding.decode(data)))
    if findings.changes or before.damage:
        return
    is_appendable = has_appended or before.is_appendable
    snapshot = HomeSnapshot(
        record, written_record=record, is_appendable=is_appendable, findings=findings
    )
    _latest = _CachedSnapshot(_files_key(home), language(), snapshot)


def history_files(home: Path, record: Record, before: HomeSnapshot) -> dict[Path, bytes]:
    """Return the files to write so that history.csv shows this record, by their paths.

    `before` is the last reading of the home. If overwriting the user's history.csv would lose
    anything, a copy of it for the folder `originals` comes first. Raises DiskTrouble if history.csv
    is held open.
    """
    disk.require_replaceable(home / history_file.NAME)
    files = {}
    if before.history_to_keep:
        files[_path_in_originals(home, "history", before.history_to_keep)] = before.history_to_keep
    files[home / history_file.NAME] = history_text.format_history(record, before.findings)
    return files


def _path_in_originals(home: Path, stem: str, data: bytes) -> Path:
    """Return where to keep a user's file. The name holds its hash, so it is kept only once."""
    return home / ORIGINALS / f"{stem}-{hashlib.sha256(data).hexdigest()[:10]}.csv"


def answer_waiting(home: Path, taken: Collection[str], dropped: Collection[str]) -> None:
    """Carry out the user's answer about rows of history.csv that could not be accepted unasked.

    `taken` and `dropped` hold ids of `WaitingRows`: those to accept as edits, and those to discard.
    The user's file is first kept in the folder `originals`. Raises DiskTrouble, changing nothing,
    if history.csv is held open.
    """
    answered = {*taken, *dropped}
    history_path = home / history_file.NAME
    with disk.locked(home):
        if answered.isdisjoint(waiting.id for waiting in read_snapshot(home).findings.waiting):
            return
        disk.require_replaceable(history_path)
        users_file = disk.read(history_path)
        disk.replace_all({_path_in_originals(home, "history", users_file): users_file})
        write(home)  # Other rows may be edits that count, and are not written down yet.

        findings = read_snapshot(home).findings
        edits = []
        still_waiting = []
        for waiting in findings.waiting:
            if waiting.id not in answered:
                still_waiting.append(waiting)
            elif waiting.id in taken and waiting.edit:
                edits.append(waiting.edit)
        record = write(home, [_combine_edits(edits)] if edits else [])
        findings = replace(findings, waiting=still_waiting)
        disk.replace(history_path, history_text.format_history(record, findings))


def _combine_edits(edits: list[Change]) -> Change:
    """Join spreadsheet edits of different games into one change, which one Undo takes back."""
    adds: dict[str, GameFields] = {}
    sets: dict[str, GameFields] = {}
    for edit in edits:
        adds.update(edit.adds)
        sets.update(edit.sets)
    return Change(EDITED, adds, sets)


def catch_up(home: Path) -> None:
    """Write the changes that are so far only in memory, and update a history.csv that is behind.

    Such changes are spreadsheet edits and upgrades, which reading finds but never writes. If the
    files cannot be written now, nothing happens.
    """
    with suppress(*REFUSALS):
        snapshot = read_snapshot(home)
        has_unwritten_changes = (
            snapshot.record is not snapshot.written_record and snapshot.record.changes
        )
        if has_unwritten_changes or snapshot.findings.needs_rewriting:
            write(home)


def missing_games(home: Path) -> list[str]:
    """Return the ids of games whose rows were removed from history.csv, to ask the user about.

    They still count. They are listed until they are deleted, or `dismiss_notices` is called.
    """
    games = read(home).games
    notices = _list_notices(home)
    missing_ids = [row[-1] for row in notices if row[0] == _MISSING_GAME_NOTICE]
    return [game_id for game_id in missing_ids if game_id in games]


def _list_notices(home: Path) -> list[tuple[str, ...]]:
    """Return the warnings to keep in notices.csv: its rows, and one for each newly missing game.

    A game is *missing* if the user removed its rows from history.csv. Rewriting that file puts them
    back, so only this list remembers to ask whether the game should be deleted.
    """
    rows = [tuple(row) for row in disk.parse_csv(disk.read(home / _NOTICES))]
    rows += [(_MISSING_GAME_NOTICE, game_id) for game_id in read_snapshot(home).findings.missing]
    return list(dict.fromkeys(rows))


def dismiss_notices(home: Path) -> None:
    """Clear the warnings about missing games and damaged files, by accepting the record as is.

    history.csv is written anew from it, but rows that await the user's answer stay. A record.csv
    with damaged changes is kept in the folder `originals`, and written anew without them.
    """
    with disk.locked(home):
        record = write(home)
        snapshot = read_snapshot(home)
        files = {}
        if snapshot.damage:
            damaged_file = disk.read(home / record_file.NAME)
            files[_path_in_originals(home, "record", damaged_file)] = damaged_file
            files[home / record_file.NAME] = record_file.write(record.changes.values())
        files |= history_files(home, record, snapshot)
        files[home / _NOTICES] = b""  # A file with no bytes is removed.
        disk.replace_all(files)
