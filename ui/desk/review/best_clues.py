"""The starred clues on a player's page."""

from engine.storage import best_clues

from .past import Filter, Past
from .showing import show


def draw(past: Past, theirs: Filter) -> None:
    if clues := past.once(("best clues", theirs), lambda: _latest_first(past, theirs)):
        show("desk/review/best_clues.html", "best-clues", clues=clues)


def _latest_first(past: Past, theirs: Filter) -> list[best_clues.BestClue]:
    games = past.games(theirs)
    if best_clues.CLUE not in games:
        return []
    own = games[(games["player"] == theirs.player) & (games[best_clues.CLUE] != "")]
    own = own.sort_values("played_at", kind="stable")[::-1]
    rows = own.filter(["game_id", "player", *best_clues.COLUMNS]).to_dict("records")
    return best_clues.of_rows({str(column): cell for column, cell in row.items()} for row in rows)
