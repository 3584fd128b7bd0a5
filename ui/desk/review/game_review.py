"""`GameReview`: the value through which a game adds its own charts to History."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from engine.charts.theme import Chart
from engine.evenings.filters import Filter

from .shown_games import ShownGames

# The class of one game's state.
State = TypeVar("State")


@dataclass(frozen=True, kw_only=True)
class GameReview(Generic[State]):
    """One game's charts. A game builds this in ui/desk/games/NAME, and is listed in `games.py`."""

    # Draws the game's section of History, for the games that pass a filter.
    show_section: Callable[[ShownGames, Filter], None]
    # The charts of one game, given its state at the start and after each move, and the colours.
    build_story_charts: Callable[[Sequence[State], Mapping[str, str]], list[Chart]]
    # What lay on the table in one state, as HTML in the game's `story_styles`. With "", the story
    # shows that state's scorecard.
    render_board: Callable[[State], str] = lambda game: ""
