"""Cities of a campaign that were won on the paper map, without the app.

A paper win opens the city's routes, and counts in no statistics. It is stored as a *mark*: an entry
that the record folds like a game, but that has no seats, and only the field PAPER_WIN. Taking a win
back adds a later mark that says NO.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from ..errors import IllegalMove
from ..play.games import GAMES
from ..players import names
from ..text.catalogue import _
from .changes import MARKED, NO, PAPER_WIN, UNMARKED, YES, Change, GameFields
from .hashing import digest
from .record import Record
from .recorded_game import RecordedGame


@dataclass(frozen=True)
class PaperWin:
    """A city that a team has marked as won on paper."""

    city: str
    # Today's names.
    players: tuple[str, ...]
    marked_at: datetime
    # The key of its mark in the record.
    mark_key: str


def team_key(players: Iterable[str]) -> frozenset[str]:
    """Return a value that is equal for the same players, in any order and any letter case."""
    return frozenset(map(names.key, players))


def is_campaign_city(city: str) -> bool:
    """Whether any game has a mission of this name, so that it can be marked as won on paper."""
    return any(kind.results.mission_columns(city) for kind in GAMES.values())


def list_paper_wins(record: Record) -> list[PaperWin]:
    """Return the cities that teams have marked as won on paper, one for each team and city.

    The record may hold two entries for one of them, if two players who were since merged each
    marked it.
    """
    wins = {}
    for mark in record.paper_marks:
        city = mark.value(PAPER_WIN)
        team = record.roster.lineup_names(mark.team)
        marked_at = mark.facts[0].change.made_at
        wins[city, team_key(team)] = PaperWin(city, team, marked_at, mark.key)
    return list(wins.values())


def make_mark_change(player_ids: Sequence[str], city: str, won: bool, seed: str) -> Change:
    """Return the change that marks a city as won by these players, or that takes their win back.

    The change's id comes from the arguments, so the same mark with the same `seed` counts once.
    """
    if len(team_key(player_ids)) < 2:
        raise IllegalMove(_("A campaign needs at least two players."))
    if not is_campaign_city(city):
        raise KeyError(city)
    cells = [city, YES if won else NO, *player_ids]
    change_id = digest(seed, *cells)
    sets = {f"paper {change_id}": GameFields({PAPER_WIN: cells}, seats=[])}
    return Change(MARKED if won else UNMARKED, sets=sets, id=change_id)


def find_marks(record: Record, players: Sequence[str], city: str) -> list[RecordedGame]:
    """Return the record's entries that say that these players have won this city on paper.

    With one there, marking the city again changes nothing. Taking the win back cancels each.
    """
    team = team_key(players)
    return [
        mark
        for mark in record.paper_marks
        if mark.value(PAPER_WIN) == city and team_key(record.roster.lineup_names(mark.team)) == team
    ]
