"""This copy's own list of the copies that it took in, and the way back from the last of them.

It never travels, or taking a merge back would delete the other copy's games.
"""

import io
import zipfile
import zlib
from collections.abc import Iterable, Sequence
from pathlib import Path

from ..errors import IllegalMove
from ..record.changes import COPY_TAKEN, UNDO, Cells, Change, digest, timed
from ..record.record import Record
from ..text.catalogue import _
from . import disk, record_file, store
from .journal_folders import ABANDONED, PLAYING, JournalFolders

NAME, SAVED = "merges.csv", "before-merge.zip"


def read(home: Path) -> Record:
    return Record(record_file.read(disk.read(home / NAME), NAME).changes)


def _append(home: Path, change: Change) -> None:
    contents = record_file.read(disk.read(home / NAME), NAME)
    latest = max(store.read(home).latest, Record(contents.changes).latest)
    record_file.append(home / NAME, timed([change], latest), contents.mended)


def _way_back(home: Path) -> list[str]:
    """Differs after any change, any tap and any later merge."""
    unfinished = (file.data for file in JournalFolders(home).files(PLAYING, ABANDONED))
    saved = zlib.crc32(disk.read(home / SAVED))
    return [digest(len(store.read(home).changes), saved, *unfinished)]


def save_files(home: Path, names: Iterable[str]) -> None:
    """Keep the record and these files as they are. One that is not there is kept empty."""
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name in reversed(list(names)):
            archive.writestr(name, disk.read(home / name))
        archive.writestr(record_file.NAME, record_file.write(store.read(home).changes.values()))
    disk.replace(home / SAVED, out.getvalue())


def add(home: Path, about: Sequence[Cells]) -> None:
    _append(home, Change(COPY_TAKEN, about=[*about, ("state", *_way_back(home))]))


def can_take_back(home: Path, merge: Change) -> bool:
    """Until anything else changes."""
    return merge.details("state") == [_way_back(home)]


def take_back(home: Path, change_id: str) -> None:
    """Call with the lock held."""
    merges = read(home)
    if not (merge := merges.changes.get(change_id)):
        raise IllegalMove(_("There is no change with the id “{id}”.", id=change_id[:40]))
    if change_id in merges.undone:
        return
    if merge.undoes:
        raise IllegalMove(_("To bring its games back, import the file again."))
    if not can_take_back(home, merge):
        raise IllegalMove(
            _("More has changed since that file was read, so it cannot be taken back.")
        )
    with zipfile.ZipFile(home / SAVED) as archive:
        files = {home / name: archive.read(name) for name in archive.namelist()}
    # First, or the games in history.csv would be taken for new ones.
    before = Record(record_file.read(files[home / record_file.NAME]).changes)
    store.write_history(home, before, store.stored(home))
    disk.replace_all(files)
    _append(home, Change(UNDO, undoes=[change_id]))
    disk.remove(home / SAVED)
