"""From a game's rows, which have names, to the fields of a change, which have ids."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime

from ..players import names
from .changes import DATE, GIVEN_TO, MOVES, NOTE, OWN, Cells, Field, GameFields
from .columns import (
    COLUMNS,
    NAME_COLUMNS,
    SEAT_COLUMNS,
    HistoryRow,
    format_cell,
    is_our_id,
    mode_of,
)
from .linked_games import TYPED
from .record import Record
from .recorded_game import RecordedGame

# Gives the id of the player whom a name means.
IdFor = Callable[[str], str]


def key_of(row: HistoryRow) -> str:
    """The key of a row's game. Two games that were typed as "1" on different days stay two."""
    game_id: str = row["game_id"]
    return game_id if is_our_id(game_id) else f"{TYPED}{row['played_at']:%Y-%m-%d} {game_id}"


def for_new_game(rows: Sequence[HistoryRow], id_for: IdFor) -> GameFields:
    """What a change must add, so that there is a game with these rows."""
    rows = with_players(rows, {names.key(name): id_for(name) for name in players_in(rows)})
    values: dict[Field, Cells] = {DATE: [format_cell("played_at", rows[0]["played_at"])]}
    if note := note_of(rows):
        values[NOTE] = [note]
    for (seat_id, column), text in own_cells(rows).items():
        if text:
            values[OWN, seat_id, column] = [text]
    return GameFields(values, seats_of(rows))


def difference(
    record: Record,
    game: RecordedGame,
    rows: Sequence[HistoryRow],
    id_for: IdFor,
    replaced: Mapping[str, str] | None = None,
) -> GameFields:
    """What a change must set, so that a game has these rows. It is empty if it has them.

    `replaced` has, by the key of a player's name, the name of one who is to be given their seat.
    """
    values: dict[Field, Cells] = {}
    seat_ids = dict(zip(map(names.key, record.names_in(game)), game.seat_ids, strict=True))
    for old, new in (replaced or {}).items():
        seat_ids[names.key(new)] = seat_ids[old]
        values[GIVEN_TO, names.key(seat_ids[old])] = [id_for(new)]
    for name in players_in(rows):
        if names.key(name) not in seat_ids:
            seat_ids[names.key(name)], for_its_seat = game.new_seat_for(id_for(name))
            values |= for_its_seat
    present = with_players(record.rows_of(game), seat_ids)
    wanted = with_players(rows, seat_ids)

    seats = []
    if set(seats_of(wanted)) != set(seats_of(present)):
        seats = seats_of(wanted)
        if game.outcome:
            values[MOVES] = ["", game.outcome]
    if minute_of(wanted[0]["played_at"]) != minute_of(present[0]["played_at"]):
        values[DATE] = [format_cell("played_at", wanted[0]["played_at"])]
    if note_of(wanted) != note_of(present):
        values[NOTE] = [note_of(wanted)]
    present_cells = game.own_cells | own_cells(present)
    for seat_and_column, text in own_cells(wanted).items():
        if text != present_cells.get(seat_and_column, ""):
            values[OWN, *seat_and_column] = [text]
    return GameFields(values, seats)


def players_in(rows: Iterable[HistoryRow]) -> list[str]:
    """The names of those players whose names are known."""
    return [row["player"] for row in rows if row["player"]]


def with_players(rows: Iterable[HistoryRow], players: Mapping[str, str]) -> list[HistoryRow]:
    """Replace each player and guesser by what `players` has under the key of their name."""
    replaced = []
    for row in rows:
        named = [column for column in NAME_COLUMNS if row.get(column)]
        replaced.append(row | {c: players.get(names.key(row[c]), row[c]) for c in named})
    return replaced


def seats_of(rows: Sequence[HistoryRow]) -> list[Cells]:
    """The cells of each row's result. A mode that is missing follows from the number of rows."""
    usual_mode = rows[0].get("mode") or mode_of(rows[0]["game"], len(rows))
    seats: list[Cells] = []
    for row in rows:
        filled = row if row.get("mode") else row | {"mode": usual_mode}
        cells = [format_cell(c, filled[c]) if c in filled else "" for c in SEAT_COLUMNS]
        seats.append(tuple(cells))
    return seats


def note_of(rows: Iterable[HistoryRow]) -> str:
    """A game's note. Differing notes of its rows are joined."""
    return "; ".join(dict.fromkeys(filter(None, (row.get("note") for row in rows))))


def own_cells(rows: Iterable[HistoryRow]) -> dict[Field, str]:
    """The cells in the user's own columns, by the key of their row's player and by column."""
    return {
        (names.key(row["player"]), column): text
        for row in rows
        for column, text in row.items()
        if column not in COLUMNS
    }


def minute_of(moment: datetime) -> datetime:
    """A time as times are compared, since a spreadsheet's save drops the seconds and the offset."""
    return moment.replace(second=0, microsecond=0, tzinfo=None)
