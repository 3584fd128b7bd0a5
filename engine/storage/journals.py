"""The journals of a home folder, kept in step with history.csv.

A journal's shelf says what the history should hold, so a crash at any point leaves work that
`settle` can finish: a game moves to `played` only after its rows are written, and back to
`playing` before its end is undone.
"""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ..errors import BadFile, DiskTrouble, UnknownGame
from ..games import Game
from ..journal import Action, Entry, Journal, Undo, now
from . import disk, history_file, journal_file, reopening, tracked_games, transaction

PLAYING, PLAYED, ABANDONED, DELETED = SHELVES = ("playing", "played", "abandoned", "deleted")
ID = re.compile(r"[a-z0-9][a-z0-9-]{0,63}")
_MOST_CACHED = 32


@dataclass(frozen=True)
class _Opened:
    journal: Journal
    path: Path
    stamp: object
    # False if the file is torn or was saved by another program, so a row cannot just be added.
    appendable: bool = True


class Journals:
    def __init__(self, home: Path) -> None:
        self.home = home
        self.last_touched: str | None = None
        self._opened: dict[str, _Opened] = {}
        # Games that were over once, and whose rows are known to be out of the history.
        self._taken_back: set[str] = set()

    def path(self, shelf: str, game_id: str) -> Path:
        return self.home / "games" / shelf / f"{game_id}.csv"

    def ids(self, shelf: str) -> list[str]:
        transaction.recover(self.home)
        files = disk.names_in(self.home / "games" / shelf)
        return sorted(f[:-4] for f in files if f.endswith(".csv") and ID.fullmatch(f[:-4]))

    def shelf_of(self, game_id: str) -> str | None:
        if not ID.fullmatch(game_id):
            return None
        transaction.catch_up(self.home, f"{game_id}.csv")
        # A journal may change shelves between two looks, so a miss is looked for twice.
        return next((s for s in SHELVES * 2 if disk.stamp(self.path(s, game_id))), None)

    def shelve(self, game_id: str, shelf: str) -> None:
        if (now_on := self.shelf_of(game_id)) not in (None, shelf):
            disk.move(self.path(str(now_on), game_id), self.path(shelf, game_id))

    def start(self, game: Game, mission: str = "") -> Journal:
        journal = Journal.begin(game, mission)
        with disk.locked(self.home):
            disk.replace(self.path(PLAYING, journal.id), journal_file.write(journal))
        self.last_touched = journal.id
        return journal

    def open(self, game_id: str) -> Journal:
        return self._open(game_id).journal

    def _open(self, game_id: str) -> _Opened:
        shelf = self.shelf_of(game_id)
        if shelf == DELETED:
            raise UnknownGame("That game was deleted from the history.")
        if shelf is None:
            raise UnknownGame(f"There is no game with the id “{game_id[:70]}” in this home folder.")
        path = self.path(shelf, game_id)
        stamp = disk.stamp(path)
        known = self._opened.get(game_id)
        if known and (known.path, known.stamp) == (path, stamp):
            return known
        data = disk.read(path)
        if not data and self.shelf_of(game_id) != shelf:
            return self._open(game_id)
        journal = journal_file.read(game_id, data)
        return self._remember(_Opened(journal, path, stamp, journal_file.write(journal) == data))

    def _remember(self, opened: _Opened) -> _Opened:
        if opened.journal.id not in self._opened and len(self._opened) >= _MOST_CACHED:
            self._opened.pop(next(iter(self._opened.copy())), None)
        self._opened[opened.journal.id] = opened
        return opened

    def play(
        self, game_id: str, action: Action, seen: int | None = None, device: str = "", tap: str = ""
    ) -> Journal:
        """Put a move on disk. `seen` is the position it was made in; a `tap` id counts once."""
        with disk.locked(self.home):
            opened = self._open(game_id)
            if opened.journal.has(tap):
                return opened.journal
            entry = Entry(action, now(), device, tap)
            if seen is not None:
                opened.journal.require_fresh(entry, seen)
            journal = opened.journal.add(entry)

            path = self.path(PLAYING, game_id)
            if opened.path != path:
                disk.move(opened.path, path)
            if opened.appendable:
                disk.append(path, journal_file.line(entry))
            else:
                disk.replace(path, journal_file.write(journal))
            self._remember(_Opened(journal, path, disk.stamp(path)))
            self.last_touched = game_id
            if journal.game.over or opened.journal.game.over:
                self._taken_back.discard(game_id)
            self.settle(game_id)
            return journal

    def settle(self, game_id: str) -> str:
        """Bring the history in step with a journal. Returns what prevents that, if anything."""
        if not self._unsettled(game_id):
            return ""
        try:
            with disk.locked(self.home):
                journal = self.open(game_id)
                if not self._unsettled(game_id):
                    return ""
                if journal.game.over:
                    rows = tracked_games.history_rows(journal)
                    # Only an Undo reopens a game, so no other has remarks put aside.
                    if any(isinstance(entry.action, Undo) for entry in journal.entries):
                        rows = reopening.with_remarks(self.home, rows)
                    history_file.record(self.home, game_id, rows)
                    self.shelve(game_id, PLAYED)
                    return ""
                if journal.ever_over:
                    reopening.take_back(
                        self.home, tracked_games.history_rows(journal.at_last_end())
                    )
                    self._taken_back.add(game_id)
                if journal.abandoned:
                    self.shelve(game_id, ABANDONED)
        except (DiskTrouble, BadFile) as trouble:
            return f"{trouble} The game is safe in its journal, and the history will catch up."
        return ""

    def _unsettled(self, game_id: str) -> bool:
        opened = self._open(game_id)
        journal = opened.journal
        return opened.path.parent.name == PLAYING and (
            not journal.running or (journal.ever_over and game_id not in self._taken_back)
        )

    def unfinished(self) -> tuple[list[Journal], list[str]]:
        """Games to resume, the latest first, and a sentence about each one in trouble."""
        journals, troubles = [], []
        for game_id in self.ids(PLAYING):
            try:
                troubles.append(self.settle(game_id))
                journals.append(self.open(game_id))
            except (BadFile, DiskTrouble) as trouble:
                troubles.append(f"{trouble} The other games are not affected.")
        journals.sort(key=lambda j: j.entries[-1].at if j.entries else j.started_at, reverse=True)
        return [j for j in journals if j.running], list(dict.fromkeys(filter(None, troubles)))


@cache
def journals_in(home: Path) -> Journals:
    return Journals(home)
