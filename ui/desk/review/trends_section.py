"""All games together, over time."""

from engine.charts import session_charts

from . import cards
from .shown_games import Filter, ShownGames


def draw(games_shown: ShownGames, chosen: Filter) -> None:
    def work_out() -> tuple[str, list[cards.Card]]:
        trends = session_charts.trends(games_shown.games(chosen), games_shown.colours)
        return trends.headline, cards.of(trends.charts)

    headline, shown = games_shown.once(("trends", chosen), work_out)
    cards.answer(headline)
    cards.show(shown, "trends")
