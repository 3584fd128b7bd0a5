"""A journal as CSV. docs/architecture.md describes the format."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime

from ..catalogue import _
from ..errors import BadFile
from ..events import Event, Line, first
from ..games import GAMES, kind_named, kind_of
from ..journal import Abandon, Entry, Journal, Redo, Undo
from ..sheets import cells, csv_sheet, dates, encoding
from . import disk

FORMAT = 1
# `at` is last and of fixed length, so a row that was torn anywhere lacks a whole one.
HEADER = ["event", "player", "guesser", "number", "text", "device", "tap", "at"]

_EVENTS = {
    event.name: event
    for event in (
        Event("undo", Undo, {}),
        Event("redo", Redo, {}),
        Event("abandon", Abandon, {}),
        *(event for kind in GAMES.values() for event in kind.record.EVENTS),
    )
}
_EVENT_OF = {event.move: event for event in _EVENTS.values()}
_SET_UP = {"format", "game", "player", "variant", "turns", "mistakes", "mission", "key"}

# A row's text by column.
_Cells = dict[str, str]


def _spelled(line: Line, at: datetime, device: str = "", tap: str = "") -> list[str]:
    number = "" if line.number is None else str(line.number)
    player, guesser, *rest = map(cells.guard, (line.player, line.guesser, line.text, device, tap))
    return [line.event, player, guesser, number, *rest, dates.write(at)]


def _spelled_entry(entry: Entry) -> list[str]:
    said = _EVENT_OF[type(entry.action)].line(entry.action)
    return _spelled(said, entry.at, entry.device, entry.tap)


def line(entry: Entry) -> bytes:
    return csv_sheet.write([_spelled_entry(entry)]).encode()


def write(journal: Journal) -> bytes:
    kind = kind_of(journal.start)
    named = {"variant": kind.record.variant(journal.start), "mission": journal.mission}
    set_up = [
        Line("format", number=FORMAT),
        Line("game", text=kind.name),
        *kind.record.set_up_lines(journal.start),
        *(Line(event, text=text) for event, text in named.items() if text),
        Line("start"),
    ]
    rows = [HEADER, *(_spelled(said, journal.started_at) for said in set_up)]
    return disk.encode(csv_sheet.write(rows + list(map(_spelled_entry, journal.entries))))


def read(game_id: str, data: bytes, rename: Callable[[str], str] = str) -> Journal:
    """Replay a journal. A torn last row is left out; other damage raises BadFile."""
    with _blaming(game_id, 1):
        rows = _whole_rows(data)
    day_first = dates.order_of(row["at"] for row in rows.values())
    set_up: list[Line] = []
    journal = None
    for number, row in rows.items():
        with _blaming(game_id, number):
            said = _line_in(row, rename)
            if journal and said.event in _EVENTS:
                action = _EVENTS[said.event].read(said)
                at = _moment(row, day_first)
                journal = journal.add(Entry(action, at, row["device"], row["tap"]))
            elif not journal and said.event == "start":
                journal = _begin(game_id, set_up, _moment(row, day_first))
            elif not journal and said.event in _SET_UP:
                set_up.append(said)
            else:
                raise BadFile(_("“{event}” cannot stand there.", event=said.event[:30]))
    with _blaming(game_id, max(rows, default=1)):
        if journal is None:
            raise BadFile(_("Its set-up is incomplete."))
    return journal


@contextmanager
def _blaming(game_id: str, row: int) -> Iterator[None]:
    try:
        yield
    except ValueError as cause:
        refusal = _("The journal {file} cannot be read at row {row}. {cause}")
        raise BadFile(refusal.format(file=f"{game_id}.csv", row=row, cause=cause)) from None


def _whole_rows(data: bytes) -> dict[int, _Cells]:
    """Each row by its number in a spreadsheet."""
    sheet = csv_sheet.read(
        encoding.decode(data), lambda row: sum(csv_sheet.label(cell) in HEADER for cell in row)
    )
    places = {column: sheet.place(column) for column in HEADER}
    if missing := [column for column in HEADER if places[column] is None]:
        raise BadFile(_("Its header has no “{column}” column.", column=missing[0]))
    rows = {
        sheet.row_number(index): {
            column: cells.text(csv_sheet.cell_at(row, place)).rstrip("\0")
            for column, place in places.items()
        }
        for index, row in enumerate(sheet.rows)
        if not sheet.is_filler(row)
    }
    if rows and _is_torn(rows[max(rows)]["at"], rows[min(rows)]["at"]):
        del rows[max(rows)]
    return rows


def _is_torn(last: str, first: str) -> bool:
    ours = len("2000-01-01T00:00:00+00:00")
    if len(first) == ours and first[10] == "T":
        return len(last) < ours
    return not last


def _line_in(row: _Cells, rename: Callable[[str], str]) -> Line:
    try:
        number = cells.whole_number(row["number"])
    except ValueError:
        raise BadFile(_("“{cell}” is not a whole number.", cell=row["number"][:30])) from None
    player, guesser = (row[column] and rename(row[column]) for column in ("player", "guesser"))
    said = Line(row["event"].lower(), player, guesser, number, row["text"])
    if said.event == "format" and (number or 0) > FORMAT:
        raise BadFile(_("A newer Tableside wrote it, so upgrade to open it."))
    return said


def _moment(row: _Cells, day_first: bool | None) -> datetime:
    try:
        moment = dates.read(row["at"], day_first)
    except ValueError:
        raise BadFile(_("“{cell}” is not a clear date.", cell=row["at"][:30])) from None
    return moment if moment.tzinfo else moment.astimezone()


def _begin(game_id: str, set_up: list[Line], at: datetime) -> Journal:
    game = kind_named(first(set_up, "game").text.lower()).record.set_up(set_up)
    return Journal(game_id, game, at, first(set_up, "mission").text)
