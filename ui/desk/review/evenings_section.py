"""One evening in full, then the list of them all."""

from datetime import date
from functools import partial

import streamlit as st

from engine.stats.games import seasons_of, whole_evenings
from engine.stats.grouping import evening_of
from ui.table.evening import drawing

from . import addresses
from .past import Filter, Past
from .showing import embed


def draw(past: Past, chosen: Filter) -> None:
    in_full, listed = drawing.Evenings(
        past.once(("days", chosen), lambda: _days(past, chosen)),
        # Of all the games, since a table without someone's games would crown the wrong player.
        partial(whole_evenings, past.everything),
        lambda: past.once("seasons", lambda: seasons_of(past.everything)),
        past.colours,
        addresses.history,
        lambda name: addresses.history(section="players", player=name),
    ).drawn(st.query_params.to_dict())
    embed(in_full, "evening")
    if listed:
        embed(listed, "evening-list")


def _days(past: Past, chosen: Filter) -> list[date]:
    """The latest first."""
    return sorted(evening_of(past.games(chosen)).drop_duplicates().dt.date, reverse=True)
