"""Copies that sync tools and people leave in the home folder. None counts until it is taken in."""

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
    """Their paths in the home folder."""
    ours = {(home / name).resolve() for name in (history_file.NAME, record_file.NAME)}
    found = []
    for name in disk.names_in(home):
        is_like = name.lower().endswith(".csv") and not name.startswith((".", "~"))
        if is_like and (home / name).resolve() not in ours:
            with suppress(BadFile, DiskTrouble):  # Then it is some other file of the user's.
                if "record" in name.lower() or "history" in name.lower():
                    found += [name] if _is_ours(disk.read(home / name)) else []
    folders = JournalFolders(home)
    files = {folder: disk.names_in(home / "games" / folder) for folder in FOLDERS}
    for folder, own in files.items():
        elsewhere = {name for other in FOLDERS if other != folder for name in files[other]}
        for name in own:
            if is_journal(name):
                is_copy = name in elsewhere and folders.folder_of(name[:-4]) != folder
            else:
                is_copy = name.endswith(".csv") and name[0] != "." and bool(COPY.fullmatch(name))
            found += [f"games/{folder}/{name}"] if is_copy else []
    return found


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
    return OtherCopy(edits.changes, problems=edits.passed_over + edits.why_unread, name=name)


def put_aside(home: Path, name: str) -> None:
    with disk.locked(home):
        if data := disk.read(home / name):
            disk.replace(home / path_aside(name, data), data)
        disk.remove(home / name)
