"""The clues in a home's journals, cached in `cache/clues.json` so that each is replayed only once.

An entry depends on its journal's file alone, and holds for as long as that file has the same size
and time. The record says who is called what, which clue is starred and which games count, so a
rename or a deletion never touches the index.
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
from ..rules.clue_lists import BookClue
from ..storage import cache_folder, journal_file, store
from ..storage.journal_folders import FOLDERS_WITH_RESULTS, PLAYED, JournalFolders
from .letters import normalize

FILE = Path("cache") / "clues.json"
# One request replays journals for about this long, since a pocket's next tap has to wait for it.
REPLAY_SECONDS_PER_REQUEST = 0.15
# Fewer new journals than this are replayed again sooner than the file is written.
_FEWEST_WORTH_SAVING = 10
# While there are more to replay, the file is written after so many.
_SAVE_EVERY = 1000
_CLUE_EVENTS = frozenset().union(*(kind.clue_lists.clue_events for kind in GAMES.values()))


class JournalClues(NamedTuple):
    """The clues that one journal records, under the names that its file has."""

    clues: Sequence[BookClue]
    # Each player's seat id, by name, in the order of the seats.
    seat_ids: Mapping[str, str]
    # Every clue and answer, one to a line, normalized for the search.
    normalized_text: str


NO_CLUES = JournalClues((), {}, "")


class IndexedClues(NamedTuple):
    """The clues of the games that were asked for, as far as their journals have been read."""

    # By game id. A game with no journal is left out, as are those of the two counts below.
    journals: dict[str, JournalClues]
    # How many journals a later request has still to read.
    unread: int = 0
    # How many journals are damaged, or cannot be opened.
    unreadable: int = 0


class _IndexEntry(NamedTuple):
    """What the index holds of one journal."""

    # The size and the time that the file had when it was read.
    signature: str
    # None if the journal is damaged.
    clues: JournalClues | None


def collect_clues(journal: Journal) -> JournalClues:
    """Return a journal's clues. A game that is not over has none, so no answer is given away."""
    if not journal.game.over:
        return NO_CLUES
    clues = kind_of(journal.game).clue_lists.book_clues(journal.steps)
    seat_ids = dict(zip(journal.game.players, journal.seat_ids, strict=True))
    lines = [line for clue in clues for line in (clue.text, *clue.answers)]
    return JournalClues(clues, seat_ids, normalize("\n".join(lines)))


def index_in_memory(journals: Iterable[Journal]) -> IndexedClues:
    """Return the clues of journals that are not on disk, such as those of the sample history."""
    return IndexedClues({journal.id: collect_clues(journal) for journal in journals})


class ClueIndex:
    """The cached clues of one home folder's journals."""

    def __init__(self, home: Path) -> None:
        self._folders = JournalFolders(home)
        self._path = home / FILE
        self._entries = _read_index_file(self._path)
        self._unsaved_count = 0
        # This is not the home folder's lock, so a tap never waits for it.
        self._lock = threading.Lock()

    def fetch(self, game_ids: Sequence[str]) -> IndexedClues:
        """Return the clues of these games, replaying new or changed journals while time lasts.

        They are replayed in the order given, and only briefly, since a pocket's next tap has to
        wait. The result counts the journals that are left for a later request.
        """
        with self._lock:
            signatures = self._journal_signatures()
            deadline = time.monotonic() + REPLAY_SECONDS_PER_REQUEST
            has_time = True
            journals = {}
            unread = 0
            unreadable = 0
            for game_id in game_ids:
                if game_id not in signatures:
                    continue
                entry = self._entries.get(game_id)
                if entry is None or entry.signature != signatures[game_id]:
                    if not has_time:
                        unread += 1
                        continue
                    entry = self._index_journal(game_id, signatures[game_id])
                    has_time = time.monotonic() < deadline
                if entry.clues is None:
                    unreadable += 1
                else:
                    journals[game_id] = entry.clues
            self._save_if_worth_it(is_complete=not unread)
        return IndexedClues(journals, unread, unreadable)

    def _journal_signatures(self) -> dict[str, str]:
        """Map each game's id to its journal's size and time, which show whether it has changed.

        If the journal is in several folders, every one counts. The inode is left out, since the
        pocket's files get new ones at every start.
        """
        signatures: dict[str, str] = {}
        for folder in FOLDERS_WITH_RESULTS:
            folder_path = f"{self._folders.home}/games/{folder}"
            for game_id in self._folders.ids(folder):
                try:
                    # Measured: 10,000 journals take 33 ms with os.stat, and 60 ms with Path.stat.
                    status = os.stat(f"{folder_path}/{game_id}.csv")  # noqa: PTH116
                except OSError:  # A tap has just moved it.
                    continue
                signature = f"{status.st_size}@{status.st_mtime_ns} "
                signatures[game_id] = signatures.get(game_id, "") + signature
        return signatures

    def _index_journal(self, game_id: str, signature: str) -> _IndexEntry:
        """Read a journal, store its clues in the index, and return the new entry."""
        try:
            folder = self._folders.find_folder(game_id)
            data = self._folders.file(folder or PLAYED, game_id).data
        except DiskTrouble:
            return _IndexEntry(signature, None)  # It is not stored, since the trouble may pass.
        entry = _IndexEntry(signature, _parse_clues(game_id, data))
        self._entries[game_id] = entry
        self._unsaved_count += 1
        return entry

    def _save_if_worth_it(self, is_complete: bool) -> None:
        """Write the index's file, if enough journals have been replayed since it was last written.

        A few are quicker to replay again than the file is to write. `is_complete` says that no
        journal is left to replay; until then, we save less often.
        """
        enough = _FEWEST_WORTH_SAVING if is_complete else _SAVE_EVERY
        if self._unsaved_count >= enough:
            _write_index_file(self._path, self._entries)
            self._unsaved_count = 0


# Cached so that what one request has replayed serves the next, even before it is saved.
@cache
def get_index(home: Path) -> ClueIndex:
    """Return this process's one `ClueIndex` for a home folder."""
    return ClueIndex(home)


def _parse_clues(game_id: str, data: bytes) -> JournalClues | None:
    """Return the clues in a journal's file, or None if it is damaged.

    A journal that records no clue is not replayed.
    """
    try:
        if not journal_file.any_event_has_text(data, _CLUE_EVENTS):
            return NO_CLUES
        return collect_clues(journal_file.read(game_id, data))
    except ValueError:  # A BadFile is one too.
        return None


def _checksum_line(games_json: bytes) -> bytes:
    """Return the first line of the index's file, with a checksum of its games and of our code.

    A file whose first line differs is damaged, or is from another release.
    """
    checksum = digest_of_bytes(cache_folder.code_digest("finding").encode() + games_json)
    return b'{"checksum": "%s", "games":' % checksum.encode()


def _write_index_file(path: Path, entries: Mapping[str, _IndexEntry]) -> None:
    """Write the index as JSON in three lines: the checksum, the games, and the closing brace."""
    games_json = json.dumps(entries, separators=(",", ":")).encode()
    with cache_folder.replacing(path) as temporary_file:
        temporary_file.write_bytes(b"\n".join([_checksum_line(games_json), games_json, b"}"]))


def _read_index_file(path: Path) -> dict[str, _IndexEntry]:
    """Return the saved entries by game id, or none if the file is missing, damaged or outdated."""
    try:
        first_line, games_json, _closing_brace = path.read_bytes().split(b"\n")
    except (OSError, ValueError):
        return {}
    if first_line != _checksum_line(games_json):
        return {}
    entries = {}
    with store.no_garbage_collection():
        for game_id, (signature, saved) in json.loads(games_json).items():
            if saved is None:
                entries[game_id] = _IndexEntry(signature, None)
                continue
            saved_clues, seat_ids, normalized_text = saved
            clues = list(map(BookClue._make, saved_clues))
            entries[game_id] = _IndexEntry(
                signature, JournalClues(clues, seat_ids, normalized_text)
            )
    return entries
