"""Duet in History: its section, and the chart and the board in a game's story."""

from collections.abc import Mapping, Sequence

import streamlit as st

from engine.charts import duet_charts
from engine.charts.duet_headline import duet_headline
from engine.charts.duet_story_chart import pace_chart
from engine.charts.theme import Chart
from engine.duet import Game
from engine.duet.story import chapters
from engine.evenings.filters import Filter
from engine.text.catalogue import _
from engine.why_we_lose.evidence import games_by_pair
from ui.table.templates import render

from ...review.chart_cards import build_cards, show_cards, show_headline
from ...review.game_review import GameReview
from ...review.shown_games import ShownGames
from . import why_we_lose


def _show_section(shown_games: ShownGames, game_filter: Filter) -> None:
    """Draw History's Duet section: why one chosen pair loses, and then the charts of all pairs.

    If no game names a pair, there are only a headline and the charts.
    """
    games = shown_games.rows(game_filter)
    ids_by_pair = shown_games.cached(("pairs", game_filter), lambda: games_by_pair(games))
    if not ids_by_pair:
        key = ("duet's headline", game_filter)
        show_headline(shown_games.cached(key, lambda: duet_headline(games)))
        _show_charts(shown_games, game_filter)
        return

    # The headline and the heading depend on the pair, so their places are held until it is chosen.
    headline_place = st.container()
    with st.container(horizontal=True, vertical_alignment="center"):
        heading_place = st.container(width="content")
        pair = why_we_lose.choose_pair(list(ids_by_pair))
    pair_games = shown_games.cached(
        ("pair's games", game_filter, pair),
        lambda: games[games["game_id"].isin(ids_by_pair[pair])],
    )
    headline = shown_games.cached(
        ("duet's headline", game_filter, pair), lambda: duet_headline(pair_games, pair)
    )
    with headline_place:
        show_headline(headline)
    heading_place.subheader(why_we_lose.choose_heading(pair_games), anchor=False, width="content")

    findings_place = st.container()
    charts_heading = _("All pairs together") if len(ids_by_pair) > 1 else _("All games of Duet")
    st.subheader(charts_heading, anchor=False)
    _show_charts(shown_games, game_filter)
    with findings_place:  # Filled last, so that the browser draws the rest while moves are read.
        why_we_lose.show_findings(shown_games, game_filter, pair, pair_games)


def _show_charts(shown_games: ShownGames, game_filter: Filter) -> None:
    """Draw the charts of all games of Duet that pass the filter, whichever pair played them."""
    cards = shown_games.cached(
        ("duet's charts", game_filter),
        lambda: build_cards(duet_charts.build_charts(shown_games.rows(game_filter))),
    )
    show_cards(cards, key="duet")


def _build_story_charts(states: Sequence[Game], colours: Mapping[str, str]) -> list[Chart]:
    """Return the chart of how fast one game's agents were found, or [] if no turn has begun.

    `states` are the game at its start and after each move. `colours` is unused, but every game's
    function is given it.
    """
    story = chapters(states)
    if not story:
        return []
    return [pace_chart(story, turns=states[-1].turns)]


def _render_board(game: Game) -> str:
    """Return the HTML of the 25 cards, or "" if neither their words nor the key are known."""
    if not (game.board.words or game.key):
        return ""
    return render("desk/games/duet/board.html", game=game)


REVIEW = GameReview[Game](
    show_section=_show_section, build_story_charts=_build_story_charts, render_board=_render_board
)
