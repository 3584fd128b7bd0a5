"""Taking the history elsewhere: as a backup that another copy can merge, or as one CSV file."""

import io
import zipfile
from collections.abc import Collection, Mapping, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from ..errors import DiskTrouble
from ..record import withheld_notes
from ..record.changes import NOTE
from ..record.record import Record
from ..sheets import cells
from ..storage import disk, record_file, store
from ..storage.journal_folders import FOLDERS
from ..storage.journals import get_journals
from ..storage.spreadsheet import history_file, history_text
from ..storage.spreadsheet.findings import WaitingRows
from ..storage.upgrades import conflicting_versions, old_copies

# The file in a backup that has the rows of history.csv which wait for the user's answer.
WAITING_FILE = "waiting.csv"


def csv_separator(decimal_mark: str) -> str:
    """Return the separator that Excel expects: a semicolon where numbers have a decimal comma."""
    return ";" if decimal_mark == "," else ","


def export_csv(home: Path, separator: str = ",") -> bytes:
    """Return the history as a CSV file, for a download or a backup.

    Rows that were typed into history.csv for a new game, and that the user has still to accept,
    come at the end, so that the export loses nothing.
    """
    state = store.read_snapshot(home)
    return history_text.format_export(state.record, state.findings, separator)


def make_backup(home: Path) -> bytes:
    """Return a zip of the record, the history and the journals, without any removed note."""
    journals = get_journals(home)
    journals.catch_up()
    with ExitStack() as stack:
        # A home that cannot be locked cannot be changed either, so it is safe to read.
        with suppress(DiskTrouble):
            stack.enter_context(disk.locked(home))
        state = store.read_snapshot(home)
        files = {history_file.NAME: export_csv(home)}
        journal_files = journals.files(*FOLDERS)

    private_notes = _find_removed_notes(state.record)
    if state.findings.waiting:
        files[WAITING_FILE] = _format_waiting_rows(state.findings.waiting, private_notes)
    changes = state.record.changes.values()
    files[record_file.NAME] = record_file.write(
        [withheld_notes.withhold(change, private_notes) for change in changes]
    )
    for file in journal_files:
        files[file.name] = old_copies.withhold_notes_in_journal(file, private_notes)
    return _zip_files(files)


def _zip_files(files: Mapping[str, bytes]) -> bytes:
    """Return a compressed zip of these files, which are given by their paths in it."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def _find_removed_notes(record: Record) -> set[str]:
    """Return the texts that were once a note, and that a backup must now keep private.

    A note is not private if a game has it, or if the user may yet choose the version that has it.
    """
    all_notes = set().union(*map(withheld_notes.note_texts, record.changes.values()))
    current_notes = {game.value(NOTE) for game in record.all_games.values() if game.is_added}
    for versions in conflicting_versions.find_versions_to_choose(record).values():
        current_notes |= {version.value(NOTE) for version in versions.values()}
    return all_notes - current_notes


def _format_waiting_rows(waiting: Sequence[WaitingRows], private_notes: Collection[str]) -> bytes:
    """Return a backup's waiting.csv: the spreadsheet rows that the user has still to accept.

    Each row begins with the reason why it waits. A note that the user has since removed is blanked.
    """
    rows = [{"why": game.why} | row for game in waiting for row in game.cells]
    for row in rows:
        if cells.parse_text(row.get("note", "")) in private_notes:
            row["note"] = ""
    header = list(dict.fromkeys(column for row in rows for column in row))
    texts = [[cells.parse_text(row.get(column, "")) for column in header] for row in rows]
    return disk.format_csv(header, texts)


def write_export(path: Path, data: bytes) -> None:
    """Write an export to the user's path. A file that is there stays until the new one is whole.

    A pipe or a device cannot be replaced, so it is written directly. So is a path that cannot be
    written at all, for the sake of Python's usual error.
    """
    is_special = path.exists() and not path.is_file()
    if is_special or not path.parent.is_dir():
        path.write_bytes(data)
    else:
        disk.replace(path, data)
