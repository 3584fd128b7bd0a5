"""What the pages about the past share: the history as a DataFrame, and drawing charts."""

from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import pandas as pd
import streamlit as st

from engine import history, stats
from engine.sheets.dates import NOON
from engine.storage import disk, history_dataframe, history_file

from .. import navigation


@lru_cache(maxsize=1)
def _read(path: Path, stamp: object) -> history_dataframe.Loaded:
    return history_dataframe.load(path)


def own_history() -> history_dataframe.Loaded:
    path = navigation.home() / history_file.NAME
    return _read(path, disk.stamp(path))


sample_history = cache(history.sample)


def players_of(games: pd.DataFrame) -> list[str]:
    return [str(player) for player in games["player"].value_counts().index if player]


def games_by_id(games: pd.DataFrame, ids: Sequence[str]) -> list[Any]:
    """The rows of `stats.games` for these games alone."""
    return list(stats.games(games[games["game_id"].isin(ids)]).itertuples())


def clock(moment: pd.Timestamp) -> str:
    """The time of day, or nothing for a game that has only a date."""
    return "" if (moment.hour, moment.minute, moment.second) == (NOON, 0, 0) else f"{moment:%H:%M}"


def describe(game: Any, dated: bool = False) -> str:
    when = f"{game.played_at:%d %b %Y} {clock(game.played_at)}" if dated else clock(game.played_at)
    parts = (
        when.strip(),
        game.mission or game.kind,
        game.players or "players unknown",
        game.result,
    )
    return " · ".join(filter(None, parts))


def show_charts(charts: Sequence[Any]) -> None:
    with st.grid(min_column_width=430, gap="medium"):
        for chart in charts:
            show_chart(chart)


def show_chart(chart: Any) -> None:
    # Checking each chart against Vega-Lite's schema takes longer than drawing it. Tests do that.
    st.vega_lite_chart(chart.to_dict(validate=False), width="stretch", alt=chart.title.text)
