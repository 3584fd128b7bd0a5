"""history.csv is written from the record, and what a spreadsheet edits in it becomes a change.

Its last column holds a digest of each game as we wrote it. A game that matches its digest was not
edited, however old the file is.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain

from ...errors import BadFile, IllegalMove
from ...players import names
from ...record import untracked_games
from ...record.changes import EDITED, NAME, Change, Parts, digest
from ...record.columns import COLUMNS, CUT_SHORT, NAME_COLUMNS, REQUIRED, HistoryRow, spell
from ...record.record import Record, derived
from ...record.recorded_game import (
    RecordedGame,
    first_values,
    minute_of,
    note_of,
    own_cells,
    seats_of,
    subject_of,
)
from ...sheets import cells, csv_sheet
from ...text.catalogue import _
from .history_file import DIGEST, HistorySheet, Numbered

_CLOCK = len("2000-01-01T00:00")


def _digest(rows: Sequence[Sequence[str]], own_columns: Sequence[str]) -> str:
    """The same after a sort, and without seconds, offsets or empty own columns."""
    ours = len(COLUMNS)
    lines = ["\x1f".join([row[1][:_CLOCK], *row[2 : ours - 1]]) for row in rows]
    for at, row in enumerate(rows if own_columns else ()):
        own = zip(own_columns, row[ours:], strict=True)
        lines[at] += str(sorted(pair for pair in own if pair[1]))
    return digest(*sorted(line.removesuffix("[]") for line in lines), length=10)


@derived
def _digests(record: Record) -> dict[str, str]:
    """Each says too how often a spreadsheet has edited the game, so that no edit counts twice."""
    edits = Counter(s for c in record.changes.values() if c.action == EDITED for s in c.sets)
    return {
        game_id: f"{_digest(rows, record.own_columns)}{edits[record.games[game_id].subject] or ''}"
        for game_id, rows in record.table.items()
    }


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
        self._adds: dict[str, Parts] = {}
        self._sets: dict[str, Parts] = {}
        self.found = found = Findings(own_columns=sheet.own_columns)
        found.missing = [game_id for game_id in record.games if game_id not in sheet.games]
        for game_id, rows in sheet.games.items():
            self._compare(game_id, rows)
        if self._adds or self._sets:
            written = (_digests(record)[record.subjects[subject].id] for subject in self._sets)
            change_id = digest(self._adds, self._sets, *written)
            found.changes = [Change(EDITED, self._adds, self._sets, id=change_id)]
        found.is_behind |= bool(found.missing or found.changes)

    def _compare(self, game_id: str, numbered: list[Numbered]) -> None:
        record, sheet = self._record, self._sheet
        ours, theirs = _digests(record).get(game_id), sheet.digest_in(numbered)
        if ours and [row for _n, row in numbered] == [[*r, ours] for r in record.table[game_id]]:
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
        spelled = [[spell(column, row.get(column)) for column in columns] for row in rows]
        is_plain = all(row.keys() <= set(columns) for row in rows)
        return is_plain and written.startswith(_digest(spelled, self.found.own_columns))

    def _add(self, rows: list[HistoryRow], is_as_written: bool) -> None:
        """Rows of a game that was deleted, reopened or taken back are an older file's."""
        by_subject: dict[str, list[HistoryRow]] = {}
        for row in rows:
            known = self._record.by_id.get(row["game_id"]) if is_as_written else None
            by_subject.setdefault(known.subject if known else subject_of(row), []).append(row)
        for subject, own in by_subject.items():
            said = self._record.ever_said.get(subject, ())
            if not any(subject in change.adds for change, _parts in said):
                self._adds[subject] = first_values(own)
            elif not is_as_written and not self._record.game(subject).counts:
                raise IllegalMove(_("Its game was taken out. Recent changes can bring it back."))

    def _edit(self, game: RecordedGame, rows: list[HistoryRow], is_fresh: bool) -> None:
        """If the digest is stale, only values that the record never held are taken."""
        record, present = self._record, self._record.rows_of(game)
        held = [present]
        if not is_fresh:
            said = record.ever_said[game.subject]
            held += [record.rows_of(record.as_said(game.subject, parts)) for _change, parts in said]
            rows = _under_todays_names(record, game, rows)
        _require_no_lost_letters(rows, held)
        wanted = present
        if not any(_has_result(version, rows) for version in held):
            if _players(rows) < _players(present):
                self.found.missing.append(game.id)
                return
            wanted = completed(rows, present)
            untracked_games.check_edit(present, wanted)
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
        if any(parts := record.difference(game, wanted)):
            self._sets[game.subject] = parts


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
) -> dict[tuple[str, str], str]:
    known = {pair for version in held for pair in own_cells(version).items()}
    found = own_cells(rows).items()
    return {key: cell for key, cell in found if (key, cell) not in known and (cell or is_fresh)}


def _under_todays_names(
    record: Record, game: RecordedGame, rows: list[HistoryRow]
) -> list[HistoryRow]:
    shown = {names.key(old): new for old, new in record.shown(game).items()}
    today = dict(shown)
    for _change, parts in record.ever_said[game.subject]:
        for part, value in parts.values.items():
            if part[0] == NAME and part[1] in shown:
                today[names.key(value[0])] = shown[part[1]]
    today |= {names.key(name): name for name in shown.values()}
    return [
        row | {c: today.get(names.key(row[c]), row[c]) for c in NAME_COLUMNS if c in row}
        for row in rows
    ]


def text_of(record: Record, kept: Findings, separator: str = ",", with_digests: bool = True) -> str:
    """The user's own columns stay even if they are empty, and unread rows go as they came."""
    columns = [*COLUMNS, *record.own_columns]
    empty = [c for c in dict.fromkeys(chain(kept.own_columns, *kept.unread)) if c not in columns]
    rows = [[*map(cells.guard, columns + empty), *[DIGEST] * with_digests]]
    for game_id, own_digest in _digests(record).items():
        end = [*[""] * len(empty), *[own_digest] * with_digests]
        rows += [row + end for row in record.table[game_id]]
    rows += [[row.get(column, "") for column in columns + empty] for row in kept.unread]
    return csv_sheet.write(rows, separator)
