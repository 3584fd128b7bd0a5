"""The games that History looks at, read once for each state of the record."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import pandas as pd

from engine.evenings.filters import Filter
from engine.players.colours import of_players
from engine.record import history_dataframe
from engine.record.record import Record, derived
from engine.text import catalogue

__all__ = ["Filter", "ShownGames", "of"]

_Answer = TypeVar("_Answer")
_MOST_ANSWERS = 64


@dataclass(frozen=True, eq=False)
class ShownGames:
    record: Record
    # None for the sample games.
    home: Path | None
    _answers: dict[Hashable, Any] = field(default_factory=dict)

    @cached_property
    def everything(self) -> pd.DataFrame:
        return history_dataframe.of(self.record)

    @property
    def players(self) -> list[str]:
        """Those with most games first."""
        return [name for name, _games in self.record.games_played.most_common()]

    def colours(self, shown: Iterable[str]) -> dict[str, str]:
        return of_players(shown, self.record.games_played)

    def games(self, chosen: Filter) -> pd.DataFrame:
        """The rows of the very games that the table's screens show under this filter."""
        return self.once(chosen, lambda: self._rows_of(chosen.game_ids(self.record)))

    def _rows_of(self, game_ids: list[str]) -> pd.DataFrame:
        if len(game_ids) == len(self.record.games):
            return self.everything
        return self.everything[self.everything["game_id"].isin(game_ids)]

    def once(self, question: Hashable, work_out: Callable[[], _Answer]) -> _Answer:
        """Keep an answer for as long as the games stay the same."""
        asked = question, catalogue.language()
        answer: _Answer | None = self._answers.get(asked)
        if answer is None:
            if len(self._answers) >= _MOST_ANSWERS:
                self._answers.clear()
            answer = self._answers[asked] = work_out()
        return answer


@derived
def of(record: Record, home: Path | None) -> ShownGames:
    return ShownGames(record, home)
