"""history.csv is written from the record, and what a spreadsheet edits in it becomes a change.

Its last column holds a digest of each game as we wrote it. A game that matches its digest was not
edited, however old the file is.
"""

from dataclasses import dataclass, field

from ...errors import BadFile, IllegalMove
from ...players import names
from ...record import game_fields, result_check
from ...record.changes import EDITED, GIVEN_TO, Change, Field, GameFields, with_id_from_content
from ...record.columns import COLUMNS, CUT_SHORT, NAME_COLUMNS, REQUIRED, HistoryRow, format_cell
from ...record.game_fields import key_of, minute_of, note_of, own_cells, seats_of
from ...record.name_lookup import NameLookup
from ...record.record import Record
from ...record.recorded_game import RecordedGame, as_one_change_has_it
from ...text.catalogue import _
from .history_file import HistorySheet, Numbered
from .history_text import digest_of_game, digest_of_rows


@dataclass
class Findings:
    """What a sheet says that the record does not."""

    changes: list[Change] = field(default_factory=list)
    own_columns: list[str] = field(default_factory=list)
    # Why rows of a game were not taken. The record stands.
    passed_over: list[str] = field(default_factory=list)
    # The rows of unknown games that cannot be read, which stay in the file, and why.
    unread: list[dict[str, str]] = field(default_factory=list)
    why_unread: list[str] = field(default_factory=list)
    # Games of which the sheet lacks some rows, or all.
    missing: list[str] = field(default_factory=list)
    # Whether it differs from what we would write in more than its form.
    is_behind: bool = False


def compare(record: Record, sheet: HistorySheet) -> Findings:
    return _Comparer(record, sheet).found


class _Comparer:
    def __init__(self, record: Record, sheet: HistorySheet) -> None:
        self._record, self._sheet = record, sheet
        # Each reading of one file must make the same change, so its new players get fixed ids.
        self._lookup = NameLookup(record, seed=f"spreadsheet {record.latest}")
        self._adds: dict[str, GameFields] = {}
        self._sets: dict[str, GameFields] = {}
        self.found = found = Findings(own_columns=sheet.own_columns)
        found.missing = [game_id for game_id in record.games if game_id not in sheet.games]
        for game_id, rows in sheet.games.items():
            self._compare(game_id, rows)
        if self._adds or self._sets:
            written = (digest_of_game(record, record.all_games[key]) for key in self._sets)
            found.changes = [with_id_from_content(Change(EDITED, self._adds, self._sets), *written)]
        found.is_behind |= bool(found.missing or found.changes)

    def _compare(self, game_id: str, numbered: list[Numbered]) -> None:
        record, sheet = self._record, self._sheet
        ours = digest_of_game(record, record.games[game_id]) if game_id in record.games else ""
        theirs = sheet.digest_in(numbered)
        if ours and [row for _n, row in numbered] == [[*r, ours] for r in record.cells[game_id]]:
            return
        try:
            rows = sheet.game_in(numbered, () if ours else REQUIRED)
            self.found.is_behind |= theirs != ours
            if not ours:
                self._add(rows, self._is_as_written(rows, theirs))
            elif "player" in sheet.places and not self._is_as_written(rows, theirs):
                self._edit(record.games[game_id], rows, is_fresh=theirs == ours)
        except IllegalMove as why:
            self.found.passed_over.append(_("Row {number}: {why}", number=numbered[0][0], why=why))
        except BadFile as why:
            if ours or self._was_cut(game_id):
                self.found.passed_over.append(str(why))
            else:
                self.found.why_unread.append(str(why))
                self.found.unread += [sheet.cells_in(row) for _number, row in numbered]

    def _was_cut(self, game_id: str) -> bool:
        start = game_id.removeprefix(CUT_SHORT)
        return start != game_id and any(known.startswith(start) for known in self._record.games)

    def _is_as_written(self, rows: list[HistoryRow], written: str) -> bool:
        columns = [*COLUMNS, *self.found.own_columns]
        spelled = [[format_cell(column, row.get(column)) for column in columns] for row in rows]
        is_plain = all(row.keys() <= set(columns) for row in rows)
        return is_plain and written.startswith(digest_of_rows(spelled, self.found.own_columns))

    def _add(self, rows: list[HistoryRow], is_as_written: bool) -> None:
        """Rows of a game that was deleted, reopened or taken back are an older file's."""
        by_key: dict[str, list[HistoryRow]] = {}
        for row in rows:
            known = self._record.game(row["game_id"])
            key = known.key if is_as_written and known.facts else key_of(row)
            by_key.setdefault(key, []).append(row)
        for key, its_rows in by_key.items():
            game = self._record.game_by_key(key)
            if not any(fact.is_addition for fact in game.facts):
                self._adds[key] = game_fields.for_new_game(its_rows, self._lookup.id_for)
            elif not is_as_written and not game.counts:
                raise IllegalMove(_("Its game was taken out. Recent changes can bring it back."))

    def _edit(self, game: RecordedGame, rows: list[HistoryRow], is_fresh: bool) -> None:
        """If the digest is stale, only values that the record never held are taken."""
        record, present = self._record, self._record.rows_of(game)
        held = [present]
        if not is_fresh:
            held += [record.rows_of(as_one_change_has_it(game, fact)) for fact in game.facts]
            rows = _under_todays_names(record, game, rows)
        _require_no_lost_letters(rows, held)
        wanted = present
        if not any(_has_result(version, rows) for version in held):
            if _players(rows) < _players(present):
                self.found.missing.append(game.id)
                return
            wanted = completed(rows, present)
            result_check.require_possible(wanted, present)
        edited = _new_remarks(rows, held, is_fresh)
        remarks = {"played_at": present[0]["played_at"], "note": note_of(present)} | edited
        own = own_cells(present) | _new_cells(rows, held, is_fresh)
        wanted = [
            {column: row[column] for column in COLUMNS if column in row}
            | remarks
            | {
                column: cell
                for (key, column), cell in own.items()
                if key == names.key(row["player"])
            }
            for row in wanted
        ]
        if any(fields := game_fields.difference(record, game, wanted, self._lookup.id_for)):
            self._sets[game.key] = fields


def completed(rows: list[HistoryRow], present: list[HistoryRow]) -> list[HistoryRow]:
    """A column that `rows` lack stays as it is."""
    seated = {names.key(row["player"]): row for row in present}
    shared = {column: present[0][column] for column in ("game_id", "played_at", "game", "source")}
    return [seated.get(names.key(row["player"]), shared) | row for row in rows]


def _players(rows: list[HistoryRow]) -> set[str]:
    return {names.key(row["player"]) for row in rows}


def _has_result(version: list[HistoryRow], rows: list[HistoryRow]) -> bool:
    return set(seats_of(completed(rows, version))) == set(seats_of(version))


def _require_no_lost_letters(rows: list[HistoryRow], held: list[list[HistoryRow]]) -> None:
    """A save in another alphabet's encoding turns the letters that it lacks into question marks."""
    known = {text for own in held for row in own for text in row.values() if isinstance(text, str)}
    lengths = {len(text) for text in known if not text.isascii()}
    for column, text in (pair for row in rows for pair in row.items()):
        is_new = isinstance(text, str) and "?" in text and text not in known
        if is_new and (column in NAME_COLUMNS or len(text) in lengths):
            raise IllegalMove(_("“{text}” has lost letters in a save.", text=text[:40]))


def _new_remarks(
    rows: list[HistoryRow], held: list[list[HistoryRow]], is_fresh: bool
) -> HistoryRow:
    """A date or a note on one row is the whole game's."""
    dates, notes = {minute_of(v[0]["played_at"]) for v in held}, set(map(note_of, held))
    moments = (row["played_at"] for row in rows if "played_at" in row)
    date = next((at for at in moments if minute_of(at) not in dates), None)
    new: HistoryRow = {"played_at": date} if date else {}
    if "note" in rows[0] and note_of(rows) not in notes:
        note = note_of(row for row in rows if row["note"] not in notes)
        new |= {"note": note} if note or (is_fresh and not note_of(rows)) else {}
    return new


def _new_cells(
    rows: list[HistoryRow], held: list[list[HistoryRow]], is_fresh: bool
) -> dict[Field, str]:
    known = {pair for version in held for pair in own_cells(version).items()}
    found = own_cells(rows).items()
    return {key: cell for key, cell in found if (key, cell) not in known and (cell or is_fresh)}


def _under_todays_names(
    record: Record, game: RecordedGame, rows: list[HistoryRow]
) -> list[HistoryRow]:
    """Read an older file's rows, in which a seat may have any name that it ever had."""
    seated = dict(zip(map(names.key, game.seat_ids), record.names_in(game), strict=True))
    today: dict[str, str] = {}
    for seat_id, name in seated.items():
        today |= dict.fromkeys(record.roster.names_ever_of(seat_id), name)
    for fact in game.facts:
        for (kind, *which), value in fact.fields.values.items():
            if kind == GIVEN_TO and which[0] in seated:
                today |= dict.fromkeys(record.roster.names_ever_of(value[0]), seated[which[0]])
    today |= {
        old: new for old, new in record.roster.names_given_up().items() if new in seated.values()
    }
    today |= {names.key(name): name for name in seated.values()}
    return [
        row | {c: today.get(names.key(row[c]), row[c]) for c in NAME_COLUMNS if c in row}
        for row in rows
    ]
