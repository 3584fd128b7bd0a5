"""Duet in History: its section, and a story's chart."""

from collections.abc import Mapping, Sequence

import streamlit as st

from engine.charts import answers, duet_charts
from engine.charts.story_charts import duet as story_chart
from engine.charts.theme import Chart
from engine.duet import Game
from engine.duet.story import chapters
from engine.text.catalogue import _
from engine.why_we_lose.evidence import games_by_pair
from ui.table.templates import render

from ...review import cards, why_we_lose
from ...review.shown_games import Filter, ShownGames


def section(games_shown: ShownGames, chosen: Filter) -> None:
    """Draw one pair's headline and findings, and under their own heading, everyone's charts."""
    games = games_shown.games(chosen)
    by_pair = games_shown.once(("pairs", chosen), lambda: games_by_pair(games))
    if not by_pair:
        cards.answer(games_shown.once(("duet's answer", chosen), lambda: answers.duet(games)))
        _show_charts(games_shown, chosen)
        return

    headline = st.container()
    with st.container(horizontal=True, vertical_alignment="center"):
        pairs_heading = st.container(width="content")
        pair = why_we_lose.choose_pair(list(by_pair))
    pairs_games = games_shown.once(
        ("pair's games", chosen, pair), lambda: games[games["game_id"].isin(by_pair[pair])]
    )
    answer = games_shown.once(
        ("duet's answer", chosen, pair), lambda: answers.duet(pairs_games, pair)
    )
    with headline:
        cards.answer(answer)
    pairs_heading.subheader(why_we_lose.heading(pairs_games), anchor=False, width="content")
    findings = st.container()
    heading = _("All pairs together") if len(by_pair) > 1 else _("All games of Duet")
    st.subheader(heading, anchor=False)
    _show_charts(games_shown, chosen)
    with findings:  # Last, so that the browser draws the rest while the moves are read.
        why_we_lose.draw(games_shown, chosen, pair, pairs_games)


def _show_charts(games_shown: ShownGames, chosen: Filter) -> None:
    shown = games_shown.once(
        ("duet", chosen), lambda: cards.of(duet_charts.of_history(games_shown.games(chosen)))
    )
    cards.show(shown, "duet")


def story_charts(states: Sequence[Game], colours: Mapping[str, str]) -> list[Chart]:
    turns = chapters(states)
    return [story_chart(turns, states[-1].turns)] if turns else []


def board(game: Game) -> str:
    known = game.board.words or game.key
    return render("desk/games/duet/board.html", game=game) if known else ""
