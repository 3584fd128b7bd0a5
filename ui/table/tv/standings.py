"""An evening's standings with one line for each person, whichever games they played."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from engine import evenings
from engine.evenings import Evening, Standing


@dataclass(frozen=True)
class Line:
    player: str
    # Their games against each other. None if they played none.
    standing: Standing | None
    # Their games on a team.
    won_together: int
    played_together: int
    is_leader: bool


@dataclass(frozen=True)
class Standings:
    headline: str
    lines: tuple[Line, ...]


def of_evening(evening: Evening, short_names: Mapping[str, str]) -> Standings:
    """Those who have a place come in its order. The rest follow, by their teams' wins."""
    placed = [standing.player for standing in evening.standings]
    others = [_line(player, evening) for player in evening.players if player not in placed]
    others.sort(key=lambda line: -line.won_together)
    lines = (*(_line(player, evening) for player in placed), *others)
    return Standings(_headline(evening, short_names), lines)


def _headline(evening: Evening, short_names: Mapping[str, str]) -> str:
    renamed = (replace(line, player=short_names[line.player]) for line in evening.standings)
    return evenings.headline(replace(evening, standings=tuple(renamed)), so_far=True)


def _line(player: str, evening: Evening) -> Line:
    own_standings = (standing for standing in evening.standings if standing.player == player)
    own_teams = [team for team in evening.teams if player in team.players]
    return Line(
        player,
        standing=next(own_standings, None),
        won_together=sum(team.won for team in own_teams),
        played_together=sum(team.won + team.lost for team in own_teams),
        is_leader=player in evening.winners,
    )
