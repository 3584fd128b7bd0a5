"""Copies that sync tools and people leave in the home folder. None counts until it is taken in."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ..errors import BadFile, DiskTrouble
from ..sheets import encoding
from ..storage import disk, record_file, store
from ..storage.journal_folders import COPY, FOLDERS, JournalFile, JournalFolders, is_journal
from ..storage.spreadsheet import history_file
from ..storage.spreadsheet.working_copy import compare
from .merge import OtherCopy, copy_of_record, path_aside


def names_in(home: Path) -> list[str]:
    """The path of each in the home folder."""
    return [*_copies_of_the_history(home), *_copies_of_journals(home)]


def _copies_of_the_history(home: Path) -> Iterator[str]:
    for name in disk.names_in(home):
        is_like_ours = "record" in name.lower() or "history" in name.lower()
        is_a_sheet = name.lower().endswith(".csv") and not name.startswith((".", "~"))
        if is_like_ours and is_a_sheet and not _is_in_use(home, name):
            with suppress(BadFile, DiskTrouble):  # Then it is some other file of the user's.
                if _is_ours(disk.read(home / name)):
                    yield name


def _is_in_use(home: Path, name: str) -> bool:
    """Whether it is one of our two files, through a link or where letter case does not count."""
    for our_name in (history_file.NAME, record_file.NAME):
        with suppress(OSError):
            if (home / name).samefile(home / our_name):
                return True
    return False


def _copies_of_journals(home: Path) -> Iterator[str]:
    folders = JournalFolders(home)
    files = {folder: disk.names_in(home / "games" / folder) for folder in FOLDERS}
    for folder, its_files in files.items():
        elsewhere = {name for other in FOLDERS if other != folder for name in files[other]}
        for name in its_files:
            if is_journal(name):
                is_copy = name in elsewhere and folders.folder_of(name[:-4]) != folder
            else:
                is_copy = name.endswith(".csv") and name[0] != "." and bool(COPY.fullmatch(name))
            if is_copy:
                yield f"games/{folder}/{name}"


def _is_ours(data: bytes) -> bool:
    start = encoding.decode(data)[:2000]
    return record_file.is_record(start) or bool(history_file.parse(start).games)


def read(home: Path, name: str) -> OtherCopy:
    data, path = disk.read(home / name), Path(name)
    if path.parent.name in FOLDERS:
        game_id = found[1] if (found := COPY.fullmatch(path.stem)) else path.stem
        return OtherCopy(journals=[JournalFile(game_id, path.parent.name, data)], name=name)
    if record_file.is_record(text := encoding.decode(data)):
        return replace(copy_of_record(data, name, store.read(home)), name=name)
    edits = compare(store.read(home), history_file.parse(text, name))
    return OtherCopy(edits.changes, problems=[waiting.why for waiting in edits.waiting], name=name)


def put_aside(home: Path, name: str) -> None:
    with disk.locked(home):
        if data := disk.read(home / name):
            disk.replace(home / path_aside(name, data), data)
        disk.remove(home / name)
