"""Duet in History: its section, and a story's chart."""

from collections.abc import Mapping, Sequence

import streamlit as st

from engine.charts import duet_figures
from engine.charts.figures import Figure, Race
from engine.duet import Game
from engine.duet.story import chapters
from engine.text.catalogue import _
from ui.table.templates import render

from ...review import why_we_lose
from ...review.past import Filter, Past
from ...review.showing import show_figures


def section(past: Past, chosen: Filter) -> None:
    why_we_lose.draw(past, chosen)
    figures = past.once(("duet", chosen), lambda: duet_figures.of_history(past.games(chosen)))
    if not figures:
        st.info(_("No game of Duet with a result is here yet."))
    show_figures(figures, "duet")


def story_figures(states: Sequence[Game], colours: Mapping[str, str]) -> list[Figure | Race]:
    told = chapters(states)
    return [duet_figures.of_story(told, states[-1].turns)] if told else []


def board(game: Game) -> str:
    known = game.board.words or game.key
    return render("desk/games/duet/board.html", game=game) if known else ""
