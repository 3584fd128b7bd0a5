"""Starting, opening and playing the games of a home folder, and recording their results.

A move counts once it is in its journal, in the folder `playing`. When it ends the game, `settle`
adds the result to the record and moves the journal to `played`. If the record cannot be written
just then, the journal stays in `playing`, and is settled the next time that the games are listed.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from itertools import count
from pathlib import Path
from typing import NamedTuple

from ..errors import REFUSALS, BadFile, DiskTrouble, UnknownGame
from ..play.journal import Action, Entry, Journal, Note, Rename, Star, now
from ..record.hashing import digest
from ..record.name_lookup import NameLookup
from ..record.record import Record
from ..rules.states import GameState
from ..text.catalogue import _
from . import disk, journal_file, journal_names, store, tracked_games
from .journal_folders import PLAYED, PLAYING, JournalFolders, folder_for
from .upgrades import old_layout

_MOST_CACHED_PAST_GAMES = 32


class _ShownJournal(NamedTuple):
    """A journal with today's names, which stays valid for as long as the record is the same."""

    journal: Journal
    record_identity: object


@dataclass
class _LoadedJournal:
    """A replayed journal, which stays valid for as long as its file is unchanged."""

    # With the names that its file has.
    journal: Journal
    folder: str
    signature: disk.FileSignature | None
    # The file's bytes, or None if we wrote the file ourselves.
    bytes_read: bytes | None = None
    shown: _ShownJournal | None = None

    @property
    def is_appendable(self) -> bool:
        """Whether the file is as we would write it, so that a row can simply be added.

        A file that is torn, or that another program has saved, must be written anew.
        """
        return self.bytes_read is None or self.bytes_read == journal_file.write(self.journal)


class Journals(JournalFolders):
    """The games of one home folder. Every journal that it returns has today's names."""

    def __init__(self, home: Path) -> None:
        super().__init__(home)
        # The id of the game that this process last started or played.
        self.last_touched: str | None = None
        # By game id. Measured: opening a game takes 0.03 ms with this cache and 0.3 ms without,
        # and a tap opens its game three times or more.
        self._loaded: dict[str, _LoadedJournal] = {}
        # What `latest_id` last found, and the signature that the folder `playing` had then.
        # A TV keeps asking, and test_journals.py checks that it does not list the folder again.
        self._latest_id = ""
        self._latest_id_signature: disk.FileSignature | None = None

    def start(
        self, game: GameState, mission: str = "", request_id: str = "", campaign: Sequence[str] = ()
    ) -> Journal:
        """Begin a game, and write its journal. `campaign` names those who began its campaign.

        The game's id follows from `request_id`, so a request that arrives twice returns the game
        that it started, for as long as that runs. After that it begins a new game.
        """
        with disk.locked(self.home):
            for attempt in count():
                seed = f"{self.home} {request_id} {attempt}" if request_id else None
                journal = Journal.begin(game, mission, seed)
                is_id_free = self.find_folder(journal.id) is None
                if is_id_free:
                    break
                if self._is_running(journal.id):
                    return self.open(journal.id)
            lookup = self.name_lookup(store.read_or_empty(self.home))
            players = tuple((name, lookup.id_for_name(name)) for name in game.players)
            founders = tuple(map(lookup.id_for_name, campaign))
            journal = replace(journal, first_players=players, campaign=founders)
            disk.replace(self.path(PLAYING, journal.id), journal_file.write(journal))
            self.last_touched = journal.id
            return self.open(journal.id)

    def name_lookup(self, record: Record, folders: Sequence[str] = (PLAYING,)) -> NameLookup:
        """Build the lookup that says which player a typed name means.

        It knows the record's players, and those in the journals of these folders, whose games the
        record may not have yet.
        """
        journals = []
        for folder in folders:
            for game_id in self.ids(folder):
                with suppress(BadFile, DiskTrouble):
                    journals.append(self._load(game_id).journal)
        return journal_names.build_name_lookup(record, journals)

    def has_undeleted_journal(self, game_id: str) -> bool:
        """Return whether a game has a journal, and has not been deleted from the history.

        Only such a game has moves that `open` can show. An entered or imported one has just a
        result.
        """
        folder = self.find_folder(game_id)
        record = store.read_or_empty(self.home)
        return folder is not None and not _is_deleted(record, game_id, folder)

    def open(self, game_id: str) -> Journal:
        """Return a game's journal with today's names.

        Raises UnknownGame if it has none or is deleted, and BadFile if the journal is damaged.
        """
        loaded = self._load(game_id)
        record = store.read_or_empty(self.home)
        if _is_deleted(record, game_id, loaded.folder):
            raise UnknownGame(_("That game was deleted from the history."))
        if loaded.shown is None or loaded.shown.record_identity is not record.identity:
            journal = journal_names.with_todays_names(record, loaded.journal)
            loaded.shown = _ShownJournal(journal, record.identity)
        return loaded.shown.journal

    def _load(self, game_id: str) -> _LoadedJournal:
        """Return a game's journal as its file has it. It is replayed only if the file changed."""
        folder = self.find_folder(game_id)
        if not folder:
            refusal = _("There is no game with the id “{game}” in this home folder.")
            raise UnknownGame(refusal.format(game=game_id[:70]))
        signature = disk.file_signature(self.path(folder, game_id))
        cached = self._loaded.get(game_id)
        if cached and cached.folder == folder and cached.signature == signature:
            return cached
        data = self.file(folder, game_id).data
        was_just_moved = not data and self.find_folder(game_id) != folder
        if was_just_moved:
            return self._load(game_id)
        loaded = _LoadedJournal(journal_file.read(game_id, data), folder, signature, data)
        self._add_to_cache(loaded)
        return loaded

    def _add_to_cache(self, loaded: _LoadedJournal) -> None:
        """Cache a replayed journal, and drop the oldest past games if there are too many.

        Running games are never dropped, since the first page lists them each time it is drawn.
        """
        is_new_past_game = loaded.journal.id not in self._loaded and loaded.folder != PLAYING
        if is_new_past_game:
            cached = self._loaded.copy()  # Another thread may add to it meanwhile.
            past_ids = [game_id for game_id in cached if cached[game_id].folder != PLAYING]
            for game_id in past_ids[:-_MOST_CACHED_PAST_GAMES]:
                self._loaded.pop(game_id, None)
        self._loaded[loaded.journal.id] = loaded

    def play(
        self,
        game_id: str,
        action: Action | Callable[[Journal], Action],
        seen: int | None = None,
        device: str = "",
        tap: str = "",
    ) -> Journal:
        """Check a move against the rules, put it on disk, and return the journal after it.

        `tap` is the id of the tap, which counts once however often it arrives. `seen` is the
        journal's position as the tapped screen showed it; StaleTap is raised if the game has moved
        on. `device` is stored with the move.

        `action` may be a function that makes the move from the journal. It is called with the lock
        held, so that nobody is renamed between looking up a seat's name and using it.
        """
        with disk.locked(self.home):
            shown = self.open(game_id)
            loaded = self._load(game_id)
            if shown.has_tap(tap):
                return shown
            if callable(action):
                action = action(shown)
            entry = Entry(action, now(), device, tap)
            if seen is not None:
                shown.require_fresh(entry, seen)
            journal = shown.add(entry)  # The rules refuse it in the names that the players know.
            journal_file.require_writable(action)
            if isinstance(action, Note | Star | Rename):
                self._record_remark(loaded.journal, action, tap)
                return self.open(game_id)
            newcomers = journal_names.find_newcomers(entry, shown)
            is_shown_differently = shown is not loaded.journal
            if newcomers or is_shown_differently:
                stored_entry = self._prepare_for_file(loaded.journal, entry, newcomers)
                journal = loaded.journal.add(stored_entry)
            self._write_last_entry(loaded, journal)
            if journal.ever_over or journal.abandoned:
                self.settle(game_id)
            return self.open(game_id)

    def _record_remark(self, journal: Journal, action: Note | Star | Rename, tap: str) -> None:
        """Store a game's note, its starred clue or a rename in the record, since none is a move.

        The change's id follows from the tap's, so a tap that arrives twice counts once.
        """
        lookup = self.name_lookup(store.read(self.home))
        change = journal_names.change_for_remark(action, journal, lookup)
        if tap:
            change = replace(change, id=digest(journal.id, tap))
        store.write(self.home, [change])

    def _prepare_for_file(self, journal: Journal, entry: Entry, newcomers: list[str]) -> Entry:
        """Translate a new entry from today's names into those that the journal's file uses.

        `newcomers` join the game with this entry, and each gets a seat. If a seat needs a change to
        the record, that is written first.
        """
        record = store.read_or_empty(self.home)
        newcomer_ids = {name: self.name_lookup(record).id_for_name(name) for name in newcomers}
        entry, seat_changes = journal_names.with_stored_names(record, journal, entry, newcomer_ids)
        if seat_changes:
            store.write(self.home, seat_changes)
        return entry

    def _write_last_entry(self, before: _LoadedJournal, journal: Journal) -> None:
        """Put a new move on disk. `journal` has that one entry more than `before`, its file.

        A journal in another folder is first moved back to `playing`, since `settle` updates the
        record only from there.
        """
        path = self.path(PLAYING, journal.id)
        if before.folder != PLAYING:
            self.move(journal.id, before.folder, PLAYING)
        if before.is_appendable:
            disk.append(path, journal_file.last_entry_bytes(journal))
        else:
            disk.replace(path, journal_file.write(journal))
        self._add_to_cache(_LoadedJournal(journal, PLAYING, disk.file_signature(path)))
        self.last_touched = journal.id

    def settle(self, game_id: str) -> str:
        """Record a game's result, and move its journal out of `playing` if it is over or abandoned.

        This follows a tap that ends a game, and is tried again later if it fails. Returns a
        sentence for the screen about what prevents it, such as a full disk, or "" if nothing does.
        """
        self._load(game_id)  # A damaged journal must raise here, and not be called safe below.
        try:
            if self._needs_settling(game_id):
                self._record_and_move(game_id)
        except (DiskTrouble, BadFile) as trouble:
            message = _("{trouble} The game is safe in its journal, and the history will catch up.")
            return message.format(trouble=trouble)
        return ""

    def _needs_settling(self, game_id: str) -> bool:
        """Return whether `settle` has work to do for this game, and so must take the home's lock.

        It has if the journal is in `playing` though the game is over or abandoned, or if the game
        was reopened and the record does not yet show its latest taps.
        """
        loaded = self._load(game_id)
        if loaded.folder != PLAYING:
            return False
        if not loaded.journal.running:
            return True
        record = store.read_or_empty(self.home)
        return bool(tracked_games.changes_to_record(record, loaded.journal))

    def _record_and_move(self, game_id: str) -> None:
        """Write a journal's state to the record. Then move it out of `playing` if it has ended."""
        with disk.locked(self.home):
            loaded = self._load(game_id)
            journal = loaded.journal
            store.write(self.home, tracked_games.changes_to_record(store.read(self.home), journal))
            if loaded.folder == PLAYING and not journal.running:
                folder = folder_for(journal)
                self.move(game_id, PLAYING, folder)
                loaded.folder = folder

    def catch_up(self) -> None:
        """Record each finished game that the record lacks, as when a sync tool brought its journal.

        Each journal in `playing` whose game has ended is recorded and moved on too.
        """
        recorded_games = store.read_or_empty(self.home).all_games
        unrecorded_ids = [
            game_id
            for game_id in self.ids(PLAYED)
            if game_id not in recorded_games or not recorded_games[game_id].is_added
        ]
        with suppress(*REFUSALS):
            self._record_results(unrecorded_ids)
        self.settle_and_list_running()  # Listing the running games does that for `playing`.

    def _record_results(self, game_ids: Sequence[str]) -> None:
        """Add the results of these journals in `played` to the record, skipping damaged ones."""
        record = store.read(self.home)
        changes = []
        for game_id in game_ids:
            journal = self.file(PLAYED, game_id).replay()
            if journal:
                changes += tracked_games.changes_to_record(record, journal)
        if changes:
            store.write(self.home, changes)

    def settle_and_list_running(self) -> tuple[list[Journal], list[str]]:
        """Return the games still being played, the latest first, and a sentence on each trouble.

        On the way, any game in `playing` that has ended is recorded and moved on, in case a crash
        or a full disk prevented that before.
        """
        store.catch_up(self.home)
        journals = []
        troubles = []
        for game_id in self.ids(PLAYING):
            try:
                troubles.append(self.settle(game_id))
                if self.has_undeleted_journal(game_id):
                    journals.append(self.open(game_id))
            except (BadFile, DiskTrouble) as trouble:
                troubles.append(_("{trouble} The other games are not affected.", trouble=trouble))
        running = [journal for journal in journals if journal.running]
        running.sort(key=lambda journal: journal.last_active, reverse=True)
        distinct_troubles = [trouble for trouble in dict.fromkeys(troubles) if trouble]
        return running, distinct_troubles

    def latest_id(self) -> str:
        """Return the id of the game that a TV should show, or "" if there is none.

        That is the game last played through this process, or else the latest running one on disk.
        """
        if self.last_touched:
            return self.last_touched
        signature = disk.file_signature(self.home / "games" / PLAYING)
        if signature != self._latest_id_signature:
            self._latest_id = self._find_latest_running_id()
            self._latest_id_signature = signature
        return self._latest_id

    def _find_latest_running_id(self) -> str:
        """Return the id of the running game whose file was written last, or "" if none runs."""
        times_and_ids = []
        for game_id in self.ids(PLAYING):
            signature = disk.file_signature(self.path(PLAYING, game_id))
            times_and_ids.append((signature.modified_ns if signature else 0, game_id))
        for _time, game_id in sorted(times_and_ids, reverse=True):
            if self._is_running(game_id):
                return game_id
        return ""

    def _is_running(self, game_id: str) -> bool:
        """Return whether a game can be played on. One that is deleted or unreadable cannot."""
        try:
            return self.open(game_id).running
        except (BadFile, DiskTrouble):
            return False


def _is_deleted(record: Record, game_id: str, folder: str) -> bool:
    """Return whether the game whose journal is in `folder` has been deleted."""
    game = record.game(game_id)
    return game.is_deleted or old_layout.is_discarded(folder, game)


# Cached so that all requests share one object's replayed journals, and its `last_touched`.
@cache
def get_journals(home: Path) -> Journals:
    """Return this process's one `Journals` for a home folder."""
    return Journals(home)
