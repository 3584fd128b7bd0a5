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
    """The wins that stand. Of a team's marks for one city, the latest counts."""
    wins: dict[tuple[str, frozenset[str]], PaperWin] = {}
    for mark in record.all_games.values():
        if PAPER_WIN in mark.values:
            city, won = mark.values[PAPER_WIN][:2]
            team = team_of(record, mark, mark.values[PAPER_WIN][2:])
            wins.pop((city, team_key(team)), None)
            if won == YES and city in MISSIONS:
                marked = next(fact for fact in mark.facts if PAPER_WIN in fact.fields.values)
                wins[city, team_key(team)] = PaperWin(city, team, marked.change.made_at, mark.key)
    return list(wins.values())


def team_of(record: Record, mark: RecordedGame, player_ids: Sequence[str]) -> tuple[str, ...]:
    """Today's names of those for whom a city was marked."""
    return record.roster.names_at(mark.players_on(player_ids))


def marking(player_ids: Sequence[str], city: str, won: bool, seed: str) -> Change:
    """Mark a city as won by these players, or take the mark back. One seed gives one id."""
    if len(team_key(player_ids)) < 2:
        raise IllegalMove(_("A campaign needs at least two players."))
    mark = [MISSIONS[city].city, YES if won else NO, *player_ids]
    change_id = digest(seed, *mark)
    sets = {f"paper {change_id}": GameFields({PAPER_WIN: mark}, [])}
    return Change(MARKED if won else UNMARKED, sets=sets, id=change_id)
