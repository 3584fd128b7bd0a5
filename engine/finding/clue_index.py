"""The clues in a home's journals, kept in `cache/clues.json` so that each is replayed only once.

An entry depends on its journal's file alone, and counts for as long as that file has the same
size and time. Who is called what, which clue is starred and which games count are the record's
to say, so a rename or a deletion never touches the index.
"""

import json
import os
import threading
import time
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..errors import DiskTrouble
from ..play.games import GAMES, kind_of
from ..play.journal import Journal
from ..record.hashing import digest_of_bytes
from ..rules.events import BookClue
from ..storage import cache_folder, journal_file, store
from ..storage.journal_folders import FOLDERS_WITH_RESULTS, PLAYED, JournalFolders
from .letters import folded

FILE = Path("cache") / "clues.json"
# One look replays journals for about this long, since a pocket's next tap has to wait for it.
SECONDS_A_LOOK = 0.15
# Fewer new journals than this are read again sooner than the file is written.
_WORTH_SAVING = 10
# While there are more to read, the file is written after so many.
_SAVED_EVERY = 1000
_CLUE_EVENTS = frozenset().union(*(kind.book.CLUE_EVENTS for kind in GAMES.values()))


class JournalClues(NamedTuple):
    """What one journal records, under the names that its file has."""

    clues: Sequence[BookClue]
    # Each player's seat id, by name, in the order of the seats.
    seat_ids: Mapping[str, str]
    # Every clue and answer, one to a line, as a search compares them.
    folded_text: str


NO_CLUES = JournalClues((), {}, "")


class Look(NamedTuple):
    """What is known of the games that were asked for."""

    # By game id. A game with no journal is left out, as are those of the two counts below.
    journals: dict[str, JournalClues]
    # How many journals a later look has still to read.
    unread: int = 0
    # How many are damaged, or cannot be opened.
    unreadable: int = 0


class _Entry(NamedTuple):
    stamp: str
    # None if the journal is damaged.
    clues: JournalClues | None


def clues_in(journal: Journal) -> JournalClues:
    """A game that is not over has none, so that no quest is given away."""
    if not journal.game.over:
        return NO_CLUES
    clues = kind_of(journal.game).book.clues(journal.steps)
    seat_ids = dict(zip(journal.game.players, journal.seat_ids, strict=True))
    lines = [line for clue in clues for line in (clue.text, *clue.answers)]
    return JournalClues(clues, seat_ids, folded("\n".join(lines)))


def look_at_journals(journals: Iterable[Journal]) -> Look:
    """For games that are not on disk."""
    return Look({journal.id: clues_in(journal) for journal in journals})


class ClueIndex:
    def __init__(self, home: Path) -> None:
        self._folders = JournalFolders(home)
        self._path = home / FILE
        self._entries = _read_file(self._path)
        self._unsaved = 0
        # Only looks take it, and never a tap.
        self._lock = threading.Lock()

    def look(self, game_ids: Sequence[str]) -> Look:
        """The clues of these games. New journals are read in this order, while time lasts."""
        with self._lock:
            stamps = self._stamps()
            deadline = time.monotonic() + SECONDS_A_LOOK
            has_time = True
            journals = {}
            unread = unreadable = 0
            for game_id in filter(stamps.__contains__, game_ids):
                entry = self._entries.get(game_id)
                if entry is None or entry.stamp != stamps[game_id]:
                    if not has_time:
                        unread += 1
                        continue
                    entry = self._read_journal(game_id, stamps[game_id])
                    has_time = time.monotonic() < deadline
                if entry.clues is None:
                    unreadable += 1
                else:
                    journals[game_id] = entry.clues
            self._save_if_worth_it(is_complete=not unread)
        return Look(journals, unread, unreadable)

    def _stamps(self) -> dict[str, str]:
        """By game id, a text that changes with its journal.

        It holds no inode, since the pocket's files get new ones at every start.
        """
        stamps: dict[str, str] = {}
        for folder in FOLDERS_WITH_RESULTS:
            path = f"{self._folders.home}/games/{folder}"
            for game_id in self._folders.ids(folder):
                try:
                    status = os.stat(f"{path}/{game_id}.csv")  # noqa: PTH116  # 3× quicker
                except OSError:  # A tap has just moved it.
                    continue
                stamp = f"{status.st_size}@{status.st_mtime_ns} "
                stamps[game_id] = stamps.get(game_id, "") + stamp
        return stamps

    def _read_journal(self, game_id: str, stamp: str) -> _Entry:
        try:
            folder = self._folders.folder_of(game_id)
            data = self._folders.file(folder or PLAYED, game_id).data
        except DiskTrouble:
            return _Entry(stamp, None)  # It is not kept, since the trouble may pass.
        try:
            clues: JournalClues | None = NO_CLUES
            if journal_file.has_text_in(data, _CLUE_EVENTS):
                clues = clues_in(journal_file.read(game_id, data))
        except ValueError:  # which a BadFile is too
            clues = None
        self._entries[game_id] = _Entry(stamp, clues)
        self._unsaved += 1
        return self._entries[game_id]

    def _save_if_worth_it(self, is_complete: bool) -> None:
        enough = _WORTH_SAVING if is_complete else _SAVED_EVERY
        if self._unsaved >= enough:
            _write_file(self._path, self._entries)
            self._unsaved = 0


@cache
def index_of(home: Path) -> ClueIndex:
    return ClueIndex(home)


def _checksum(games: bytes) -> str:
    return digest_of_bytes(cache_folder.code_digest("finding").encode() + games)


def _head(games: bytes) -> bytes:
    """The first line of the file. It fits only these games, as this code wrote them."""
    return b'{"checksum": "%s", "games":' % _checksum(games).encode()


def _write_file(path: Path, entries: Mapping[str, _Entry]) -> None:
    games = json.dumps(entries, separators=(",", ":")).encode()
    with cache_folder.drafting(path) as draft:
        draft.write_bytes(b"\n".join([_head(games), games, b"}"]))


def _read_file(path: Path) -> dict[str, _Entry]:
    try:
        head, games, _end = path.read_bytes().split(b"\n")
    except (OSError, ValueError):
        return {}
    if head != _head(games):
        return {}
    entries = {}
    with store.no_garbage_collection():
        for game_id, (stamp, stored) in json.loads(games).items():
            if stored is None:
                entries[game_id] = _Entry(stamp, None)
            else:
                clues, seat_ids, folded_text = stored
                clues = list(map(BookClue._make, clues))
                entries[game_id] = _Entry(stamp, JournalClues(clues, seat_ids, folded_text))
    return entries
