"""The columns of history.csv, and how each is read and written."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from typing import Any

from ..errors import BadFile
from ..play.games import GAMES
from ..rules.results import COMPETITIVE, COOPERATIVE, HistoryColumn, Holds
from ..sheets import cells, dates
from ..sheets.csv_sheet import label
from ..text.catalogue import _, listed

FORMAT = 1
# Stands before the id in each row of a game that a copy stopped in the middle of.
CUT_SHORT = "cut short: "
_OF_GAMES = [column for kind in GAMES.values() for column in kind.results.COLUMNS]
NAME_COLUMNS = ("player", *(column.name for column in _OF_GAMES if column.holds is Holds.NAME))

# One player's part in one game: values by column. A user's own columns hold text.
HistoryRow = dict[str, Any]

_OUR_ID = re.compile(r"(\d{4}-\d\d-\d\d)-([a-z0-9]{10,})")


def game_named(title: str) -> str | None:
    return next(
        (n for n, kind in GAMES.items() if kind.results.TITLE.fullmatch(label(title))), None
    )


def _game(cell: str) -> str:
    if game := game_named(cell):
        return game
    raise ValueError(listed(GAMES, "or"))


def id_in(cell: str) -> str:
    game_id = cells.text(cell)
    return game_id if game_id.islower() or not is_our_id(game_id.lower()) else game_id.lower()


def _game_id(cell: str) -> str:
    if not (game_id := id_in(cell)):
        raise ValueError(_("an id"))
    if game_id.startswith(CUT_SHORT):
        raise BadFile(_("The file was cut short in this game, so some of it is missing."))
    return game_id


def is_our_id(game_id: str) -> bool:
    return bool(_OUR_ID.fullmatch(game_id))


def identity(game_id: str) -> str:
    """An id without its date, so that an imported play is known again after its date changed."""
    match = _OUR_ID.fullmatch(game_id)
    return match[2] if match else game_id


def moment(cell: str, day_first: bool | None = None) -> datetime:
    """Our own times stand, even from a clock that was never set."""
    if cell.startswith(("1969-12-31T", "1970-")):
        with suppress(ValueError):
            if (found := datetime.fromisoformat(cell)).tzinfo:
                return found
    return dates.read(cell, day_first)


def _one_of(choices: Iterable[str]) -> Callable[[str], str]:
    """Our spelling of a keyword. Any other text is kept."""
    spellings = {label(choice): str(choice) for choice in choices}
    return lambda cell: "" if cells.is_blank(cell) else spellings.get(label(cell), cells.text(cell))


def _format(cell: str) -> int:
    if (cells.whole_number(cell) or FORMAT) > FORMAT:
        raise ValueError(_("a format that this Tableside knows, so upgrade it"))
    return FORMAT


def _of_games(
    wanted: Callable[[HistoryColumn], bool],
) -> dict[str, tuple[str, Callable[[str], Any]]]:
    return {
        column.name: ("Int64", cells.whole_number)
        if column.holds is Holds.NUMBER
        else ("str", _one_of(column.keywords) if column.keywords else cells.text)
        for column in filter(wanted, _OF_GAMES)
    }


# Name: (pandas dtype, reader), in the order of the file.
COLUMNS: dict[str, tuple[str, Callable[[str], Any]]] = {
    "game_id": ("str", _game_id),
    "played_at": ("datetime64[s]", moment),
    "game": ("str", _game),
    "mode": ("str", _one_of([COMPETITIVE, COOPERATIVE])),
    "player": ("str", cells.text),
    "score": ("Int64", cells.whole_number),
    "won": ("boolean", cells.yes_or_no),
    **_of_games(lambda column: column.beside_the_score),
    "variant": ("str", _one_of(name for kind in GAMES.values() for name in kind.results.VARIANTS)),
    "minutes": ("Int64", cells.whole_number),
    **_of_games(lambda column: not column.beside_the_score),
    "note": ("str", cells.text),
    "source": ("str", cells.text),
    "format": ("Int64", _format),
}
# What a game's result holds for each seat. The source is last.
SEAT_COLUMNS = [c for c in COLUMNS if c not in ("game_id", "played_at", "note", "format")]
# The columns of release 0.4.0, in its order. Stored digests rest on this, so it never changes.
FIRST_COLUMNS = (
    *("game_id", "played_at", "game", "mode", "player", "score", "won", "tier", "variant"),
    *("minutes", "set_points", "guess_points", "guesser_1", "guesser_2", "guesser_3", "levels"),
    *("side", "mission", "turns", "mistakes", "turns_played", "tokens_left", "agents"),
    *("sudden_death_agents", "ending", "note", "source", "format"),
)
# So much of a `played_at` cell outlasts a spreadsheet's save.
MINUTE_LENGTH = len("2000-01-01T00:00")
REQUIRED = ("game_id", "played_at", "game", "player")
OUR_LABELS = {label(column): column for column in COLUMNS}


def is_remark(column: str) -> bool:
    """The note, or a column of the user's own."""
    return column == "note" or column not in COLUMNS


def own_heading(column: str) -> str:
    """The heading of a user's own column. It gives way if a release adds a column of its name."""
    return f"{column} (own)" if column in COLUMNS else column


def header_score(row: list[str]) -> int:
    return sum(label(cell) in OUR_LABELS for cell in row)


def mode_of(game: str, players: int) -> str:
    return GAMES[game].results.mode(players)


@lru_cache(maxsize=8192)
def parse_cell(column: str, cell: str) -> Any:
    """The value in a cell. Raises ValueError with what it expected."""
    return COLUMNS[column][1](cell) if column in COLUMNS else cells.text(cell)


def format_cell(column: str, value: Any) -> str:
    """A value as a cell, which no spreadsheet will run or convert."""
    if value is None:
        return ""
    if isinstance(value, str):
        return value and _format_text(column, value)
    return dates.write(value) if isinstance(value, datetime) else str(value)


@lru_cache(maxsize=8192)
def _format_text(column: str, text: str) -> str:
    if column == "game_id" and is_our_id(text):
        return text
    # A number or date in a user's own column is meant as one; a formula is still disarmed.
    if column not in COLUMNS and re.fullmatch(r"-?\d[\d.,:/ -]*", text):
        return text
    return cells.guard(text)


def date_order(dated: list[tuple[str, str]]) -> bool | None:
    """Whether days come first. Our ids start with the date, which settles what dates cannot."""
    odd = [(game_id, cell) for game_id, cell in dict.fromkeys(dated) if cell[4:5] != "-"]
    if (order := dates.order_of(cell for _game_id, cell in odd)) is not None:
        return order
    votes = set()
    for game_id, cell in odd:
        with suppress(ValueError):
            days = {first: f"{dates.read(cell, first):%Y-%m-%d}" for first in (True, False)}
            if days[True] != days[False]:
                votes |= {first for first in days if days[first] == game_id[:10]}
    return votes.pop() if len(votes) == 1 else None
