"""Standings over a year and over all time: most evenings won, then most games."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from .standings import GameRows, Standing, Team, ranked, seats_of, teams_of, winners_of


@dataclass(frozen=True)
class Record:
    """One player's competitive games. Equal players share a `place`."""

    place: int
    player: str
    evenings_won: int
    wins: int
    games: int


@dataclass(frozen=True)
class Season:
    records: list[Record]
    # Those who have won most come first.
    teams: list[Team]


@dataclass(frozen=True)
class Seasons:
    by_year: dict[int, Season]
    all_time: Season


def of_games(games: Iterable[tuple[date, GameRows]]) -> Seasons:
    """Each game comes with its evening."""
    years = defaultdict[int, dict[date, list[GameRows]]](dict)
    for day, game in games:
        years[day.year].setdefault(day, []).append(game)
    return Seasons(
        {year: _season(list(days.values())) for year, days in years.items()},
        _season([evening for days in years.values() for evening in days.values()]),
    )


def _season(evenings: list[list[GameRows]]) -> Season:
    tables = [ranked(seat for game in games for seat in seats_of(game)) for games in evenings]
    teams = teams_of(game for games in evenings for game in games)
    return Season(_records(tables), sorted(teams, key=lambda team: -team.won))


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
