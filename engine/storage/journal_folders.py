"""Where a home folder's journals are: in `games/playing/`, `games/played/` or `games/abandoned/`.

We only ever move a journal, so one that is in two folders was copied by something else, such as a
sync tool. Then the one with more moves counts, and the other is a conflict copy.
"""

import os
import re
from collections.abc import Mapping
from itertools import count
from pathlib import Path
from typing import NamedTuple

from ..errors import BadFile
from ..play.journal import Journal
from . import disk, journal_file
from .tracked_games import order_among_copies
from .upgrades import old_layout

PLAYED = "played"
ABANDONED = "abandoned"
PLAYING = "playing"
# Every folder that may hold a journal, that of finished games first.
FOLDERS = (PLAYED, ABANDONED, PLAYING, old_layout.DELETED_FOLDER)
# Where a finished game's journal may be, the likeliest first. It stays in `playing` until the
# record has its result.
FOLDERS_WITH_RESULTS = tuple(folder for folder in FOLDERS if folder != ABANDONED)

_GAME_ID = re.compile(r"[a-z0-9][a-z0-9-]{0,63}")
_GAME_ID_LENGTH = len("2000-01-01-bcdfghjkmn")
# A journal's path in a home folder. The groups are its folder and its game's id.
JOURNAL_PATH = re.compile(rf"games/({'|'.join(FOLDERS)})/({_GAME_ID.pattern})\.csv")
# What sync tools make of a journal's name: "<id> (1)", "<id>-laptop", "Copy of <id>".
CONFLICT_COPY_NAME = re.compile(r"(?:.*\D)?(\d{4}-\d\d-\d\d-[a-z]{10})(?![a-z0-9]).*")


class JournalFile(NamedTuple):
    """The bytes of a journal that is not yet replayed, with its game's id and its folder."""

    id: str
    folder: str
    data: bytes

    @property
    def name(self) -> str:
        """The file's path in a home folder or a backup."""
        return f"games/{self.folder}/{self.id}.csv"

    def replay(self) -> Journal | None:
        """Return the journal that the file holds, or None if the file is damaged."""
        try:
            return journal_file.read(self.id, self.data)
        except BadFile:
            return None


def is_journal(file_name: str) -> bool:
    """Return whether a file in games/ is named `<id>.csv`, and so is read as a game's journal.

    A sync tool's duplicate, such as "<id>-laptop.csv", is not, or its game would count twice.
    """
    if not file_name.endswith(".csv"):
        return False
    stem = file_name.removesuffix(".csv")
    is_conflict_copy = len(stem) > _GAME_ID_LENGTH and CONFLICT_COPY_NAME.fullmatch(stem)
    return not is_conflict_copy and bool(_GAME_ID.fullmatch(stem))


def pick_journals(files: Mapping[str, bytes]) -> list[JournalFile]:
    """Pick the journals out of some files, such as a backup's, those of finished games first.

    `files` are keyed by their path in a home folder.
    """
    journals = []
    for path, data in files.items():
        match = JOURNAL_PATH.fullmatch(path)
        if not match:
            continue
        folder, game_id = match.groups()
        if is_journal(f"{game_id}.csv"):
            journals.append(JournalFile(game_id, folder, data))
    return sorted(journals, key=lambda file: FOLDERS.index(file.folder))


def folder_for(journal: Journal) -> str:
    """Return the folder in which a journal belongs, by how far its game has come."""
    if journal.game.over:
        return PLAYED
    if journal.abandoned:
        return ABANDONED
    return PLAYING


class JournalFolders:
    """Lists, reads and moves the journal files of one home folder."""

    def __init__(self, home: Path) -> None:
        self.home = home

    def path(self, folder: str, game_id: str) -> Path:
        """Return the path that a game's journal has, or would have, in this folder."""
        return self.home / f"games/{folder}/{game_id}.csv"

    def ids(self, folder: str) -> list[str]:
        """Return the sorted ids of the games that have a journal in this folder."""
        file_names = disk.list_folder(self.home / "games" / folder)
        return [name.removesuffix(".csv") for name in file_names if is_journal(name)]

    def file(self, folder: str, game_id: str) -> JournalFile:
        """Read one journal's file. Its data is empty if it is not in this folder."""
        return JournalFile(game_id, folder, disk.read(self.path(folder, game_id)))

    def files(self, *folders: str) -> list[JournalFile]:
        """Read the file of every journal in these folders."""
        return [self.file(folder, game_id) for folder in folders for game_id in self.ids(folder)]

    def find_folder(self, game_id: str) -> str | None:
        """Return the folder of a game's journal, or None if the game has no journal."""
        if not _GAME_ID.fullmatch(game_id):
            return None
        folders = self._folders_holding(game_id)
        if not folders:  # Another writer may have moved it while we looked, so look again.
            folders = self._folders_holding(game_id)
        if not folders:
            return None
        if len(folders) == 1:
            return folders[0]
        return self._folder_with_most_moves(game_id, folders)

    def _folders_holding(self, game_id: str) -> list[str]:
        """Return each folder that has a journal of this game. There is normally one at most."""
        # Every tap calls this repeatedly. Measured: 9 µs with plain strings, and 22 µs with Path.
        games = f"{self.home}/games"
        return [
            folder
            for folder in FOLDERS
            if os.path.exists(f"{games}/{folder}/{game_id}.csv")  # noqa: PTH110
        ]

    def _folder_with_most_moves(self, game_id: str, folders: list[str]) -> str:
        """Of several folders that hold this game's journal, return the one with the most moves.

        A sync tool may leave a game in both `playing` and `played`, and that copy is the one to
        use. If all the journals are damaged, the first folder is returned.
        """
        ranks = {}
        for folder in folders:
            journal = self.file(folder, game_id).replay()
            if journal:
                ranks[folder] = order_among_copies(journal)
        # The copy that has played furthest has the lowest rank.
        return min(ranks, key=lambda folder: ranks[folder], default=folders[0])

    def move(self, game_id: str, old_folder: str, new_folder: str) -> None:
        """Move a game's journal to another folder.

        A stray copy of it in any other folder is first renamed, so that it neither is overwritten
        nor takes the journal's place.
        """
        for folder in self._folders_holding(game_id):
            if folder != old_folder:
                self._rename_as_conflict_copy(folder, game_id)
        disk.move(self.path(old_folder, game_id), self.path(new_folder, game_id))

    def _rename_as_conflict_copy(self, folder: str, game_id: str) -> None:
        """Rename `<id>.csv` to `<id> (1).csv`, or to the next number that is free.

        The file is then no longer taken for the game's journal, but for a duplicate such as a sync
        tool makes.
        """
        for number in count(1):
            target = self.path(folder, f"{game_id} ({number})")
            if not target.exists():
                disk.move(self.path(folder, game_id), target)
                return
