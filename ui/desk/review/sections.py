"""The sections of History that have charts: one for each game, the players, and trends."""

from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any, Protocol

from engine.play.games import GAMES

from ..games import part
from .shown_games import Filter, ShownGames

if TYPE_CHECKING:
    from engine.charts.theme import Chart


class GameReview(Protocol):
    """A game's review.py."""

    def section(self, games_shown: ShownGames, chosen: Filter) -> None: ...

    def story_charts(self, states: Sequence[Any], colours: Mapping[str, str]) -> "list[Chart]":
        """`states` are the game at its start, and after each move."""

    def board(self, game: Any) -> str:
        """What lay on the table, as HTML for its board.css, or nothing if that is not known."""


def review_of(game: str) -> GameReview:
    review: GameReview = part(game, "review")
    return review


def drawer_of(section: str) -> Callable[[ShownGames, Filter], None]:
    """Loaded on first use, so that the evenings never wait for Altair."""
    if section in GAMES:
        return review_of(section).section
    draw: Callable[[ShownGames, Filter], None] = import_module(
        f".{section}_section", __package__
    ).draw
    return draw
