"""Each team's campaign: its missions in the history, and its wins on the paper map."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from itertools import compress
from pathlib import Path

from ..duet.missions import MISSIONS, Attempt
from ..players import names
from ..sheets import cells
from . import paper_wins
from .columns import HistoryRow
from .last_game import sides_in
from .paper_wins import team_key
from .snapshot import Snapshot, derived, snapshot

_WANTED = ("game_id", "mission", "player", "side", "won", "score")


def attempts(home: Path, players: Sequence[str]) -> list[Attempt]:
    """The games, the earliest first, and then the wins on paper."""
    team, history = team_key(players), snapshot(home)
    began = history.clocks
    return [
        Attempt(r["game_id"], r["mission"], bool(r["won"]), r["score"], began[r["game_id"]])
        for r, *_others in _played_by(history, team)
    ] + [Attempt.on_paper(w.city) for w in paper_wins.read(home) if team_key(w.players) == team]


def last_team(home: Path) -> tuple[datetime, list[list[str]]] | None:
    """When the campaign last moved on, and the sides of the team that moved it."""
    history = snapshot(home)
    moments = [(w.marked_at, [list(w.players)]) for w in paper_wins.read(home) if w.marked_at]
    for game_id in reversed(_missions(history)):
        if rows := next(_read(history, [game_id]), None):
            moments.insert(0, (history.clocks[game_id].astimezone(), sides_in(rows)))
            break
    return max(reversed(moments), key=lambda moment: moment[0], default=None)


def sides_of(home: Path, players: Sequence[str]) -> list[list[str]]:
    """How these players sat in their last mission. Empty if they have played none."""
    played = _played_by(snapshot(home), team_key(players))
    return sides_in(played[-1]) if played else []


@derived
def _missions(history: Snapshot) -> list[str]:
    """The games that name one, the earliest first."""
    games = dict.fromkeys(compress(history.ids, history.column("mission")))
    return sorted(filter(history.clocks.__contains__, games), key=history.clocks.__getitem__)


@derived
def _played_by(history: Snapshot, team: frozenset[str]) -> list[list[HistoryRow]]:
    """Only their own games are read, since the tap that wins a mission waits for this."""
    seats = history.column("player")
    keys = {cell: names.key(cells.text(cell)) for cell in set(seats)}
    theirs = (
        game_id
        for game_id in _missions(history)
        if {keys[seats[index]] for index in history.indexes[game_id]} - {""} == team
    )
    return list(_read(history, theirs))


def _read(history: Snapshot, game_ids: Iterable[str]) -> Iterator[list[HistoryRow]]:
    for rows in history.readable(game_ids, _WANTED).values():
        if len(own := [row for row in rows if row["mission"] in MISSIONS and row["player"]]) > 1:
            yield own
