"""Where a home folder's journals stand.

We only ever move a journal, so one that stands on two shelves was copied by something else, such
as a sync tool. Then one of them counts, and the other is kept and reported.
"""

import os
import re
from contextlib import suppress
from functools import cache
from itertools import count
from pathlib import Path

from ..errors import BadFile
from . import disk, journal_file, transaction
from .comparing import Copy, Relation, compare

PLAYING, PLAYED, ABANDONED, DELETED = SHELVES = ("playing", "played", "abandoned", "deleted")
FINISHED_FIRST = (PLAYED, DELETED, ABANDONED, PLAYING)
ID = re.compile(r"[a-z0-9][a-z0-9-]{0,63}")
# What sync tools make of a journal's name: "<id> (1)", "<id>-laptop", "Copy of <id>".
COPY = re.compile(r"(?:.*\D)?(\d{4}-\d\d-\d\d-[a-z]{10})(?![a-z0-9]).*")
_ID_LENGTH = len("2000-01-01-bcdfghjkmn")


@cache  # Each visit to History asks twice about every game ever played.
def is_journal(file_name: str) -> bool:
    stem = file_name.removesuffix(".csv")
    is_copy = len(stem) > _ID_LENGTH and COPY.fullmatch(stem)
    return stem != file_name and not is_copy and bool(ID.fullmatch(stem))


class Shelves:
    def __init__(self, home: Path) -> None:
        self.home = home

    def path(self, shelf: str, game_id: str) -> Path:
        return self.home / f"games/{shelf}/{game_id}.csv"

    def ids(self, shelf: str) -> list[str]:
        transaction.recover(self.home)
        files = disk.names_in(self.home / "games" / shelf)
        return [name.removesuffix(".csv") for name in files if is_journal(name)]

    def shelf_of(self, game_id: str) -> str | None:
        if not ID.fullmatch(game_id):
            return None
        transaction.catch_up(self.home, f"{game_id}.csv")
        # A journal may change shelves between two looks, so a miss is looked for twice.
        shelf, *others = self._shelves(game_id) or self._shelves(game_id) or [""]
        for other in others:
            with suppress(BadFile):
                ours, theirs = (
                    Copy(journal=journal_file.read(game_id, disk.read(self.path(s, game_id))))
                    for s in (shelf, other)
                )
                if compare(ours, theirs) is Relation.BEHIND:
                    shelf = other
        return shelf or None

    def _shelves(self, game_id: str) -> list[str]:
        folder = f"{self.home}/games"  # Every tap looks, and a Path for each would slow it.
        return [s for s in FINISHED_FIRST if os.path.exists(f"{folder}/{s}/{game_id}.csv")]  # noqa: PTH110

    def out_of_the_way(self, game_id: str, shelf: str) -> dict[Path, Path]:
        """A free name for each copy on another shelf, so that moving the journal replaces none."""
        strays = [self.path(other, game_id) for other in self._shelves(game_id) if other != shelf]
        return {
            stray: next(
                p for n in count(1) if not (p := stray.with_stem(f"{game_id} ({n})")).exists()
            )
            for stray in strays
        }
