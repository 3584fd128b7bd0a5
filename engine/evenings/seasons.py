"""Standings over many evenings: most evenings won, then most games."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from .standings import Outcome, Team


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
    evenings: int
    games: int
    records: list[Record]
    # Those who have won most come first.
    teams: list[Team]

    @property
    def leaders(self) -> list[str]:
        return [line.player for line in self.records if line.place == 1 and line.evenings_won]


def of_evenings(evenings: Sequence[Outcome]) -> Season:
    games = sum(evening.game_count for evening in evenings)
    return Season(len(evenings), games, _records(evenings), _teams(evenings))


def _records(evenings: Sequence[Outcome]) -> list[Record]:
    evenings_won = Counter(player for evening in evenings for player in evening.winners)
    wins = Counter[str]()
    games = Counter[str]()
    for evening in evenings:
        for line in evening.standings:
            wins[line.player] += line.wins
            games[line.player] += line.games

    best_first = sorted(games, key=lambda player: (-evenings_won[player], -wins[player], player))
    places: dict[tuple[int, int], int] = {}
    records = []
    for position, player in enumerate(best_first, 1):
        place = places.setdefault((evenings_won[player], wins[player]), position)
        records.append(Record(place, player, evenings_won[player], wins[player], games[player]))
    return records


def _teams(evenings: Sequence[Outcome]) -> list[Team]:
    won = Counter[tuple[str, tuple[str, ...]]]()
    lost = Counter[tuple[str, tuple[str, ...]]]()
    for evening in evenings:
        for team in evening.teams:
            won[team.game, team.players] += team.won
            lost[team.game, team.players] += team.lost
    teams = [Team(*key, won[key], lost[key]) for key in won]
    return sorted(teams, key=lambda team: (-team.won, team.game, team.lost))
