"""The charts under a player's page."""

from dataclasses import replace

import streamlit as st

from engine.charts import player_charts

from . import cards
from .shown_games import Filter, ShownGames


def draw(games_shown: ShownGames, chosen: Filter) -> None:
    player = st.query_params.get("player") or st.query_params.get("with") or ""
    if player := player or next(iter(games_shown.players), ""):
        theirs = replace(chosen, player=player)
        shown = games_shown.once(
            ("player's charts", theirs),
            lambda: cards.of(
                player_charts.of_history(games_shown.games(theirs), player, games_shown.colours)
            ),
        )
        cards.show(shown, "player")
