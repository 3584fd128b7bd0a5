"""Two Words in History: its section, and the chart in a game's story."""

from collections.abc import Mapping, Sequence

from engine.charts import two_words_charts
from engine.charts.theme import Chart
from engine.charts.two_words_headline import two_words_headline
from engine.charts.two_words_story_chart import piles_chart
from engine.evenings.filters import Filter
from engine.two_words import Game
from engine.two_words.story import chapters

from ...review.chart_cards import build_cards, show_cards, show_headline
from ...review.game_review import GameReview
from ...review.shown_games import ShownGames


def _show_section(shown_games: ShownGames, game_filter: Filter) -> None:
    """Draw Two Words' headline and charts, for the games that pass the filter."""
    games = shown_games.rows(game_filter)
    headline = shown_games.cached(
        ("two words' headline", game_filter), lambda: two_words_headline(games)
    )
    show_headline(headline)
    cards = shown_games.cached(
        ("two words' charts", game_filter),
        lambda: build_cards(two_words_charts.build_charts(games, shown_games.colours)),
    )
    show_cards(cards, key="two-words")


def _build_story_charts(states: Sequence[Game], colours: Mapping[str, str]) -> list[Chart]:
    """Return the chart of how one game's piles grew. A single go is too little for a chart.

    `states` are the game at its start and after each move.
    """
    if len(states[-1].goes) < 2:
        return []
    return [piles_chart(chapters(states), colours)]


REVIEW = GameReview[Game](show_section=_show_section, build_story_charts=_build_story_charts)
