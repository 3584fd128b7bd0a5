"""A recorded game as the cells of its rows in history.csv, with today's names."""

from collections.abc import Sequence
from functools import lru_cache

from ..players import names
from ..sheets import cells
from .changes import DATE, NOTE
from .columns import COLUMNS, FORMAT, NAME_COLUMNS, format_cell, own_heading
from .player_ids import first_name
from .recorded_game import RecordedGame, text_in
from .roster import Roster, Table

_NAME_PLACES = [list(COLUMNS).index(column) for column in NAME_COLUMNS]
_FORMAT_CELL = str(FORMAT)


def cells_of(game: RecordedGame, roster: Roster, own_columns: Sequence[str]) -> list[list[str]]:
    """One row for each seat, under COLUMNS and then `own_columns`."""
    shown_names = roster.names_at(game.players)
    name_cells = _name_cells(game.seat_ids, shown_names)
    id_cell = format_cell("game_id", game.id)
    date_cell = game.value(DATE)
    note_cell = cells.guard(game.value(NOTE)) if NOTE in game.values else ""
    rows = []
    for seat in game.seats:
        row = [id_cell, date_cell, *seat[:-1], note_cell, seat[-1], _FORMAT_CELL]
        for place in _NAME_PLACES:
            if row[place]:
                row[place] = name_cells[row[place]]
        rows.append(row)
    if own_columns:
        for place, row in enumerate(rows):
            own_texts = _own_cells_of_seat(game, place, roster)
            row += [format_cell(column, own_texts.get(column)) for column in own_columns]
    return rows


def cells_by_column(
    game: RecordedGame, roster: Roster, own_columns: Sequence[str]
) -> list[dict[str, str]]:
    """The same cells with their headings, also under any other own column that the game has had."""
    its_own_columns = (own_heading(column) for _seat_id, column in game.own_cells)
    own_columns = list(dict.fromkeys([*own_columns, *its_own_columns]))
    header = [*COLUMNS, *own_columns]
    return [dict(zip(header, row, strict=True)) for row in cells_of(game, roster, own_columns)]


class _NameCells(dict[str, str]):
    """From a cell that holds a seat id to the cell that holds today's name."""

    def __init__(self, seat_ids: Table, shown_names: Sequence[str]) -> None:
        self._by_key = dict(zip(map(names.key, seat_ids), shown_names, strict=True))

    def __missing__(self, cell: str) -> str:
        """A guesser who has no seat keeps the name that they were first typed with."""
        player_id = text_in(cell)
        name = self._by_key.get(names.key(player_id), first_name(player_id))
        self[cell] = format_cell("player", name)
        return self[cell]


# The same few tables play game after game.
_name_cells = lru_cache(maxsize=4096)(_NameCells)


def _own_cells_of_seat(game: RecordedGame, place: int, roster: Roster) -> dict[str, str]:
    """By column. A cell may be under another id of its player, if two copies added the game."""
    texts = {}
    for (seat_id, column), text in game.own_cells.items():
        is_its_own = seat_id == names.key(game.seat_ids[place])
        if is_its_own or _is_other_id_for(game, seat_id, place, roster):
            texts[own_heading(column)] = text
    return texts


def _is_other_id_for(game: RecordedGame, seat_id: str, place: int, roster: Roster) -> bool:
    has_a_seat = seat_id in map(names.key, game.seat_ids)
    return not has_a_seat and names.key(game.player_on(seat_id)) in roster.group_of(
        game.players[place]
    )
