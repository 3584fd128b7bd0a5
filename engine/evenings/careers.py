"""One player's figures, for their page and for `stats`. Teams and contests are never mixed."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from ..play.games import GAMES
from ..record.columns import HistoryRow
from ..rules.results import COMPETITIVE, COOPERATIVE
from .standings import GameRows

FEW_GAMES = 3
COLUMNS = ("game", "mode", "player", "won", "score")


class Record(NamedTuple):
    """Of one way to play. `decided` games have a known result, and streaks are of wins."""

    kind: str
    games: int
    decided: int
    wins: int
    best_score: int | None
    streak: int
    longest_streak: int


class Partner(NamedTuple):
    partner: str
    games: int
    wins: int
    win_rate: float


class Rival(NamedTuple):
    rival: str
    games: int
    ahead: int
    level: int
    behind: int


def all_ways() -> Iterator[str]:
    """A game goes by its title, unless it names one of its modes."""
    for kind in GAMES.values():
        yield kind.english_title
        yield from kind.results.NAMED_MODES.values()


def way_played(game: str, mode: str) -> str:
    """Return the English name of a way to play, such as "Duet" or "Two Words for two"."""
    kind = GAMES[game]
    return kind.results.NAMED_MODES.get(mode, kind.english_title)


def records(games: Sequence[GameRows], player: str) -> list[Record]:
    """`games` are in order of play."""
    own, found = [row for game in games for row in game if row["player"] == player], []
    for way in all_ways():
        if played := [row for row in own if way_played(row["game"], row["mode"]) == way]:
            results = [bool(row["won"]) for row in played if row["won"] is not None]
            runs = [len(list(run)) * won for won, run in groupby(results)] or [0]
            best = max((row["score"] for row in played if row["score"] is not None), default=None)
            wins = sum(results)
            found.append(Record(way, len(played), len(results), wins, best, runs[-1], max(runs)))
    return found


def _beside(
    games: Iterable[GameRows], player: str, mode: str
) -> Iterator[tuple[HistoryRow, HistoryRow]]:
    """The player's row with that of each other named player."""
    for game in games:
        for own in (row for row in game if row["player"] == player and row["mode"] == mode):
            yield from ((own, row) for row in game if row["player"] not in (player, ""))


def partners(games: Iterable[GameRows], player: str) -> list[Partner]:
    """The best first. Those with only a few games come last, so one lucky win tops no list."""
    results = defaultdict[str, list[bool]](list)
    for _own, other in _beside(games, player, COOPERATIVE):
        if other["won"] is not None:
            results[other["player"]].append(bool(other["won"]))
    found = [Partner(name, len(r), sum(r), sum(r) / len(r)) for name, r in sorted(results.items())]
    return sorted(found, key=lambda one: (one.games < FEW_GAMES, -one.win_rate, -one.games))


def rivals(games: Iterable[GameRows], player: str) -> list[Rival]:
    """The closest first: the most even record, where a longer one counts as more even."""
    leads = defaultdict[str, Counter[int]](Counter)
    for own, other in _beside(games, player, COMPETITIVE):
        if (lead := _lead(own, other)) is not None:
            leads[other["player"]][lead] += 1
    found = [Rival(name, n.total(), n[1], n[0], n[-1]) for name, n in sorted(leads.items())]
    return sorted(found, key=lambda one: (abs(one.ahead - one.behind) + 1) / (one.games + 1))


def _lead(own: HistoryRow, other: HistoryRow) -> int | None:
    """A winner is ahead of the others. Between the rest the piles decide, if they are known."""
    if own["won"] or other["won"]:
        return bool(own["won"]) - bool(other["won"])
    if own["score"] is None or other["score"] is None:
        return None
    return int(own["score"] > other["score"]) - int(own["score"] < other["score"])
