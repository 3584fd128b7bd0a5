"""The charts under a player's page."""

from engine.charts import player_charts

from . import cards
from .shown_games import Filter, ShownGames


def draw(games_shown: ShownGames, chosen: Filter) -> None:
    player = chosen.player
    if player is None:
        return

    def make_cards() -> list[cards.Card]:
        games = games_shown.games(chosen)
        return cards.of(player_charts.of_history(games, player, games_shown.colours))

    cards.show(games_shown.once(("player's charts", chosen), make_cards), "player")
