"""Judging one game's rows in a saved sheet: whether they are old, are an edit, or must wait.

Their stamp says which version of the game they began as, the *original*. The record says what has
happened to the game since. Say that Ann opens history.csv and edits a score:

- If Sam was renamed in the app meanwhile, her edit counts, and the new name stays.
- If the game was corrected in the app meanwhile, her rows would undo that, and so they wait.
- If she edits nothing and saves, her rows are only old, and change nothing.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ...errors import IllegalMove
from ...players import names
from ...record import game_fields, result_check
from ...record.changes import EDITED, IS_DELETED, NO, SHEET_ROWS, Change, GameFields
from ...record.columns import REQUIRED_COLUMNS
from ...record.name_lookup import NameLookup
from ...record.record import Record
from ...record.recorded_game import OPEN, RecordedGame, fold
from ...record.roster import Roster
from ...record.versions import ChangeKind, Version, find_version_place, version_index
from ...text.catalogue import _, format_list
from ..upgrades import old_stamps
from . import sheet_rows
from .history_text import Stamp, digest_rows
from .sheet_rows import Rows, differing_columns

_MOST_COLUMNS_NAMED = 3


class SavedRows(NamedTuple):
    """One game's rows in a saved sheet."""

    rows: Rows
    stamp: Stamp
    # A hash of the rows and the stamp. An edit stores it, so that no save counts twice.
    fingerprint: str

    @property
    def are_as_written(self) -> bool:
        """Whether the user has left this game's rows in history.csv just as we wrote them.

        They then still have the hash that we put in their last cell. Such rows are not checked as a
        new result would be.
        """
        return digest_rows(self.rows) == self.stamp.digest


@dataclass
class SheetContext:
    """What holds for every game of one saved sheet."""

    record: Record
    lookup: NameLookup
    # Who was called what when we wrote the sheet.
    roster_then: Roster
    has_stamps: bool
    # Whether the record has changed since the sheet was last saved.
    is_older_than_record: bool

    def id_for(self, name: str) -> str:
        """Return the id of the player whom a name in the saved sheet means.

        That is whoever had the name when we wrote the sheet, however renamed since. Any other name
        is looked up as if it had just been typed.
        """
        person = self.roster_then.person_called(name)
        if not person:
            return self.lookup.id_for_name(name)
        return person.heads[0]  # A person may have several ids. This is one that games refer to.


@dataclass
class RowsVerdict:
    """What one game's saved rows come to. With all its defaults, they change nothing."""

    # What a change must add or set, so that the rows count.
    adds: GameFields | None = None
    sets: GameFields | None = None
    # Why the rows wait for the user. It is empty if they count at once.
    why_waiting: str = ""
    # The rows under today's names.
    rows: Rows = field(default_factory=list)
    # Whether some of the game's rows were removed, and nothing else changed.
    lacks_rows: bool = False
    is_of_unknown_version: bool = False


class _GameVersion(NamedTuple):
    """One version of the game, as a candidate for what the saved rows began as."""

    game: RecordedGame
    rows: Rows
    # What the saved rows mean, if they began as this version. Empty if this version has no rows.
    meant_rows: Rows
    # The changes that have shaped the game since.
    later_changes: Sequence[Change]
    # False if the sheet may have shown something else, as when earlier changes have arrived since.
    is_certain: bool = True

    @property
    def edited_columns(self) -> list[str]:
        """The columns of this game that the user edited, if history.csv was opened at this version.

        They are named when the user is asked about the edit.
        """
        return differing_columns(self.meant_rows, self.rows)

    @property
    def is_unedited(self) -> bool:
        """Whether the game's rows in the saved history.csv say just what this version of it says.

        If so, the user has edited nothing, and at worst has saved an old sheet.
        """
        return bool(self.rows) and not self.edited_columns

    @property
    def lacks_only_rows(self) -> bool:
        """Whether the user only removed some players' rows from this version of the game.

        That does not count as an edit. The game is reported as missing from history.csv instead.
        """
        return sheet_rows.lacks_only_rows(self.meant_rows, self.rows)

    def count_edits(self) -> int:
        """Count the columns that the user edited, if the saved sheet began as this version.

        Removing rows is no edit. The version with the fewest edits is the likeliest starting point.
        """
        return 0 if self.lacks_only_rows else len(self.edited_columns)


def judge_new_game(saved: SavedRows, context: SheetContext) -> RowsVerdict:
    """Decide about a game in history.csv that the record lacks: add it, or ask the user first.

    The user is asked if its rows are no possible result. Rows that are still as we wrote them are
    not checked, so that an odd imported game can be restored from history.csv if its change is
    lost.
    """
    rows = sheet_rows.with_mode(saved.rows)
    faults = [] if saved.are_as_written else result_check.find_faults(rows)
    if faults:
        return RowsVerdict(why_waiting=faults[0], rows=rows)
    adds = game_fields.for_new_game(rows, context.id_for)
    # A typed game has no stamp. If this one has, it was written from a change that we lack.
    return RowsVerdict(adds=adds, is_of_unknown_version=bool(saved.stamp.version))


class KnownGame:
    """Judges the saved rows of one game that the record has, or once had."""

    def __init__(self, game: RecordedGame, saved: SavedRows, context: SheetContext) -> None:
        """Prepare to compare `saved`, a game's rows in an edited history.csv, with its versions.

        `context` holds the record, and what is known of the sheet as a whole.
        """
        self._game = game
        self._saved = saved
        self._context = context
        self._record = context.record
        self._versions = version_index(context.record)
        # The changes that made the game's versions, the oldest first.
        self._changes = self._versions.shaping_changes(game)
        self._present = self._make_version(game, self._record.game_rows(game), later_changes=())

    def judge(self) -> RowsVerdict:
        """Decide whether a game's rows in a saved history.csv change nothing, or are an edit.

        They are compared with the `original`, the version that the sheet was written from. An edit
        counts at once, unless the verdict gives a reason to ask the user first.
        """
        agree_with_record = self._game.counts and self._present.is_unedited
        if agree_with_record or self._is_edit_already_recorded():
            return RowsVerdict()
        original = self._find_original()
        if original is None:
            why = _("The file has a version of this game that the history does not know.")
            verdict = self._propose_edit(self._present, why)
            verdict.is_of_unknown_version = True
            return verdict
        if self._saved.are_as_written or original.is_unedited:
            why = self._why_unedited_rows_wait(original)
            return self._propose_edit(original, why) if why else RowsVerdict()
        if original.lacks_only_rows:
            return RowsVerdict(lacks_rows=True)
        return self._propose_edit(original, self._why_edit_waits(original))

    def _is_edit_already_recorded(self) -> bool:
        """Return whether the record has this game's edited rows already, from an earlier reading.

        An edit stays in history.csv until we rewrite the file, and must not count twice. But if
        that edit was undone or the game taken out, and the sheet has been saved after that, then
        the user has typed the rows anew.
        """
        edits = [fact for fact in self._game.facts if SHEET_ROWS in fact.fields.values]
        if not edits:
            return False
        last_edit = edits[-1]
        if last_edit.fields.value(SHEET_ROWS) != self._saved.fingerprint:
            return False
        still_stands = self._game.counts and last_edit.change.id not in self._record.undone
        return still_stands or self._context.is_older_than_record

    def _find_original(self) -> _GameVersion | None:
        """Return the version of the game that history.csv showed when the user opened it.

        The user's edits are what differs from that version. The rows' last cell, their stamp,
        normally names it. A stamp of release 0.4.0 has only a hash of the rows. With no stamp, the
        version is guessed. Returns None if the record lacks the stamped version.
        """
        stamp = self._saved.stamp
        if stamp.version:
            return self._find_named_version(stamp.version)
        latest_first = map(self._build_version, range(len(self._changes), 0, -1))
        if stamp.digest:
            return old_stamps.find_stamped_version(stamp, latest_first)
        if self._context.has_stamps and self._changes[0].action == EDITED:
            # Other games have stamps, and this one began as a spreadsheet edit. So it was typed
            # into this very sheet, which has been open since, and began as its first version.
            return self._build_version(1)
        return self._find_nearest_version(latest_first)

    def _find_named_version(self, named: Version) -> _GameVersion | None:
        """Rebuild the version of a game that its stamp in history.csv names, or None if we cannot.

        `named` says, for example, "the third version, made by change X". The user's edits are found
        by comparing with it. If it no longer comes out as the sheet showed it, as when a merge has
        since brought in an earlier change, it is marked uncertain, and the user is asked before an
        edit counts.
        """
        number = find_version_place(named, self._changes)
        lacks_its_change = number == 0
        lacks_an_earlier_change = number < named.number
        if lacks_its_change or lacks_an_earlier_change:
            return None
        version = self._build_version(number)
        if not version.rows:
            return None
        is_certain = (
            number == named.number and digest_rows(version.rows) == self._saved.stamp.digest
        )
        return version._replace(is_certain=is_certain)

    def _find_nearest_version(self, latest_first: Iterable[_GameVersion]) -> _GameVersion:
        """Guess the version that saved rows began as, if they name none: the one most like them.

        Unless that is the present version, it is marked uncertain, so the user is asked before an
        edit counts.
        """
        candidates = [version for version in latest_first if version.rows]
        if not candidates:
            return self._present
        nearest = min(candidates, key=_GameVersion.count_edits)
        return nearest._replace(is_certain=not nearest.later_changes)

    def _build_version(self, number: int) -> _GameVersion:
        """Return the game as it was after its first `number` changes, with the names of that time.

        A sheet that was opened then showed this, so the user's edits are what differs from it.
        """
        if number == len(self._changes):
            return self._present
        time = self._changes[number - 1].at
        game = self._versions.game_as_of(self._game, time)
        rows = self._record.game_rows(game, roster=self._versions.roster_as_of(time))
        return self._make_version(game, rows, self._changes[number:])

    def _make_version(
        self, game: RecordedGame, rows: Rows, later_changes: Sequence[Change]
    ) -> _GameVersion:
        """Pair one version of a game with the user's saved rows, so that the two can be compared.

        `game` and `rows` are that version, and `later_changes` those that the game has had since.
        What the save lost, such as a deleted column or letters turned into "?", is filled in from
        `rows`, so that it is not taken for an edit.
        """
        meant_rows = sheet_rows.as_meant(self._saved.rows, rows) if rows else []
        return _GameVersion(game, rows, meant_rows, later_changes)

    def _why_unedited_rows_wait(self, original: _GameVersion) -> str:
        """Return why to ask the user about saved rows that equal an old version, or "" if not to.

        Usually the sheet is merely old. But the user may mean them: by typing a deleted game again,
        or by putting back what an earlier save had edited.
        """
        if not self._game.counts:
            lost_their_stamp = self._context.has_stamps and not self._saved.stamp.digest
            is_typed_again = lost_their_stamp and not self._context.is_older_than_record
            return _game_is_gone_message() if is_typed_again else ""
        for change in original.later_changes:
            is_sheet_edit = self._classify(change) is ChangeKind.SPREADSHEET_EDIT
            if is_sheet_edit and change.id not in self._record.undone:
                return _cell_is_back_message()
        return ""

    def _why_edit_waits(self, original: _GameVersion) -> str:
        """Return why to ask the user before a spreadsheet edit counts, or "" if it counts at once.

        `original` is the version that was edited. If the game has since changed in the app, other
        than by a rename, the edit could undo that.
        """
        if not self._game.counts:
            return _game_is_gone_message()
        has_changed_in_app = ChangeKind.OTHER in map(self._classify, original.later_changes)
        if original.is_certain and not has_changed_in_app:
            return ""
        why = _(
            "The game has changed here since you opened the spreadsheet. There you "
            "edited: {columns}."
        )
        return why.format(columns=format_list(original.edited_columns[:_MOST_COLUMNS_NAMED], "&"))

    def _classify(self, change: Change) -> ChangeKind:
        """Return whether a change was, for this game, a rename, a spreadsheet edit or neither.

        An edit in a sheet that was opened before a change of the last kind could undo it, so the
        user is asked first.
        """
        return self._versions.classify_change(change, self._game)

    def _propose_edit(self, original: _GameVersion, why_waiting: str) -> RowsVerdict:
        """Work out the edit that makes the game match its saved rows, which began as `original`.

        `why_waiting` is any reason, known so far, to ask the user before the edit counts. If the
        rows are damaged, or are no possible result, the verdict gives that reason instead, and no
        edit.
        """
        is_reopened = self._game.result_digest == OPEN
        if not original.rows or is_reopened:
            return self._propose_for_game_without_rows(why_waiting)
        ids_by_key = self._identify_players(original)
        names_today = self._record.roster.lineup_names(tuple(ids_by_key.values()))
        names_by_key = dict(zip(ids_by_key, names_today, strict=True))
        ids_by_name = dict(zip(names_today, ids_by_key.values(), strict=True))
        rows = game_fields.replace_players(original.meant_rows, names_by_key)
        try:
            sheet_rows.require_whole_texts(original.meant_rows, original.rows)
            if not self._saved.are_as_written:
                result_check.require_possible(rows, self._present.rows)
        except IllegalMove as fault:
            return RowsVerdict(why_waiting=str(fault), rows=rows)
        if not why_waiting and self._puts_a_cell_back(rows, original):
            why_waiting = _cell_is_back_message()
        if not self._game.is_added:
            return self._propose_adding_again(rows, lambda name: ids_by_name[name], why_waiting)
        return self._propose_setting(rows, lambda name: ids_by_name[name], why_waiting)

    def _propose_setting(
        self, rows: Rows, id_for: game_fields.IdForName, why_waiting: str
    ) -> RowsVerdict:
        """Return the edit that changes a recorded game to `rows`, and undeletes it if need be.

        `id_for` gives the player's id for a name. `why_waiting` is any reason to ask the user
        first.
        """
        replaced = sheet_rows.replaced_players(rows, self._present.rows)
        sets = game_fields.fields_to_change(self._record, self._game, rows, id_for, replaced)
        if self._game.is_deleted:
            sets.values[IS_DELETED] = [NO]
        if not (sets.values or sets.seats):
            return RowsVerdict()
        return RowsVerdict(sets=sets, why_waiting=why_waiting, rows=rows)

    def _propose_adding_again(
        self, rows: Rows, id_for: game_fields.IdForName, why_waiting: str
    ) -> RowsVerdict:
        """Return the edit that adds a game again from `rows`, after its addition was undone.

        The game is also undeleted. `id_for` gives the player's id for a name. `why_waiting` is any
        reason to ask the user first.
        """
        adds = game_fields.for_new_game(rows, id_for)
        sets = GameFields({IS_DELETED: [NO]}, seats=[]) if self._game.is_deleted else None
        return RowsVerdict(adds, sets, why_waiting, rows)

    def _propose_for_game_without_rows(self, why_waiting: str) -> RowsVerdict:
        """Decide about rows in history.csv for a known game that now has no result in the record.

        If the change that added it was undone, the verdict offers to add it again, provided that
        the rows are complete and a possible result. If it was reopened, and is being played again,
        no edit is offered. `why_waiting` is the reason to ask the user, which is passed on.
        """
        has_required_columns = self._saved.rows[0].keys() >= set(REQUIRED_COLUMNS)
        if not has_required_columns:
            return RowsVerdict(why_waiting=why_waiting)
        rows = sheet_rows.with_mode(self._saved.rows)
        if self._game.is_added or result_check.find_faults(rows):
            return RowsVerdict(why_waiting=why_waiting, rows=rows)
        return self._propose_adding_again(rows, self._context.id_for, why_waiting)

    def _puts_a_cell_back(self, rows: Rows, original: _GameVersion) -> bool:
        """Return whether saved rows bring back a value that a spreadsheet edit has since replaced.

        Say that a score of 7 was edited to 8, and these rows, of the version `original`, say 7
        again. The user may mean that, or may have saved an older copy of the sheet. So they are
        asked.
        """
        if not original.later_changes:
            return False
        rows_before_edits = self._record.game_rows(self._game_without_later_edits(original))
        cells_before_edits = sheet_rows.comparable_cells(rows_before_edits)
        replaced_cells = cells_before_edits - sheet_rows.comparable_cells(self._present.rows)
        return not replaced_cells.isdisjoint(sheet_rows.comparable_cells(rows))

    def _game_without_later_edits(self, original: _GameVersion) -> RecordedGame:
        """Return today's game as it would be with no spreadsheet edit since version `original`.

        Comparing that with the real game shows what those edits changed.
        """
        later_edits = [change for change in original.later_changes if change.action == EDITED]
        facts = [fact for fact in self._game.facts if fact.change not in later_edits]
        return fold(self._game.key, facts, self._record.undone)

    def _identify_players(self, original: _GameVersion) -> dict[str, str]:
        """Map each name in a game's saved rows, as its `names.key`, to the id of the player meant.

        The sheet may still say Sam after he was renamed Samuel in the app, and an edit must not
        make a new player of that. So a name that was in `original`, the version that the sheet
        began as, means whoever has that seat now.
        """
        if original.later_changes:
            game = self._game_without_later_edits(original)
            seated_ids = game.players_in_seats(original.game.seat_ids)
        else:
            seated_ids = self._game.players
        old_keys = [names.key(row["player"]) for row in original.rows]
        seated = dict(zip(old_keys, seated_ids, strict=True))
        return {
            names.key(name): seated.get(names.key(name)) or self._context.id_for(name)
            for name in game_fields.known_players(original.meant_rows)
        }


def _cell_is_back_message() -> str:
    """Return the reason for asking about saved rows that take back an earlier spreadsheet edit."""
    return _("A cell is back to what it was before you edited it, so this may be an older copy.")


def _game_is_gone_message() -> str:
    """Return the reason for asking about saved rows whose game is no longer in the history."""
    return _("Its game was taken out of the history.")
