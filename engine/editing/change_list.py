"""The changes that a person made, and each in the reader's language."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from itertools import chain
from pathlib import Path

from ..record import changes, game_wording
from ..record.changes import DATE, PAPER_WIN, Change
from ..record.columns import HistoryRow
from ..record.record import Record
from ..record.recorded_game import fold
from ..storage import merge_list, store
from ..text.catalogue import N_, _, listed, ngettext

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
    changes.CHOSEN: N_("Chose which way of a game counts"),
}


@dataclass(frozen=True)
class Listed:
    change: Change
    # The one that holds it: the home folder's, or this copy's list of merges.
    record: Record

    @property
    def at(self) -> datetime:
        return datetime.fromisoformat(self.change.at).astimezone()

    @property
    def is_undone(self) -> bool:
        return self.change.id in self.record.undone

    @property
    def next_to_undo(self) -> str:
        """The id whose undo takes this change back or, if it is undone, makes it again."""
        undos = (other.id for other in self.record.in_force if self.change.id in other.undoes)
        return next(undos, self.change.id)

    @property
    def heading(self) -> str:
        change, times = self.change, 0
        while change.undoes and change.undoes[0] in self.record.changes:
            change, times = self.record.changes[change.undoes[0]], times + 1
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
        for subject, parts in change.sets.items():
            if mark := parts.values.get(PAPER_WIN):
                team = self.record.shown(self.record.game(subject), mark[2:]).values()
                return " · ".join([_(mark[0]), listed(team, "&")])
        before, after = self.before_and_after
        if rows := after or before:
            return game_wording.in_full(rows)
        told = change.detail("games")
        games = int(told) if told.isdecimal() else len({*change.adds, *change.sets})
        return ngettext("{n} game", "{n} games", games) if games else ""

    @property
    def before_and_after(self) -> tuple[list[HistoryRow], list[HistoryRow]]:
        """The rows of a change to one game. A side on which it is not there has none."""
        change, record = self.change, self.record
        if len(subjects := {*change.adds, *change.sets}) != 1 or change.detail("games"):
            return [], []
        (subject,) = subjects
        said = [c for c, _parts in record.ever_said[subject] if c.id not in record.undone]
        # Migrated games may rank after a deletion that came with them.
        earlier = [c for c in said if c is not change and (c.at < change.at or subject in c.adds)]
        return self._rows(subject, earlier), self._rows(subject, [*earlier, change])

    def _rows(self, subject: str, said: Iterable[Change]) -> list[HistoryRow]:
        said = list(dict.fromkeys(said))
        adds = [(change, change.adds[subject]) for change in said if subject in change.adds]
        game = fold(subject, adds, [(c, c.sets[subject]) for c in said if subject in c.sets])
        is_there = game.seats and DATE in game.values and not game.is_deleted
        return self.record.rows_of(game) if is_there else []


def _did(change: Change) -> str:
    if change.action == changes.DELETED and (games := len(change.sets)) > 1:
        return ngettext("Deleted {n} game", "Deleted {n} games", games)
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
