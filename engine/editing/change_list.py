"""The changes that a person made, and each in the reader's language."""

from dataclasses import dataclass
from datetime import datetime
from itertools import chain
from pathlib import Path

from ..record import changes, game_wording
from ..record.changes import DATE, PAPER_WIN, Change
from ..record.record import Record
from ..record.recorded_game import Fact, fold
from ..storage import merge_list, store
from ..text.catalogue import N_, _, listed, ngettext
from .game_change import GameChange, GameState

_HEADINGS = {
    changes.ADDED: N_("Added a game"),
    changes.CORRECTED: N_("Corrected a game"),
    changes.DELETED: N_("Deleted a game"),
    changes.BROUGHT_BACK: N_("Brought back a game"),
    changes.NOTED: N_("Changed a note"),
    changes.STARRED: N_("Changed the best clue"),
    changes.RENAMED: N_("Renamed {old} to {new}"),
    changes.RENAMED_IN_GAME: N_("Renamed {old} to {new} in one game"),
    changes.MERGED: N_("Merged {old} into {new}"),
    changes.IMPORTED: N_("Imported {file}"),
    changes.COPY_TAKEN: N_("Took in {file}"),
    changes.EDITED: N_("Edited in a spreadsheet"),
    changes.MARKED: N_("Marked a city as won on paper"),
    changes.UNMARKED: N_("Took back a win on paper"),
    changes.CHOSEN: N_("Chose which version of a game counts"),
}


@dataclass(frozen=True)
class Listed:
    change: Change
    # The one that holds it: the home folder's, or this copy's list of merges.
    record: Record

    @property
    def at(self) -> datetime:
        return self.change.made_at

    @property
    def is_undone(self) -> bool:
        return self.change.id in self.record.undone

    @property
    def next_to_undo(self) -> str:
        """The id whose undo takes this change back or, if it is undone, makes it again."""
        undos = (other.id for other in self.record.undos_in_force if self.change.id in other.undoes)
        return next(undos, self.change.id)

    @property
    def heading(self) -> str:
        change = self.change
        times = 0
        while undone := self.record.target_of(change):
            change = undone
            times += 1
        did = _did(change)
        if times:
            return (_("Undone: {change}") if times % 2 else _("Redone: {change}")).format(
                change=did
            )
        return did

    @property
    def in_full(self) -> str:
        return ": ".join(filter(None, [self.heading, self.particulars]))

    @property
    def particulars(self) -> str:
        """Which game it was about, or how many."""
        change = self.change
        for key, fields in change.sets.items():
            if mark := fields.values.get(PAPER_WIN):
                team = self.record.roster.names_at(self.record.all_games[key].players_on(mark[2:]))
                return " · ".join([_(mark[0]), listed(team, "&")])
        counted = change.detail("games")
        games = int(counted) if counted.isdecimal() else len(_games_shown_for(change))
        if games == 1 and (shown := self.games(1)):
            return game_wording.in_full(shown[0].after.rows or shown[0].before.rows)
        return ngettext("{n} game", "{n} games", games) if games else ""

    def games(self, most: int) -> list[GameChange]:
        """The first few of the games that it changed. An import's games are only counted."""
        if self.change.detail("games"):
            return []
        keys = sorted(_games_shown_for(self.change))[:most]
        found = map(self._before_and_after, keys)
        return [game for game in found if game.before.rows or game.after.rows]

    def _before_and_after(self, key: str) -> GameChange:
        facts = self.record.all_games[key].facts
        its_facts = [fact for fact in facts if fact.change is self.change]
        earlier = [fact for fact in facts if self._stood_before(fact)]
        return GameChange(self._state(key, earlier), self._state(key, [*earlier, *its_facts]))

    def _stood_before(self, fact: Fact) -> bool:
        """Any addition did, since a migrated game may rank after a deletion that came with it."""
        if fact.change is self.change or fact.change.id in self.record.undone:
            return False
        return fact.is_addition or fact.change.at < self.change.at

    def _state(self, key: str, facts: list[Fact]) -> GameState:
        """A game by these facts alone. Its players have today's names."""
        game = fold(key, facts)
        if not game.seats or DATE not in game.values or game.is_deleted:
            return GameState([], ())
        return GameState(self.record.rows_of(game), self.record.roster.names_at(game.team))


def _games_shown_for(change: Change) -> set[str]:
    """The keys of its games. The deletion of a double also touches the game that stays."""
    if change.action == changes.DELETED:
        return {key for key, fields in change.sets.items() if changes.IS_DELETED in fields.values}
    return change.game_keys


def _did(change: Change) -> str:
    deleted = sum(changes.IS_DELETED in fields.values for fields in change.sets.values())
    if change.action == changes.DELETED and deleted > 1:
        return ngettext("Deleted {n} game", "Deleted {n} games", deleted)
    old, new, *_rest = *chain(*change.details("renamed"), *change.details("renamed_here")), "", ""
    heading = _(_HEADINGS.get(change.action, N_("Changed the history")))
    return heading.format(file=change.detail("file"), old=old, new=new)


def newest_first(home: Path) -> list[Listed]:
    """Undos too. What follows from a journal is taken back in its tracker, and is not listed."""
    found = [
        Listed(change, record)
        for record in (merge_list.read(home), store.read(home))
        for change in record.changes.values()
        if change.action not in (changes.PLAYED, changes.MIGRATED)
    ]
    return sorted(found, key=lambda one: one.change.at)[::-1]
