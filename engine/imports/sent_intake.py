"""Taking in a file that a pocket sent. It adds games and later taps, and undoes nothing."""

from dataclasses import replace

from ..storage.comparing import Relation
from ..storage.pocket_notes import state_of
from ..storage.shelves import ABANDONED
from ..text.catalogue import _
from . import copies
from .carried_intake import CarriedIntake, is_live, renamed, under
from .copies import Copy, by_taps, only_adds_remarks


class SentIntake(CarriedIntake):
    """At home, where the preview asks about a game that went two ways."""

    def _carry(self) -> None:
        sender = self._there
        self._is_their_home = any(g in self._here.games for g in sender.notes.from_home)
        # A second version is judged against what has become of the first.
        for game_id in sorted(self._ids, key=sender.notes.version_of.__contains__):
            there = sender.game(game_id)
            if there.shelf == ABANDONED and game_id in sender.notes.version_of:
                continue  # It was given up, which settles the choice.
            if is_live(there):
                through = self._here.renames_after(sender.notes.as_of(game_id))
                self._meet(there, renamed(there, through))
            elif sender.deleted_by_hand(game_id):
                self._meet_deleted(self._here.game(game_id), there)
        self._carry_paper_wins(self._here.renames_after(sender.notes.seen), from_home=False)
        if self.changes_paper_wins:
            self._assumed[_("The file adds cities that were won on paper.")] = []

    def _counterpart(self, there: Copy) -> Copy:
        return self._here.game(self._there.notes.version_of.get(there.id, there.id))

    def _meet(self, as_sent: Copy, there: Copy) -> None:
        here, is_old = self._counterpart(there), self._there.is_as_from_home(as_sent)
        taps = by_taps(here, there)
        has_news = taps in (Relation.BEHIND, Relation.DIFFERENT)
        if here.is_deleted:
            if not is_old and (has_news or (there.shelf and not here.shelf)):
                said = _("The file has later moves of a deleted game. It stays deleted.")
                self._assumed.setdefault(said, []).append(there.title())
        elif not (here.rows or here.shelf):
            # A result that was typed in a spreadsheet leaves no trace when it is taken out.
            if not (is_old and not there.shelf and self._is_their_home):
                self._add(here, as_sent, there)
        elif not has_news or (is_old and not self._wants_again(here, taps)):
            return
        elif taps is Relation.BEHIND and (not here.is_corrected or only_adds_remarks(here, there)):
            self._put(self._continued(here, there))
        else:
            self._went_two_ways(here, there)

    def _wants_again(self, here: Copy, taps: Relation) -> bool:
        """Whether taps that were once at home went by no change that was made here."""
        is_untouched = here.id not in self._here.last_change or self._here.unread(here.id)
        return taps is Relation.BEHIND and is_untouched

    def _add(self, here: Copy, as_sent: Copy, there: Copy) -> None:
        self._put(under(here.id, there))
        if there != as_sent:
            for old, new in zip(as_sent.players, there.players, strict=False):
                if old != new:
                    self._assumed[_("{old} is called {new} here.", old=old, new=new)] = []

    def _went_two_ways(self, here: Copy, there: Copy) -> None:
        title, told = here.title() or there.title(), [here.state(), there.state()]
        if told[0] == told[1]:
            told = copies.versions(here, there)
        if self._takes(there.id, title, told, by_default=False):
            self._put(self._continued(replace(here, shelf=""), there))

    def _meet_deleted(self, here: Copy, there: Copy) -> None:
        if not is_live(here) or by_taps(here, there) is Relation.AHEAD:
            return
        if self._takes(here.id, here.title(), [here.state(), there.state()], by_default=False):
            self._delete(here)


class FromAnotherPocket(SentIntake):
    """In a pocket, which asks nothing, and must remember what the sender knew of home."""

    def _carry(self) -> None:
        ours, theirs, before = self._here.notes, self._there.notes, dict(self._here.games)
        if not before:
            ours.seen = max(ours.seen, theirs.seen)
        super()._carry()
        for game_id, game in self._here.games.items():
            if game is before.get(game_id) or game_id not in self._there.games:
                continue
            if theirs.from_home.get(game_id) == state_of(game.data):
                ours.from_home[game_id] = theirs.from_home[game_id]
            if game_id in theirs.version_of:
                ours.version_of[game_id] = theirs.version_of[game_id]
            if game_id not in before and theirs.as_of(game_id) != ours.seen:
                ours.names_as_of[game_id] = theirs.as_of(game_id)

    def _counterpart(self, there: Copy) -> Copy:
        """The version here that went the same way, if there is one."""
        origin = self._there.notes.version_of.get(there.id, there.id)
        seconds = [g for g, first in self._here.notes.version_of.items() if first == origin]
        for here in map(self._here.game, dict.fromkeys([there.id, *seconds, origin])):
            taps = by_taps(here, there)
            is_at_odds = (
                taps is Relation.BEHIND and here.is_corrected and not only_adds_remarks(here, there)
            )
            if here.shelf and taps is not Relation.DIFFERENT and not is_at_odds:
                return here
        return self._here.game(there.id)

    def _went_two_ways(self, here: Copy, there: Copy) -> None:
        if there.journal:
            game_id = self._keep_beside(there, self._here.notes.version_of.get(here.id, here.id))
            self._here.notes.names_as_of[game_id] = self._there.notes.as_of(there.id)

    def _meet_deleted(self, here: Copy, there: Copy) -> None:
        """It stays, for it can be deleted here too."""
