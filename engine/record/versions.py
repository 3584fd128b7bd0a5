"""The versions that a game's rows have gone through.

A version is named by the latest change that shaped the rows, and by how many did, undos included.
A game that was finished, corrected and then had a player renamed is in its third version.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from enum import Enum, auto
from operator import attrgetter
from typing import NamedTuple

from ..players import names
from . import changes
from .changes import KNOWN_AS, SECOND_OF, VERSIONS, Change, undone_by
from .linked_games import fold_second_way
from .record import Record, derived
from .recorded_game import Fact, RecordedGame, fold
from .roster import Roster, Table

_ID_LENGTH = 8
_SHOWN_IN_NO_ROW = {KNOWN_AS, VERSIONS[0]}
_RENAMES_OF_A_SEAT = {changes.RENAMED, changes.MERGED, changes.RENAMED_IN_GAME}


class Version(NamedTuple):
    # The start of the id of the latest change that shaped it.
    change: str
    number: int


class ChangeKind(Enum):
    """What a change did to a game's rows."""

    RENAME = auto()
    SPREADSHEET_EDIT = auto()
    OTHER = auto()


class Versions:
    def __init__(self, record: Record) -> None:
        self._record = record
        self._undos_by_target = defaultdict[str, list[Change]](list)
        for undo in record.undos:
            for target in undo.undoes:
                self._undos_by_target[target].append(undo)
        self._renames_by_player = self._index_renames()
        self._renames_at: dict[Table, tuple[Change, ...]] = {}
        self._rosters: dict[tuple[str, ...], Roster] = {}

    def _index_renames(self) -> dict[str, list[Change]]:
        """By the key of a player's id, each rename and merge of anyone ever joined to them."""
        renames = [change for change in self._record.renames if change.namings or change.merges]
        joined: dict[str, set[str]] = {}
        for change in renames:
            for player_ids in _named_in(change):
                players = set().union(*map(self._record.roster.group_of, player_ids))
                players = players.union(*(joined.get(player, ()) for player in players))
                joined |= dict.fromkeys(players, players)
        by_player = defaultdict[str, list[Change]](list)
        for change in renames:
            for player in set().union(*(joined[names.key(ids[0])] for ids in _named_in(change))):
                by_player[player].append(change)
        return dict(by_player)

    def renames_at(self, table: Table) -> tuple[Change, ...]:
        """Each change that may have given one of these players another name, undos included."""
        if table not in self._renames_at:
            lists = (self._renames_by_player.get(names.key(player), ()) for player in table)
            renames = (change for its_renames in lists for change in its_renames)
            self._renames_at[table] = tuple(self._with_undos(renames))
        return self._renames_at[table]

    def _with_undos(self, found: Iterable[Change]) -> list[Change]:
        """These changes and all that undo or redo them, the oldest first."""
        every = set(found)
        unvisited = list(every)
        while unvisited:
            undos = set(self._undos_by_target.get(unvisited.pop().id, ())) - every
            every |= undos
            unvisited += undos
        return sorted(every, key=attrgetter("at", "id"))

    def changes_to(self, game: RecordedGame) -> list[Change]:
        """The changes that shaped a game's rows, the oldest first."""
        first = game.facts[0].change
        renames = [change for change in self.renames_at(game.everyone) if change.at > first.at]
        if len(game.facts) == 1 and first.id not in self._undos_by_target:  # as for most games
            return [first, *renames]
        facts = [*game.facts, *self._first_way(game).facts]
        return self._with_undos([*(fact.change for fact in facts if _shapes_rows(fact)), *renames])

    def _first_way(self, game: RecordedGame) -> RecordedGame:
        """The game of which this is a second way. Most have none, and get an empty one."""
        return self._record.game_by_key(game.value(SECOND_OF))

    def present_of(self, game: RecordedGame) -> Version:
        shaping = self.changes_to(game)
        return Version(shaping[-1].id[:_ID_LENGTH], len(shaping))

    def kind_of(self, change: Change, game: RecordedGame) -> ChangeKind:
        """The undo of a rename is a rename too. Any other undo is another kind of change."""
        if change.undoes:
            target = self._record.target_of(change)
            is_of_a_rename = target and self.kind_of(target, game) is ChangeKind.RENAME
            return ChangeKind.RENAME if is_of_a_rename else ChangeKind.OTHER
        keys = {game.key, game.value(SECOND_OF)}
        if change.action in _RENAMES_OF_A_SEAT or keys.isdisjoint(change.game_keys):
            return ChangeKind.RENAME
        return ChangeKind.SPREADSHEET_EDIT if change.action == changes.EDITED else ChangeKind.OTHER

    def game_as_of(self, game: RecordedGame, time: str) -> RecordedGame:
        """A game as it was just after the change of this time."""
        undone = self._undone_as_of(time)
        first = self._first_way(game)
        earlier = fold(game.key, _until(time, game.facts), undone)
        if first.facts:
            earlier = fold_second_way(
                earlier, replace(first, facts=_until(time, first.facts)), undone
            )
        earlier.id = game.id
        return earlier

    def roster_as_of(self, time: str) -> Roster:
        """Who was called what just after the change of this time."""
        undone = self._undone_as_of(time)
        renames = [c for c in self._record.renames if c.at <= time and c.id not in undone]
        ids = tuple(change.id for change in renames)
        if ids not in self._rosters:
            self._rosters[ids] = Roster(replace(self._record.roster.facts, changes=renames))
        return self._rosters[ids]

    def _undone_as_of(self, time: str) -> set[str]:
        return undone_by([undo for undo in self._record.undos if undo.at <= time])


@derived
def versions_in(record: Record) -> Versions:
    return Versions(record)


def place_of(version: Version, shaping: Sequence[Change]) -> int:
    """How many of these changes lead up to a version's latest one. It is 0 if that is unknown."""
    ids = [change.id[:_ID_LENGTH] for change in shaping]
    return ids.index(version.change) + 1 if version.change in ids else 0


def _named_in(change: Change) -> list[Sequence[str]]:
    """The id of each player whom a change renames, and the two ids of each merge."""
    return [*([player_id] for player_id, _name in change.namings), *change.merges]


def _shapes_rows(fact: Fact) -> bool:
    kinds = {name[0] for name in fact.fields.values}
    return fact.is_addition or bool(fact.fields.seats or kinds - _SHOWN_IN_NO_ROW)


def _until(time: str, facts: Iterable[Fact]) -> list[Fact]:
    return [fact for fact in facts if fact.change.at <= time]
