"""Where a home folder's journals are.

We only ever move a journal, so one that is in two folders was copied by something else, such as a
sync tool. Then the one that has gone further counts, and the other is a conflict copy.
"""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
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
# Every folder that may hold a journal, those of finished games first.
FOLDERS = (PLAYED, ABANDONED, PLAYING, old_layout.DELETED_FOLDER)
# Where a finished game's journal may be, the likeliest first. It stays in `playing` until the
# record has its result.
FOLDERS_WITH_RESULTS = tuple(folder for folder in FOLDERS if folder != ABANDONED)
ID = re.compile(r"[a-z0-9][a-z0-9-]{0,63}")
PATH = re.compile(rf"games/({'|'.join(FOLDERS)})/({ID.pattern})\.csv")
# What sync tools make of a journal's name: "<id> (1)", "<id>-laptop", "Copy of <id>".
COPY = re.compile(r"(?:.*\D)?(\d{4}-\d\d-\d\d-[a-z]{10})(?![a-z0-9]).*")
_ID_LENGTH = len("2000-01-01-bcdfghjkmn")


class JournalFile(NamedTuple):
    id: str
    folder: str
    data: bytes

    @property
    def name(self) -> str:
        return f"games/{self.folder}/{self.id}.csv"

    def replayed(self) -> Journal | None:
        with suppress(BadFile):
            return journal_file.read(self.id, self.data)
        return None


@cache  # Each visit to History asks about every game ever played.
def is_journal(file_name: str) -> bool:
    stem = file_name.removesuffix(".csv")
    is_copy = len(stem) > _ID_LENGTH and COPY.fullmatch(stem)
    return stem != file_name and not is_copy and bool(ID.fullmatch(stem))


def among(files: Mapping[str, bytes]) -> list[JournalFile]:
    """`files` are by their path in a home folder. Finished journals come first."""
    paths = filter(None, map(PATH.fullmatch, files))
    found = (JournalFile(p[2], p[1], files[p[0]]) for p in paths if is_journal(f"{p[2]}.csv"))
    return sorted(found, key=lambda file: FOLDERS.index(file.folder))


def folder_for(journal: Journal) -> str:
    return PLAYED if journal.game.over else ABANDONED if journal.abandoned else PLAYING


class JournalFolders:
    def __init__(self, home: Path) -> None:
        self.home = home

    def path(self, folder: str, game_id: str) -> Path:
        return self.home / f"games/{folder}/{game_id}.csv"

    def ids(self, folder: str) -> list[str]:
        files = disk.names_in(self.home / "games" / folder)
        return [name.removesuffix(".csv") for name in files if is_journal(name)]

    def file(self, folder: str, game_id: str) -> JournalFile:
        return JournalFile(game_id, folder, disk.read(self.path(folder, game_id)))

    def files(self, *folders: str) -> list[JournalFile]:
        return [self.file(folder, game_id) for folder in folders for game_id in self.ids(folder)]

    def folder_of(self, game_id: str) -> str | None:
        if not ID.fullmatch(game_id):
            return None
        # A journal may move between two looks, so a miss is looked for twice.
        found = self._folders(game_id) or self._folders(game_id)
        if len(found) > 1:
            journals = {folder: self.file(folder, game_id).replayed() for folder in found}
            ranks = {f: order_among_copies(journal) for f, journal in journals.items() if journal}
            return min(ranks, key=ranks.__getitem__, default=found[0])
        return found[0] if found else None

    def _folders(self, game_id: str) -> list[str]:
        games = f"{self.home}/games"  # Every tap looks, and a Path for each would slow it.
        return [f for f in FOLDERS if os.path.exists(f"{games}/{f}/{game_id}.csv")]  # noqa: PTH110

    def move(self, game_id: str, old: str, new: str) -> None:
        """A copy in another folder gets a name of its own, so that it never takes over."""
        for folder in self._folders(game_id):
            if folder != old:
                free = (self.path(folder, f"{game_id} ({n})") for n in count(1))
                disk.move(self.path(folder, game_id), next(p for p in free if not p.exists()))
        disk.move(self.path(old, game_id), self.path(new, game_id))
