"""Tracking what is in no backup yet, so that the user can be reminded to make one.

saved.csv lists an id for each item that went into a backup, or came from one. A change has its own
id. An unfinished game's is a hash of its journal, so another tap makes the game unsaved again.
"""

from collections.abc import Iterable
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from ..play.journal import now
from ..record.changes import Change
from ..record.hashing import digest_of_bytes
from ..storage import disk, store
from ..storage.journal_folders import ABANDONED, PLAYING, JournalFile
from ..storage.journals import get_journals

NAME = "saved.csv"
# Begins a row that is no item's id, but the time at which a backup was made.
_BACKUP_TIME_PREFIX = "made "


class Unsaved(NamedTuple):
    """What would be lost with this device, since no backup has it."""

    # The ids of finished and running games. One with no move does not count.
    games: list[str]
    # How many changes are about none of those: deletions, renames, paper wins, abandoned games.
    other_changes: int
    # The ids of all these items, to pass to `mark_as_saved` once a backup has been made.
    item_ids: list[str]


def find_unsaved(home: Path) -> Unsaved:
    """Find the games and the other changes of a home that are in no backup.

    The pocket shows these to remind the user to make one.
    """
    saved_ids = _read_saved_list(home)
    journals = get_journals(home)
    running_journals, _problems = journals.settle_and_list_running()
    begun = [journals.file(PLAYING, journal.id) for journal in running_journals if journal.moves]
    running = _only_unsaved(begun, saved_ids)
    abandoned = _only_unsaved(journals.files(ABANDONED), saved_ids)
    record = store.read(home)
    changes = [change for change in record.changes.values() if change.id not in saved_ids]

    # The unsaved games are those that an unsaved change touches, and the unsaved running ones.
    touched_keys = {key for change in changes for key in change.game_keys}
    ids_by_key = {game.key: game.id for game in record.games.values() if game.key in touched_keys}
    ids_by_key |= {file.id: file.id for file in running}
    # The rest is only counted: renames, deletions, paper wins and abandoned games.
    other_changes = [change for change in changes if ids_by_key.keys().isdisjoint(change.game_keys)]
    abandoned_games = [file for file in abandoned if _was_played(file)]
    return Unsaved(
        games=list(ids_by_key.values()),
        other_changes=len(other_changes) + len(abandoned_games),
        item_ids=list_item_ids(changes, running + abandoned),
    )


def _only_unsaved(files: Iterable[JournalFile], saved_ids: set[str]) -> list[JournalFile]:
    """Return those of these journals that no backup has exactly as they are now."""
    return [file for file in files if digest_of_bytes(file.data) not in saved_ids]


def _was_played(abandoned: JournalFile) -> bool:
    """Whether an abandoned game has any move besides the one that abandoned it.

    One that was never played is not worth a reminder to make a backup.
    """
    journal = abandoned.replay()
    return journal is not None and len(journal.moves) > 1


def list_item_ids(changes: Iterable[Change], journals: Iterable[JournalFile]) -> list[str]:
    """Return the ids by which saved.csv notes that these changes and games are in a backup.

    A running or abandoned game is noted by a hash of its journal, so another tap makes it unsaved
    again. A finished game is covered by the change that added it.
    """
    item_ids = [change.id for change in changes]
    for file in journals:
        if file.folder in (PLAYING, ABANDONED):
            item_ids.append(digest_of_bytes(file.data))
    return item_ids


def _read_saved_list(home: Path) -> set[str]:
    """Read saved.csv: the id of each item that is in a backup, and the times of the backups."""
    return {row[0] for row in disk.parse_csv(disk.read(home / NAME))}


def saved_list_with(home: Path, item_ids: Iterable[str]) -> bytes:
    """Return the bytes of saved.csv with these items added to those that are in a backup."""
    all_ids = sorted(_read_saved_list(home).union(item_ids))
    return disk.format_csv(["mark"], ([item_id] for item_id in all_ids))


def mark_as_saved(home: Path, item_ids: Iterable[str]) -> None:
    """Note that a backup has just been made, which holds the changes and games with these ids."""
    with disk.locked(home):
        backup_time = _BACKUP_TIME_PREFIX + now().isoformat()
        disk.replace(home / NAME, saved_list_with(home, [*item_ids, backup_time]))


def last_backup_time(home: Path) -> datetime | None:
    """Return when the last backup was made, or None if none was or saved.csv is damaged."""
    times = [
        line.removeprefix(_BACKUP_TIME_PREFIX)
        for line in _read_saved_list(home)
        if line.startswith(_BACKUP_TIME_PREFIX)
    ]
    try:
        return max(map(datetime.fromisoformat, times), default=None)
    except (ValueError, TypeError):
        return None
