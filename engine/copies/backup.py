"""Taking the history elsewhere, and knowing which games are nowhere else yet."""

import io
import zipfile
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from datetime import datetime
from pathlib import Path

from ..errors import DiskTrouble
from ..play.journal import now
from ..record.changes import digest
from ..storage import disk, record_file, store
from ..storage.journal_folders import FOLDERS, PLAYING
from ..storage.journals import journals_in
from ..storage.spreadsheet import history_file, working_copy

# The changes, and the states of running games, that are in a backup or came from one.
_SAVED = "saved.csv"
# Begins a row there that tells when a backup was made.
_MADE = "made "


def as_csv(home: Path, separator: str = ",") -> bytes:
    """A row that cannot be read goes as it is."""
    state = store.stored(home)
    return disk.encode(working_copy.text_of(state.record, state.history, separator, False))


def as_backup(home: Path) -> bytes:
    """A zip of the record, the history and the journals."""
    journals = journals_in(home)
    journals.catch_up()
    with ExitStack() as held:
        with suppress(DiskTrouble):  # A home that cannot be locked is one that we cannot change.
            held.enter_context(disk.locked(home))
        record = record_file.write(store.read(home).changes.values())
        files = {history_file.NAME: as_csv(home), record_file.NAME: record}
        files |= {file.name: file.data for file in journals.files(*FOLDERS)}
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return out.getvalue()


def write(path: Path, data: bytes) -> None:
    """What was at `path` stays until the new file is whole."""
    if not path.parent.is_dir() or (path.exists() and not path.is_file()):
        path.write_bytes(data)  # A pipe takes it as it comes, and the rest fail as usual.
    else:
        disk.replace(path, data)


def _saved(home: Path) -> set[str]:
    return {row[0] for row in disk.rows_in(disk.read(home / _SAVED))}


def only_here(home: Path) -> dict[str, list[str]]:
    """By game, the marks of what no backup has. A game with no move does not count."""
    record, saved, journals = store.read(home), _saved(home), journals_in(home)
    found = {
        game.id: marks
        for game in record.games.values()
        if (marks := [c.id for c, _parts in record.ever_said[game.subject] if c.id not in saved])
    }
    for journal in journals.unfinished()[0]:
        if journal.moves and (mark := digest(journals.file(PLAYING, journal.id).data)) not in saved:
            found[journal.id] = [mark]
    return found


def marked_as_saved(home: Path, marks: Iterable[str]) -> dict[str, bytes]:
    """The file to write, by its name."""
    return {_SAVED: disk.as_csv(["mark"], zip(sorted(_saved(home).union(marks))))}


def mark_as_saved(home: Path, marks: Iterable[str]) -> None:
    """A backup with these has just been made."""
    with disk.locked(home):
        made = _MADE + now().isoformat()
        disk.replace(home / _SAVED, marked_as_saved(home, [*marks, made])[_SAVED])


def last_made(home: Path) -> datetime | None:
    times = (mark.removeprefix(_MADE) for mark in _saved(home) if mark.startswith(_MADE))
    with suppress(ValueError, TypeError):  # There was none, or the file was edited.
        return max(map(datetime.fromisoformat, times))
    return None
