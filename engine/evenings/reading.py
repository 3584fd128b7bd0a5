"""Evenings out of the history: one in full, or the outcomes of all."""

from collections import defaultdict
from datetime import date, datetime, time, timedelta
from functools import cache
from operator import itemgetter
from pathlib import Path

from ..record.columns import SEAT_COLUMNS, HistoryRow, mode_of, parse_cell
from ..record.record import Record, derived
from ..sheets.dates import NIGHT, day_of
from ..storage import store
from .filters import evening_by_game
from .standings import Evening, GameRows, Outcome, of_rows, outcome_of

# With the player's name, all that standings and a player's records rest on.
_RESULT_COLUMNS = ("game", "mode", "won", "score")
_result_cells = itemgetter(*map(SEAT_COLUMNS.index, _RESULT_COLUMNS))


def of_game(home: Path, game_id: str) -> Evening | None:
    """The evening of that game. None if the history lacks the game, or cannot be read."""
    record = store.read_or_empty(home)
    clock = record.clocks.get(game_id)
    return of_day(record, day_of(clock)) if clock else None


@derived
def of_day(record: Record, day: date) -> Evening | None:
    start = datetime.combine(day, time()) + NIGHT
    end = start + timedelta(days=1)
    games = record.rows(g for g, clock in record.clocks.items() if start <= clock < end)
    return of_rows(row for rows in games.values() for row in rows) if games else None


@derived
def results(record: Record) -> dict[str, GameRows]:
    """By id, each game's rows with only its game, mode, player, won and score.

    Equal rows are one object, so none may be altered. A long history has few that differ, which
    makes this many times quicker than `Record.rows`.
    """

    @cache
    def result_row(player: str, cells: tuple[str, ...], seats: int) -> HistoryRow:
        row = dict(zip(_RESULT_COLUMNS, map(parse_cell, _RESULT_COLUMNS, cells), strict=True))
        return row | {"player": player, "mode": row["mode"] or mode_of(row["game"], seats)}

    return {
        game_id: [
            result_row(player, _result_cells(seat), len(game.seats))
            for player, seat in zip(record.names_in(game), game.seats, strict=True)
        ]
        for game_id, game in record.games.items()
    }


@derived
def outcomes(record: Record) -> dict[date, Outcome]:
    """How every evening came out, the earliest first."""
    rows_by_game = results(record)
    games_by_day = defaultdict[date, list[GameRows]](list)
    for game_id, day in evening_by_game(record).items():
        games_by_day[day].append(rows_by_game[game_id])
    return {day: outcome_of(day, games) for day, games in games_by_day.items()}
