"""Starred clues, as the history's rows hold them.

A starred clue and its answer are copied into two columns of its giver's row, so that an evening or
a player's page can show it without opening a journal. The columns appear with the first star, and
all other code treats them as columns that the user added.
"""

from collections.abc import Iterable
from typing import NamedTuple

from .columns import HistoryRow

CLUE = "best_clue"
ANSWER = "best_clue_for"
COLUMNS = (CLUE, ANSWER)


class BestClue(NamedTuple):
    """A clue that the players starred as the best of its game."""

    game_id: str
    # Today's names. Players who shared a side gave its clue together.
    givers: tuple[str, ...]
    text: str
    # What the clue was for: a quest, or the words that were found.
    answer: str


def find_best_clues(rows: Iterable[HistoryRow]) -> list[BestClue]:
    """Return the starred clues in these rows, in order. A clue in several rows is listed once."""
    givers_by_clue: dict[tuple[str, str, str], list[str]] = {}
    for row in rows:
        if not row.get(CLUE):
            continue
        clue = (row["game_id"], row[CLUE], row.get(ANSWER, ""))
        givers = givers_by_clue.setdefault(clue, [])
        if row["player"]:
            givers.append(row["player"])
    return [
        BestClue(game_id, tuple(givers), text, answer)
        for (game_id, text, answer), givers in givers_by_clue.items()
    ]
