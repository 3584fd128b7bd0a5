"""Who is in the history. A game goes on beside one that cannot be read, so then nobody is."""

import heapq
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from ..players import colours
from ..record.columns import SEAT_COLUMNS
from ..record.record import Record, derived
from ..storage import store

_RECENT_GAMES = 300
_GAME = SEAT_COLUMNS.index("game")


def colours_of(home: Path, shown: Iterable[str]) -> dict[str, str]:
    return colours.of_players(shown, in_order(home))


def in_order(home: Path) -> list[str]:
    """Every player, as they first stand in the history."""
    return list(store.read_or_empty(home).games_played)


def regulars(home: Path) -> list[str]:
    """Players of the last few hundred games, the most frequent first."""
    return _regulars(store.read_or_empty(home))


def games_played(home: Path) -> set[str]:
    """The names of the games that anyone has finished."""
    return _games_played(store.read_or_empty(home))


@derived
def _games_played(record: Record) -> set[str]:
    return {game.seats[0][_GAME] for game in record.games.values()}


@derived
def _regulars(record: Record) -> list[str]:
    recent = heapq.nlargest(_RECENT_GAMES, record.clocks, key=record.clocks.__getitem__)
    games = map(record.games.__getitem__, recent)
    times = Counter(name for game in games for name in record.names_in(game))
    return [name for name, _times in times.most_common() if name]
