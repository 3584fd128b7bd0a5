"""The games that History charts, as a DataFrame, and a cache for what is worked out from them.

Streamlit runs a page again at every click. Measured with 10,000 games: the DataFrame takes 200 ms
to build, and a section's charts 130 ms more. So both are kept until the history changes.
"""

from collections.abc import Callable, Hashable, Iterable
from pathlib import Path
from typing import Any, TypeVar

import pandas as pd

from engine.evenings.filters import Filter
from engine.players.colours import assign_colours
from engine.record import history_dataframe
from engine.record.record import Record, cached_on_record
from engine.text import catalogue

_Value = TypeVar("_Value")
_MOST_CACHED_VALUES = 64


class ShownGames:
    """One state of the history, ready to chart. `for_record` gives all visitors the same one."""

    def __init__(self, record: Record, home: Path | None) -> None:
        """Build the DataFrame of the record's games once, for all of History's charts to share.

        `home` is where their journals are, or None for the simulated sample games.
        """
        self.record = record
        self.home = home
        self._all_rows = history_dataframe.build_dataframe(record)
        self._cache: dict[Hashable, Any] = {}

    def colours(self, shown: Iterable[str]) -> dict[str, str]:
        """Return a colour for each of the `shown` players, the same as on the table's screens."""
        return assign_colours(shown, self.record.games_played)

    def rows(self, game_filter: Filter) -> pd.DataFrame:
        """Return the rows of exactly the games that the table's screens show under this filter."""
        return self.cached(game_filter, lambda: self._filter_rows(game_filter))

    def _filter_rows(self, game_filter: Filter) -> pd.DataFrame:
        """Pick out the rows of the games that pass the filter, without a copy if all do."""
        game_ids = game_filter.game_ids(self.record)
        if len(game_ids) == len(self.record.games):
            return self._all_rows
        return self._all_rows[self._all_rows["game_id"].isin(game_ids)]

    def cached(self, key: Hashable, compute: Callable[[], _Value]) -> _Value:
        """Return what `compute` gives, calling it only once for each `key` and language.

        The key must hold everything that the value depends on, apart from the games themselves.
        """
        key_in_this_language = key, catalogue.language()
        value: _Value | None = self._cache.get(key_in_this_language)
        if value is None:
            if len(self._cache) >= _MOST_CACHED_VALUES:
                self._cache.clear()
            value = compute()
            self._cache[key_in_this_language] = value
        return value


@cached_on_record
def for_record(record: Record, home: Path | None) -> ShownGames:
    """Return the record's games as a DataFrame with a cache of charts, in a `ShownGames`.

    It is the same object until the history changes, so a rerun of the page finds its charts ready.
    `home` is None for the simulated sample games.
    """
    return ShownGames(record, home)
