"""Stray copies of our files in the home folder, such as "record (conflicted copy).csv".

Sync tools leave them when two computers have changed one file, and so do people. None counts until
the user merges it, like any other copy.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ..errors import BadFile, DiskTrouble
from ..sheets import encoding
from ..storage import disk, record_file, store
from ..storage.journal_folders import (
    CONFLICT_COPY_NAME,
    FOLDERS,
    JournalFile,
    JournalFolders,
    is_journal,
)
from ..storage.spreadsheet import history_file
from ..storage.spreadsheet.comparison import compare
from .merge import OtherCopy, read_record_copy, set_aside_path

# So many characters of a file are enough to tell whether it is one of ours.
_SAMPLE_LENGTH = 2000


def find_conflict_copies(home: Path) -> list[str]:
    """Return the path, within the home, of each stray copy of one of our files.

    Sync tools leave such *conflict copies*, as "record (conflicted copy).csv", when two computers
    have changed one file. The user is asked to merge each or set it aside.
    """
    return [*_find_history_copies(home), *_find_journal_copies(home)]


def _find_history_copies(home: Path) -> Iterator[str]:
    """Yield the name of each file that is named and written like record.csv or history.csv."""
    for name in disk.list_folder(home):
        is_named_like_ours = "record" in name.lower() or "history" in name.lower()
        is_visible_csv = name.lower().endswith(".csv") and not name.startswith((".", "~"))
        if is_named_like_ours and is_visible_csv and not _is_live_file(home, name):
            with suppress(BadFile, DiskTrouble):  # Then it is some other file of the user's.
                if _is_record_or_history(disk.read(home / name)):
                    yield name


def _is_live_file(home: Path, name: str) -> bool:
    """Whether a file is record.csv or history.csv itself, by a link or in other letter case.

    Such a file must not be offered as a stray copy, to be merged and set aside.
    """
    for live_name in (history_file.NAME, record_file.NAME):
        with suppress(OSError):
            if (home / name).samefile(home / live_name):
                return True
    return False


def _is_record_or_history(data: bytes) -> bool:
    """Whether a file begins as a record does, or as a history with at least one game.

    If so, it is offered for merging. Otherwise it is a file of the user's with a similar name.
    """
    start = encoding.decode(data)[:_SAMPLE_LENGTH]
    return record_file.is_record(start) or bool(history_file.parse(start).games)


def _find_journal_copies(home: Path) -> Iterator[str]:
    """Yield the path of each journal that a sync tool has renamed, or left in two folders."""
    folders = JournalFolders(home)
    names_by_folder = {folder: disk.list_folder(home / "games" / folder) for folder in FOLDERS}
    for folder, file_names in names_by_folder.items():
        other_folders = [other for other in FOLDERS if other != folder]
        names_elsewhere = {name for other in other_folders for name in names_by_folder[other]}
        for name in file_names:
            if not is_journal(name):
                if _is_renamed_journal(name):
                    yield f"games/{folder}/{name}"
            elif name in names_elsewhere:
                folder_that_counts = folders.find_folder(name.removesuffix(".csv"))
                if folder != folder_that_counts:
                    yield f"games/{folder}/{name}"


def _is_renamed_journal(file_name: str) -> bool:
    """Whether a file is named as sync tools name a journal's copy, such as "<id> (1).csv".

    Such a file may hold moves that ours lacks, so it is offered for merging.
    """
    is_visible_csv = file_name.endswith(".csv") and not file_name.startswith(".")
    return is_visible_csv and bool(CONFLICT_COPY_NAME.fullmatch(file_name))


def read(home: Path, name: str) -> OtherCopy:
    """Read a conflict copy, of a journal, of the record or of history.csv, ready to be merged.

    A copy of history.csv holds no changes, so it is read as a spreadsheet's edits would be.
    """
    data = disk.read(home / name)
    path = Path(name)
    folder = path.parent.name
    if folder in FOLDERS:
        renamed = CONFLICT_COPY_NAME.fullmatch(path.stem)
        game_id = renamed[1] if renamed else path.stem
        return OtherCopy(journals=[JournalFile(game_id, folder, data)], name=name)

    text = encoding.decode(data)
    if record_file.is_record(text):
        return replace(read_record_copy(data, name, store.read(home)), name=name)
    findings = compare(store.read(home), history_file.parse(text, name))
    problems = [waiting.why for waiting in findings.waiting]
    return OtherCopy(findings.changes, problems=problems, name=name)


def set_aside(home: Path, name: str) -> None:
    """Move a conflict copy to the set-aside folder without merging it. An empty one is removed."""
    with disk.locked(home):
        data = disk.read(home / name)
        if data:
            disk.replace(home / set_aside_path(name, data), data)
        disk.remove(home / name)
