"""The games that History looks at, read once for each state of the record."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from datetime import date
from functools import cache, cached_property
from pathlib import Path
from typing import Any, TypeVar

import pandas as pd

from engine import stats
from engine.players.colours import of_players
from engine.record import history_dataframe
from engine.record.record import Record, derived
from engine.storage import store
from engine.text import catalogue
from engine.who_plays.players import colours_of

from .. import games_here

_Answer = TypeVar("_Answer")
_MOST_ANSWERS = 64


@dataclass(frozen=True)
class Filter:
    player: str | None = None
    since: date | None = None
    until: date | None = None


@dataclass(frozen=True, eq=False)
class ShownGames:
    everything: pd.DataFrame
    # None for the sample games.
    home: Path | None
    _answers: dict[Hashable, Any] = field(default_factory=dict)

    @cached_property
    def players(self) -> list[str]:
        """Those with most games first."""
        return [str(name) for name in self.everything["player"].value_counts().index if name]

    def colours(self, shown: Iterable[str]) -> dict[str, str]:
        return (
            colours_of(self.home, shown)
            if self.home
            else of_players(shown, self.everything["player"].unique())
        )

    def games(self, chosen: Filter) -> pd.DataFrame:
        return self.once(chosen, lambda: stats.select(self.everything, **vars(chosen)))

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
def _of(record: Record, home: Path) -> ShownGames:
    return ShownGames(history_dataframe.of(record), home)


def own() -> ShownGames:
    home = games_here.home()
    return _of(store.read(home), home)


@cache
def samples() -> ShownGames:
    from engine import history  # with every importer, which a visit has no need of

    return ShownGames(history.sample(), None)
