"""The journals of a home folder, kept in step with history.csv.

A move counts once it is in its journal, on the shelf `playing`. `settle` then brings the history
up to it, now or whenever that can be written, and shelves a finished game in the same change.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import count
from pathlib import Path

from ..errors import BadFile, DiskTrouble, IllegalMove, UnknownGame
from ..play.games import Game
from ..play.journal import Action, Entry, Journal, Remark, now
from ..text.catalogue import _
from . import changes, disk, journal_file, remarking, reopening
from .pending_change import PendingChange
from .shelves import ABANDONED, DELETED, PLAYED, PLAYING, Shelves
from .snapshot import snapshot

_MOST_CACHED = 32


@dataclass(frozen=True)
class _Opened:
    journal: Journal
    path: Path
    stamp: object
    # As read, or None if we wrote it. A file that is torn, or that another program has saved,
    # differs from what we would write, and a row cannot just be added to it.
    data: bytes | None = None


def older_copy(game_id: str, shelf: str) -> str:
    file = f"games/{shelf}/{game_id}.csv"
    return _(
        "{file} is another copy of a game that has moved on. Both are kept, and this one does "
        "not count. History can put it aside.",
        file=file,
    )


class Journals(Shelves):
    def __init__(self, home: Path) -> None:
        super().__init__(home)
        self.last_touched: str | None = None
        self._opened: dict[str, _Opened] = {}
        self._latest: tuple[object, str] = (None, "")

    def start(self, game: Game, mission: str = "", wish: str = "") -> Journal:
        """The same `wish` again gives the game that it started, for as long as that runs."""
        with disk.locked(self.home):
            for earlier in count():
                seed = f"{self.home} {wish} {earlier}" if wish else None
                journal = Journal.begin(game, mission, seed)
                if not self.shelf_of(journal.id):
                    break
                if self._is_running(journal.id):
                    return self.open(journal.id)
            disk.replace(self.path(PLAYING, journal.id), journal_file.write(journal))
        self.last_touched = journal.id
        return journal

    def open(self, game_id: str) -> Journal:
        return self._open(game_id).journal

    def _open(self, game_id: str) -> _Opened:
        shelf = self.shelf_of(game_id)
        if shelf == DELETED:
            raise UnknownGame(_("That game was deleted from the history."))
        if shelf is None:
            refusal = _("There is no game with the id “{game}” in this home folder.")
            raise UnknownGame(refusal.format(game=game_id[:70]))
        path = self.path(shelf, game_id)
        stamp = disk.stamp(path)
        known = self._opened.get(game_id)
        if known and (known.path, known.stamp) == (path, stamp):
            return known
        data = disk.read(path)
        if not data and self.shelf_of(game_id) != shelf:
            return self._open(game_id)
        journal = journal_file.read(game_id, data)
        return self._remember(_Opened(journal, path, stamp, data))

    def _remember(self, opened: _Opened) -> _Opened:
        """Unfinished games all stay, for the first page lists them each time that it is drawn."""
        if opened.journal.id not in self._opened and opened.path.parent.name != PLAYING:
            past = [g for g, old in self._opened.copy().items() if old.path.parent.name != PLAYING]
            for game_id in past[:-_MOST_CACHED]:
                self._opened.pop(game_id, None)
        self._opened[opened.journal.id] = opened
        return opened

    def play(
        self,
        game_id: str,
        action: Action | Callable[[Journal], Action],
        seen: int | None = None,
        device: str = "",
        tap: str = "",
    ) -> Journal:
        """Put a move on disk. `seen` is the position it was made in; a `tap` id counts once.

        A tap that names players by seat is a function, so that no rename comes between its reading
        and its move.
        """
        with disk.locked(self.home):
            opened = self._open(game_id)
            if opened.journal.has(tap):
                return opened.journal
            entry = Entry(
                action(opened.journal) if callable(action) else action, now(), device, tap
            )
            if seen is not None:
                opened.journal.require_fresh(entry, seen)
            journal = opened.journal.add(entry)
            journal_file.require_writable(entry.action)
            if isinstance(entry.action, Remark):
                return self._remark(opened.journal, entry)

            path = self.path(PLAYING, game_id)
            if opened.path != path:
                data = journal_file.write(journal)
                changes.make(self.home, lambda draft: draft.follow_journal(game_id, PLAYING, data))
            elif opened.data is None or opened.data == journal_file.write(opened.journal):
                disk.append(path, journal_file.added(journal))
            else:
                disk.replace(path, journal_file.write(journal))
            self._remember(_Opened(journal, path, disk.stamp(path)))
            self.last_touched = game_id
            if journal.ever_over or journal.abandoned:
                with suppress(DiskTrouble):  # The move counts, and an error would say otherwise.
                    self.settle(game_id)
            return journal

    def _remark(self, journal: Journal, entry: Entry) -> Journal:
        self.settle(journal.id)
        try:
            changes.make(self.home, lambda draft: remarking.plan_remark(draft, journal, entry))
        except (DiskTrouble, BadFile) as trouble:  # If it waited, so would the next game's taps.
            raise IllegalMove(str(trouble)) from None
        return self.open(journal.id)

    def settle(self, game_id: str) -> str:
        """Bring the history in step with a journal. Returns what prevents that, if anything."""

        def plan(draft: PendingChange) -> None:
            if not self._is_unsettled(game_id):
                return
            journal = self.open(game_id)
            if journal.ever_over:
                reopening.plan_rows(draft, journal)
            if not journal.running:
                draft.follow_journal(game_id, ABANDONED if journal.abandoned else PLAYED)

        self._open(game_id)  # A fault of the journal's own is no trouble with the history.
        try:
            if self._is_unsettled(game_id):
                with disk.locked(self.home):
                    changes.make(self.home, plan)
        except (DiskTrouble, BadFile) as trouble:
            return _(
                "{trouble} The game is safe in its journal, and the history will catch up.",
                trouble=trouble,
            )
        return ""

    def _is_unsettled(self, game_id: str) -> bool:
        opened = self._open(game_id)
        journal = opened.journal
        return opened.path.parent.name == PLAYING and (
            not journal.running or (journal.ever_over and game_id in snapshot(self.home).indexes)
        )

    def unfinished(self) -> tuple[list[Journal], list[str]]:
        """Games to resume, the latest first, and a sentence about each one in trouble."""
        journals, troubles = [], []
        for game_id in self.ids(PLAYING):
            try:
                if (shelf := self.shelf_of(game_id)) != PLAYING:
                    if shelf and self.path(PLAYING, game_id).exists():
                        troubles.append(older_copy(game_id, PLAYING))
                    continue
                troubles.append(self.settle(game_id))
                journals.append(self.open(game_id))
            except (BadFile, DiskTrouble) as trouble:
                troubles.append(_("{trouble} The other games are not affected.", trouble=trouble))
        journals.sort(key=lambda journal: journal.last_active, reverse=True)
        return [j for j in journals if j.running], list(dict.fromkeys(filter(None, troubles)))

    def latest_id(self) -> str:
        """The game to watch, or nothing. While nothing happens, it costs one look at a folder."""
        if self.last_touched:
            return self.last_touched
        stamp = disk.stamp(self.home / "games" / PLAYING)
        if stamp != self._latest[0]:
            written = {g: disk.stamp(self.path(PLAYING, g)) or () for g in self.ids(PLAYING)}
            by_time = sorted(written, key=lambda g: (written[g][:1], g), reverse=True)
            self._latest = stamp, next(filter(self._is_running, by_time), "")
        return self._latest[1]

    def _is_running(self, game_id: str) -> bool:
        with suppress(BadFile, DiskTrouble):
            return self.open(game_id).running
        return False


@cache
def journals_in(home: Path) -> Journals:
    return Journals(home)
