"""Duet in History: its section, and a story's chart."""

from collections.abc import Mapping, Sequence

import streamlit as st

from engine.charts import answers, duet_charts
from engine.charts.theme import Chart
from engine.duet import Game
from engine.duet.story import chapters
from ui.table.templates import render

from ...review import cards, why_we_lose
from ...review.shown_games import Filter, ShownGames


def section(games_shown: ShownGames, chosen: Filter) -> None:
    cards.answer(answers.duet(games_shown.games(chosen)))
    above = st.container()
    shown = games_shown.once(
        ("duet", chosen), lambda: cards.of(duet_charts.of_history(games_shown.games(chosen)))
    )
    cards.show(shown, "duet")
    with above:  # Last, so that the browser draws the rest while the moves are read.
        why_we_lose.draw(games_shown, chosen)


def story_charts(states: Sequence[Game], colours: Mapping[str, str]) -> list[Chart]:
    told = chapters(states)
    return [duet_charts.of_story(told, states[-1].turns)] if told else []


def board(game: Game) -> str:
    known = game.board.words or game.key
    return render("desk/games/duet/board.html", game=game) if known else ""
