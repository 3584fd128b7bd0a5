"""What the two ways between a pocket and home share: each side's games, past and names."""

from abc import abstractmethod
from contextlib import suppress
from dataclasses import replace

from ..errors import BadFile
from ..sheets import cells
from ..storage import (
    best_clues,
    change_file,
    journal_file,
    paper_wins,
    pocket_notes,
    renamings,
    reopening,
    stored_rows,
)
from ..storage.change_file import CARRIED, Change
from ..storage.columns import NAME_COLUMNS, HistoryRow
from ..storage.comparing import differing_columns
from ..storage.copies import id_of_its_own, in_our_names, shelf_for
from ..storage.pocket_notes import Notes, state_of
from ..storage.renamings import Renaming
from ..storage.shelves import DELETED, SHELVES
from . import matching
from .copies import Copy, journals_in_backup, only_adds_remarks
from .intake import Intake
from .reading import FoundGame


class Side:
    """The home folder, or the one that the file was made from."""

    def __init__(self, games: dict[str, Copy], changes: list[Change], notes: Notes) -> None:
        self.games, self.changes, self.notes = games, changes, notes
        self.last_change = {g.game_id: c for c in changes for g in change_file.touched(c)}
        self._renames: dict[str, list[Renaming]] = {}

    def game(self, game_id: str) -> Copy:
        return self.games.get(game_id) or Copy(game_id, was_deleted=self._took_out(game_id))

    def _took_out(self, game_id: str) -> bool:
        return game_id in self.last_change and not self.unread(game_id)

    def unread(self, game_id: str) -> bool:
        """A carried file whose import was undone is as if it had never been read."""
        change = self.last_change.get(game_id)
        return bool(change and change.backwards and CARRIED in change.details)

    def deleted_by_hand(self, game_id: str) -> bool:
        """As against a deletion that came from the other side."""
        change = self.last_change.get(game_id)
        is_deleted = self.game(game_id).is_deleted
        return is_deleted and change is not None and change.action == change_file.DELETED

    def is_as_from_home(self, game: Copy) -> bool:
        return self.notes.from_home.get(game.id) == state_of(game.data)

    def renames_after(self, change_id: str) -> list[Renaming]:
        if change_id not in self._renames:
            later = [change for change in self.changes if change.id > change_id]
            self._renames[change_id] = [renaming for _change, renaming in renamings.among(later)]
        return self._renames[change_id]


def is_live(game: Copy) -> bool:
    return bool(game.rows) or game.is_unfinished


def renamed(game: Copy, through: list[Renaming]) -> Copy:
    if not through:
        return game
    stored = renamings.carry_rows(through, game.id, list(map(stored_rows.of_values, game.rows)))
    rows = [
        row | {column: cells.text(named[column]) for column in NAME_COLUMNS if column in named}
        for row, named in zip(game.rows, stored, strict=True)
    ]
    data = game.data and renamings.carry_journal(through, game.id, game.data)
    return replace(game, rows=rows, data=data)


def under(game_id: str, game: Copy) -> Copy:
    return replace(game, id=game_id, rows=[row | {"game_id": game_id} for row in game.rows])


class CarriedIntake(Intake):
    """`_carry` changes the games of `_here`, and what then differs is the change."""

    @abstractmethod
    def _carry(self) -> None: ...

    def _merge(self) -> None:
        draft, reading, files = self._draft, self._reading, self._reading.files
        before = self._games_here()
        there = {found.id: Copy(found.id, found.rows) for found in reading.games}
        for game_id, (shelf, data) in journals_in_backup(files).items():
            there[game_id] = replace(there.get(game_id, Copy(game_id)), shelf=shelf, data=data)
        # A game with a row that cannot be read, on either side, is left as it is.
        broken = reading.unreadable | {g for g in draft.indexes if not before[g].rows}
        self._ids = [game_id for game_id in there | before if game_id not in broken]
        ours, theirs = draft.read(draft.home / pocket_notes.NAME), files.get(pocket_notes.NAME, b"")
        self._here = Side(dict(before), change_file.all_in(draft.home), pocket_notes.read(ours))
        self._there = Side(there, change_file.all_of_backup(files), pocket_notes.read(theirs))
        # The games that now have two versions here.
        self.doubled: list[Copy] = []
        # The second versions that come or go, which are no games to count.
        self.second_versions: set[str] = set()
        self._carry()
        # Each game that changes, as it was and as it becomes.
        self.changed: list[tuple[Copy, Copy]] = []
        for game_id, game in self._here.games.items():
            self._note_down(before.get(game_id, Copy(game_id)), game)
        if self._here.notes != pocket_notes.read(ours):
            draft.set_file(pocket_notes.NAME, self._here.notes.spelled())

    def _games_here(self) -> dict[str, Copy]:
        draft = self._draft
        rows = matching.readable(draft, draft.indexes)
        shelved = [game_id for shelf in SHELVES for game_id in draft.journals.ids(shelf)]
        return {
            game_id: Copy(game_id, rows.get(game_id, []), *draft.journal(game_id))
            for game_id in dict.fromkeys([*draft.indexes, *shelved])
        }

    def _note_down(self, was: Copy, game: Copy) -> None:
        has_other_rows = _differ(was.rows, game.rows)
        has_other_journal = (was.shelf, was.data) != (game.shelf, game.data)
        if has_other_rows and not was.rows:
            self.new.append(FoundGame("", game.rows))
        elif has_other_rows:
            self._rows[game.id] = game.rows
            self._replaced.append(game.id)
        if has_other_journal:
            is_written = game.shelf and game.data != was.data
            self._journals[game.id] = game.shelf, game.data if is_written else None
        if has_other_rows or has_other_journal:
            self.changed.append((was, game))
            return
        if was.shelf:
            self._draft.disregard(self._draft.journals.path(was.shelf, was.id))
        is_asked = any(difference.id == was.id for difference in self._differing)
        if self._there.game(was.id).rows and not is_asked:
            self._known.append(was.id)

    def write(self) -> None:
        super().write()
        self._draft.details[CARRIED] = "yes"

    def _write_rows(self) -> None:
        self._draft.set_rows(self._rows | {found.id: found.rows for found in self.new})

    def _put(self, game: Copy) -> None:
        self._here.games[game.id] = game

    def _delete(self, game: Copy) -> None:
        self._put(Copy(game.id, [], game.shelf and DELETED, game.data, was_deleted=True))

    def _continued(self, earlier: Copy, later: Copy) -> Copy:
        """`later`, under the id and the names of `earlier`, with the remarks that it has here."""
        if not later.journal:
            return under(earlier.id, later)
        journal = in_our_names(later.journal, earlier.journal) if earlier.journal else later.journal
        data = later.data if journal == later.journal else journal_file.write(journal)
        journal = replace(journal, id=earlier.id)
        if earlier.rows and only_adds_remarks(earlier, later):  # so that a correction stands
            rows = reopening.with_later_note(earlier.rows, journal, earlier.journal)
            rows = best_clues.starred(rows, journal)
        else:
            rows = reopening.rows_after_later_taps(self._draft, journal, earlier.journal)
        return Copy(earlier.id, rows, shelf_for(journal), data)

    def _keep_beside(self, game: Copy, origin: str) -> str:
        """As a game of its own, until Import at home has chosen. Returns its id."""
        assert game.journal
        game_id = id_of_its_own(game.journal, game.id.encode() + game.data)
        self._put(under(game_id, game))
        self._here.notes.version_of[game_id] = origin
        self.doubled.append(game)
        self.second_versions.add(game_id)
        return game_id

    def _carry_paper_wins(self, through: list[Renaming], from_home: bool) -> None:
        """`through` are home's renames, for the side that is not home."""
        draft = self._draft
        before = {name: draft.read(draft.home / name) for name in paper_wins.FILES}
        ours, theirs = dict(before), {name: self._reading.files.get(name, b"") for name in before}
        away = ours if from_home else theirs
        for renaming in through:
            for name in away:
                with suppress(BadFile):
                    away[name] = renaming.of_paper_wins(away[name])
        after = paper_wins.carried(ours, theirs, from_home)
        self.changes_paper_wins = after[paper_wins.NAME] != before[paper_wins.NAME]
        for name, data in after.items():
            if data != before[name]:
                draft.set_file(name, data)


def _differ(ours: list[HistoryRow], theirs: list[HistoryRow]) -> bool:
    return bool(differing_columns(ours, theirs) if ours and theirs else ours or theirs)
