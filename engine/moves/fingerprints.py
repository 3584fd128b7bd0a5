"""A number for who played a game and how they fared, to tell rows that were edited since."""

import numpy as np
import pandas as pd

from ..play.games import kind_of
from ..play.journal import Journal
from ..record.columns import COLUMNS

_RESULT = ["game", "player", "score", "won"]


def of_history(history: pd.DataFrame) -> dict[str, int]:
    seats = history[_RESULT].astype({column: COLUMNS[column][0] for column in _RESULT})
    games, ids = pd.factorize(history["game_id"])
    sums = np.zeros(len(ids), np.uint64)  # A sum does not depend on the order of the rows.
    np.add.at(sums, games, pd.util.hash_pandas_object(seats, index=False).to_numpy())
    return dict(zip(ids.tolist(), sums.tolist(), strict=True))


def seats(journal: Journal) -> list[tuple[object, ...]]:
    game, kind = journal.game, kind_of(journal.game)
    results = {name: kind.record.result(game, name) for name in game.players}
    return [(journal.id, kind.name, name, r["score"], r["won"]) for name, r in results.items()]


def of_seats(rows: list[tuple[object, ...]]) -> dict[str, int]:
    return of_history(pd.DataFrame(rows, columns=["game_id", *_RESULT]))
