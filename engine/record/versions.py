"""The versions that a game's rows have gone through.

history.csv stamps each game with its version, so that when a spreadsheet saves the file, we know
which rows its edits began from. A change *shapes* a game's rows if it may alter how they read. A
game that was finished, corrected, and then had a player renamed is in its third version.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from ..players import names
from . import changes
from .changes import BRANCH_OF, KNOWN_AS, VERSIONS, Change, find_undone_ids
from .record import Record, cached_on_record
from .recorded_game import Fact, RecordedGame, fold, fold_branch
from .roster import Lineup, Roster

_SHORT_ID_LENGTH = 8
_FIELD_KINDS_IN_NO_ROW = {KNOWN_AS, VERSIONS[0]}
_RENAMING_ACTIONS = {changes.RENAMED, changes.MERGED, changes.RENAMED_IN_GAME}


class Version(NamedTuple):
    """One version of a game's rows."""

    # The start of the id of the latest change that shaped them.
    change: str
    # How many changes had shaped them, undos included.
    number: int


class ChangeKind(Enum):
    """What a change did to a game's rows."""

    RENAME = auto()
    SPREADSHEET_EDIT = auto()
    OTHER = auto()


class VersionIndex:
    """An index of a record: which changes shaped each game's rows, and how they once stood."""

    def __init__(self, record: Record) -> None:
        """Index the record's undos and renames, since each makes a new version of some games."""
        self._record = record
        self._undos_by_target = defaultdict[str, list[Change]](list)
        for undo in record.undos:
            for target_id in undo.undoes:
                self._undos_by_target[target_id].append(undo)
        self._renames_by_player = self._index_renames()
        # Measured: 2,000 games are read in 123 ms with this cache, and in 130 ms without.
        self._renames_by_lineup: dict[Lineup, tuple[Change, ...]] = {}
        # By the ids of the renames in force. Measured: the past rosters for 2,000 games take 4 ms
        # with this cache, and 209 ms without.
        self._past_rosters: dict[tuple[str, ...], Roster] = {}

    def _index_renames(self) -> dict[str, list[Change]]:
        """Map the key of each player's id to the renames and merges that may have affected them.

        After Anne is merged into Ann, a rename of Ann shows in Anne's games too. So a player is
        affected by the renames of everyone who was ever joined to them.
        """
        renames = [change for change in self._record.renames if change.new_names or change.merges]
        ever_joined = self._find_players_ever_joined(renames)
        renames_by_player = defaultdict[str, list[Change]](list)
        for change in renames:
            affected: set[str] = set()
            for player_ids in _renamed_and_merged_ids(change):
                affected |= ever_joined[names.key(player_ids[0])]
            for player in affected:
                renames_by_player[player].append(change)
        return dict(renames_by_player)

    def _find_players_ever_joined(self, renames: Iterable[Change]) -> dict[str, set[str]]:
        """Map each player in these renames and merges to all who were ever merged with them.

        Unlike the roster, this also counts the merges that were undone, since those once changed
        how the player's games read. Ids are in the form of `names.key`.
        """
        ever_joined: dict[str, set[str]] = {}
        for change in renames:
            for player_ids in _renamed_and_merged_ids(change):
                members = set().union(*map(self._record.roster.group_members, player_ids))
                joined_earlier = [ever_joined.get(member, ()) for member in members]
                members = members.union(*joined_earlier)
                for member in members:
                    ever_joined[member] = members
        return ever_joined

    def renames_affecting(self, lineup: Lineup) -> tuple[Change, ...]:
        """Return each change that may have renamed one of these players, with its undos.

        Each may have changed a name in their game's rows, and so makes a new version of that game.
        """
        if lineup not in self._renames_by_lineup:
            renames: list[Change] = []
            for player_id in lineup:
                renames += self._renames_by_player.get(names.key(player_id), ())
            self._renames_by_lineup[lineup] = tuple(self._with_undos(renames))
        return self._renames_by_lineup[lineup]

    def _with_undos(self, targets: Iterable[Change]) -> list[Change]:
        """Return these changes and all that undo or redo them, each once, the oldest first."""
        found = set(targets)
        unvisited = list(found)
        while unvisited:
            target = unvisited.pop()
            new_undos = set(self._undos_by_target.get(target.id, ())) - found
            found |= new_undos
            unvisited += new_undos
        return sorted(found, key=lambda change: (change.at, change.id))

    def shaping_changes(self, game: RecordedGame) -> list[Change]:
        """Return the changes that altered how a game reads in history.csv, the oldest first.

        Each made a new version of the game. Renames of its players count, and so do undos.
        """
        first = game.facts[0].change
        renames = [
            change for change in self.renames_affecting(game.all_player_ids) if change.at > first.at
        ]
        was_only_added = len(game.facts) == 1 and first.id not in self._undos_by_target
        # Most games were. Measured: this shortcut reads 2,000 games in 123 ms instead of 136 ms.
        if was_only_added:
            return [first, *renames]
        facts = [*game.facts, *self._original_game(game).facts]
        edits = [fact.change for fact in facts if _shapes_rows(fact)]
        return self._with_undos([*edits, *renames])

    def _original_game(self, game: RecordedGame) -> RecordedGame:
        """Return the game of which this one is a branch, or an empty game if it is no branch.

        A branch inherits its original's edits, so those count among its versions too.
        """
        return self._record.game_by_key(game.value(BRANCH_OF))

    def current_version(self, game: RecordedGame) -> Version:
        """Return a game's present version, with which its rows in history.csv are stamped."""
        shaping_changes = self.shaping_changes(game)
        return Version(shaping_changes[-1].id[:_SHORT_ID_LENGTH], len(shaping_changes))

    def classify_change(self, change: Change, game: RecordedGame) -> ChangeKind:
        """Say whether a change to a game's rows was a rename, a spreadsheet's edit or neither.

        This matters when a spreadsheet saves an edit of rows that have changed since it opened
        them. If any of those changes is OTHER, such as a correction in the app, the edit waits for
        the user's answer.

        The undo of a rename is a rename too. Any other undo is OTHER.
        """
        if change.undoes:
            target = self._record.undo_target(change)
            if target and self.classify_change(target, game) is ChangeKind.RENAME:
                return ChangeKind.RENAME
            return ChangeKind.OTHER
        # A change that does not mention the game can only have shaped it through a player's name.
        mentions_game = game.key in change.game_keys or game.value(BRANCH_OF) in change.game_keys
        if change.action in _RENAMING_ACTIONS or not mentions_game:
            return ChangeKind.RENAME
        if change.action == changes.EDITED:
            return ChangeKind.SPREADSHEET_EDIT
        return ChangeKind.OTHER

    def game_as_of(self, game: RecordedGame, time: str) -> RecordedGame:
        """Return a game as it was just after the change with this time.

        A spreadsheet's rows are compared with the version from which they began.
        """
        undone = self._undone_as_of(time)
        past_game = fold(game.key, _facts_until(time, game.facts), undone)
        original = self._original_game(game)
        if original.facts:
            past_original = replace(original, facts=_facts_until(time, original.facts))
            past_game = fold_branch(past_game, past_original, undone)
        past_game.id = game.id
        return past_game

    def roster_as_of(self, time: str) -> Roster:
        """Return who was called what just after the change with this time.

        A saved spreadsheet has the names of the moment when its rows were written, not today's.
        """
        undone = self._undone_as_of(time)
        renames = [
            change
            for change in self._record.renames
            if change.at <= time and change.id not in undone
        ]
        rename_ids = tuple(change.id for change in renames)
        if rename_ids not in self._past_rosters:
            facts = replace(self._record.roster.facts, changes=renames)
            self._past_rosters[rename_ids] = Roster(facts)
        return self._past_rosters[rename_ids]

    def _undone_as_of(self, time: str) -> set[str]:
        """Return the ids of the changes that were undone as of this time, to rebuild the past."""
        return find_undone_ids([undo for undo in self._record.undos if undo.at <= time])


@cached_on_record
def version_index(record: Record) -> VersionIndex:
    """Return the record's index of versions. All callers share it, and so share its caches."""
    return VersionIndex(record)


def find_version_place(version: Version, shaping_changes: Sequence[Change]) -> int:
    """Return which of a game's changes made this version, counted from 1, or 0 if none did.

    `version` is the stamp on a saved spreadsheet's rows, and holds the start of a change's id. The
    answer tells which past state of the game the user was editing.
    """
    for place, change in enumerate(shaping_changes, 1):
        if change.id[:_SHORT_ID_LENGTH] == version.change:
            return place
    return 0


def _renamed_and_merged_ids(change: Change) -> list[Sequence[str]]:
    """Return [id] for each player whom a change renames, and [id, id] for each of its merges.

    The players in one list are affected together, so the index of renames groups them.
    """
    renamed = [[player_id] for player_id, _name in change.new_names]
    return [*renamed, *change.merges]


def _shapes_rows(fact: Fact) -> bool:
    """Whether what a change says about a game can alter its rows in history.csv.

    Bookkeeping, such as which imported row the game came from, cannot, and so makes no new version.
    """
    if fact.is_addition or fact.fields.seats:
        return True
    return any(name[0] not in _FIELD_KINDS_IN_NO_ROW for name in fact.fields.values)


def _facts_until(time: str, facts: Iterable[Fact]) -> list[Fact]:
    """Return a game's facts up to and including this time, to fold it as it was then."""
    return [fact for fact in facts if fact.change.at <= time]
