"""What each game's paper.py says about a result that comes without its moves."""

import re
from typing import Any, Protocol

COMPETITIVE, COOPERATIVE = "competitive", "cooperative"


class PaperRules(Protocol):
    # The game's title in other people's logs, as `csv_sheet.label` leaves it.
    TITLE: re.Pattern[str]
    # Its id on BoardGameGeek, or nothing.
    BGG_ID: str

    def mode(self, players: int) -> str:
        """COMPETITIVE, COOPERATIVE, or nothing if so many players do not tell."""

    def check_players(self, players: list[str]) -> None: ...
    def check_score(self, score: int, players: int) -> None: ...

    def result_of_score(self, score: int) -> dict[str, Any]:
        """The history's columns that follow from a cooperative score."""

    def mission_columns(self, mission: str) -> dict[str, Any]: ...
