"""A pocket taking in a backup from home, which counts wherever the pocket has nothing newer."""

from ..storage import pocket_notes, stored_rows
from ..storage.comparing import Relation
from ..storage.pocket_notes import state_of
from ..storage.shelves import DELETED
from .carried_intake import CarriedIntake, is_live, renamed
from .copies import Copy, by_taps, only_adds_remarks

_NOTHING_NEWER_HERE = (Relation.SAME, Relation.BEHIND)


class HomeIntake(CarriedIntake):
    def _carry(self) -> None:
        home, notes = self._there, self._here.notes
        latest = max((change.id for change in home.changes), default="")
        # Then it brings games and taps, and none of its names, results or deletions.
        self.is_outdated = latest < notes.seen
        self._is_our_home = any(game_id in home.games for game_id in notes.from_home)
        # The games that stay as they are here, since home has less of them.
        self.further: list[Copy] = []
        self.left_deleted = 0
        for game_id in self._ids:
            self._meet(self._here.game(game_id), home.game(game_id))
        for game_id in home.last_change:
            here = self._here.game(game_id)
            if not (here.rows or here.shelf) and home.game(game_id).is_deleted:
                notes.from_home[game_id] = DELETED  # so that no older backup brings it
        self._drop_chosen_versions()
        self._count_unread_as_unsent()
        self._carry_paper_wins(home.renames_after(notes.seen), from_home=True)
        notes.seen = max(notes.seen, latest)

    def _meet(self, stored: Copy, there: Copy) -> None:
        notes = self._here.notes
        through = self._there.renames_after(as_of := notes.as_of(stored.id))
        if not is_live(stored):
            if is_live(there) and self._is_wanted(stored, there):
                self._take(there)
            elif through and (stored.shelf or stored.is_deleted):
                notes.names_as_of[stored.id] = as_of  # It may yet be brought back.
            return
        self._put(here := renamed(stored, through))
        if not self.is_outdated:
            notes.names_as_of.pop(here.id, None)
        is_old = self._here.is_as_from_home(stored)
        if is_live(there):
            self._compare(here, there, is_old)
        elif self.is_outdated:
            return
        elif there.is_deleted:
            if is_old or (there.shelf and by_taps(here, there) in _NOTHING_NEWER_HERE):
                self._delete(here)
            else:
                self.further.append(here)
        elif is_old and not (here.shelf or there.shelf) and self._is_our_home:
            self._delete(here)  # A spreadsheet took it out, and left no trace.

    def _is_wanted(self, here: Copy, there: Copy) -> bool:
        if not here.is_deleted:
            return not (self.is_outdated and self._here.notes.from_home.get(here.id) == DELETED)
        if self._here.deleted_by_hand(here.id):
            has_news = by_taps(here, there) in (Relation.BEHIND, Relation.DIFFERENT)
            self.left_deleted += not has_news
            return has_news
        return not self.is_outdated

    def _compare(self, here: Copy, there: Copy, is_old: bool) -> None:
        taps = by_taps(here, there)
        if here.shelf and not there.shelf:
            return  # Home has only a result, which says nothing of the taps.
        if taps is Relation.SAME and self.is_outdated:
            return
        if taps in _NOTHING_NEWER_HERE:
            self._take(there)
        elif taps is Relation.AHEAD and (
            self.is_outdated or not there.is_corrected or only_adds_remarks(there, here)
        ):
            self.further.append(here)
            if not self.is_outdated and (named := self._continued(there, here)).data != here.data:
                self._put(named)
        elif self.is_outdated and is_old:
            return
        else:
            if here.journal and not is_old and not self._has_second(here):
                self._keep_beside(here, here.id)
            self._take(there)

    def _has_second(self, game: Copy) -> bool:
        versions = self._here.notes.version_of
        seconds = (self._here.game(g) for g, first in versions.items() if first == game.id)
        return any(is_live(s) and by_taps(game, s) in _NOTHING_NEWER_HERE for s in seconds)

    def _take(self, there: Copy) -> None:
        notes = self._here.notes
        self._put(there)
        notes.from_home[there.id] = state_of(there.data)
        notes.names_as_of.pop(there.id, None)

    def _drop_chosen_versions(self) -> None:
        """A second version is spent once home's copy has all its taps."""
        versions = self._here.notes.version_of
        for game_id, origin in list(versions.items()):
            second, first = self._here.game(game_id), self._here.game(origin)
            is_homes = is_live(first) and first.shelf and self._here.is_as_from_home(first)
            if is_live(second) and is_homes and by_taps(second, first) in _NOTHING_NEWER_HERE:
                self._put(Copy(game_id))
                del versions[game_id]
                self.second_versions.add(game_id)

    def _count_unread_as_unsent(self) -> None:
        """Where home has undone an import, the pocket may have the only copy again."""
        draft, notes = self._draft, self._here.notes
        unread = {
            game_id
            for game_id in self._ids
            if self._there.unread(game_id)
            and not self.is_outdated
            and self._here.game(game_id).data != self._there.game(game_id).data
        }
        notes.from_home = {g: state for g, state in notes.from_home.items() if g not in unread}
        sent = pocket_notes.read_sent(draft.read(draft.home / pocket_notes.SENT))
        if (left := {pair for pair in sent if pair[0] not in unread}) != sent:
            draft.set_file(pocket_notes.SENT, pocket_notes.spell_sent(left))

    def _write_rows(self) -> None:
        """In home's order, which gives the players their colours."""
        games = self._rows | {found.id: found.rows for found in self.new}
        order = [found.id for found in self._reading.games if self._here.game(found.id).rows]
        self._draft.set_stored_rows(
            {g: list(map(stored_rows.of_values, games[g])) for g in [*order, *games] if g in games},
            dict(zip(order, ["", *order], strict=False)),
        )
