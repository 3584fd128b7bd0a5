"""Evenings out of the record: one evening in full, or the results of all of them.

A `cached_on_record` function keeps its answer on the record, so it runs once until the history
changes.
"""

from collections import defaultdict
from datetime import date, datetime, time, timedelta
from functools import cache
from operator import itemgetter
from pathlib import Path

from ..record.columns import SEAT_COLUMNS, HistoryRow, mode_for_player_count, parse_cell
from ..record.record import Record, cached_on_record
from ..sheets.dates import NIGHT, evening_date
from ..storage import store
from .filters import evening_by_game
from .standings import Evening, EveningResult, GameRows, build_evening, score_evening

# Standings and careers rest on these columns and the player's name.
_RESULT_COLUMNS = ("game", "mode", "won", "score")
_pick_result_cells = itemgetter(*map(SEAT_COLUMNS.index, _RESULT_COLUMNS))


def load_evening_with_game(home: Path, game_id: str) -> Evening | None:
    """Return the evening on which a game was played, with all its games and its standings.

    The tracker and the TV show it beside a finished game's result. Return None if the history lacks
    the game, or cannot be read.
    """
    record = store.read_or_empty(home)
    played_at = record.start_times.get(game_id)
    if played_at is None:
        return None
    return find_evening(record, evening_date(played_at))


# Measured with 10,000 games: 1 ms an evening. History shows seven, and a TV asks at every poll.
@cached_on_record
def find_evening(record: Record, day: date) -> Evening | None:
    """Return the evening that began on a day, or None if no game was played then."""
    start = datetime.combine(day, time()) + NIGHT  # 06:00 on that day.
    end = start + timedelta(days=1)
    game_ids = [
        game_id for game_id, played_at in record.start_times.items() if start <= played_at < end
    ]
    if not game_ids:
        return None
    return build_evening(row for rows in record.rows(game_ids).values() for row in rows)


# Measured with 10,000 games: 43 ms, which every view of the standings would otherwise pay.
@cached_on_record
def results_by_evening(record: Record) -> dict[date, EveningResult]:
    """Return how each evening of the history came out, the earliest first."""
    rows_by_game = result_rows_by_game(record)
    games_by_day = defaultdict[date, list[GameRows]](list)
    for game_id, day in evening_by_game(record).items():
        games_by_day[day].append(rows_by_game[game_id])
    return {day: score_evening(day, games) for day, games in games_by_day.items()}


# Measured with 10,000 games: 28 ms, against 360 ms for the whole rows from `Record.rows`.
@cached_on_record
def result_rows_by_game(record: Record) -> dict[str, GameRows]:
    """Return each game's rows by its id, with only the columns game, mode, player, won and score.

    Standings and players' pages need no more, and whole rows are far slower to build. Equal rows
    are one object, so the caller must not alter them.
    """

    # A long history has few rows that differ. Measured: 28 ms with this cache and 65 ms without.
    @cache
    def parse_row(player: str, cells: tuple[str, ...], seat_count: int) -> HistoryRow:
        """Parse one player's stored cells into a row of game, mode, player, won and score.

        A missing mode, cooperative or competitive, is worked out from the number of players.
        """
        row = {
            column: parse_cell(column, cell)
            for column, cell in zip(_RESULT_COLUMNS, cells, strict=True)
        }
        row["player"] = player
        row["mode"] = row["mode"] or mode_for_player_count(row["game"], seat_count)
        return row

    return {
        game_id: [
            parse_row(player, _pick_result_cells(seat), len(game.seats))
            for player, seat in zip(record.player_names(game), game.seats, strict=True)
        ]
        for game_id, game in record.games.items()
    }
