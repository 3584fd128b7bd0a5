"""A recorded game as the cells of its rows in history.csv, with today's names."""

from collections.abc import Sequence
from functools import lru_cache

from ..players import names
from ..sheets import cells
from .changes import DATE, NOTE
from .columns import COLUMNS, FORMAT, NAME_COLUMNS, format_cell, own_heading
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
        own_cells = _own_cells_by_name(game, roster, shown_names)
        for row, name in zip(rows, shown_names, strict=True):
            own_texts = own_cells.get(names.key(name), {})
            row += [format_cell(column, own_texts.get(column)) for column in own_columns]
    return rows


class _NameCells(dict[str, str]):
    """From a cell that holds a seat id to the cell that holds today's name."""

    def __init__(self, seat_ids: Table, shown_names: Sequence[str]) -> None:
        self._by_key = dict(zip(map(names.key, seat_ids), shown_names, strict=True))

    def __missing__(self, cell: str) -> str:
        """A guesser who had no seat stays as they were typed."""
        name = self._by_key.get(names.key(text_in(cell)))
        self[cell] = cell if name is None else format_cell("player", name)
        return self[cell]


# The same few tables play game after game.
_name_cells = lru_cache(maxsize=4096)(_NameCells)


def _own_cells_by_name(
    game: RecordedGame, roster: Roster, shown_names: Sequence[str]
) -> dict[str, dict[str, str]]:
    """By the key of today's name, so that a cell follows its player through a merge."""
    if not game.own_cells:
        return {}
    seated = dict(zip(map(names.key, game.seat_ids), shown_names, strict=True))
    found: dict[str, dict[str, str]] = {}
    for (seat_id, column), text in game.own_cells.items():
        name = seated.get(seat_id) or roster.name_of(game.player_on(seat_id))
        found.setdefault(names.key(name), {})[own_heading(column)] = text
    return found
