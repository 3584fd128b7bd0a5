"""One evening out of the history."""

from contextlib import suppress
from datetime import date, datetime, time, timedelta
from pathlib import Path

from ..errors import REFUSALS
from ..sheets.dates import NIGHT, day_of
from ..storage.snapshot import Snapshot, derived, snapshot
from . import seasons
from .standings import Evening, of_rows, seats_of, with_mode


def of_game(home: Path, game_id: str) -> Evening | None:
    """The evening of that game. None if the history lacks the game, or cannot be read."""
    with suppress(*REFUSALS):
        history = snapshot(home)
        if clock := history.clocks.get(game_id):
            return of_day(history, day_of(clock))
    return None


@derived
def of_day(history: Snapshot, day: date) -> Evening | None:
    start = datetime.combine(day, time()) + NIGHT
    end = start + timedelta(days=1)
    games = history.readable(g for g, clock in history.clocks.items() if start <= clock < end)
    return of_rows(row for rows in games.values() for row in rows) if games else None


@derived
def seasons_of(history: Snapshot) -> seasons.Seasons:
    games = history.readable(history.clocks, ("game", "mode", "player", "won", "score"))
    return seasons.of_seats(
        (day_of(history.clocks[game_id]), seat)
        for game_id, rows in games.items()
        for seat in seats_of(with_mode(rows))
    )
