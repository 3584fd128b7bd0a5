"""Standings over a year and over all time: most evenings won, then most games."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from .standings import Seat, Standing, ranked, winners_of


@dataclass(frozen=True)
class Record:
    """One player's competitive games. Equal players share a `place`."""

    place: int
    player: str
    evenings_won: int
    wins: int
    games: int


@dataclass(frozen=True)
class Seasons:
    by_year: dict[int, list[Record]]
    all_time: list[Record]


def of_seats(seats: Iterable[tuple[date, Seat]]) -> Seasons:
    """`seats` are those of every competitive game, each with its evening."""
    by_day: defaultdict[date, list[Seat]] = defaultdict(list)
    for day, seat in seats:
        by_day[day].append(seat)
    years: defaultdict[int, list[tuple[Standing, ...]]] = defaultdict(list)
    for day, own in by_day.items():
        years[day.year].append(ranked(own))
    return Seasons(
        {year: _records(tables) for year, tables in years.items()},
        _records([table for tables in years.values() for table in tables]),
    )


def _records(evenings: list[tuple[Standing, ...]]) -> list[Record]:
    won = Counter(player for table in evenings for player in winners_of(table))
    wins, games = Counter[str](), Counter[str]()
    for table in evenings:
        for line in table:
            wins[line.player] += line.wins
            games[line.player] += line.games
    places: dict[tuple[int, int], int] = {}
    return [
        Record(places.setdefault((won[p], wins[p]), place), p, won[p], wins[p], games[p])
        for place, p in enumerate(sorted(games, key=lambda p: (-won[p], -wins[p], p)), 1)
    ]
