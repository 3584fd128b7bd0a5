"""Starred clues in the history, so that no evening and no player's page opens a journal.

A journal's star is copied to its giver's row. The two columns come with the first star, and to
all other code they are columns of the user's own.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..play import remarks
from ..play.journal import Journal
from ..players import names
from .columns import HistoryRow

CLUE, ANSWER = COLUMNS = ("best_clue", "best_clue_for")


class BestClue(NamedTuple):
    game_id: str
    givers: tuple[str, ...]
    text: str
    answer: str


def cells_for(players: Sequence[str], journal: Journal) -> list[dict[str, str]]:
    """For each of a game's rows. A giver whose name was corrected is known by the seat."""
    if not remarks.stars(journal):
        return [{} for _player in players]
    found = [dict.fromkeys(COLUMNS, "") for _player in players]
    if best := remarks.best_clue(journal):
        keys = list(map(names.key, players))
        seats = [keys.index(key) for key in map(names.key, best.givers) if key in keys]
        for seat in seats or [min(journal.game.players.index(best.givers[0]), len(keys) - 1)]:
            found[seat] = {CLUE: best.text, ANSWER: best.answer}
    return found


def starred(rows: list[HistoryRow], journal: Journal) -> list[HistoryRow]:
    stars = cells_for([row["player"] for row in rows], journal)
    return [row | star for row, star in zip(rows, stars, strict=True)]


def of_rows(rows: Iterable[HistoryRow]) -> list[BestClue]:
    """In the order of the rows. Those who shared a side share its clue."""
    givers: dict[tuple[str, str, str], list[str]] = {}
    for row in rows:
        if text := row.get(CLUE):
            givers.setdefault((row["game_id"], text, row.get(ANSWER, "")), []).append(row["player"])
    return [BestClue(game, tuple(filter(None, by)), *said) for (game, *said), by in givers.items()]
