"""The result of a Duet that was played without the app, or that is being corrected."""

from dataclasses import replace

import streamlit as st

from engine.duet import results
from engine.duet.missions import MISSIONS
from engine.text.catalogue import _, pgettext

from ...editing.forms import AS_STORED, Result, won_or_lost


def result(key: str, start: Result) -> Result:
    first = start.seats[0]
    with st.grid(min_column_width=290):
        chosen = won_or_lost(key, start)
        cities = list(dict.fromkeys(["", *MISSIONS, start.mission]))
        no_mission = pgettext("mission", "None")
        titles = {city: _(city) or no_mission for city in cities}
        mission = st.selectbox(
            _("Mission"),
            cities,
            cities.index(start.mission),
            titles.__getitem__,
            key=f"{key}-city",
            placeholder=_("Choose"),
            filter_mode=None,
            persist_state="session",
        )
        won, score = AS_STORED.get(chosen or ""), first.score
        if chosen and results.has_score(won):
            score = st.number_input(
                _("Score, if known"),
                value=score,
                step=1,
                key=f"{key}-score",
                persist_state="session",
            )
    seats = start.seats
    if (score, won) != (first.score, first.won):
        seats = [replace(seat, score=score, won=won) for seat in seats]
    return Result(seats, mission, "" if chosen else _("Choose the result."))
