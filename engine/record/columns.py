"""The columns of history.csv, and how each one's cells are parsed and formatted.

A *cell* is text, as it stands in the file. A `HistoryRow` holds the parsed values. Most columns are
shared by all games, and each game declares a few more. Any other column in the file was added by
the user: a *user column*, which holds text.
"""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple

from ..errors import BadFile
from ..play.games import GAMES
from ..rules.results import COMPETITIVE, COOPERATIVE, CellType, HistoryColumn
from ..sheets import cells, dates
from ..sheets.csv_sheet import label
from ..text.catalogue import _, format_list

# One player's part in one game: values by column.
HistoryRow = dict[str, Any]

FORMAT = 1
# Stands before the id in each row of a game that a truncated copy of the file ended in.
CUT_SHORT = "cut short: "
# How much of a `played_at` cell is the clock at the table, without the offset.
LOCAL_TIME_LENGTH = len("2000-01-01T00:00:00")
# How much of a `played_at` cell outlasts a spreadsheet's save.
MINUTE_LENGTH = len("2000-01-01T00:00")

# The columns that the games declare for themselves.
GAME_COLUMNS = [column for kind in GAMES.values() for column in kind.results.columns]
# Those that name another of the game's players, such as who guessed a quest.
OTHER_PLAYER_COLUMNS = tuple(
    column.name for column in GAME_COLUMNS if column.holds is CellType.NAME
)
NAME_COLUMNS = ("player", *OTHER_PLAYER_COLUMNS)

_GENERATED_ID = re.compile(r"(\d{4}-\d\d-\d\d)-([a-z0-9]{10,})")
_NUMBER_OR_DATE = re.compile(r"-?\d[\d.,:/ -]*")


def game_name_for_title(title: str) -> str | None:
    """Return the stored name of the game that a title means: "duet" for "Codenames: Duet"."""
    for game_name, kind in GAMES.items():
        if kind.results.title_pattern.fullmatch(label(title)):
            return game_name
    return None


def _parse_game_name(cell: str) -> str:
    """Parse a cell of the `game` column: "Codenames: Duet" gives "duet".

    As with every cell, a ValueError says what was expected there, for the message about the bad
    row. Here that is the list of known games.
    """
    game_name = game_name_for_title(cell)
    if not game_name:
        raise ValueError(format_list(GAMES, "or"))
    return game_name


def is_generated_id(game_id: str) -> bool:
    """Whether Tableside made this id, as "2025-01-02-bcdfghjkmn". A person may type any other."""
    return bool(_GENERATED_ID.fullmatch(game_id))


def id_without_date(game_id: str) -> str:
    """Return an id without its date, so that an imported play is known even if its date changed."""
    match = _GENERATED_ID.fullmatch(game_id)
    return match[2] if match else game_id


def read_game_id(cell: str) -> str:
    """Return the game id in a cell. A generated id that was put in capitals is lowered again."""
    game_id = cells.parse_text(cell)
    if not game_id.islower() and is_generated_id(game_id.lower()):
        return game_id.lower()
    return game_id


def _parse_game_id(cell: str) -> str:
    """Parse a cell of the `game_id` column. A ValueError says what was expected there.

    If history.csv ends in the middle of a game, its reader puts CUT_SHORT before that game's id.
    Such rows are refused, or the missing part would be taken for an edit.
    """
    game_id = read_game_id(cell)
    if not game_id:
        raise ValueError(_("an id"))
    if game_id.startswith(CUT_SHORT):
        raise BadFile(_("The file was cut short in this game, so some of it is missing."))
    return game_id


def parse_played_at(cell: str, day_first: bool | None = None) -> datetime:
    """Parse a cell of the `played_at` column.

    A device whose clock was never set plays in 1970. `dates.parse` would refuse that as a mistake,
    so it is accepted here, if it is written as Tableside writes times.
    """
    if cell.startswith(("1969-12-31T", "1970-")):
        with suppress(ValueError):
            played_at = datetime.fromisoformat(cell)
            if played_at.tzinfo:
                return played_at
    return dates.parse(cell, day_first)


def _keyword_parser(keywords: Iterable[str]) -> Callable[[str], str]:
    """Return a parser for a column with known values, which gives those in their usual spelling.

    A spreadsheet's "BERLIN" becomes "Berlin". Any other text is kept as it is.
    """
    spellings = {label(keyword): str(keyword) for keyword in keywords}

    def parse(cell: str) -> str:
        if cells.is_blank(cell):
            return ""
        return spellings.get(label(cell), cells.parse_text(cell))

    return parse


def _parse_format_number(cell: str) -> int:
    """Parse a cell of the `format` column, refusing a row that a newer Tableside wrote.

    An empty cell or an older number is read as today's FORMAT. The ValueError says what was
    expected in the cell, for the message about the bad row.
    """
    number = cells.parse_whole_number(cell)
    if number is not None and number > FORMAT:
        raise ValueError(_("a format that this Tableside knows, so upgrade it"))
    return FORMAT


class ColumnType(NamedTuple):
    """What a column holds: its dtype in pandas, and the function that parses one of its cells."""

    dtype: str
    parse: Callable[[str], Any]


_TEXT = ColumnType("str", cells.parse_text)
_NUMBER = ColumnType("Int64", cells.parse_whole_number)


def _declared_type(column: HistoryColumn) -> ColumnType:
    """Return how to parse a column that only one kind of game has, such as Duet's `turns`.

    It holds numbers, or words from a known list, or else any text.
    """
    if column.holds is CellType.NUMBER:
        return _NUMBER
    if column.keywords:
        return ColumnType("str", _keyword_parser(column.keywords))
    return _TEXT


_VARIANTS = [variant for kind in GAMES.values() for variant in kind.results.variants]
# In the order of the file.
COLUMNS: dict[str, ColumnType] = {
    "game_id": ColumnType("str", _parse_game_id),
    "played_at": ColumnType("datetime64[s]", parse_played_at),
    "game": ColumnType("str", _parse_game_name),
    "mode": ColumnType("str", _keyword_parser([COMPETITIVE, COOPERATIVE])),
    "player": _TEXT,
    "score": _NUMBER,
    "won": ColumnType("boolean", cells.parse_yes_or_no),
    **{column.name: _declared_type(column) for column in GAME_COLUMNS if column.beside_the_score},
    "variant": ColumnType("str", _keyword_parser(_VARIANTS)),
    "minutes": _NUMBER,
    **{
        column.name: _declared_type(column)
        for column in GAME_COLUMNS
        if not column.beside_the_score
    },
    "note": _TEXT,
    "source": _TEXT,
    "format": ColumnType("Int64", _parse_format_number),
}
# What the record stores for each seat of a result. The source is last.
SEAT_COLUMNS = [name for name in COLUMNS if name not in ("game_id", "played_at", "note", "format")]
# The columns of release 0.4.0, in its order. Stored digests rest on this, so it never changes.
COLUMNS_OF_0_4_0 = (
    *("game_id", "played_at", "game", "mode", "player", "score", "won", "tier", "variant"),
    *("minutes", "set_points", "guess_points", "guesser_1", "guesser_2", "guesser_3", "levels"),
    *("side", "mission", "turns", "mistakes", "turns_played", "tokens_left", "agents"),
    *("sudden_death_agents", "ending", "note", "source", "format"),
)
# A file is no history without these.
REQUIRED_COLUMNS = ("game_id", "played_at", "game", "player")
COLUMNS_BY_LABEL = {label(column): column for column in COLUMNS}


def is_remark(column: str) -> bool:
    """Whether a column is the note or one that the user added, and so is no part of the result.

    Such a column keeps its text when the result is corrected.
    """
    return column == "note" or column not in COLUMNS


def user_column_heading(column: str) -> str:
    """Return a user column's heading. It gains "(own)" if a release adds a column of that name."""
    return f"{column} (own)" if column in COLUMNS else column


def count_known_headings(row: list[str]) -> int:
    """Count the cells of a row that are headings of history.csv, to find the header row."""
    return sum(label(cell) in COLUMNS_BY_LABEL for cell in row)


def mode_for_player_count(game_name: str, player_count: int) -> str:
    """Return COMPETITIVE or COOPERATIVE for so many players, or "" if the number does not tell.

    In Two Words, two cooperate and three compete. This supplies the mode of a game that was entered
    or imported without one.
    """
    return GAMES[game_name].results.mode(player_count)


# Measured: the rows of 2,000 games are parsed in 47 ms with this cache, and in 138 ms without.
@lru_cache(maxsize=8192)
def parse_cell(column: str, cell: str) -> Any:
    """Return the value in a cell. Raises ValueError, whose text says what was expected."""
    if column in COLUMNS:
        return COLUMNS[column].parse(cell)
    return cells.parse_text(cell)


def format_cell(column: str, value: Any) -> str:
    """Format a value as a cell that no spreadsheet will run as a formula, or convert."""
    if value is None:
        return ""
    if isinstance(value, str):
        return _format_text(column, value) if value else ""
    if isinstance(value, datetime):
        return dates.format_iso(value)
    return str(value)


# Measured: the results of 2,000 games are formatted in 22 ms with this cache, and 41 ms without.
@lru_cache(maxsize=8192)
def _format_text(column: str, text: str) -> str:
    """Format text as a cell, guarded from spreadsheets unless it is known to be safe."""
    if column == "game_id" and is_generated_id(text):
        return text
    # A number or a date in a user column is meant as one.
    if column not in COLUMNS and _NUMBER_OR_DATE.fullmatch(text):
        return text
    return cells.guard(text)


def detect_day_first(ids_and_dates: list[tuple[str, str]]) -> bool | None:
    """Whether the day comes first in dates that a spreadsheet has rewritten, or None if unclear.

    Each pair is a game's id and its `played_at` cell. Where the cells alone do not tell, the ids
    may: 01/02/2025 has the day first if its id begins with 2025-02-01.
    """
    rewritten = [
        (game_id, cell) for game_id, cell in dict.fromkeys(ids_and_dates) if cell[4:5] != "-"
    ]
    day_first = dates.detect_day_first(cell for _game_id, cell in rewritten)
    if day_first is not None:
        return day_first
    orders = {_order_shown_by_id(game_id, cell) for game_id, cell in rewritten} - {None}
    return orders.pop() if len(orders) == 1 else None


def _order_shown_by_id(game_id: str, cell: str) -> bool | None:
    """Use the date in a game's id to tell how a spreadsheet wrote its `played_at` cell.

    For the cell 01/02/2025, an id that begins 2025-02-01 gives True (day first), and 2025-01-02
    gives False (month first). Return None if the id does not tell.
    """
    try:
        if_day_first = f"{dates.parse(cell, True):%Y-%m-%d}"
        if_month_first = f"{dates.parse(cell, False):%Y-%m-%d}"
    except ValueError:
        return None
    date_in_id = game_id[:10]
    if if_day_first == if_month_first or date_in_id not in (if_day_first, if_month_first):
        return None
    return date_in_id == if_day_first
