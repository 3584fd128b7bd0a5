"""Standings over many evenings, such as a year's: most evenings won, and then most games won."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from .standings import EveningResult, Team, TeamKey, assign_places


@dataclass(frozen=True)
class SeasonStanding:
    """One player's line in the table of a season's competitive games."""

    # Counted from 1. Equal players share a place.
    place: int
    player: str
    evenings_won: int
    wins: int
    games: int


@dataclass(frozen=True)
class Season:
    """The totals of some evenings. The best players and the best teams come first."""

    evening_count: int
    game_count: int
    standings: list[SeasonStanding]
    teams: list[Team]

    @property
    def leaders(self) -> list[str]:
        """The players in first place. Empty if nobody has won an evening."""
        return [line.player for line in self.standings if line.place == 1 and line.evenings_won]


def build_season(evenings: Sequence[EveningResult]) -> Season:
    """Add up some evenings, such as a year's, into a ranking of the players and of the teams."""
    return Season(
        evening_count=len(evenings),
        game_count=sum(evening.game_count for evening in evenings),
        standings=_rank_players(evenings),
        teams=_add_up_teams(evenings),
    )


def _rank_players(evenings: Sequence[EveningResult]) -> list[SeasonStanding]:
    """Rank the players by evenings won and then by games won. Equals stand in order of name."""
    evenings_won = Counter(player for evening in evenings for player in evening.winners)
    wins = Counter[str]()
    games = Counter[str]()
    for evening in evenings:
        for standing in evening.standings:
            wins[standing.player] += standing.wins
            games[standing.player] += standing.games

    totals_by_player = {player: (evenings_won[player], wins[player]) for player in sorted(games)}
    return [
        SeasonStanding(place, player, evenings_won[player], wins[player], games[player])
        for place, player in assign_places(totals_by_player)
    ]


def _add_up_teams(evenings: Sequence[EveningResult]) -> list[Team]:
    """Return each team's wins and losses over all the evenings, the team with most wins first."""
    won = Counter[TeamKey]()
    lost = Counter[TeamKey]()
    for evening in evenings:
        for team in evening.teams:
            won[team.game, team.players] += team.won
            lost[team.game, team.players] += team.lost
    teams = [
        Team(game_name, players, won[game_name, players], lost[game_name, players])
        for game_name, players in won
    ]
    return sorted(teams, key=lambda team: (-team.won, team.game, team.lost))
