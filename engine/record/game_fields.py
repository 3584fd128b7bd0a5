"""Turning a game's rows, which have names, into the fields of a change, which have ids.

`game_cells.py` goes the other way.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime

from ..players import names
from .changes import (
    DATE,
    GIVEN_TO,
    MOVES,
    NOTE,
    TYPED_KEY_PREFIX,
    USER_CELL,
    Cells,
    FieldName,
    GameFields,
)
from .columns import (
    COLUMNS,
    NAME_COLUMNS,
    SEAT_COLUMNS,
    HistoryRow,
    format_cell,
    is_generated_id,
    mode_for_player_count,
)
from .record import Record
from .recorded_game import RecordedGame

# A function from a name to the id of the player whom it means.
IdForName = Callable[[str], str]


def game_key_for_row(row: HistoryRow) -> str:
    """Return the key under which the record stores a row's game, which is usually its id.

    An id that was typed into a spreadsheet gets its day too, since "1" may be typed again another
    day.
    """
    game_id: str = row["game_id"]
    if is_generated_id(game_id):
        return game_id
    return f"{TYPED_KEY_PREFIX}{row['played_at']:%Y-%m-%d} {game_id}"


def for_new_game(rows: Sequence[HistoryRow], id_for_name: IdForName) -> GameFields:
    """Return the fields that a change must add, for there to be a game with these rows."""
    ids = {names.key(name): id_for_name(name) for name in known_players(rows)}
    rows = replace_players(rows, ids)
    values: dict[FieldName, Cells] = {DATE: [format_cell("played_at", rows[0]["played_at"])]}
    note = joined_note(rows)
    if note:
        values[NOTE] = [note]
    for (seat_key, column), text in _user_cells(rows).items():
        if text:
            values[USER_CELL, seat_key, column] = [text]
    return GameFields(values, format_seats(rows))


def fields_to_change(
    record: Record,
    game: RecordedGame,
    rows: Sequence[HistoryRow],
    id_for_name: IdForName,
    replacements: Mapping[str, str] | None = None,
) -> GameFields:
    """Return the fields that a change must set, for a recorded game to have these rows.

    Only what differs is set, so the fields are empty if the game has these rows already.
    `replacements` gives seats away: {"ann": "Bo"} says that Bo's row is the seat that Ann had.
    """
    seat_ids, values = _assign_seats(record, game, rows, id_for_name, replacements or {})
    present = replace_players(record.game_rows(game), seat_ids)
    wanted = replace_players(rows, seat_ids)

    seats = format_seats(wanted)
    if set(seats) == set(format_seats(present)):
        seats = []  # No seats means that the change leaves the result alone.
    elif game.result_digest:
        # The game is tracked. Store the hash of the result that its moves give, so that the
        # correction lapses if more moves change that result. The empty cell is that for the taps.
        values[MOVES] = ["", game.result_digest]
    if truncate_to_minute(wanted[0]["played_at"]) != truncate_to_minute(present[0]["played_at"]):
        values[DATE] = [format_cell("played_at", wanted[0]["played_at"])]
    if joined_note(wanted) != joined_note(present):
        values[NOTE] = [joined_note(wanted)]
    present_cells = game.user_cells | _user_cells(present)
    for seat_and_column, text in _user_cells(wanted).items():
        if text != present_cells.get(seat_and_column, ""):
            values[USER_CELL, *seat_and_column] = [text]
    return GameFields(values, seats)


def _assign_seats(
    record: Record,
    game: RecordedGame,
    rows: Sequence[HistoryRow],
    id_for_name: IdForName,
    replacements: Mapping[str, str],
) -> tuple[dict[str, str], dict[FieldName, Cells]]:
    """Find a seat for each player in a game's new rows: their own, another's, or a new one.

    Return the seat ids by the key of each name, and the fields that give any seats away.
    """
    seat_ids = dict(zip(map(names.key, record.player_names(game)), game.seat_ids, strict=True))
    values: dict[FieldName, Cells] = {}
    for old_key, new_name in replacements.items():
        seat_id = seat_ids[old_key]
        seat_ids[names.key(new_name)] = seat_id
        values[GIVEN_TO, names.key(seat_id)] = [id_for_name(new_name)]
    for name in known_players(rows):
        if names.key(name) not in seat_ids:
            seat_id, seat_values = game.seat_for_newcomer(id_for_name(name))
            seat_ids[names.key(name)] = seat_id
            values |= seat_values
    return seat_ids, values


def known_players(rows: Iterable[HistoryRow]) -> list[str]:
    """Return the players' names in a game's rows.

    A game whose log named nobody has a row with an empty name. That is left out, so that it is
    never given an id or matched with a player.
    """
    return [row["player"] for row in rows if row["player"]]


def replace_players(
    rows: Iterable[HistoryRow], replacements: Mapping[str, str]
) -> list[HistoryRow]:
    """Return copies of the rows with players replaced, by ids or other names, in every name column.

    `replacements` is keyed by `names.key`. A name that it lacks stays as it is.
    """
    new_rows = []
    for row in rows:
        new_row = dict(row)
        for column in NAME_COLUMNS:
            name = row.get(column)
            if name:
                new_row[column] = replacements.get(names.key(name), name)
        new_rows.append(new_row)
    return new_rows


def format_seats(rows: Sequence[HistoryRow]) -> list[Cells]:
    """Format a game's rows as the seats that a change stores: each row's cells under SEAT_COLUMNS.

    A row with no mode gets the first row's, or else the one that follows from the number of rows.
    """
    default_mode = rows[0].get("mode") or mode_for_player_count(rows[0]["game"], len(rows))
    seats: list[Cells] = []
    for row in rows:
        if not row.get("mode"):
            row = row | {"mode": default_mode}
        cells = [
            format_cell(column, row[column]) if column in row else "" for column in SEAT_COLUMNS
        ]
        seats.append(tuple(cells))
    return seats


def joined_note(rows: Iterable[HistoryRow]) -> str:
    """Return a game's one note. If its rows have different notes, they are joined with "; "."""
    notes = [row["note"] for row in rows if row.get("note")]
    return "; ".join(dict.fromkeys(notes))


def _user_cells(rows: Iterable[HistoryRow]) -> dict[FieldName, str]:
    """Return the rows' texts in the columns that the user added, by player and column."""
    return {
        (names.key(row["player"]), column): text
        for row in rows
        for column, text in row.items()
        if column not in COLUMNS
    }


def truncate_to_minute(moment: datetime) -> datetime:
    """Drop a time's seconds and offset before comparing it, as a spreadsheet's save does."""
    return moment.replace(second=0, microsecond=0, tzinfo=None)
