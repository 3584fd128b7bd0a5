"""history.csv is written from the record. What a spreadsheet edits in it counts, or waits.

This sorts a sheet's rows into games. `known_game.py` decides what each game's rows mean.
"""

from collections.abc import Callable
from datetime import date, datetime
from typing import NamedTuple

from ...errors import BadFile
from ...players import names
from ...record.changes import EDITED, SHEET_ROWS, Change, GameFields, with_id_from_content
from ...record.columns import CUT_SHORT, REQUIRED, HistoryRow, format_cell
from ...record.game_cells import cells_by_column
from ...record.game_fields import key_of, minute_of
from ...record.hashing import digest
from ...record.linked_games import TYPED
from ...record.name_lookup import NameLookup
from ...record.record import Record
from ...record.recorded_game import RecordedGame
from ...record.versions import versions_in
from ...text.catalogue import _
from . import history_text, known_game
from .findings import Findings, Waiting
from .history_file import HistorySheet, Numbered
from .known_game import KnownGame, SavedRows, Surroundings, Verdict
from .stamps import STAMP, Stamp, digest_of_rows, format_stamp, parse_stamp


class _Row(NamedTuple):
    numbered: Numbered
    values: HistoryRow


def compare(record: Record, sheet: HistorySheet, is_older_than_record: bool = False) -> Findings:
    """Find what a sheet says that the record does not."""
    return _Comparer(record, sheet, is_older_than_record).findings()


class _Comparer:
    def __init__(self, record: Record, sheet: HistorySheet, is_older_than_record: bool) -> None:
        self._record = record
        self._sheet = sheet
        # Each reading of one file must make the same change, so its new players get fixed ids.
        lookup = NameLookup(record, seed=f"spreadsheet {record.latest}")
        roster_then = versions_in(record).roster_as_of(self._time_written())
        self._around = Surroundings(
            record, lookup, roster_then, sheet.has_stamps, is_older_than_record
        )
        self._found = Findings(own_columns=sheet.own_columns)
        self._adds: dict[str, GameFields] = {}
        self._sets: dict[str, GameFields] = {}
        # The keys of the games that the sheet has whole.
        self._seen: set[str] = set()

    def _time_written(self) -> str:
        """The time of the latest change that a stamp names. With none, that of our latest."""
        stamps = (parse_stamp(self._sheet.stamp_in(rows)) for rows in self._sheet.games.values())
        named = {stamp.version.change for stamp in stamps if stamp.version}
        length = max(map(len, named), default=0)
        times = (c.at for c in reversed(self._record.changes.values()) if c.id[:length] in named)
        return next(times, self._record.latest)

    def findings(self) -> Findings:
        stamps = history_text.stamps_by_game(self._record)
        for game_id, numbered in self._sheet.games.items():
            game = self._record.game(game_id)
            if game.counts and self._is_untouched(game, stamps[game], numbered):
                self._seen.add(game.key)
            else:
                self._compare(game_id, numbered, stamps.get(game, ""))
        found = self._found
        found.missing = [g.id for g in self._record.games.values() if g.key not in self._seen]
        if self._adds or self._sets:
            change = Change(EDITED, self._adds, self._sets)
            found.changes = [with_id_from_content(change, self._record.latest)]
        found.is_behind |= bool(found.missing or found.changes)
        return found

    def _is_untouched(self, game: RecordedGame, stamp: str, numbered: list[Numbered]) -> bool:
        ours = [[*row, stamp] for row in self._record.cells[game.id]]
        return [row for _number, row in numbered] == ours

    def _compare(self, game_id: str, numbered: list[Numbered], our_stamp: str) -> None:
        """Compare the rows of one id, which may be more than one game."""
        game = self._record.game(game_id)
        required = () if _was_ever_added(game) else REQUIRED
        try:
            rows = [_Row(one, self._sheet.values_in(one, required)) for one in numbered]
        except BadFile as why:
            self._wait_unread(game, numbered, str(why))
            return
        has_stamp = bool(self._sheet.stamp_in(numbered))
        its_rows, other_games = _split_by_game(game, rows, self._record.names_in(game), has_stamp)
        if its_rows:
            stamp_cell = self._sheet.stamp_in([row.numbered for row in its_rows])
            is_waiting = self._judge(game, its_rows, parse_stamp(stamp_cell))
            self._found.is_behind |= stamp_cell != our_stamp and not is_waiting
        for its_rows in other_games:
            key = _key_for_another(game, its_rows[0].values)
            stamp = Stamp()  # One that was copied from the game says nothing of these.
            if not _was_ever_added(game):
                stamp = parse_stamp(self._sheet.stamp_in([row.numbered for row in its_rows]))
            is_waiting = self._judge(self._record.game_by_key(key), its_rows, stamp)
            self._found.is_behind |= not is_waiting

    def _judge(self, game: RecordedGame, rows: list[_Row], stamp: Stamp) -> bool:
        """Take in one game's rows. Returns whether they wait."""
        values = _each_once(rows)
        stamp_text = format_stamp(stamp.digest, stamp.version) if stamp.version else stamp.digest
        fingerprint = digest(digest_of_rows(values), stamp_text)
        saved = SavedRows(values, stamp, fingerprint)
        if _was_ever_added(game):
            verdict = KnownGame(game, saved, self._around).verdict()
        else:
            verdict = known_game.for_new_game(saved, self._around)
        if not verdict.lacks_rows:
            self._seen.add(game.key)
        self._found.is_ahead |= verdict.is_of_unknown_version
        edit = _edit_for(game.key, verdict, fingerprint)
        if verdict.why:
            self._wait(game, rows, verdict, edit)
        elif edit:
            self._adds |= edit.adds
            self._sets |= edit.sets
        return bool(verdict.why)

    def _wait(
        self, game: RecordedGame, rows: list[_Row], verdict: Verdict, taking: Change | None
    ) -> None:
        cells = [self._cells_to_write_back(game, row.numbered) for row in rows]
        for row, its_cells in zip(rows, cells, strict=True):
            if "played_at" in row.values:  # The other rows' dates may be what made it clear.
                its_cells["played_at"] = format_cell("played_at", row.values["played_at"])
        why = _("Row {number}: {why}", number=rows[0].numbered[0], why=verdict.why)
        key = game.key if _was_ever_added(game) else ""
        self._found.waiting.append(Waiting(why, cells, key, verdict.rows, taking))

    def _wait_unread(self, game: RecordedGame, numbered: list[Numbered], why: str) -> None:
        """Rows of a known game that a copy stopped in the middle of are only missing."""
        start = game.id.removeprefix(CUT_SHORT)
        if start != game.id and any(known.startswith(start) for known in self._record.games):
            return
        self._seen.add(game.key)
        cells = [self._cells_to_write_back(game, one) for one in numbered]
        self._found.waiting.append(Waiting(why, cells, game.key if game.counts else ""))

    def _cells_to_write_back(self, game: RecordedGame, numbered: Numbered) -> dict[str, str]:
        """A row as it came. A column that the sheet lacks gets our cell, lest it seem emptied."""
        _number, row = numbered
        cells = self._sheet.cells_in(row) | {STAMP: self._sheet.stamp_in([numbered])}
        ours = cells_by_column(game, self._record.roster, self._record.own_columns)
        its_own = (one for one in ours if one["player"] == cells.get("player"))
        return next(its_own, {}) | cells


def _was_ever_added(game: RecordedGame) -> bool:
    return any(fact.is_addition for fact in game.facts)


def _each_once(rows: list[_Row]) -> list[HistoryRow]:
    """A repeated row counts once."""
    return list({tuple(row.values.items()): row.values for row in rows}.values())


def _edit_for(key: str, verdict: Verdict, fingerprint: str) -> Change | None:
    """The change that a verdict calls for, which notes the rows that it came from."""
    fields = verdict.adds or verdict.sets
    if not fields:
        return None
    fields.values[SHEET_ROWS] = [fingerprint]
    adds = {key: verdict.adds} if verdict.adds else {}
    return Change(EDITED, adds, {key: verdict.sets} if verdict.sets else {})


def _split_by_game(
    game: RecordedGame, rows: list[_Row], our_names: tuple[str, ...], has_stamp: bool
) -> tuple[list[_Row], list[list[_Row]]]:
    """The rows of this game, and those of each other game that has its id.

    A game's rows may have been copied as a template, or a typed id used again. But a new date on
    some of a game's own rows is the whole game's.
    """
    if not rows[0].values.keys() >= set(REQUIRED):
        return rows, []
    if not _was_ever_added(game):
        return [], _grouped(rows, key_of)
    groups = _grouped_by_time(rows)
    groups.sort(key=lambda group: _day_of(group) != game.clock.date())
    first, *others = groups
    if others and len(_each_once(first)) >= len(game.seats):
        return first, others
    players = {names.key(row.values["player"]) for row in rows}
    has_other_players = players.isdisjoint(map(names.key, our_names))
    is_typed_on_another_day = not has_stamp and _day_of(first) != game.clock.date()
    is_reused_id = game.key.startswith(TYPED) and (has_other_players or not game.counts)
    return ([], groups) if is_typed_on_another_day and is_reused_id else (rows, [])


def _grouped_by_time(rows: list[_Row]) -> list[list[_Row]]:
    """By day, or by minute if a player stands in them twice."""
    players = [names.key(values["player"]) for values in _each_once(rows)]
    if len(set(players)) < len(players):
        return _grouped(rows, lambda values: minute_of(values["played_at"]))
    return _grouped(rows, lambda values: values["played_at"].date())


def _grouped(rows: list[_Row], key: Callable[[HistoryRow], object]) -> list[list[_Row]]:
    groups: dict[object, list[_Row]] = {}
    for row in rows:
        groups.setdefault(key(row.values), []).append(row)
    return list(groups.values())


def _day_of(rows: list[_Row]) -> date:
    played_at: datetime = rows[0].values["played_at"]
    return played_at.date()


def _key_for_another(game: RecordedGame, row: HistoryRow) -> str:
    """The key of a new game, which must not be that of the game whose id it has."""
    key = key_of(row)
    if key != game.key or not _was_ever_added(game):
        return key
    played_at = f"{row['played_at']:%Y-%m-%d %H:%M}"
    return f"{played_at[:10]}-{digest(game.key, played_at, length=14)}"
