"""The charts under a player's page."""

from dataclasses import replace

import streamlit as st

from engine.charts import player_charts

from . import cards
from .past import Filter, Past


def draw(past: Past, chosen: Filter) -> None:
    player = st.query_params.get("player") or st.query_params.get("with") or ""
    if player := player or next(iter(past.players), ""):
        theirs = replace(chosen, player=player)
        shown = past.once(
            ("player's charts", theirs),
            lambda: cards.of(player_charts.of_history(past.games(theirs), player, past.colours)),
        )
        cards.show(shown, "player")
