"""Formatting a recorded game as its rows in history.csv, with today's names in place of ids.

`game_fields.py` goes the other way.
"""

from collections.abc import Sequence
from functools import lru_cache

from ..players import names
from ..sheets import cells
from .changes import DATE, NOTE
from .columns import COLUMNS, FORMAT, NAME_COLUMNS, format_cell, user_column_heading
from .recorded_game import RecordedGame
from .roster import Lineup, Roster, original_name

_NAME_INDEXES = [list(COLUMNS).index(column) for column in NAME_COLUMNS]
_FORMAT_CELL = str(FORMAT)


def format_rows(game: RecordedGame, roster: Roster, user_columns: Sequence[str]) -> list[list[str]]:
    """Return a row of cells for each of a game's seats, under COLUMNS and then `user_columns`."""
    shown_names = roster.lineup_names(game.players)
    name_cells = _name_cells_by_id_cell(game.seat_ids, shown_names)
    id_cell = format_cell("game_id", game.id)
    date_cell = game.value(DATE)
    note_cell = cells.guard(game.value(NOTE)) if NOTE in game.values else ""
    rows = []
    for seat in game.seats:
        # A stored seat lacks the columns that belong to the whole game, so put those in. The
        # note's stands before `source`, which is a seat's last cell.
        row = [id_cell, date_cell, *seat[:-1], note_cell, seat[-1], _FORMAT_CELL]
        # Where the seat holds a player's id, show today's name.
        for index in _NAME_INDEXES:
            cell = row[index]
            if cell:
                row[index] = name_cells.get(cell) or _name_cell(cell, game.seat_ids, shown_names)
        rows.append(row)
    if user_columns:
        for seat_index, row in enumerate(rows):
            texts = _user_texts(game, seat_index, roster)
            row += [format_cell(column, texts.get(column)) for column in user_columns]
    return rows


def cells_by_column(
    game: RecordedGame, roster: Roster, user_columns: Sequence[str]
) -> list[dict[str, str]]:
    """Return a game's rows as dicts from heading to cell.

    Besides `user_columns`, they have every user column in which this game has ever had a cell.
    """
    used_columns = [user_column_heading(column) for _seat_id, column in game.user_cells]
    user_columns = list(dict.fromkeys([*user_columns, *used_columns]))
    header = [*COLUMNS, *user_columns]
    return [dict(zip(header, row, strict=True)) for row in format_rows(game, roster, user_columns)]


# The same few lineups play game after game. Measured: a rename in 2,000 games takes 40 ms with the
# name cells cached, and 50 ms without.
@lru_cache(maxsize=4096)
def _name_cells_by_id_cell(seat_ids: Lineup, shown_names: tuple[str, ...]) -> dict[str, str]:
    """Map the stored cell for each player of a game to the cell that shows their name today.

    This is only a cache of `_name_cell`, for writing history.csv quickly.
    """
    id_cells = [format_cell("player", seat_id) for seat_id in seat_ids]
    return {id_cell: _name_cell(id_cell, seat_ids, shown_names) for id_cell in id_cells}


def _name_cell(id_cell: str, seat_ids: Lineup, shown_names: tuple[str, ...]) -> str:
    """Turn a cell that holds a seat id into one that holds today's name for that seat.

    An id that has no seat in the game gives the name that was first typed for it.
    """
    player_id = cells.parse_text(id_cell)
    names_by_seat = dict(zip(map(names.key, seat_ids), shown_names, strict=True))
    name = names_by_seat.get(names.key(player_id), original_name(player_id))
    return format_cell("player", name)


def _user_texts(game: RecordedGame, seat_index: int, roster: Roster) -> dict[str, str]:
    """Return one player's texts in the columns that the user added to history.csv, by heading."""
    return {
        user_column_heading(column): text
        for (seat_key, column), text in game.user_cells.items()
        if _belongs_to_seat(seat_key, game, seat_index, roster)
    }


def _belongs_to_seat(seat_key: str, game: RecordedGame, seat_index: int, roster: Roster) -> bool:
    """Whether a cell of a user's column, stored for the id `seat_key`, belongs in this seat's row.

    If two copies added the game, the cell may be under the other copy's id for the same player.
    """
    if seat_key == names.key(game.seat_ids[seat_index]):
        return True
    is_of_another_seat = seat_key in map(names.key, game.seat_ids)
    if is_of_another_seat:
        return False
    owner_of_cell = names.key(game.player_in_seat(seat_key))
    return owner_of_cell in roster.group_members(game.players[seat_index])
