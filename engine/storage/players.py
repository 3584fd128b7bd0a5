"""Who is in the history. A game goes on beside one that cannot be read, so then nobody is."""

import heapq
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ..errors import REFUSALS
from ..players import colours, names
from ..sheets import cells
from .snapshot import Snapshot, derived, snapshot

_RECENT_GAMES = 300


def colours_of(home: Path, shown: Iterable[str]) -> dict[str, str]:
    return colours.of_players(shown, in_order(home))


def in_order(home: Path) -> list[str]:
    """Every player, as they first stand in the history."""
    with suppress(*REFUSALS):
        return _in_order(snapshot(home))
    return []


def regulars(home: Path) -> list[str]:
    """Players of the last few hundred games, the most frequent first."""
    with suppress(*REFUSALS):
        return _regulars(snapshot(home))
    return []


def games_played(home: Path) -> set[str]:
    """The names of the games that anyone has finished."""
    with suppress(*REFUSALS):
        return _games_played(snapshot(home))
    return set()


@derived
def _games_played(history: Snapshot) -> set[str]:
    one_of_each_spelling = dict(zip(history.column("game"), history.ids, strict=True)).values()
    return {rows[0]["game"] for rows in history.readable(one_of_each_spelling, ["game"]).values()}


@derived
def _in_order(history: Snapshot) -> list[str]:
    return list(map(cells.text, dict.fromkeys(history.column("player"))))


@derived
def _regulars(history: Snapshot) -> list[str]:
    recent = heapq.nlargest(_RECENT_GAMES, history.clocks, key=history.clocks.__getitem__)
    games = history.readable(recent, ("game", "player")).values()
    spellings: dict[str, str] = {}
    for name, _times in Counter(row["player"] for rows in games for row in rows).most_common():
        spellings.setdefault(names.key(name), name)
    return list(filter(None, spellings.values()))
