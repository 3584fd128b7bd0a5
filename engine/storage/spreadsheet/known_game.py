"""A sheet's rows of a game that the record has: whether they are old, are an edit, or must wait.

Nothing is guessed from their values. Their stamp says which version they began as, and the record
says what has happened to the game since. If that is nothing but renames and spreadsheet edits, an
edit counts. If it is a correction, the edit would take that back, and so it waits.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ...errors import IllegalMove
from ...players import names
from ...record import game_fields, result_check
from ...record.changes import EDITED, IS_DELETED, NO, SHEET_ROWS, Change, GameFields
from ...record.columns import REQUIRED, HistoryRow
from ...record.name_lookup import NameLookup
from ...record.record import Record
from ...record.recorded_game import OPEN, Fact, RecordedGame, fold
from ...record.roster import Roster
from ...record.versions import ChangeKind, place_of, versions_in
from ...text.catalogue import _, listed
from . import sheet_rows
from .sheet_rows import Rows, as_meant, differing_columns
from .stamps import Stamp, digest_of_rows


class SavedRows(NamedTuple):
    """One game's rows in a sheet."""

    rows: Rows
    stamp: Stamp
    # The same whenever these very rows are read, so that no save counts twice.
    fingerprint: str

    @property
    def are_as_written(self) -> bool:
        return digest_of_rows(self.rows) == self.stamp.digest


@dataclass
class Surroundings:
    """What holds for every game of one sheet."""

    record: Record
    lookup: NameLookup
    # Who was called what when the sheet was written.
    roster_then: Roster
    has_stamps: bool
    # Whether the record has changed since the sheet was last saved.
    is_older_than_record: bool

    def id_for(self, name: str) -> str:
        person = self.roster_then.person_called(name)
        return person.heads[0] if person else self.lookup.id_for(name)


@dataclass
class Verdict:
    """If nothing is set, the rows change nothing."""

    # What a change must add or set, so that the rows count.
    adds: GameFields | None = None
    sets: GameFields | None = None
    # Why they wait, if they do.
    why: str = ""
    # The rows under today's names.
    rows: Rows = field(default_factory=list)
    lacks_rows: bool = False
    is_of_unknown_version: bool = False


class _Original(NamedTuple):
    """The version that a sheet's rows began as."""

    game: RecordedGame
    rows: Rows
    later_changes: Sequence[Change]
    # False if the sheet may have shown something else, as when earlier changes have arrived since.
    is_exact: bool = True


class KnownGame:
    def __init__(self, game: RecordedGame, saved: SavedRows, around: Surroundings) -> None:
        self._game = game
        self._saved = saved
        self._around = around
        self._record = around.record
        self._versions = versions_in(around.record)
        self._shaping = self._versions.changes_to(game)
        self._present = self._record.rows_of(game)

    def verdict(self) -> Verdict:
        if (self._game.counts and self._is_same_as(self._present)) or self._was_taken_already():
            return Verdict()
        original = self._original()
        if original is None:
            why = _("The file has a version of this game that the history does not know.")
            verdict = self._taking(self._as_it_is(), why)
            verdict.is_of_unknown_version = True
            return verdict
        if self._saved.are_as_written or self._is_same_as(original.rows):
            why = self._why_old_rows_wait(original)
            return self._taking(original, why) if why else Verdict()
        meant = as_meant(self._saved.rows, original.rows)
        if sheet_rows.lacks_only_rows(meant, original.rows):
            return Verdict(lacks_rows=True)
        return self._taking(original, self._why_edit_waits(original, meant))

    def _is_same_as(self, rows: Rows) -> bool:
        return bool(rows) and not self._edited_columns(rows)

    def _edited_columns(self, rows: Rows) -> list[str]:
        return differing_columns(as_meant(self._saved.rows, rows), rows)

    def _was_taken_already(self) -> bool:
        """Whether the last edit from a sheet was these very rows, and they are not typed anew."""
        edits = [fact for fact in self._game.facts if SHEET_ROWS in fact.fields.values]
        if not edits or edits[-1].fields.value(SHEET_ROWS) != self._saved.fingerprint:
            return False
        still_stands = self._game.counts and edits[-1].change.id not in self._record.undone
        return still_stands or self._around.is_older_than_record

    def _original(self) -> _Original | None:
        """None if the record does not know the version."""
        stamp = self._saved.stamp
        if stamp.version:
            place = place_of(stamp.version, self._shaping)
            if place < max(stamp.version.number, 1):
                return None
            original = self._version(place)
            is_exact = place == stamp.version.number and self._has_stamps_digest(original)
            return original._replace(is_exact=is_exact) if original.rows else None
        every_version = map(self._version, range(len(self._shaping), 0, -1))
        if stamp.digest:
            return next(filter(self._has_stamps_digest, every_version), None)
        if self._around.has_stamps and self._shaping[0].action == EDITED:
            return self._version(1)  # It was typed into this sheet, which has been open since.
        return self._nearest_of([version for version in every_version if version.rows])

    def _nearest_of(self, latest_first: list[_Original]) -> _Original:
        """For rows with no stamp. They may be an edit of an earlier version, and then they wait."""
        if not latest_first:
            return self._as_it_is()
        nearest = min(latest_first, key=self._distance_from)
        return nearest._replace(is_exact=not nearest.later_changes)

    def _distance_from(self, version: _Original) -> int:
        """How many columns were edited, if the sheet began as this version."""
        meant = as_meant(self._saved.rows, version.rows)
        if sheet_rows.lacks_only_rows(meant, version.rows):
            return 0
        return len(differing_columns(meant, version.rows))

    def _has_stamps_digest(self, version: _Original) -> bool:
        return digest_of_rows(version.rows) == self._saved.stamp.digest

    def _version(self, number: int) -> _Original:
        if number == len(self._shaping):
            return self._as_it_is()
        time = self._shaping[number - 1].at
        game = self._versions.game_as_of(self._game, time)
        rows = self._record.rows_of(game, roster=self._versions.roster_as_of(time))
        return _Original(game, rows, self._shaping[number:])

    def _as_it_is(self) -> _Original:
        return _Original(self._game, self._present, ())

    def _kinds_since(self, original: _Original) -> dict[Change, ChangeKind]:
        return {c: self._versions.kind_of(c, self._game) for c in original.later_changes}

    def _why_old_rows_wait(self, original: _Original) -> str:
        """Unedited rows are only old, unless they may be an edit that was put back."""
        if not self._game.counts:
            is_typed_again = self._around.has_stamps and not self._saved.stamp.digest
            return _taken_out() if is_typed_again and not self._around.is_older_than_record else ""
        for change, kind in self._kinds_since(original).items():
            if kind is ChangeKind.SPREADSHEET_EDIT and change.id not in self._record.undone:
                return _put_back()
        return ""

    def _why_edit_waits(self, original: _Original, meant: Rows) -> str:
        if not self._game.counts:
            return _taken_out()
        if original.is_exact and ChangeKind.OTHER not in self._kinds_since(original).values():
            return ""
        why = _(
            "The game has changed here since you opened the spreadsheet. There you "
            "edited: {columns}."
        )
        return why.format(columns=listed(differing_columns(meant, original.rows)[:3], "&"))

    def _taking(self, original: _Original, why: str) -> Verdict:
        """What would give the game the sheet's rows. A fault of theirs is why they wait."""
        if not original.rows or self._game.outcome == OPEN:
            return self._taking_anew(why)
        meant = as_meant(self._saved.rows, original.rows)
        ids = self._players_meant(meant, original)
        today = dict(zip(ids, self._record.roster.names_at(tuple(ids.values())), strict=True))
        rows = game_fields.with_players(meant, today)
        try:
            sheet_rows.require_whole_texts(meant, original.rows)
            if not self._saved.are_as_written:
                result_check.require_possible(rows, self._present)
        except IllegalMove as fault:
            return Verdict(why=str(fault), rows=rows)
        if not why and self._puts_a_cell_back(rows, original):
            why = _put_back()
        id_for = {today[name]: player_id for name, player_id in ids.items()}.__getitem__
        if not self._game.is_added:
            return self._bringing_back(Verdict(why=why, rows=rows), id_for)
        replaced = sheet_rows.replaced_players(rows, self._present)
        sets = game_fields.difference(self._record, self._game, rows, id_for, replaced)
        if self._game.is_deleted:
            sets.values[IS_DELETED] = [NO]
        return Verdict(sets=sets, why=why, rows=rows) if any(sets) else Verdict()

    def _puts_a_cell_back(self, rows: Rows, original: _Original) -> bool:
        """It may have been put back on purpose, or another sheet may have made the edit."""
        if not original.later_changes:
            return False
        unedited = self._record.rows_of(self._without_later_edits(original))
        edited_away = sheet_rows.cells_in(unedited) - sheet_rows.cells_in(self._present)
        return not edited_away.isdisjoint(sheet_rows.cells_in(rows))

    def _without_later_edits(self, original: _Original) -> RecordedGame:
        facts = [fact for fact in self._game.facts if not _is_later_edit(fact, original)]
        return fold(self._game.key, facts, self._record.undone)

    def _taking_anew(self, why: str) -> Verdict:
        """For a game that has no rows here. One that is being played again cannot be given any."""
        rows = self._saved.rows
        if not rows[0].keys() >= set(REQUIRED):
            return Verdict(why=why)
        verdict = Verdict(why=why, rows=sheet_rows.with_mode(rows))
        if self._game.is_added or result_check.faults_of(verdict.rows):
            return verdict
        return self._bringing_back(verdict, self._around.id_for)

    def _bringing_back(self, verdict: Verdict, id_for: game_fields.IdFor) -> Verdict:
        """Add again a game whose addition was undone."""
        verdict.adds = game_fields.for_new_game(verdict.rows, id_for)
        if self._game.is_deleted:
            verdict.sets = GameFields({IS_DELETED: [NO]}, [])
        return verdict

    def _players_meant(self, meant: Rows, original: _Original) -> dict[str, str]:
        """By the key of each name in the rows, the id of the player who had it in the sheet."""
        players = self._without_later_edits(original).players_on(original.game.seat_ids)
        if not original.later_changes:
            players = self._game.players
        old_names = (names.key(row["player"]) for row in original.rows)
        seated = dict(zip(old_names, players, strict=True))
        return {
            names.key(name): seated.get(names.key(name)) or self._around.id_for(name)
            for name in game_fields.players_in(meant)
        }


def _is_later_edit(fact: Fact, original: _Original) -> bool:
    return fact.change.action == EDITED and fact.change in original.later_changes


def _put_back() -> str:
    return _("A cell is back to what it was before you edited it, so this may be an older copy.")


def _taken_out() -> str:
    return _("Its game was taken out of the history.")


def for_new_game(saved: SavedRows, around: Surroundings) -> Verdict:
    """The verdict on rows of a game that the record lacks.

    Rows that are as we wrote them are not checked, so that an odd imported game outlasts the loss
    of its change.
    """
    rows: list[HistoryRow] = sheet_rows.with_mode(saved.rows)
    faults = [] if saved.are_as_written else result_check.faults_of(rows)
    if faults:
        return Verdict(why=faults[0], rows=rows)
    adds = game_fields.for_new_game(rows, around.id_for)
    return Verdict(adds=adds, is_of_unknown_version=bool(saved.stamp.version))
