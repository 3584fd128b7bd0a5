"""Cities that were won on the paper map. They open routes, and count in no statistics."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from ..duet.missions import MISSIONS
from ..errors import IllegalMove
from ..players import names
from ..text.catalogue import _
from .changes import MARKED, NO, PAPER_WIN, UNMARKED, YES, Change, GameFields
from .hashing import digest
from .record import Record, derived
from .recorded_game import RecordedGame


@dataclass(frozen=True)
class PaperWin:
    city: str
    # Today's names.
    players: tuple[str, ...]
    marked_at: datetime
    # The key under which the record has it.
    mark: str


def team_key(players: Iterable[str]) -> frozenset[str]:
    return frozenset(map(names.key, players))


@derived
def of(record: Record) -> list[PaperWin]:
    """The wins that stand, each once although two who are one now may each have marked it."""
    wins = {}
    for mark in record.paper_marks:
        city = mark.value(PAPER_WIN)
        team = record.roster.names_at(mark.team)
        marked_at = mark.facts[0].change.made_at
        wins[city, team_key(team)] = PaperWin(city, team, marked_at, mark.key)
    return list(wins.values())


def marking(player_ids: Sequence[str], city: str, won: bool, seed: str) -> Change:
    """Mark a city as won by these players, or take their mark back. One seed gives one id."""
    if len(team_key(player_ids)) < 2:
        raise IllegalMove(_("A campaign needs at least two players."))
    mark = [MISSIONS[city].city, YES if won else NO, *player_ids]
    change_id = digest(seed, *mark)
    sets = {f"paper {change_id}": GameFields({PAPER_WIN: mark}, [])}
    return Change(MARKED if won else UNMARKED, sets=sets, id=change_id)


def marks_for(record: Record, players: Sequence[str], city: str) -> list[RecordedGame]:
    """The standing marks of a city for the players of these names."""
    return [
        mark
        for mark in record.paper_marks
        if mark.value(PAPER_WIN) == city
        and team_key(record.roster.names_at(mark.team)) == team_key(players)
    ]
