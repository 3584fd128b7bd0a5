"""Two Words in History: its section, and a story's chart."""

from collections.abc import Mapping, Sequence

import streamlit as st

from engine.charts import two_words_figures
from engine.charts.figures import Figure, Race
from engine.text.catalogue import _
from engine.two_words import Game
from engine.two_words.story import chapters

from ...review.past import Filter, Past
from ...review.showing import show_figures


def section(past: Past, chosen: Filter) -> None:
    figures = past.once(
        ("two_words", chosen),
        lambda: two_words_figures.of_history(past.games(chosen), past.colours),
    )
    if not figures:
        st.info(_("No game of Two Words with a result is here yet."))
    show_figures(figures, "two-words")


def story_figures(states: Sequence[Game], colours: Mapping[str, str]) -> list[Figure | Race]:
    has_a_race = len(states[-1].goes) > 1
    return [two_words_figures.of_story(chapters(states), colours)] if has_a_race else []


def board(game: Game) -> str:
    return ""
