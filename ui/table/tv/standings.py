"""An evening's standings for the TV: one row for each person, whichever games they played."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from engine import evenings
from engine.evenings import Evening, Standing


class TvStandingsRow(NamedTuple):
    """How one player's evening has gone."""

    player: str
    # Their place and wins in competitive games. None if they played none.
    standing: Standing | None
    # Their games on a team.
    won_together: int
    played_together: int
    is_leader: bool


class TvStandings(NamedTuple):
    """What standings.html shows: a sentence about who leads, and a row for each player."""

    headline: str
    rows: list[TvStandingsRow]


def for_evening(evening: Evening, short_names: Mapping[str, str]) -> TvStandings:
    """Return an evening's standings as the TV shows them: a headline, and a row for each player.

    Those who played competitive games come first, by their place. The rest follow by their teams'
    wins.
    """
    placed_players = [standing.player for standing in evening.standings]
    placed_rows = [_player_row(player, evening) for player in placed_players]
    team_only_rows = [
        _player_row(player, evening) for player in evening.players if player not in placed_players
    ]
    team_only_rows.sort(key=lambda row: row.won_together, reverse=True)
    headline = _headline_with_short_names(evening, short_names)
    return TvStandings(headline, placed_rows + team_only_rows)


def _headline_with_short_names(evening: Evening, short_names: Mapping[str, str]) -> str:
    """Return the sentence about who leads so far, with names that are short enough for the TV."""
    standings = tuple(
        replace(standing, player=short_names[standing.player]) for standing in evening.standings
    )
    return evenings.headline(replace(evening, standings=standings), so_far=True)


def _player_row(player: str, evening: Evening) -> TvStandingsRow:
    """Sum up a player's evening: their competitive standing, and the games of all their teams."""
    standing_by_player = {standing.player: standing for standing in evening.standings}
    teams = [team for team in evening.teams if player in team.players]
    return TvStandingsRow(
        player,
        standing=standing_by_player.get(player),
        won_together=sum(team.won for team in teams),
        played_together=sum(team.won + team.lost for team in teams),
        is_leader=player in evening.winners,
    )
