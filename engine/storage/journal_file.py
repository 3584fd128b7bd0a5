"""Writing a journal as CSV, and replaying it from CSV. docs/files.md describes the format.

A file has its set-up, a `start` row, and then a row for each entry:

    event,player,guesser,number,text,device,tap,at
    format,,,5,,,,2026-12-25T19:30:00+00:00
    game,,,,two_words,,,2026-12-25T19:30:00+00:00
    player,Ann,,,,,,2026-12-25T19:30:00+00:00
    ...
    start,,,,,,,2026-12-25T19:30:00+00:00
    guessed,Ann,Bo,,,tablet,t1,2026-12-25T19:31:12+00:00

A tap appends its rows, so a crash can tear only the last one. A file may also have been saved by a
spreadsheet, with other separators, encodings and dates.
"""

import re
from collections.abc import Callable, Container, Iterable, Iterator
from datetime import datetime
from functools import lru_cache

from ..errors import BadFile, IllegalMove
from ..play.games import GAMES, kind_named, kind_of
from ..play.journal import FORMAT, Abandon, Action, Entry, Journal, Redo, Undo
from ..rules.events import Event, Line, first_line
from ..sheets import cells, csv_sheet, dates, encoding
from ..text.catalogue import _
from . import disk
from .upgrades.old_events import OLD_EVENTS

# `at` is last and of fixed length, so a row that was torn anywhere lacks a whole one.
HEADER = ["event", "player", "guesser", "number", "text", "device", "tap", "at"]

# Every event that can follow the start.
_EVENTS = (
    Event("undo", Undo, {}),
    Event("redo", Redo, {}),
    Event("abandon", Abandon, {}),
    *(event for kind in GAMES.values() for event in kind.tracking.events),
    *OLD_EVENTS,
)
_EVENT_BY_CLASS = {event.move: event for event in _EVENTS}
_EVENT_BY_NAME = {event.name: event for event in _EVENTS}
_EVENT_BY_GAME_AND_NAME = {
    (kind.name, event.name): event for kind in GAMES.values() for event in kind.tracking.events
}
# Every event that can stand before the start.
_SET_UP_EVENTS = {
    *("format", "game", "player", "variant", "mission", "campaign"),
    *(name for kind in GAMES.values() for name in kind.tracking.set_up_events),
}
# Its rows stand before the start, or before the move that brings their player to the table.
_PLAYER_ID = "player_id"
_FIRST_FORMAT_WITH_IDS = 5
_KNOWN_EVENTS = {*_EVENT_BY_NAME, *_SET_UP_EVENTS, _PLAYER_ID, "start"}

# The first line and the layout of a file that no spreadsheet has saved.
_OUR_HEADER = csv_sheet.write([HEADER])
_OUR_SHEET = csv_sheet.Sheet(HEADER)
# A time as we write it, with every digit as 0.
_TIME_SHAPE = "0000-00-00T00:00:00+00:00"
_LENGTH_BEFORE_OFFSET = _TIME_SHAPE.index("+")
# Earlier releases read no longer number, and a spreadsheet may round one.
_BIGGEST_NUMBER = 999_999_999


def to_line(action: Action) -> Line:
    """Return the cells of the journal row that stores an action: a move, a fix, an Undo…"""
    return _EVENT_BY_CLASS[type(action)].to_line(action)


def rename_in_action(action: Action, new_name: Callable[[str], str]) -> Action:
    """Return the action with each player's name in it passed through `new_name`.

    A tap uses today's names, but the journal must store those that the players sat down with. The
    action is turned into its journal row and back, since the row's columns tell which of its fields
    are names.
    """
    event = _EVENT_BY_CLASS[type(action)]
    renamed_action: Action = event.to_move(event.to_line(action).renamed(new_name))
    return renamed_action


def require_writable(action: Action) -> None:
    """Refuse a new action whose number is too big to store.

    The rules do not check this, since a journal that already has such a number must still replay.
    """
    if (to_line(action).number or 0) > _BIGGEST_NUMBER:
        raise IllegalMove(_("That number is too big: nine digits at most."))


def write(journal: Journal) -> bytes:
    """Return the whole of a journal's file."""
    set_up_rows = [_format_row(line, journal.started_at) for line in _set_up_lines(journal)]
    return disk.encode_with_bom(csv_sheet.write([HEADER, *set_up_rows, *_entry_rows(journal)]))


def last_entry_bytes(journal: Journal) -> bytes:
    """Return the bytes that a journal's last entry appends to its file."""
    return csv_sheet.write(_entry_rows(journal, start=journal.position - 1)).encode()


def _set_up_lines(journal: Journal) -> list[Line]:
    """Return the lines that open a journal's file, up to and including `start`."""
    kind = kind_of(journal.set_up)
    lines = [Line("format", number=journal.format), Line("game", text=kind.name)]
    lines += kind.tracking.set_up_lines(journal.set_up)
    lines += _player_id_lines(journal.first_players)
    variant = kind.tracking.variant(journal.set_up)
    if variant:
        lines.append(Line("variant", text=variant))
    if journal.mission:
        lines.append(Line("mission", text=journal.mission))
    lines += [Line("campaign", text=founder) for founder in journal.campaign]
    lines.append(Line("start"))
    return lines


def _entry_rows(journal: Journal, start: int = 0) -> Iterator[list[str]]:
    """Yield the CSV rows for a journal's entries, from the one at index `start`.

    A file that was begun in an older format gets a `format` row before its first newer event, so
    that an older release knows why it cannot read on.
    """
    declared_format = journal.format
    if declared_format != FORMAT:  # The entries before `start` may have declared a newer one.
        earlier_formats = map(_format_needed, journal.entries[:start])
        declared_format = max([declared_format, *earlier_formats])
    for entry in journal.entries[start:]:
        needed_format = _format_needed(entry)
        if needed_format > declared_format:
            declared_format = needed_format
            yield _format_row(Line("format", number=declared_format), entry.at)
        for line in _player_id_lines(entry.new_players):
            yield _format_row(line, entry.at)
        yield _format_row(to_line(entry.action), entry.at, entry.device, entry.tap)


def _format_needed(entry: Entry) -> int:
    """Return the number of the earliest journal file format that can hold this entry.

    If the file was begun in an older format, a `format` row with this number is written before the
    entry, to warn older releases.
    """
    if entry.new_players:
        return _FIRST_FORMAT_WITH_IDS
    return _EVENT_BY_CLASS[type(entry.action)].since


def _player_id_lines(players: Iterable[tuple[str, str]]) -> list[Line]:
    """Return the journal's lines that give each player's id, from pairs of a name and an id.

    With its id, a player is still recognised in this game after being renamed.
    """
    return [Line(_PLAYER_ID, name, text=player_id) for name, player_id in players]


def _format_row(line: Line, at: datetime, device: str = "", tap: str = "") -> list[str]:
    """Return a journal row's cells in the order of HEADER.

    Text that a spreadsheet would run or convert, such as =1+1, is guarded with an apostrophe.
    """
    return [
        line.event,
        cells.guard(line.player),
        cells.guard(line.guesser),
        "" if line.number is None else str(line.number),
        cells.guard(line.text),
        cells.guard(device),
        cells.guard(tap),
        dates.format_iso(at),
    ]


def read(game_id: str, data: bytes, rename: Callable[[str], str] | None = None) -> Journal:
    """Replay a journal's file, with its players' names passed through `rename` if that is given.

    A last row that a crash left half written is ignored. Any other damage raises BadFile, which
    names the row.
    """
    row_number = 1
    try:
        rows = _whole_rows(data)
        # A spreadsheet may have rewritten the times, in the last column, as 3/4/2026 or the like.
        day_first = dates.detect_day_first(_cell_text(row[-1]) for row in rows.values())
        reader = _RowReader(game_id, day_first, rename)
        for row_number in rows:
            reader.read_row(rows[row_number])
        if reader.journal is None:
            raise BadFile(_("Its set-up is incomplete."))
    except ValueError as cause:
        refusal = _("The journal {file} cannot be read at row {row}. {cause}")
        raise BadFile(refusal.format(file=f"{game_id}.csv", row=row_number, cause=cause)) from None
    return reader.journal


class _RowReader:
    """Builds a journal from its file's rows, one row at a time."""

    def __init__(
        self, game_id: str, day_first: bool | None, rename: Callable[[str], str] | None
    ) -> None:
        """Prepare to read a journal's file, passing its players' names through any `rename`."""
        self._game_id = game_id
        # Whether 3/4 is the third of April, in a file whose times a spreadsheet has rewritten.
        self._day_first = day_first
        self._rename = rename
        self._set_up: list[Line] = []
        self._game_name = ""
        # The names and ids that wait for the start, or for the entry that seats them.
        self._new_players: tuple[tuple[str, str], ...] = ()
        # None until the `start` row.
        self.journal: Journal | None = None

    def read_row(self, row: list[str]) -> None:
        """Take in the next row, or raise ValueError if it is damaged, misplaced or illegal.

        Set-up rows are collected until the `start` row makes a journal of them. Each later event is
        played into it. A player's id waits for the row that seats that player.
        """
        event, player, guesser, number, text, device, tap, at = row
        line = _parse_line(event, player, guesser, number, text)
        if self._rename:
            line = line.renamed(self._rename)
        if self.journal and line.event in _EVENT_BY_NAME:
            time = _parse_time(at, self._day_first)
            action = _parse_action(self._game_name, line)
            entry = Entry(action, time, _cell_text(device), _cell_text(tap), self._new_players)
            self.journal = self.journal.add(entry)
            self._new_players = ()
        elif line.event == _PLAYER_ID and line.text:
            self._new_players += ((line.player, line.text),)
        elif not self.journal and line.event == "start":
            self._game_name = first_line(self._set_up, "game").text.lower()
            self.journal = self._begin_journal(_parse_time(at, self._day_first))
            self._new_players = ()
        elif not self.journal and line.event in _SET_UP_EVENTS:
            self._set_up.append(line)
        elif line.event != "format":  # That one may also stand between entries.
            raise BadFile(_("“{event}” cannot stand there.", event=line.event[:30]))

    def _begin_journal(self, started_at: datetime) -> Journal:
        """Return a journal with no entries, from the set-up lines that have been read."""
        lines = self._set_up
        return Journal(
            self._game_id,
            kind_named(self._game_name).tracking.parse_set_up(lines),
            started_at,
            mission=first_line(lines, "mission").text,
            format=first_line(lines, "format").number or 1,
            campaign=tuple(line.text for line in lines if line.event == "campaign" and line.text),
            first_players=self._new_players,
        )


def any_event_has_text(data: bytes, events: Container[str]) -> bool:
    """Whether a journal's file has a row for one of these events with its `text` filled in.

    The clue book uses this to skip games with no typed clue, since it is far quicker than a replay.
    """
    event_column = HEADER.index("event")
    text_column = HEADER.index("text")
    return any(
        row[text_column] and _cell_text(row[event_column]).lower() in events
        for row in _whole_rows(data).values()
    )


def _whole_rows(data: bytes) -> dict[int, list[str]]:
    """Return a journal file's rows, by the number that a spreadsheet would show for each.

    Filler such as blank rows is left out, and so is a last row that a crash left half written. Each
    row has its cells in the order of HEADER, whatever the order of the file's columns.
    """
    text = encoding.decode(data)
    sheet = _find_header(text)
    places = [sheet.place(column) for column in HEADER]
    if None in places:
        missing_column = HEADER[places.index(None)]
        raise BadFile(_("Its header has no “{column}” column.", column=missing_column))
    rows = {}
    for number, row in enumerate(csv_sheet.read_body(text, sheet), sheet.row_number(0)):
        is_as_written = sheet is _OUR_SHEET and len(row) == len(HEADER) and row[0] in _KNOWN_EVENTS
        if is_as_written:
            rows[number] = row
        elif not sheet.is_filler(row):
            rows[number] = [csv_sheet.cell_at(row, place) for place in places]
    if rows:
        last_number = max(rows)
        last_time = _cell_text(rows[last_number][-1])
        has_line_ending = text.rstrip("\0").endswith(("\r", "\n"))
        if _is_torn(last_time, has_line_ending):
            del rows[last_number]
    return rows


def _find_header(text: str) -> csv_sheet.Sheet:
    """Return a journal file's header, with its place and its separator.

    A spreadsheet may have changed those, so the header is searched for unless it is just as we
    write it.
    """
    if text.startswith(_OUR_HEADER):
        return _OUR_SHEET  # Searching would take longer than the rest of the replay.
    return csv_sheet.read_head(text, _count_known_headings)


def _count_known_headings(row: list[str]) -> int:
    """Count a row's cells that are headings of ours, which tells how likely it is the header."""
    return sum(csv_sheet.label(cell) in HEADER for cell in row)


def _cell_text(cell: str) -> str:
    """Return the text that a cell stands for, without the NULs that a crash can leave after it."""
    if not cell:
        return ""
    return cells.parse_text(cell).rstrip("\0")


def _is_torn(at: str, has_line_ending: bool) -> bool:
    """Whether a crash cut a journal's last row short, judging by its last cell: the time `at`.

    If so, the row is ignored, and the game goes on from the row before. A crash leaves only the
    start of a time as we write it, such as "2026-03-04T2", and no line ending.
    """
    if len(at) >= len(_TIME_SHAPE):
        return False
    shape = re.sub(r"\d", "0", at)
    begins_like_our_times = _TIME_SHAPE.startswith(shape[:_LENGTH_BEFORE_OFFSET])
    if not begins_like_our_times:
        return False
    if not has_line_ending:
        return True
    # Either someone retyped the time more briefly, or an editor has saved a torn file.
    try:
        dates.parse(at)
    except ValueError:
        return True
    return False


# The same few players make the same few moves in game after game.
# Measured: 300 journals replay in 92 ms with this cache, and in 105 ms without.
@lru_cache(maxsize=8192)
def _parse_line(*row: str) -> Line:
    """Parse a journal row's first five cells, which say what happened.

    A row that declares a newer file format than ours raises BadFile.
    """
    event, player, guesser, digits, text = map(_cell_text, row)
    event = event.lower()
    try:
        # Earlier releases wrote a clue's number however long it was.
        number = int(digits) if digits.isdecimal() else cells.parse_whole_number(digits)
    except ValueError:
        raise BadFile(_("“{cell}” is not a whole number.", cell=digits[:30])) from None
    if event == "format" and (number or 0) > FORMAT:
        raise BadFile(_("A newer Tableside wrote it, so upgrade to open it."))
    return Line(event, player, guesser, number, text)


# Measured: 300 journals replay in 92 ms with this cache, and in 101 ms without.
@lru_cache(maxsize=8192)
def _parse_action(game_name: str, line: Line) -> Action:
    """Return the action that a line stores in a journal of this game.

    Two games may have events of one name, so the game's own come first. Another game's event is
    still parsed, and this game's rules then refuse the move.
    """
    event = _EVENT_BY_GAME_AND_NAME.get((game_name, line.event), _EVENT_BY_NAME[line.event])
    action: Action = event.to_move(line)
    return action


def _parse_time(cell: str, day_first: bool | None) -> datetime:
    """Parse a journal row's time, as we or a spreadsheet wrote it. With no offset, it is local.

    `day_first` says whether 3/4 is the third of April, or is None if the file does not tell.
    """
    text = _cell_text(cell)
    try:
        time = datetime.fromisoformat(text)
        if time.tzinfo:
            return time  # Our own times stand, even from a clock that was never set.
    except ValueError:
        pass
    try:
        time = dates.parse(text, day_first)
    except ValueError:
        raise BadFile(_("“{cell}” is not a clear date.", cell=text[:30])) from None
    return time if time.tzinfo else time.astimezone()
