"""A journal as CSV. docs/files.md describes the format."""

import re
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from functools import lru_cache

from ..errors import BadFile, IllegalMove
from ..play.games import GAMES, kind_named, kind_of
from ..play.journal import FORMAT, Abandon, Action, Entry, Journal, Note, Redo, Rename, Star, Undo
from ..rules.events import Event, Line, first
from ..sheets import cells, csv_sheet, dates, encoding
from ..text.catalogue import _
from . import disk

# `at` is last and of fixed length, so a row that was torn anywhere lacks a whole one.
HEADER = ["event", "player", "guesser", "number", "text", "device", "tap", "at"]

_EVENTS = {
    event.name: event
    for event in (
        Event("undo", Undo, {}),
        Event("redo", Redo, {}),
        Event("abandon", Abandon, {}),
        Event("rename", Rename, {"old": "player", "new": "guesser"}, since=2),
        Event("note", Note, {"text": "text"}, since=3),
        Event("star", Star, {"number": "number", "text": "text"}, since=3),
        *(event for kind in GAMES.values() for event in kind.record.EVENTS),
    )
}
_EVENT_OF = {event.move: event for event in _EVENTS.values()}
_OUR_TIME = "2000-01-01T00:00:00+00:00"
_SET_UP = {"format", "game", "player", "variant", "turns", "mistakes", "mission", "campaign", "key"}
# Its rows stand before the start, or before the move that brings their player to the table.
_PLAYER_ID = "player_id"
_FIRST_FORMAT_WITH_IDS = 5
_KNOWN = {*_EVENTS, *_SET_UP, _PLAYER_ID, "start"}
_OUR_HEADER, _OUR_SHEET = csv_sheet.write([HEADER]), csv_sheet.Sheet(HEADER)
# Earlier releases read no longer number, and a spreadsheet may round one.
_MOST = 999_999_999


def _spelled(line: Line, at: datetime, device: str = "", tap: str = "") -> list[str]:
    number = "" if line.number is None else str(line.number)
    player, guesser, *rest = map(cells.guard, (line.player, line.guesser, line.text, device, tap))
    return [line.event, player, guesser, number, *rest, dates.write(at)]


def _entry_rows(journal: Journal, start: int = 0) -> Iterator[list[str]]:
    """A file that was begun in an older format says so before its first newer event."""
    formats = map(_format_needed, journal.entries[:start])
    reached = FORMAT if journal.format == FORMAT else max([journal.format, *formats])
    for entry in journal.entries[start:]:
        if _format_needed(entry) > reached:
            reached = _format_needed(entry)
            yield _spelled(Line("format", number=reached), entry.at)
        for line in _id_lines(entry.new_players):
            yield _spelled(line, entry.at)
        yield _spelled(line_of(entry.action), entry.at, entry.device, entry.tap)


def _format_needed(entry: Entry) -> int:
    return _FIRST_FORMAT_WITH_IDS if entry.new_players else _EVENT_OF[type(entry.action)].since


def _id_lines(players: Iterable[tuple[str, str]]) -> list[Line]:
    return [Line(_PLAYER_ID, name, text=player_id) for name, player_id in players]


def line_of(action: Action) -> Line:
    return _EVENT_OF[type(action)].line(action)


def renamed(action: Action, named: Callable[[str], str]) -> Action:
    return _action(line_of(action).renamed(named))


def require_writable(action: Action) -> None:
    """For a new move only: a journal that already has such a number must still replay."""
    if (line_of(action).number or 0) > _MOST:
        raise IllegalMove(_("That number is too big: nine digits at most."))


def added(journal: Journal) -> bytes:
    """What the last entry adds to the file."""
    return csv_sheet.write(_entry_rows(journal, journal.position - 1)).encode()


def write(journal: Journal) -> bytes:
    kind = kind_of(journal.set_up)
    named = {"variant": kind.record.variant(journal.set_up), "mission": journal.mission}
    set_up = [
        Line("format", number=journal.format),
        Line("game", text=kind.name),
        *kind.record.set_up_lines(journal.set_up),
        *_id_lines(journal.first_players),
        *(Line(event, text=text) for event, text in named.items() if text),
        *(Line("campaign", text=name) for name in journal.campaign),
        Line("start"),
    ]
    rows = [HEADER, *(_spelled(said, journal.started_at) for said in set_up)]
    return disk.encode(csv_sheet.write(rows + list(_entry_rows(journal))))


def read(game_id: str, data: bytes, rename: Callable[[str], str] | None = None) -> Journal:
    """Replay a journal. A torn last row is left out; other damage raises BadFile."""
    set_up: list[Line] = []
    new_players: tuple[tuple[str, str], ...] = ()
    journal, number = None, 1
    try:
        rows = _whole_rows(data)
        day_first = dates.order_of(_text(row[-1]) for row in rows.values())
        for number in rows:
            event, player, guesser, count, text, device, tap, at = rows[number]
            said = _line(event, player, guesser, count, text)
            if rename:
                said = said.renamed(rename)
            if journal and said.event in _EVENTS:
                moment = _moment(at, day_first)
                entry = Entry(_action(said), moment, _text(device), _text(tap), new_players)
                journal = journal.add(entry)
                new_players = ()
            elif said.event == _PLAYER_ID and said.text:
                new_players += ((said.player, said.text),)
            elif not journal and said.event == "start":
                journal = _begin(game_id, set_up, _moment(at, day_first), new_players)
                new_players = ()
            elif not journal and said.event in _SET_UP:
                set_up.append(said)
            elif said.event != "format":
                raise BadFile(_("“{event}” cannot stand there.", event=said.event[:30]))
        if journal is None:
            raise BadFile(_("Its set-up is incomplete."))
    except ValueError as cause:
        refusal = _("The journal {file} cannot be read at row {row}. {cause}")
        raise BadFile(refusal.format(file=f"{game_id}.csv", row=number, cause=cause)) from None
    return journal


def has_text_in(data: bytes, events: Container[str]) -> bool:
    """Whether a row of one of these events has a text. It is far quicker than a replay."""
    event, text = HEADER.index("event"), HEADER.index("text")
    rows = _whole_rows(data).values()
    return any(row[text] and _text(row[event]).lower() in events for row in rows)


def _whole_rows(data: bytes) -> dict[int, list[str]]:
    """Each row's cells in the order of HEADER, by its number in a spreadsheet."""
    text = encoding.decode(data)
    sheet = _head_of(text)
    places = [sheet.place(column) for column in HEADER]
    if None in places:
        raise BadFile(_("Its header has no “{column}” column.", column=HEADER[places.index(None)]))
    rows = {}
    for number, row in enumerate(csv_sheet.body(text, sheet), sheet.row_number(0)):
        if sheet is _OUR_SHEET and len(row) == len(HEADER) and row[0] in _KNOWN:
            rows[number] = row
        elif not sheet.is_filler(row):
            rows[number] = [csv_sheet.cell_at(row, place) for place in places]
    if rows and _is_torn(_text(rows[max(rows)][-1]), text.rstrip("\0").endswith(("\r", "\n"))):
        del rows[max(rows)]
    return rows


def _head_of(text: str) -> csv_sheet.Sheet:
    # Looking for the header would take longer than the rest of the replay.
    return _OUR_SHEET if text.startswith(_OUR_HEADER) else csv_sheet.head(text, _known_headings)


def _known_headings(row: list[str]) -> int:
    return sum(csv_sheet.label(cell) in HEADER for cell in row)


def _text(cell: str) -> str:
    return cell and cells.text(cell).rstrip("\0")


def _is_torn(at: str, line_ended: bool) -> bool:
    """A write that stopped short leaves the start of our own time, and no line ending."""
    if len(at) >= len(_OUR_TIME):
        return False
    if not re.sub(r"\d", "0", _OUR_TIME).startswith(re.sub(r"\d", "0", at)[:19]):
        return False
    if line_ended:  # Someone retyped the time, or an editor has saved a torn file.
        with suppress(ValueError):
            return not dates.read(at)
    return True


# The same few players make the same few moves in game after game.
@lru_cache(maxsize=8192)
def _line(*row: str) -> Line:
    event, player, guesser, count, text = map(_text, row)
    try:
        # Releases wrote a clue's number however long it was.
        number = int(count) if count.isdecimal() else cells.whole_number(count)
    except ValueError:
        raise BadFile(_("“{cell}” is not a whole number.", cell=count[:30])) from None
    if event.lower() == "format" and (number or 0) > FORMAT:
        raise BadFile(_("A newer Tableside wrote it, so upgrade to open it."))
    return Line(event.lower(), player, guesser, number, text)


@lru_cache(maxsize=8192)
def _action(said: Line) -> Action:
    action: Action = _EVENTS[said.event].read(said)
    return action


def _moment(cell: str, day_first: bool | None) -> datetime:
    at = _text(cell)
    try:  # Our own times stand, even from a clock that was never set.
        if (moment := datetime.fromisoformat(at)).tzinfo:
            return moment
    except ValueError:
        pass
    try:
        moment = dates.read(at, day_first)
    except ValueError:
        raise BadFile(_("“{cell}” is not a clear date.", cell=at[:30])) from None
    return moment if moment.tzinfo else moment.astimezone()


def _begin(
    game_id: str, set_up: list[Line], at: datetime, players: tuple[tuple[str, str], ...]
) -> Journal:
    game = kind_named(first(set_up, "game").text.lower()).record.set_up(set_up)
    campaign = tuple(line.text for line in set_up if line.event == "campaign" and line.text)
    mission, version = first(set_up, "mission").text, first(set_up, "format").number or 1
    return Journal(game_id, game, at, mission, version, campaign, players)
