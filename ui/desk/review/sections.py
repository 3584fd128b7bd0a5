"""History's sections: the evenings, one for each game, and the players."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol

import streamlit as st

from engine.charts.figures import Figure, Race
from engine.play.games import GAMES
from engine.text.catalogue import _

from ..games import part
from . import evenings_section, players_section
from .past import Filter, Past

EVENINGS, PLAYERS = "evenings", "players"


class GameReview(Protocol):
    """A game's review.py."""

    def section(self, past: Past, chosen: Filter) -> None: ...

    def story_figures(
        self, states: Sequence[Any], colours: Mapping[str, str]
    ) -> list[Figure | Race]:
        """`states` are the game at its start, and after each move."""

    def board(self, game: Any) -> str:
        """What lay on the table, as HTML for its board.css, or nothing if that is not known."""


def review_of(game: str) -> GameReview:
    review: GameReview = part(game, "review")
    return review


def titles() -> dict[str, str]:
    games = {name: kind.title for name, kind in GAMES.items()}
    return {EVENINGS: _("Evenings"), **games, PLAYERS: _("Players")}


def in_address() -> str:
    named = st.query_params.get("section", "")
    return named if named in titles() else EVENINGS


def drawer_of(section: str) -> Callable[[Past, Filter], None]:
    own = {EVENINGS: evenings_section.draw, PLAYERS: players_section.draw}
    return own.get(section) or review_of(section).section
