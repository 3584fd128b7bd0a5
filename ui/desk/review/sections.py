"""The charts of each of History's sections: one section for each game, Players, and Trends."""

from dataclasses import replace

from engine import stats
from engine.charts import player_charts, trend_charts
from engine.evenings.filters import Filter
from engine.play.journal import now
from engine.sheets.dates import evening_date
from ui.table.history.sections import PLAYERS, TRENDS

from .chart_cards import ChartCard, build_cards, show_cards, show_headline
from .games import GAME_REVIEWS
from .shown_games import ShownGames


def show_section(section: str, shown_games: ShownGames, game_filter: Filter) -> None:
    """Draw the charts of one section (a tab) of History, for the games that pass the filter.

    A game's section goes by the game's name. If that game has no charts of its own, it gets those
    of Trends.
    """
    if section == PLAYERS:
        _show_player_charts(shown_games, game_filter)
    elif section == TRENDS:
        _show_trends(shown_games, game_filter)
    elif section in GAME_REVIEWS:
        GAME_REVIEWS[section].show_section(shown_games, game_filter)
    else:
        _show_trends(shown_games, game_filter, game_name=section)


def _show_player_charts(shown_games: ShownGames, game_filter: Filter) -> None:
    """Draw the win rates over time of the filter's player, under their page in History."""
    player = game_filter.player
    if player is None:
        return
    games = shown_games.rows(game_filter)
    cards = shown_games.cached(
        ("player's charts", game_filter),
        lambda: build_cards(player_charts.build_charts(games, player, shown_games.colours)),
    )
    show_cards(cards, key="player")


def _show_trends(
    shown_games: ShownGames, game_filter: Filter, game_name: str | None = None
) -> None:
    """Draw the headline and the charts of Trends, for all games or for the game of that name."""
    is_over = game_filter.is_over(evening_date(now()))

    def build_headline_and_cards() -> tuple[str, list[ChartCard]]:
        """Work out the headline and the charts of Trends. This is the slow step, and is cached."""
        # Who leads depends on everyone's games, so `build_trends` filters by player itself.
        everyones_games = shown_games.rows(replace(game_filter, player=None))
        games = stats.select(everyones_games, game=game_name)
        trends = trend_charts.build_trends(games, shown_games.colours, game_filter.player, is_over)
        return trends.headline, build_cards(trends.charts)

    key = ("trends", game_name, game_filter, is_over)
    headline, cards = shown_games.cached(key, build_headline_and_cards)
    show_headline(headline)
    show_cards(cards, key="trends")
