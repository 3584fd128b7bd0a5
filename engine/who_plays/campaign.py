"""Campaigns. Each belongs to those who began it, whoever sat in for its games."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from operator import attrgetter, itemgetter
from pathlib import Path

from ..duet import Game, missions
from ..duet.missions import Attempt
from ..play.journal import Journal
from ..record import paper_wins
from ..record.columns import SEAT_COLUMNS, parse_cell
from ..record.hashing import digest
from ..record.paper_wins import team_key
from ..record.record import Record, derived
from ..storage import disk, store
from ..storage.journals import journals_in
from ..text.catalogue import _
from .last_game import sides_in

_COLUMNS = ("mission", "turns", "mistakes", "won", "score")
_cells_of = itemgetter(*map(SEAT_COLUMNS.index, _COLUMNS))


@dataclass
class Campaign:
    founders: tuple[str, ...]
    # Who sat at its latest game, and when it last moved on, by the clock at the table.
    sides: Sequence[Sequence[str]] = ()
    moved_at: datetime = datetime.min
    # False while it has nothing but wins of the standard game.
    is_chosen: bool = False
    # The games, the earliest first, and then the wins on paper.
    attempts: list[Attempt] = field(default_factory=list)
    # Its unfinished games, the latest first.
    under_way: Sequence[Journal] = ()

    @property
    def id(self) -> str:
        return digest(*sorted(team_key(self.founders)))

    @property
    def share_won(self) -> str:
        won = {attempt.city for attempt in self.attempts if attempt.won}
        return _("{won} of {cities}", won=len(won), cities=len(missions.MISSIONS))

    def has_more_than(self, game_id: str) -> bool:
        """Whether it would exist without that game."""
        return bool(self.under_way) or any(one.game_id != game_id for one in self.attempts)

    @cached_property
    def next_city(self) -> str:
        """Empty when every city is won."""
        games = self.under_way
        return games[0].mission if games else missions.likeliest_next(self.attempts)


def mark(home: Path, players: Sequence[str], city: str, won: bool = True) -> None:
    """Mark a city as won on paper by these players, or take the mark back."""
    with disk.locked(home):
        record = store.read(home)
        marks = paper_wins.marks_for(record, players, city)
        teams = [mark.team for mark in marks]
        if won:
            lookup = journals_in(home).name_lookup(record)
            teams = [] if marks else [tuple(map(lookup.id_for, players))]
        store.write(home, [paper_wins.marking(team, city, won, record.latest) for team in teams])


def every(home: Path, running: Sequence[Journal] = ()) -> list[Campaign]:
    """The one that moved last is first, and so must be the latest of the `running` games."""
    found = dict(_recorded(store.read_or_empty(home)))
    for journal in reversed(running):
        if journal.mission in missions.MISSIONS and isinstance(journal.game, Game):
            old = found.get(team := team_key(journal.founders)) or Campaign(journal.founders)
            at = max(old.moved_at, journal.last_active.replace(tzinfo=None))
            games = [journal, *old.under_way]
            found[team] = Campaign(old.founders, journal.game.sides, at, True, old.attempts, games)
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


def on_card(players: Iterable[str], campaigns: Sequence[Campaign]) -> Campaign | None:
    """The one that Duet's card shows to these players.

    Strangers are shown the latest, so that the card keeps its height while seats change.
    """
    return offered_to(players, campaigns) or next(iter(campaigns), None)


@derived
def _recorded(record: Record) -> dict[frozenset[str], Campaign]:
    """It reads few games' rows, since the tap that wins a mission waits for this."""
    found: dict[frozenset[str], Campaign] = {}
    latest = {}
    games = (game for game in record.games.values() if any(_cells_of(game.seats[0])[:2]))
    for game in sorted(games, key=attrgetter("clock")):
        mission, turns, mistakes, won, score = map(parse_cell, _COLUMNS, _cells_of(game.seats[0]))
        if not (city := missions.city_of(mission, turns, mistakes, won)):
            continue
        founders = tuple(filter(None, record.roster.names_at(game.team or game.players)))
        own = found.get(team := team_key(founders)) or found.setdefault(team, Campaign(founders))
        own.attempts.append(Attempt(game.id, city, bool(won), score, game.clock))
        if mission or not own.is_chosen:
            latest[team], own.moved_at, own.is_chosen = game, game.clock, bool(mission)
    for team, game in latest.items():
        rows = record.rows_of(game, ("player", "side"))
        found[team].sides = sides_in([row for row in rows if row["player"]])
    for win in paper_wins.of(record):
        own = found.setdefault(team_key(win.players), Campaign(win.players, [win.players]))
        own.attempts.append(Attempt.on_paper(win.city))
        own.moved_at = max(own.moved_at, win.marked_at.astimezone().replace(tzinfo=None))
        own.is_chosen = True
    return {team: own for team, own in found.items() if len(team) > 1}
