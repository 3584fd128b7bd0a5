"""What a game says about its results in the history, where there may be no moves to replay.

A result that is typed in, imported or edited in a spreadsheet is checked and completed by these
rules. Each game fills in a `ResultRules` in its results.py.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

# The history's `mode`: whether the players played against each other, or as one team.
COMPETITIVE = "competitive"
COOPERATIVE = "cooperative"


class CellType(Enum):
    """The type of value in a column of the history."""

    NUMBER = auto()
    NAME = auto()
    TEXT = auto()


@dataclass(frozen=True)
class HistoryColumn:
    """A column of history.csv that only one game fills."""

    name: str
    holds: CellType = CellType.NUMBER
    # Our spellings of the values that it usually has.
    keywords: tuple[str, ...] = ()
    # Whether it stands next to the score in the file, ahead of the games' other columns.
    beside_the_score: bool = False
    # Whether it is about how the game was set up, and so outlasts a correction of the result.
    is_set_up: bool = False
    # Whether it is the same for every player, and so outlasts a correction of the players.
    is_shared: bool = False


def _accept_anything(*values: object) -> None:
    """Refuse nothing. This is the default for a check that a game does not need."""


@dataclass(frozen=True, kw_only=True, eq=False)
class ResultRules:
    """A game's rules for a bare result. Each `check_` function refuses by raising IllegalMove."""

    # Matches the game's title in other people's logs, as `csv_sheet.label` leaves it.
    title_pattern: re.Pattern[str]
    # The title that we give the game in an export for another program.
    full_title: str
    # The mode of a game with so many players, or "" if their number does not tell.
    mode: Callable[[int], str]
    # Refuses a list of players who cannot play the game together.
    check_players: Callable[[list[str]], None]

    # The game's id on BoardGameGeek, if it has one.
    bgg_id: str = ""
    # Whether a competitive score is a pile of cards. Cards are added up over an evening, and break
    # a tie on wins. Other scores stay out of that sum.
    scores_are_cards: bool = False
    # The modes that count as a way to play of their own, each with its English name.
    named_modes: Mapping[str, str] = field(default_factory=dict)
    # The columns of the history that only this game fills.
    columns: Sequence[HistoryColumn] = ()
    # The values that the history's `variant` can have for this game.
    variants: Sequence[str] = ()
    # The game's own columns that `check_result` reads. An edit to one has the scores checked again.
    score_check_columns: Sequence[str] = ()
    # The game's own columns that `check_ending` reads.
    ending_columns: Sequence[str] = ()
    # The game's own columns that the exported workbook shows, each with its English heading.
    workbook_columns: Mapping[str, str] = field(default_factory=dict)

    # Given a score and the number of players, refuses a score that nobody can have.
    check_score: Callable[[int, int], None] = _accept_anything
    # Given every seat's score and the set-up's columns, refuses scores that cannot go together.
    check_result: Callable[[Sequence[int | None], Mapping[str, Any]], None] = _accept_anything
    # Refuses a row of the history whose columns disagree about how the game ended.
    check_ending: Callable[[Mapping[str, Any]], None] = _accept_anything
    # Whether some numbers in a log could be the scores of one game's players.
    could_be_scores: Callable[[Sequence[int]], bool] = lambda scores: True
    # Whether a player who won (True), lost (False) or has no known result can have a score.
    has_score: Callable[[bool | None], bool] = lambda won: True
    # The history's columns that follow from a team's score.
    columns_from_score: Callable[[int], dict[str, Any]] = lambda score: {}
    # The name of the mission that some text in an imported file stands for, or "".
    recognise_mission: Callable[[str], str] = lambda text: ""
    # Given a game's first row before and after a correction of its result, the columns that every
    # corrected row must take, so as to keep the way that the game ended.
    ending_after_correction: Callable[[Mapping[str, Any], Mapping[str, Any]], dict[str, Any]] = (
        lambda old_row, new_row: {}
    )
    # The history's columns that follow from a mission's name. Empty if there is no such mission.
    mission_columns: Callable[[str], dict[str, Any]] = lambda mission: {}
    # The mission under which a game is listed and found, or "", given its set-up's columns.
    listed_mission: Callable[[Mapping[str, Any]], str] = lambda set_up: ""
