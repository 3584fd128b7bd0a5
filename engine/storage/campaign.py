"""Campaigns. Each belongs to those who began it, whoever sat in for its games."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from typing import Any

from ..duet import Game, missions
from ..duet.missions import Attempt
from ..play.journal import Journal
from ..text.catalogue import _
from . import disk, paper_wins, store
from .changes import digest
from .columns import SEAT_COLUMNS, value_of
from .last_game import sides_in
from .paper_wins import team_key
from .record import Record, derived
from .recorded_game import RecordedGame

_PLACES = {column: place for place, column in enumerate(SEAT_COLUMNS)}
_DECIDING = ("mission", "turns", "mistakes", "won")


@dataclass(frozen=True)
class Campaign:
    founders: tuple[str, ...]
    # Who sat at its latest game, and when it last moved on, by the clock at the table.
    sides: Sequence[Sequence[str]] = ()
    moved_at: datetime = datetime.min
    # False while it has nothing but wins of the standard game.
    is_chosen: bool = False
    # The games, the earliest first, and then the wins on paper.
    attempts: Sequence[Attempt] = ()
    # The latest unfinished game in each city, the latest of all last.
    under_way: dict[str, Journal] = field(default_factory=dict)

    @property
    def id(self) -> str:
        return digest(*sorted(team_key(self.founders)))

    @property
    def share_won(self) -> str:
        won = {attempt.city for attempt in self.attempts if attempt.won}
        return _("{won} of {cities}", won=len(won), cities=len(missions.MISSIONS))

    @property
    def next_city(self) -> str:
        """Empty when every city is won."""
        likeliest = missions.likeliest_next(self.attempts)
        return next(reversed(self.under_way), likeliest.city if likeliest else "")

    def moved(self, at: datetime, **news: Any) -> "Campaign":
        at = max(self.moved_at, at.replace(tzinfo=None))
        return replace(self, moved_at=at, is_chosen=True, **news)


def mark(home: Path, players: Sequence[str], city: str, won: bool = True) -> None:
    """Mark a city as won on paper by these players, or take the mark back."""
    with disk.locked(home):
        record, team = store.read(home), team_key(players)
        change = paper_wins.marking(players, city, won, record.latest)
        if won != any((w.city, team_key(w.players)) == (city, team) for w in paper_wins.of(record)):
            store.write(home, [change])


def every(home: Path, running: Sequence[Journal] = ()) -> list[Campaign]:
    """The one that moved last is first, and so must be the latest of the `running` games."""
    found = dict(_recorded(store.read_or_empty(home)))
    for journal in reversed(running):
        if journal.mission in missions.MISSIONS and isinstance(journal.game, Game):
            old = found.get(team := team_key(journal.founders)) or Campaign(journal.founders)
            under_way = {city: j for city, j in old.under_way.items() if city != journal.mission}
            under_way[journal.mission] = journal
            found[team] = old.moved(
                journal.last_active, sides=journal.game.sides, under_way=under_way
            )
    return sorted(found.values(), key=lambda own: own.moved_at, reverse=True)


def begun_by(founders: Sequence[str], campaigns: Iterable[Campaign]) -> Campaign:
    """A new one if they have none."""
    team = team_key(founders)
    return next((c for c in campaigns if team_key(c.founders) == team), Campaign(tuple(founders)))


def offered_to(players: Iterable[str], campaigns: Iterable[Campaign]) -> Campaign | None:
    """The latest that one of them began. It is better if nobody is missing, or if it was chosen."""
    table = team_key(players)

    def fit(own: Campaign) -> tuple[bool, bool]:
        is_last_table = team_key(name for side in own.sides for name in side) == table
        return is_last_table or team_key(own.founders) <= table, own.is_chosen

    return max((own for own in campaigns if team_key(own.founders) & table), key=fit, default=None)


@derived
def _recorded(record: Record) -> dict[frozenset[str], Campaign]:
    games = defaultdict[frozenset[str], list[tuple[RecordedGame, Attempt]]](list)
    for game in sorted(record.games.values(), key=lambda game: record.clocks[game.id]):
        if (attempt := _attempt(record, game)) and len(team := team_key(_founders(game))) > 1:
            games[team].append((game, attempt))
    found = {}
    for team, played in games.items():
        chosen = [game for game, _tried in played if _cell(game, "mission")]
        last = chosen[-1] if chosen else played[-1][0]
        found[team] = Campaign(
            _founders(played[0][0]),
            sides_in([row for row in record.rows_of(last, ("player", "side")) if row["player"]]),
            record.clocks[last.id],
            is_chosen=bool(chosen),
            attempts=[attempt for _game, attempt in played],
        )
    for win in paper_wins.of(record):
        old = found.get(team := team_key(win.players)) or Campaign(win.players, [win.players])
        attempts = [*old.attempts, Attempt.on_paper(win.city)]
        found[team] = old.moved(win.marked_at.astimezone(), attempts=attempts)
    return found


def _attempt(record: Record, game: RecordedGame) -> Attempt | None:
    mission, turns, mistakes, won = (_cell(game, column) for column in _DECIDING)
    if city := missions.city_of(mission, turns, mistakes, bool(won)):
        return Attempt(game.id, city, bool(won), _cell(game, "score"), record.clocks[game.id])
    return None


def _cell(game: RecordedGame, column: str) -> Any:
    """Not through its rows, which would keep the tap that ends a game waiting."""
    return value_of(column, game.seats[0][_PLACES[column]])


def _founders(game: RecordedGame) -> tuple[str, ...]:
    return tuple(filter(None, (game.founders() or game.today).values()))
