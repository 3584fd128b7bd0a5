"""merges.csv, which lists the copies that this home has merged, and the undo of the last merge.

A merge is undone by restoring files from `before-merge.zip`. The list is kept out of the record,
and so out of backups: if the undo reached the other copy, it would delete that copy's games.
"""

import io
import zipfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from ..errors import IllegalMove
from ..record.changes import COPY_TAKEN, UNDO, Cells, Change, assign_times
from ..record.hashing import digest, digest_of_bytes
from ..record.record import Record
from ..text.catalogue import _
from . import disk, record_file, store
from .journal_folders import ABANDONED, PLAYING, JournalFolders

NAME = "merges.csv"
_UNDO_ARCHIVE = "before-merge.zip"


def read(home: Path) -> Record:
    """Return a home's list of the copies that it has merged, and of the undos of those merges.

    They are changes like the record's, but are kept out of it, so that they never reach another
    copy.
    """
    contents = record_file.read(disk.read(home / NAME), NAME)
    return Record(contents.changes)


def save_for_undo(home: Path, names: Iterable[str]) -> set[str]:
    """Before a merge, save the record and the files that it will touch, so that it can be undone.

    `names` are paths in the home folder. A missing file is saved empty, so the undo removes it.
    Returns hashes of the home's present state, which the caller passes to `add` after the merge.
    """
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        # The undo restores the files in the archive's order: the reverse of `names`.
        for name in reversed(list(names)):
            archive.writestr(name, disk.read(home / name))
        archive.writestr(record_file.NAME, record_file.write(store.read(home).changes.values()))
    disk.replace(home / _UNDO_ARCHIVE, zipped.getvalue())
    return _state_digests(home)


def add(home: Path, about: Sequence[Cells], digests_before: set[str]) -> None:
    """List a merge that has just been made in merges.csv, so that it can be shown and undone.

    `about` describes it. Hashes of the home's state before and after it are stored too, by which
    `can_undo` tells that nothing has happened since.
    """
    digests = sorted(digests_before | _state_digests(home))
    merge = Change(COPY_TAKEN, detail_rows=[*about, ("state", *digests)])
    disk.replace(home / NAME, _list_extended_by(home, merge))


def can_undo(home: Path, merge: Change) -> bool:
    """Return whether a merge can still be undone, which needs that nothing has happened since.

    The merge stored hashes of the home from just before it and just after it, and each part of the
    home may match either. An undo that is killed leaves a mixture of the two, and so can be run
    again.
    """
    digests_then = {cell for row in merge.details("state") for cell in row}
    return _state_digests(home) <= digests_then


def undo(home: Path, change_id: str) -> None:
    """Undo a merge, by restoring the files that were saved before it. Call with the lock held."""
    merges = read(home)
    merge = merges.changes.get(change_id)
    if not merge:
        raise IllegalMove(_("There is no change with the id “{id}”.", id=change_id[:40]))
    if change_id in merges.undone:
        return
    is_itself_an_undo = bool(merge.undoes)
    if is_itself_an_undo:
        raise IllegalMove(_("To bring its games back, import the file again."))
    if not can_undo(home, merge):
        raise IllegalMove(
            _("More has changed since that file was read, so it cannot be taken back.")
        )
    with zipfile.ZipFile(home / _UNDO_ARCHIVE) as archive:
        saved_files = {home / name: archive.read(name) for name in archive.namelist()}
    record_before = Record(record_file.read(saved_files[home / record_file.NAME]).changes)
    # history.csv goes first, or its merged games would be taken for newly typed ones.
    files = store.history_files(home, record_before, store.read_snapshot(home))
    files |= saved_files
    files[home / NAME] = _list_extended_by(home, Change(UNDO, undoes=[change_id]))
    files[home / _UNDO_ARCHIVE] = b""  # A file with no bytes is removed.
    disk.replace_all(files)


def _list_extended_by(home: Path, change: Change) -> bytes:
    """Return the new bytes of merges.csv, with this merge, or undo of one, added at its end.

    It is timed after every change in the record and in that file, so that it is listed as the
    latest.
    """
    latest = max(store.read(home).latest_time, read(home).latest_time)
    return record_file.rewrite_and_extend(disk.read(home / NAME), assign_times([change], latest))


def _state_digests(home: Path) -> set[str]:
    """Return hashes of the home's state, to tell whether a merge can still be undone safely.

    There is one each for the record's length, every unfinished game, and the zip of files that was
    saved before the merge. So any change, any tap and any later merge gives a new hash. They are
    kept apart so that an undo which was killed half-way, and left a mixture of old and new, can be
    run again.
    """
    unfinished = JournalFolders(home).files(PLAYING, ABANDONED)
    digests = {digest_of_bytes(file.data) for file in unfinished}
    digests.add(digest("changes", str(len(store.read(home).changes))))
    digests.add(digest_of_bytes(disk.read(home / _UNDO_ARCHIVE)))
    return digests
