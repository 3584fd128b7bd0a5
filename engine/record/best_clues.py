"""Starred clues in the history, so that no evening and no player's page opens a journal.

A starred clue is copied to its giver's row. The two columns come with the first star, and to
all other code they are columns of the user's own.
"""

from collections.abc import Iterable
from typing import NamedTuple

from .columns import HistoryRow

CLUE, ANSWER = COLUMNS = ("best_clue", "best_clue_for")


class BestClue(NamedTuple):
    game_id: str
    givers: tuple[str, ...]
    text: str
    answer: str


def of_rows(rows: Iterable[HistoryRow]) -> list[BestClue]:
    """In the order of the rows. Those who shared a side share its clue."""
    givers: dict[tuple[str, str, str], list[str]] = {}
    for row in rows:
        if text := row.get(CLUE):
            givers.setdefault((row["game_id"], text, row.get(ANSWER, "")), []).append(row["player"])
    return [BestClue(game, tuple(filter(None, by)), *said) for (game, *said), by in givers.items()]
