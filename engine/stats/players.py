"""One player's figures as DataFrames. engine/evenings/careers.py works them out."""

import pandas as pd

from ..evenings import careers
from ..record.columns import HistoryRow
from .games import rows_by_game


def _games(history: pd.DataFrame, player: str) -> list[list[HistoryRow]]:
    theirs = history["game_id"].isin(history.loc[history["player"] == player, "game_id"])
    rows = history[theirs].sort_values("played_at", kind="stable")
    return list(rows_by_game(rows[["game_id", *careers.COLUMNS]]).values())


def records(history: pd.DataFrame, player: str) -> pd.DataFrame:
    """A row for each way to play. `decided` games have a known result; streaks are of wins."""
    found = careers.records(_games(history, player), player)
    return pd.DataFrame(found, columns=careers.Record._fields).astype({"best_score": "Int64"})


def partners(history: pd.DataFrame, player: str) -> pd.DataFrame:
    """Cooperative results with each partner, the best first."""
    found = careers.partners(_games(history, player), player)
    return pd.DataFrame(found, columns=careers.Partner._fields)


def rivals(history: pd.DataFrame, player: str) -> pd.DataFrame:
    """Competitive games that the player ended `ahead` of, `level` with or `behind` each other.

    A winner is ahead of the others. The closest rival comes first.
    """
    found = careers.rivals(_games(history, player), player)
    return pd.DataFrame(found, columns=careers.Rival._fields)
