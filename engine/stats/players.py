"""One player's career as DataFrames. engine/evenings/careers.py works the figures out."""

import pandas as pd

from ..evenings import careers
from ..record.columns import HistoryRow
from .grouping import rows_by_game


def records(history: pd.DataFrame, player: str) -> pd.DataFrame:
    """Return the player's totals, with a row for each `kind`, such as "Two Words for two".

    `decided` counts the games with a known result, and the streaks are of wins.
    """
    rows = careers.career_records(_games_with_player(history, player), player)
    return pd.DataFrame(rows, columns=careers.CareerRecord._fields).astype({"best_score": "Int64"})


def partners(history: pd.DataFrame, player: str) -> pd.DataFrame:
    """Return the player's cooperative results with each partner, the best partner first."""
    rows = careers.rank_partners(_games_with_player(history, player), player)
    return pd.DataFrame(rows, columns=careers.Partner._fields)


def rivals(history: pd.DataFrame, player: str) -> pd.DataFrame:
    """Return how often the player finished `ahead` of, `level` with or `behind` each opponent.

    A winner is ahead of the others. The closest rival comes first.
    """
    rows = careers.rank_rivals(_games_with_player(history, player), player)
    return pd.DataFrame(rows, columns=careers.Rival._fields)


def _games_with_player(history: pd.DataFrame, player: str) -> list[list[HistoryRow]]:
    """Return everyone's rows of the games that the player took part in, the earliest game first."""
    game_ids = history.loc[history["player"] == player, "game_id"]
    rows = history[history["game_id"].isin(game_ids)].sort_values("played_at", kind="stable")
    return list(rows_by_game(rows[["game_id", *careers.COLUMNS]]).values())
