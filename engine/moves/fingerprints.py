"""A game's fingerprint: a hash of who played it and how they fared.

A journal's moves give one fingerprint, and the game's rows in the history another. If they differ,
someone has edited the result since it was played.
"""

import numpy as np
import pandas as pd

from ..play.games import kind_of
from ..play.journal import Journal
from ..record.columns import COLUMNS

_RESULT_COLUMNS = ["game", "player", "score", "won"]
# One player's `game_id` and result columns.
SeatRow = tuple[object, ...]


def hash_results(history: pd.DataFrame) -> dict[str, int]:
    """Return a hash of each game's players, scores and wins, by the game's id.

    This is the game's fingerprint. If the one from its rows in the history differs from the one
    from its journal, someone has corrected the result since it was played.
    """
    # Equal values hash alike only if they have the same type.
    dtypes = {column: COLUMNS[column][0] for column in _RESULT_COLUMNS}
    seats = history[_RESULT_COLUMNS].astype(dtypes)
    seat_hashes = pd.util.hash_pandas_object(seats, index=False).to_numpy()
    game_index_by_row, game_ids = pd.factorize(history["game_id"])
    sums = np.zeros(len(game_ids), np.uint64)  # A sum does not depend on the order of the rows.
    np.add.at(sums, game_index_by_row, seat_hashes)
    return dict(zip(game_ids.tolist(), sums.tolist(), strict=True))


def seat_rows(journal: Journal) -> list[SeatRow]:
    """Return each player's result as a finished journal's moves give it.

    These rows are hashed and compared with the history's, to tell whether the result was corrected
    after the game.
    """
    game = journal.game
    kind = kind_of(game)
    rows: list[SeatRow] = []
    for player in game.players:
        result = kind.tracking.result(game, player)
        rows.append((journal.id, kind.name, player, result["score"], result["won"]))
    return rows


def hash_seat_rows(rows: list[SeatRow]) -> dict[str, int]:
    """Hash the results that journals give, by game id, just as the history's rows are hashed.

    The two hashes of a game then differ only if its result was corrected afterwards.
    """
    return hash_results(pd.DataFrame(rows, columns=["game_id", *_RESULT_COLUMNS]))
