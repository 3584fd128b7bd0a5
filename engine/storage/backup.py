"""Taking the history elsewhere, and what a backup holds besides it."""

import io
import re
import zipfile
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

from ..errors import DiskTrouble
from ..sheets.csv_sheet import Sheet
from . import (
    change_file,
    disk,
    history_file,
    imported_rows,
    paper_wins,
    pocket_notes,
    stored_rows,
    transaction,
)
from .columns import COLUMNS
from .pending_change import PendingChange
from .shelves import ID, PLAYING, SHELVES
from .snapshot import snapshot

_NAME = ID.pattern
# Folders whose files are written once, and so hold in any home folder.
_KEPT = (change_file.EARLIER, history_file.ORIGINALS, imported_rows.FOLDER)
_BACKED_UP = re.compile(
    rf"(games/({'|'.join(SHELVES)})|{'|'.join(_KEPT)}"
    rf"|{change_file.FOLDER}/{_NAME})/{_NAME}\.csv"
    rf"|{'|'.join(map(re.escape, (history_file.NAME, pocket_notes.NAME, *paper_wins.FILES)))}"
)


def is_backed_up(name: str) -> bool:
    """`name` is a path within a home folder, with forward slashes."""
    return bool(_BACKED_UP.fullmatch(name))


def as_csv(home: Path, separator: str = ",") -> bytes:
    """Spelled our way, whatever has saved it since. A row that cannot be read goes as it is."""
    history = snapshot(home).sheet
    headings = stored_rows.headings_of(history)
    rows = [
        stored_rows.of_values(row)
        if isinstance(row, dict)
        else stored_rows.of_cells(history.rows[at], headings)
        for at, row in history_file.values(history)
    ]
    sheet = Sheet(list(COLUMNS), separator=separator)
    sheet.rows = stored_rows.lined_up(sheet, rows)
    return disk.encode(sheet.text())


def as_backup(home: Path, besides: Mapping[str, bytes] | None = None) -> bytes:
    """A zip of the home folder, without the pairing secret."""
    early = {name: (disk.stamp(home / name), disk.read(home / name)) for name in _names(home)}
    # Taps wait only while what they have changed meanwhile is read again.
    with ExitStack() as held:
        with suppress(DiskTrouble):  # A home that cannot be locked is one that we cannot change.
            held.enter_context(disk.locked(home))
        transaction.recover(home)
        files = dict(besides or {})
        for name in _names(home):
            stamp, data = early.get(name, (None, b""))
            is_same = stamp and f"/{PLAYING}/" not in name and stamp == disk.stamp(home / name)
            files[name] = data if is_same else disk.read(home / name)
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return out.getvalue()


def _names(home: Path) -> list[str]:
    folders = [f"games/{shelf}" for shelf in SHELVES]
    folders += [f"{change_file.FOLDER}/{n}" for n in disk.names_in(home / change_file.FOLDER)]
    folders += _KEPT
    inside = [f"{folder}/{name}" for folder in folders for name in disk.names_in(home / folder)]
    marks = [name for name in paper_wins.FILES if (home / name).exists()]
    return [history_file.NAME, *marks, *filter(is_backed_up, inside)]


def plan_other_files(draft: PendingChange, files: Mapping[str, bytes]) -> None:
    """Take from a backup what is neither its history nor a journal.

    Its list of changes tells of its own history, so only a home with no past takes that.
    """
    has_past = bool(draft.indexes or change_file.all_in(draft.home))
    for name, data in files.items():
        folder = name.partition("/")[0]
        if name == paper_wins.NAME:
            draft.read(draft.home / name)
            for merged in paper_wins.merged(draft.home, data).values():
                draft.set_file(name, merged)
        elif not is_backed_up(name) or (draft.home / name).exists():
            continue
        elif folder == change_file.FOLDER and not has_past:
            draft.unlisted[draft.home / name] = data
        elif folder in (*_KEPT, paper_wins.UNMARKED):
            draft.set_file(name, data)


def write_csv(path: Path, home: Path) -> None:
    write(path, as_csv(home))


def write_backup(path: Path, home: Path) -> None:
    write(path, as_backup(home))


def write(path: Path, data: bytes) -> None:
    """What was at `path` stays until the new file is whole."""
    if not path.parent.is_dir() or (path.exists() and not path.is_file()):
        path.write_bytes(data)  # A pipe takes it as it comes, and the rest fail as usual.
    else:
        disk.replace(path, data)
