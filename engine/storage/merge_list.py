"""This copy's own list of the copies that it took in, and the way back from the last of them.

It never travels, or taking a merge back would delete the other copy's games.
"""

import io
import zipfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from ..errors import IllegalMove
from ..record.changes import COPY_TAKEN, UNDO, Cells, Change, timed
from ..record.hashing import digest, digest_of_bytes
from ..record.record import Record
from ..text.catalogue import _
from . import disk, record_file, store
from .journal_folders import ABANDONED, PLAYING, JournalFolders

NAME = "merges.csv"
WAY_BACK = "before-merge.zip"


def read(home: Path) -> Record:
    return Record(record_file.read(disk.read(home / NAME), NAME).changes)


def _with_one_more(home: Path, change: Change) -> bytes:
    """The list's file with this change at its end."""
    latest = max(store.read(home).latest, read(home).latest)
    return record_file.extended(disk.read(home / NAME), timed([change], latest))


def marks_of_state(home: Path) -> set[str]:
    """A mark for the record, for each unfinished game, and for the way back.

    Any change, any tap and any later merge gives a new mark.
    """
    unfinished = JournalFolders(home).files(PLAYING, ABANDONED)
    marks = {digest_of_bytes(file.data) for file in unfinished}
    marks.add(digest("changes", str(len(store.read(home).changes))))
    marks.add(digest_of_bytes(disk.read(home / WAY_BACK)))
    return marks


def save_way_back(home: Path, names: Iterable[str]) -> set[str]:
    """Keep these files and the record as they are, and return the marks of that state.

    A file that is not there is kept empty.
    """
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name in reversed(list(names)):
            archive.writestr(name, disk.read(home / name))
        archive.writestr(record_file.NAME, record_file.write(store.read(home).changes.values()))
    disk.replace(home / WAY_BACK, out.getvalue())
    return marks_of_state(home)


def add(home: Path, about: Sequence[Cells], marks_before: set[str]) -> None:
    """List a merge that has just been made."""
    marks = sorted(marks_before | marks_of_state(home))
    merge = Change(COPY_TAKEN, about=[*about, ("state", *marks)])
    disk.replace(home / NAME, _with_one_more(home, merge))


def can_take_back(home: Path, merge: Change) -> bool:
    """Whether all is as it was just before or just after the merge.

    A mixture of the two is what a taking back leaves if it is killed, so that can be run again.
    """
    known_marks = {mark for row in merge.details("state") for mark in row}
    return marks_of_state(home) <= known_marks


def take_back(home: Path, change_id: str) -> None:
    """Put back what a merge changed. Call with the lock held."""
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
    with zipfile.ZipFile(home / WAY_BACK) as archive:
        saved_files = {home / name: archive.read(name) for name in archive.namelist()}
    record_before = Record(record_file.read(saved_files[home / record_file.NAME]).changes)
    # history.csv goes first, or its games would be taken for new ones.
    files = store.history_files(home, record_before, store.stored(home)) | saved_files
    files[home / NAME] = _with_one_more(home, Change(UNDO, undoes=[change_id]))
    files[home / WAY_BACK] = b""
    disk.replace_all(files)
