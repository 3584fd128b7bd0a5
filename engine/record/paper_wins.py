"""Cities that were won on the paper map. They open routes, and count in no statistics."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from ..duet.missions import MISSIONS
from ..errors import IllegalMove
from ..players import names
from ..text.catalogue import _
from .changes import MARKED, NO, PAPER_WIN, UNMARKED, YES, Change, Parts, digest
from .record import Record, derived


@dataclass(frozen=True)
class PaperWin:
    city: str
    players: tuple[str, ...]
    marked_at: datetime


def team_key(players: Iterable[str]) -> frozenset[str]:
    return frozenset(map(names.key, players))


@derived
def of(record: Record) -> list[PaperWin]:
    """Of a team's marks for one city, the latest counts."""
    wins: dict[object, PaperWin] = {}
    for change in record.in_force:
        for subject, parts in change.sets.items():
            city, won, *players = *parts.values.get(PAPER_WIN, ()), "", ""
            if city in MISSIONS:
                team = tuple(record.shown(record.game(subject), filter(None, players)).values())
                wins.pop(key := (city, team_key(team)), None)
                if won == YES:
                    wins[key] = PaperWin(city, team, datetime.fromisoformat(change.at))
    return list(wins.values())


def marking(players: Sequence[str], city: str, won: bool, when: object) -> Change:
    """Mark a city as won by these players, or take the mark back."""
    if len(team_key(players)) < 2:
        raise IllegalMove(_("A campaign needs at least two players."))
    mark = [MISSIONS[city].city, YES if won else NO, *players]
    change_id = digest(when, *mark)
    sets = {f"paper {change_id}": Parts({PAPER_WIN: mark}, [])}
    return Change(MARKED if won else UNMARKED, sets=sets, id=change_id)
