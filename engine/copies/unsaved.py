"""What is in no backup yet.

saved.csv lists a *mark* for all that a backup has, or that came from one: a change's id, or the
digest of an unfinished game's journal.
"""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from ..play.journal import now
from ..record.changes import Change
from ..record.hashing import digest_of_bytes
from ..storage import disk, store
from ..storage.journal_folders import ABANDONED, PLAYING, JournalFile
from ..storage.journals import journals_in

NAME = "saved.csv"
# Begins a row that tells when a backup was made.
_MADE = "made "


class Unsaved(NamedTuple):
    # The ids of finished and running games. One with no move does not count.
    games: list[str]
    # How many changes are about none of those: deletions, renames, paper wins, abandoned games.
    other_changes: int
    marks: list[str]


def in_home(home: Path) -> Unsaved:
    saved = _saved_marks(home)
    running, abandoned = _unsaved_journals(home, saved)
    record = store.read(home)
    changes = [change for change in record.changes.values() if change.id not in saved]

    touched_keys = {key for change in changes for key in change.game_keys}
    games = {game.key: game.id for game in record.games.values() if game.key in touched_keys}
    games |= {file.id: file.id for file in running}
    other_changes = sum(games.keys().isdisjoint(change.game_keys) for change in changes)
    other_changes += sum(map(_was_played, abandoned))
    return Unsaved(list(games.values()), other_changes, marks_of(changes, running + abandoned))


def _unsaved_journals(home: Path, saved: set[str]) -> tuple[list[JournalFile], list[JournalFile]]:
    """Those of running games, and those of abandoned ones."""

    def is_unsaved(file: JournalFile) -> bool:
        return digest_of_bytes(file.data) not in saved

    journals = journals_in(home)
    running = [journals.file(PLAYING, one.id) for one in journals.unfinished()[0] if one.moves]
    return list(filter(is_unsaved, running)), list(filter(is_unsaved, journals.files(ABANDONED)))


def _was_played(abandoned: JournalFile) -> bool:
    """Whether it has a move besides the one that abandoned it."""
    journal = abandoned.replayed()
    return journal is not None and len(journal.moves) > 1


def marks_of(changes: Iterable[Change], journals: Iterable[JournalFile]) -> list[str]:
    unfinished = (file for file in journals if file.folder in (PLAYING, ABANDONED))
    return [*(change.id for change in changes), *(digest_of_bytes(f.data) for f in unfinished)]


def _saved_marks(home: Path) -> set[str]:
    return {row[0] for row in disk.rows_in(disk.read(home / NAME))}


def list_with(home: Path, marks: Iterable[str]) -> bytes:
    """saved.csv with these marks too."""
    every_mark = sorted(_saved_marks(home).union(marks))
    return disk.as_csv(["mark"], ([mark] for mark in every_mark))


def mark_as_saved(home: Path, marks: Iterable[str]) -> None:
    """Note that a backup with these has just been made."""
    with disk.locked(home):
        disk.replace(home / NAME, list_with(home, [*marks, _MADE + now().isoformat()]))


def last_backup_time(home: Path) -> datetime | None:
    times = (mark.removeprefix(_MADE) for mark in _saved_marks(home) if mark.startswith(_MADE))
    with suppress(ValueError, TypeError):  # There was none, or the file was edited.
        return max(map(datetime.fromisoformat, times))
    return None
