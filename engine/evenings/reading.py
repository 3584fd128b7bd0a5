"""One evening out of the history."""

from datetime import date, datetime, time, timedelta
from pathlib import Path

from ..record.record import Record, derived
from ..sheets.dates import NIGHT, day_of
from ..storage import store
from . import careers, seasons
from .standings import Evening, of_rows, with_mode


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
def seasons_of(record: Record) -> seasons.Seasons:
    games = record.rows(record.clocks, careers.COLUMNS).items()
    return seasons.of_games((day_of(record.clocks[g]), with_mode(rows)) for g, rows in games)
