"""Each team's campaign: its missions in the history, and its wins on the paper map."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from ..duet.missions import MISSIONS, Attempt
from . import disk, paper_wins, store
from .columns import SEAT_COLUMNS, HistoryRow
from .last_game import sides_in
from .paper_wins import team_key
from .record import Record, derived
from .recorded_game import RecordedGame

_WANTED = ("game_id", "mission", "player", "side", "won", "score")
_MISSION = SEAT_COLUMNS.index("mission")


def mark(home: Path, players: Sequence[str], city: str, won: bool = True) -> None:
    """Mark a city as won on paper by these players, or take the mark back."""
    with disk.locked(home):
        record, team = store.read(home), team_key(players)
        change = paper_wins.marking(players, city, won, record.latest)
        if won != any((w.city, team_key(w.players)) == (city, team) for w in paper_wins.of(record)):
            store.write(home, [change])


def attempts(home: Path, players: Sequence[str]) -> list[Attempt]:
    """The games, the earliest first, and then the wins on paper."""
    team, record = team_key(players), store.read(home)
    began = record.clocks
    return [
        Attempt(r["game_id"], r["mission"], bool(r["won"]), r["score"], began[r["game_id"]])
        for r, *_others in _played_by(record, team)
    ] + [Attempt.on_paper(w.city) for w in paper_wins.of(record) if team_key(w.players) == team]


def last_team(home: Path) -> tuple[datetime, list[list[str]]] | None:
    """When the campaign last moved on, and the sides of the team that moved it."""
    record = store.read(home)
    moments = [
        (record.clocks[game.id].astimezone(), sides_in(_named_rows(record, game)))
        for game in _missions(record)[-1:]
    ]
    moments += [(win.marked_at, [list(win.players)]) for win in paper_wins.of(record)]
    return max(reversed(moments), key=lambda moment: moment[0], default=None)


def sides_of(home: Path, players: Sequence[str]) -> list[list[str]]:
    """How these players sat in their last mission. Empty if they have played none."""
    played = _played_by(store.read(home), team_key(players))
    return sides_in(played[-1]) if played else []


@derived
def _missions(record: Record) -> list[RecordedGame]:
    """The games that name one, and at least two players, the earliest first."""
    games = (game for game in record.games.values() if game.seats[0][_MISSION] in MISSIONS)
    teams = (game for game in games if sum(map(bool, game.players)) > 1)
    return sorted(teams, key=lambda game: record.clocks[game.id])


@derived
def _played_by(record: Record, team: frozenset[str]) -> list[list[HistoryRow]]:
    """Only their own games are read, since the tap that wins a mission waits for this."""
    seated = ((game, team_key(game.today.values())) for game in _missions(record))
    return [_named_rows(record, game) for game, players in seated if players - {""} == team]


def _named_rows(record: Record, game: RecordedGame) -> list[HistoryRow]:
    return [row for row in record.rows_of(game, _WANTED) if row["player"]]
