"""The journals of a home folder, under today's names, and kept in step with the record.

A move counts once it is in its journal, in the folder `playing`. `settle` then brings the record
up to it, now or whenever that can be written, and moves a finished journal on.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from itertools import count
from pathlib import Path

from ..errors import REFUSALS, BadFile, DiskTrouble, UnknownGame
from ..play.games import Game
from ..play.journal import Action, Entry, Journal, Note, Rename, Star, now
from ..record.hashing import digest
from ..record.name_lookup import NameLookup
from ..record.record import Record
from ..text.catalogue import _
from . import disk, journal_file, journal_names, store, tracked_games
from .journal_folders import PLAYED, PLAYING, JournalFolders, folder_for
from .upgrades import old_layout

_MOST_CACHED = 32


@dataclass
class _Opened:
    # With the names that its file has.
    journal: Journal
    folder: str
    stamp: object
    # As read, or None if we wrote it. A file that is torn, or that another program has saved,
    # differs from what we would write, and a row cannot just be added to it.
    data: bytes | None = None
    # With today's names, and the record that they are from.
    shown: tuple[object, Journal] | None = None


class Journals(JournalFolders):
    def __init__(self, home: Path) -> None:
        super().__init__(home)
        self.last_touched: str | None = None
        self._opened: dict[str, _Opened] = {}
        self._latest: tuple[object, str] = (None, "")

    def start(
        self, game: Game, mission: str = "", request_id: str = "", campaign: Sequence[str] = ()
    ) -> Journal:
        """Begin a game. `campaign` names those who began the campaign that it counts for.

        The same `request_id` again gives the game that it started, for as long as that runs.
        """
        with disk.locked(self.home):
            for earlier in count():
                seed = f"{self.home} {request_id} {earlier}" if request_id else None
                journal = Journal.begin(game, mission, seed)
                if not self.folder_of(journal.id):
                    break
                if self._is_running(journal.id):
                    return self.open(journal.id)
            lookup = self.name_lookup(store.read_or_empty(self.home))
            players = tuple((name, lookup.id_for(name)) for name in game.players)
            founders = tuple(map(lookup.id_for, campaign))
            journal = replace(journal, first_players=players, campaign=founders)
            disk.replace(self.path(PLAYING, journal.id), journal_file.write(journal))
            self.last_touched = journal.id
            return self.open(journal.id)

    def name_lookup(self, record: Record, folders: Sequence[str] = (PLAYING,)) -> NameLookup:
        """A lookup of the record's players, and of those in the journals of these folders."""
        journals = []
        for folder in folders:
            for game_id in self.ids(folder):
                with suppress(BadFile, DiskTrouble):
                    journals.append(self._open(game_id).journal)
        return journal_names.lookup_among(record, journals)

    def has(self, game_id: str) -> bool:
        """Whether the game has a journal, and is not deleted."""
        folder, game = self.folder_of(game_id), store.read_or_empty(self.home).game(game_id)
        return bool(folder) and not (game.is_deleted or old_layout.is_discarded(folder, game))

    def open(self, game_id: str) -> Journal:
        opened, record = self._open(game_id), store.read_or_empty(self.home)
        game = record.game(game_id)
        if game.is_deleted or old_layout.is_discarded(opened.folder, game):
            raise UnknownGame(_("That game was deleted from the history."))
        if not opened.shown or opened.shown[0] is not record.identity:
            opened.shown = record.identity, journal_names.as_shown(record, opened.journal)
        return opened.shown[1]

    def _open(self, game_id: str) -> _Opened:
        if not (folder := self.folder_of(game_id)):
            refusal = _("There is no game with the id “{game}” in this home folder.")
            raise UnknownGame(refusal.format(game=game_id[:70]))
        stamp, known = disk.stamp(self.path(folder, game_id)), self._opened.get(game_id)
        if known and (known.folder, known.stamp) == (folder, stamp):
            return known
        data = self.file(folder, game_id).data
        if not data and self.folder_of(game_id) != folder:
            return self._open(game_id)
        return self._remember(_Opened(journal_file.read(game_id, data), folder, stamp, data))

    def _remember(self, opened: _Opened) -> _Opened:
        """Unfinished games all stay, for the first page lists them each time that it is drawn."""
        if opened.journal.id not in self._opened and opened.folder != PLAYING:
            past = [g for g, old in self._opened.copy().items() if old.folder != PLAYING]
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
            shown, opened = self.open(game_id), self._open(game_id)
            if shown.has(tap):
                return shown
            entry = Entry(action(shown) if callable(action) else action, now(), device, tap)
            if seen is not None:
                shown.require_fresh(entry, seen)
            journal = shown.add(entry)  # The rules refuse it in the names that the players know.
            journal_file.require_writable(entry.action)
            if isinstance(entry.action, Note | Star | Rename):
                self._record(opened.journal, entry.action, tap)
                return self.open(game_id)
            newcomers = journal_names.newcomers_in(entry, shown)
            if newcomers or shown is not opened.journal:
                journal = opened.journal.add(self._as_stored(opened.journal, entry, newcomers))
            self._write(opened, journal)
            if journal.ever_over or journal.abandoned:
                self.settle(game_id)
            return self.open(game_id)

    def _record(self, journal: Journal, action: Note | Star | Rename, tap: str) -> None:
        """Write a tap that is a change to the record. One that arrives twice counts once."""
        change = journal_names.change_for(action, journal, self.name_lookup(store.read(self.home)))
        store.write(self.home, [replace(change, id=digest(journal.id, tap)) if tap else change])

    def _as_stored(self, journal: Journal, entry: Entry, newcomers: list[str]) -> Entry:
        record = store.read_or_empty(self.home)
        newcomer_ids = {name: self.name_lookup(record).id_for(name) for name in newcomers}
        entry, needed_changes = journal_names.as_stored(record, journal, entry, newcomer_ids)
        if needed_changes:
            store.write(self.home, needed_changes)
        return entry

    def _write(self, opened: _Opened, journal: Journal) -> None:
        path = self.path(PLAYING, journal.id)
        if opened.folder != PLAYING:
            self.move(journal.id, opened.folder, PLAYING)
        if opened.data is None or opened.data == journal_file.write(opened.journal):
            disk.append(path, journal_file.added(journal))
        else:
            disk.replace(path, journal_file.write(journal))
        self._remember(_Opened(journal, PLAYING, disk.stamp(path)))
        self.last_touched = journal.id

    def settle(self, game_id: str) -> str:
        """Bring the record in step with a journal. Returns what prevents that, if anything."""
        self._open(game_id)  # A fault of the journal's own is no trouble with the record.
        try:
            if self._is_unsettled(self._open(game_id)):
                with disk.locked(self.home):
                    opened = self._open(game_id)
                    journal, record = opened.journal, store.read(self.home)
                    store.write(self.home, tracked_games.changes_for(record, journal))
                    if opened.folder == PLAYING and not journal.running:
                        self.move(game_id, PLAYING, folder := folder_for(journal))
                        opened.folder = folder
        except (DiskTrouble, BadFile) as trouble:
            safe = _("{trouble} The game is safe in its journal, and the history will catch up.")
            return safe.format(trouble=trouble)
        return ""

    def _is_unsettled(self, opened: _Opened) -> bool:
        journal, record = opened.journal, store.read_or_empty(self.home)
        is_ahead = not journal.running or tracked_games.changes_for(record, journal)
        return opened.folder == PLAYING and bool(is_ahead)

    def catch_up(self) -> None:
        """Record any finished game of which only the journal is here, as after a sync."""
        known = store.read_or_empty(self.home).all_games
        unknown = (g for g in self.ids(PLAYED) if g not in known or not known[g].is_added)
        found = filter(None, (self.file(PLAYED, game_id).replayed() for game_id in unknown))
        with suppress(*REFUSALS):
            record = store.read(self.home)
            if new := [c for journal in found for c in tracked_games.changes_for(record, journal)]:
                store.write(self.home, new)
        self.unfinished()

    def unfinished(self) -> tuple[list[Journal], list[str]]:
        """Games to resume, the latest first, and a sentence about each one in trouble."""
        store.catch_up(self.home)
        journals, troubles = [], []
        for game_id in self.ids(PLAYING):
            try:
                troubles.append(self.settle(game_id))
                journals += [self.open(game_id)] if self.has(game_id) else []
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
