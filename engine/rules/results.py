"""What each game's results.py says about a result that comes without its moves."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, Protocol

COMPETITIVE, COOPERATIVE = "competitive", "cooperative"


class Holds(Enum):
    NUMBER = auto()
    NAME = auto()
    TEXT = auto()


@dataclass(frozen=True)
class HistoryColumn:
    """A column of history.csv that only one game fills."""

    name: str
    holds: Holds = Holds.NUMBER
    # Our spellings of the values that it usually has.
    keywords: tuple[str, ...] = ()
    beside_the_score: bool = False
    # Whether it is about how the game was set up, and so outlasts a correction of the result.
    is_set_up: bool = False
    # Whether it is the same for every player, and so outlasts a correction of the players.
    is_shared: bool = False


class ResultRules(Protocol):
    # The game's title in other people's logs, as `csv_sheet.label` leaves it.
    TITLE: re.Pattern[str]
    # The title that we give it in other people's logs.
    FULL_TITLE: str
    # Its id on BoardGameGeek, or nothing.
    BGG_ID: str
    # The modes that count as a way to play of their own, each with its name.
    NAMED_MODES: Mapping[str, str]
    COLUMNS: Sequence[HistoryColumn]
    VARIANTS: Sequence[str]
    # Those of its columns that `check_ending` reads.
    ENDING_COLUMNS: Sequence[str]

    def mode(self, players: int) -> str:
        """COMPETITIVE, COOPERATIVE, or nothing if so many players do not tell."""

    def check_players(self, players: list[str]) -> None: ...
    def check_score(self, score: int, players: int) -> None: ...

    def check_result(self, scores: Sequence[int | None], set_up: Mapping[str, Any]) -> None:
        """Refuse the seats' scores, each possible alone, if no game with these columns has them."""

    def check_ending(self, row: Mapping[str, Any]) -> None:
        """Refuse a row of the history whose columns disagree about how the game ended."""

    def adds_up(self, piles: Sequence[int]) -> bool:
        """Whether these could be the scores of one game's players."""

    def has_score(self, won: bool | None) -> bool:
        """Whether a player with this result can have a score."""

    def result_of_score(self, score: int) -> dict[str, Any]:
        """The history's columns that follow from a cooperative score."""

    def mission_columns(self, mission: str) -> dict[str, Any]: ...
