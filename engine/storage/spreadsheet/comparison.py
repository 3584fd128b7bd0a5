"""Comparing a saved history.csv with the record, to find what a user has edited in it.

This file sorts the sheet's rows into games, and gathers the verdicts that `known_game.py` gives on
each. An edit either counts at once or waits for the user's answer.
"""

from collections.abc import Callable
from datetime import date, datetime
from typing import NamedTuple

from ...errors import BadFile
from ...players import names
from ...record.changes import (
    EDITED,
    SHEET_ROWS,
    TYPED_KEY_PREFIX,
    Change,
    GameFields,
    with_id_from_content,
)
from ...record.columns import CUT_SHORT, REQUIRED_COLUMNS, HistoryRow, format_cell
from ...record.game_cells import cells_by_column
from ...record.game_fields import game_key_for_row, truncate_to_minute
from ...record.hashing import digest
from ...record.name_lookup import NameLookup
from ...record.record import Record
from ...record.recorded_game import RecordedGame
from ...record.versions import version_index
from ...text.catalogue import _
from ..upgrades.old_stamps import parse_old_stamp
from .findings import SheetFindings, WaitingRows
from .history_file import HistorySheet, NumberedRow
from .history_text import STAMP_COLUMN, digest_rows, parse_stamp, stamps_by_game
from .known_game import KnownGame, RowsVerdict, SavedRows, SheetContext, judge_new_game


class _ParsedRow(NamedTuple):
    """One row of the sheet: as it stands there, and as values by column."""

    raw: NumberedRow
    values: HistoryRow


def compare(
    record: Record, sheet: HistorySheet, is_older_than_record: bool = False
) -> SheetFindings:
    """Find what a user has edited, added or removed in a saved history.csv.

    `is_older_than_record` says whether the record has changed since the sheet was last saved.
    """
    return _SheetComparison(record, sheet, is_older_than_record).run()


class _SheetComparison:
    """One pass over a sheet's games, which gathers the findings about them."""

    def __init__(self, record: Record, sheet: HistorySheet, is_older_than_record: bool) -> None:
        """Prepare to compare a saved history.csv with the record.

        `is_older_than_record` says whether the record has changed since the sheet was last saved.
        """
        self._record = record
        self._sheet = sheet
        self._context = SheetContext(
            record,
            # Each reading of one file must make the same change, so new players get fixed ids.
            lookup=NameLookup(record, seed=f"spreadsheet {record.latest_time}"),
            roster_then=version_index(record).roster_as_of(self._find_time_written()),
            has_stamps=sheet.has_stamps,
            is_older_than_record=is_older_than_record,
        )
        self._findings = SheetFindings(user_columns=sheet.user_columns)
        # The edits that count, by game key.
        self._adds: dict[str, GameFields] = {}
        self._sets: dict[str, GameFields] = {}
        # The keys of the games of which the sheet lacks no row.
        self._keys_of_games_not_missing: set[str] = set()

    def _find_time_written(self) -> str:
        """Return when we wrote this history.csv, so that its names can be read as they were then.

        Each game's stamp, in the last column, has the first letters of the id of the game's latest
        change. The sheet is as recent as the newest of those changes. If the record has none of
        them, the time of its latest change is returned.
        """
        stamps = [parse_stamp(self._sheet.first_stamp(rows)) for rows in self._sheet.games.values()]
        id_prefixes = {stamp.version.change for stamp in stamps if stamp and stamp.version}
        length = max(map(len, id_prefixes), default=0)
        for change in reversed(self._record.changes.values()):
            if change.id[:length] in id_prefixes:
                return change.at
        return self._record.latest_time

    def run(self) -> SheetFindings:
        """Compare every game of a saved history.csv with the record, and return the differences."""
        our_stamps = stamps_by_game(self._record)
        for game_id, raw_rows in self._sheet.games.items():
            game = self._record.game(game_id)
            if game.counts and self._is_untouched(game, raw_rows, our_stamps[game]):
                self._keys_of_games_not_missing.add(game.key)
            else:
                self._compare_rows_with_id(game, raw_rows, our_stamps.get(game, ""))
        findings = self._findings
        findings.missing = [
            game.id
            for game in self._record.games.values()
            if game.key not in self._keys_of_games_not_missing
        ]
        if self._adds or self._sets:
            change = Change(EDITED, self._adds, self._sets)
            findings.changes = [with_id_from_content(change, self._record.latest_time)]
        if findings.missing or findings.changes:
            findings.needs_rewriting = True
        return findings

    def _is_untouched(self, game: RecordedGame, raw_rows: list[NumberedRow], stamp: str) -> bool:
        """Return whether a game's saved rows are exactly those we would write, and need no parsing.

        `stamp` is the version mark that we would put in each row's last cell.
        """
        our_rows = [[*row, stamp] for row in self._record.cells[game.id]]
        return [row for _number, row in raw_rows] == our_rows

    def _compare_rows_with_id(
        self, game: RecordedGame, raw_rows: list[NumberedRow], our_stamp: str
    ) -> None:
        """Compare the saved rows that have this game's id with the record, and note what differs.

        Some may be of new games, if the user copied rows or typed an id again. `our_stamp` is the
        version mark that we would write in the game's rows; if the sheet has another, it needs
        rewriting.
        """
        required = () if _was_ever_added(game) else REQUIRED_COLUMNS
        try:
            rows = [_ParsedRow(raw, self._sheet.parse_row(raw, required)) for raw in raw_rows]
        except BadFile as error:
            self._hold_unreadable_rows(game, raw_rows, str(error))
            return
        has_stamp = bool(self._sheet.first_stamp(raw_rows))
        game_rows, other_games = _split_by_game(
            game, rows, self._record.player_names(game), has_stamp
        )
        if game_rows:
            stamp_cell = self._stamp_cell(game_rows)
            is_waiting = self._judge(game, game_rows, stamp_cell)
            if stamp_cell != our_stamp and not is_waiting:
                self._findings.needs_rewriting = True
        for other_rows in other_games:
            other_game = self._record.game_by_key(_key_for_other_game(game, other_rows[0].values))
            # A stamp that was copied from a known game's rows says nothing about these.
            stamp_cell = "" if _was_ever_added(game) else self._stamp_cell(other_rows)
            is_waiting = self._judge(other_game, other_rows, stamp_cell)
            if not is_waiting:
                self._findings.needs_rewriting = True

    def _stamp_cell(self, rows: list[_ParsedRow]) -> str:
        """Return the last cell of a game's rows in history.csv, their stamp, or "" if it is empty.

        It names the version of the game that we wrote there, against which the user's edits are
        found.
        """
        return self._sheet.first_stamp([row.raw for row in rows])

    def _judge(self, game: RecordedGame, rows: list[_ParsedRow], stamp_cell: str) -> bool:
        """Decide whether one game's saved rows are an edit, and note the outcome.

        `stamp_cell` says which version of the game the rows began as. Returns True if the rows must
        wait for the user to confirm or correct them.
        """
        values = _distinct_values(rows)
        stamp = parse_stamp(stamp_cell) or parse_old_stamp(stamp_cell)
        saved = SavedRows(values, stamp, fingerprint=digest(digest_rows(values), str(stamp)))
        if _was_ever_added(game):
            verdict = KnownGame(game, saved, self._context).judge()
        else:
            verdict = judge_new_game(saved, self._context)
        if not verdict.lacks_rows:
            self._keys_of_games_not_missing.add(game.key)
        if verdict.is_of_unknown_version:
            self._findings.shows_lost_changes = True
        edit = _change_for_verdict(game.key, verdict, saved.fingerprint)
        if verdict.why_waiting:
            self._hold_rows(game, rows, verdict, edit)
        elif edit:
            self._adds |= edit.adds
            self._sets |= edit.sets
        return bool(verdict.why_waiting)

    def _hold_rows(
        self, game: RecordedGame, rows: list[_ParsedRow], verdict: RowsVerdict, edit: Change | None
    ) -> None:
        """Set a game's saved rows aside, to stay in history.csv until the user decides about them.

        `verdict` says why they cannot count yet. `edit` is the change to make if the user accepts
        them.
        """
        cell_rows = []
        for row in rows:
            cells = self._cells_to_write_back(game, row.raw)
            # The date goes back in our form, since only the other dates may have made it clear.
            if "played_at" in row.values:
                cells["played_at"] = format_cell("played_at", row.values["played_at"])
            cell_rows.append(cells)
        row_number, _cells = rows[0].raw
        why = _("Row {number}: {why}", number=row_number, why=verdict.why_waiting)
        game_key = game.key if _was_ever_added(game) else ""
        self._findings.waiting.append(WaitingRows(why, cell_rows, game_key, verdict.rows, edit))

    def _hold_unreadable_rows(
        self, game: RecordedGame, raw_rows: list[NumberedRow], why: str
    ) -> None:
        """Set aside a game's rows that cannot be parsed, to stay in history.csv until mended.

        `why` is the sentence to show the user. But if the file was cut short inside a recorded
        game, there is nothing to mend: the rest of its rows is dropped, and it is only reported as
        missing.
        """
        if game.id.startswith(CUT_SHORT):  # The parser puts this before the id where a file stops.
            id_start = game.id.removeprefix(CUT_SHORT)
            if any(game_id.startswith(id_start) for game_id in self._record.games):
                return
        self._keys_of_games_not_missing.add(game.key)
        cell_rows = [self._cells_to_write_back(game, raw) for raw in raw_rows]
        self._findings.waiting.append(WaitingRows(why, cell_rows, game.key if game.counts else ""))

    def _cells_to_write_back(self, game: RecordedGame, raw: NumberedRow) -> dict[str, str]:
        """Return the cells of a row that we could not accept, to put back in history.csv.

        A column that the sheet lacks gets the record's cell for that player, or it would look
        emptied.
        """
        _number, row = raw
        cells = self._sheet.map_cells_to_columns(row)
        cells[STAMP_COLUMN] = self._sheet.first_stamp([raw])
        for our_cells in cells_by_column(game, self._record.roster, self._record.user_columns):
            if our_cells["player"] == cells.get("player"):
                return our_cells | cells
        return cells


def _was_ever_added(game: RecordedGame) -> bool:
    """Return whether the record has ever had this game, even if adding it was later undone.

    If so, its rows in history.csv are compared with its versions. If not, they are a new game.
    """
    return any(fact.is_addition for fact in game.facts)


def _distinct_values(rows: list[_ParsedRow]) -> list[HistoryRow]:
    """Return the parsed values of these rows of history.csv, with a repeated row only once.

    A row that was pasted twice is then not taken for a second player.
    """
    distinct = {tuple(row.values.items()): row.values for row in rows}
    return list(distinct.values())


def _change_for_verdict(game_key: str, verdict: RowsVerdict, fingerprint: str) -> Change | None:
    """Return the change that applies a spreadsheet's edit of one game, or None if there is none.

    The change stores `fingerprint`, a hash of the saved rows, so that the same save counts only
    once.
    """
    fields = verdict.adds or verdict.sets
    if not fields:
        return None
    fields.values[SHEET_ROWS] = [fingerprint]
    adds = {game_key: verdict.adds} if verdict.adds else {}
    sets = {game_key: verdict.sets} if verdict.sets else {}
    return Change(EDITED, adds, sets)


def _split_by_game(
    game: RecordedGame, rows: list[_ParsedRow], recorded_names: tuple[str, ...], has_stamp: bool
) -> tuple[list[_ParsedRow], list[list[_ParsedRow]]]:
    """Split saved rows that share an id into those of `game`, and those of each new game.

    A user may copy a game's rows as a template for the next one, or type the id "1" again on
    another day. But a new date on only some of a game's rows is an edit of that game's date.
    `has_stamp` says whether any row has our version mark, which a typed row lacks.
    """
    has_required_columns = rows[0].values.keys() >= set(REQUIRED_COLUMNS)
    if not has_required_columns:
        return rows, []
    if not _was_ever_added(game):
        return [], _group_rows(rows, game_key_for_row)

    groups = _group_by_time(rows)
    game_day = game.clock.date()
    groups.sort(key=lambda group: _calendar_day(group) != game_day)  # The game's day comes first.
    first_group, *other_groups = groups
    was_used_as_template = other_groups and len(_distinct_values(first_group)) >= len(game.seats)
    if was_used_as_template:
        return first_group, other_groups

    players = {names.key(row.values["player"]) for row in rows}
    has_only_other_players = players.isdisjoint(map(names.key, recorded_names))
    was_id_typed = game.key.startswith(TYPED_KEY_PREFIX)
    may_be_reused_id = was_id_typed and (has_only_other_players or not game.counts)
    is_typed_on_another_day = not has_stamp and _calendar_day(first_group) != game_day
    if may_be_reused_id and is_typed_on_another_day:
        return [], groups
    return rows, []


def _group_by_time(rows: list[_ParsedRow]) -> list[list[_ParsedRow]]:
    """Split rows of history.csv that share an id into the games that they may be, by their day.

    A user may have copied a game's rows, id and all, to enter the next game. If a player has two
    rows, there may be several games on one day, so the minute decides instead.
    """
    players = [names.key(values["player"]) for values in _distinct_values(rows)]
    if len(set(players)) < len(players):
        return _group_rows(rows, lambda values: truncate_to_minute(values["played_at"]))
    return _group_rows(rows, lambda values: values["played_at"].date())


def _group_rows(
    rows: list[_ParsedRow], key: Callable[[HistoryRow], object]
) -> list[list[_ParsedRow]]:
    """Group the rows whose values have the same `key`, in order of first appearance."""
    groups: dict[object, list[_ParsedRow]] = {}
    for row in rows:
        groups.setdefault(key(row.values), []).append(row)
    return list(groups.values())


def _calendar_day(rows: list[_ParsedRow]) -> date:
    """Return the day of a game's rows in history.csv, going by the first of them.

    Rows that share an id are told apart by it, as the recorded game's or a new game's.
    """
    played_at: datetime = rows[0].values["played_at"]
    return played_at.date()


def _key_for_other_game(game: RecordedGame, row: HistoryRow) -> str:
    """Return the record's key for a new game whose row in history.csv has the id of `game`.

    A typed id such as "1" gets its day added, which usually tells the two apart. If the key is
    still that of `game`, as when its rows were copied, a new id is made from the day and a hash.
    Every reading of the sheet makes the same one.
    """
    key = game_key_for_row(row)
    if key != game.key or not _was_ever_added(game):
        return key
    played_at = row["played_at"]
    letters = digest(game.key, f"{played_at:%Y-%m-%d %H:%M}", length=14)
    return f"{played_at:%Y-%m-%d}-{letters}"
