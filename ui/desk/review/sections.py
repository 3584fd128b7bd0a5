"""History's sections: the evenings, one for each game, the players, and trends."""

from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any, Protocol

import streamlit as st

from engine.play.games import GAMES
from engine.text.catalogue import _

from ..games import part
from .shown_games import Filter, ShownGames

if TYPE_CHECKING:
    from engine.charts.theme import Chart

EVENINGS, PLAYERS, TRENDS = "evenings", "players", "trends"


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


def titles() -> dict[str, str]:
    games = {name: kind.title for name, kind in GAMES.items()}
    return {EVENINGS: _("Evenings"), **games, PLAYERS: _("Players"), TRENDS: _("Trends")}


def in_address() -> str:
    named = st.query_params.get("section", "")
    return named if named in titles() else EVENINGS


def drawer_of(section: str) -> Callable[[ShownGames, Filter], None]:
    """Loaded on first use, so that the evenings never wait for Altair."""
    if section in GAMES:
        return review_of(section).section
    draw: Callable[[ShownGames, Filter], None] = import_module(
        f".{section}_section", __package__
    ).draw
    return draw
