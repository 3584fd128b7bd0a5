"""What a log's owner can judge at a glance: each player, their games and their wins."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from engine.imports.reading import FoundGame
from engine.who_plays import players

from ..cards import show

_MOST_PLAYERS = 24


def show_players(games: Sequence[FoundGame], home: Path) -> None:
    if not games:
        return
    rows = [row for game in games for row in game.rows if row["player"]]
    played = Counter(row["player"] for row in rows)
    wins = Counter(row["player"] for row in rows if row.get("won"))
    shown = dict(played.most_common(_MOST_PLAYERS))
    show(
        "desk/importing/totals.html",
        "totals",
        played=shown,
        wins=wins,
        # In the file's order, which gives newcomers the colours that they will keep.
        colours=players.colours_of(home, (name for name in played if name in shown)),
        others=len(played) - len(shown),
        without_players=sum(not game.rows[0]["player"] for game in games),
        without_result=sum(all(row.get("won") is None for row in game.rows) for game in games),
    )
