"""Taking the history elsewhere: as a backup, or as CSV."""

import io
import zipfile
from collections.abc import Collection, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path

from ..errors import DiskTrouble
from ..play.journal import Entry, Note
from ..record import withheld_notes
from ..record.changes import NOTE
from ..record.record import Record
from ..sheets import cells
from ..storage import disk, journal_file, record_file, store
from ..storage.journal_folders import FOLDERS, JournalFile
from ..storage.journals import journals_in
from ..storage.spreadsheet import history_file, history_text
from ..storage.spreadsheet.findings import Waiting
from . import two_versions

WAITING = "waiting.csv"


def csv_separator(decimal_mark: str) -> str:
    """Excel wants semicolons wherever numbers are written with a decimal comma."""
    return ";" if decimal_mark == "," else ","


def as_csv(home: Path, separator: str = ",") -> bytes:
    """The history's rows. Waiting rows of a game that it lacks go as they are."""
    state = store.stored(home)
    return history_text.export_bytes(state.record, state.history, separator)


def as_backup(home: Path) -> bytes:
    """A zip of the record, the history and the journals, without the notes that were removed."""
    journals = journals_in(home)
    journals.catch_up()
    with ExitStack() as held:
        with suppress(DiskTrouble):  # A home that cannot be locked is one that we cannot change.
            held.enter_context(disk.locked(home))
        state = store.stored(home)
        files = {history_file.NAME: as_csv(home)}
        journal_files = journals.files(*FOLDERS)
    record = state.record
    private_notes = _removed_notes(record)
    if state.history.waiting:
        files[WAITING] = _waiting_rows(state.history.waiting, private_notes)
    changes = [withheld_notes.without(change, private_notes) for change in record.changes.values()]
    files[record_file.NAME] = record_file.write(changes)
    files |= {file.name: _without_notes(file, private_notes) for file in journal_files}
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return out.getvalue()


def _removed_notes(record: Record) -> set[str]:
    """The texts that were once a note, and that no game has now or may yet be given."""
    every_note = set().union(*map(withheld_notes.notes_in, record.changes.values()))
    standing = {game.value(NOTE) for game in record.all_games.values() if game.is_added}
    for versions in two_versions.undecided(record).values():
        standing |= {version.value(NOTE) for version in versions.values()}
    return every_note - standing


def _waiting_rows(waiting: Sequence[Waiting], private_notes: Collection[str]) -> bytes:
    """The rows that wait in history.csv, each after the reason why."""
    rows = [{"why": one.why} | row for one in waiting for row in one.cells]
    for row in rows:
        if cells.text(row.get("note", "")) in private_notes:
            row["note"] = ""
    header = list(dict.fromkeys(column for row in rows for column in row))
    return disk.as_csv(header, ([cells.text(row.get(c, "")) for c in header] for row in rows))


def _without_notes(file: JournalFile, private_notes: Collection[str]) -> bytes:
    """A journal's bytes. In format 3 it held its game's notes too."""
    journal = file.replayed() if private_notes and b"\nnote," in file.data else None
    if not journal:
        return file.data

    def withhold(entry: Entry) -> Entry:
        is_private = isinstance(entry.action, Note) and entry.action.text in private_notes
        return replace(entry, action=Note("")) if is_private else entry

    return journal_file.write(replace(journal, entries=tuple(map(withhold, journal.entries))))


def write(path: Path, data: bytes) -> None:
    """Write an export. What was at `path` stays until the new file is whole."""
    if not path.parent.is_dir() or (path.exists() and not path.is_file()):
        path.write_bytes(data)  # A pipe takes it as it comes, and the rest fail as usual.
    else:
        disk.replace(path, data)
