"""All games together, over time."""

from dataclasses import replace

from engine.charts import session_charts
from engine.play.journal import now
from engine.sheets.dates import day_of

from . import cards
from .shown_games import Filter, ShownGames


def draw(games_shown: ShownGames, chosen: Filter) -> None:
    is_over = chosen.is_over(day_of(now()))

    def work_out() -> tuple[str, list[cards.Card]]:
        whole_evenings = games_shown.games(replace(chosen, player=None))
        trends = session_charts.trends(whole_evenings, games_shown.colours, chosen.player, is_over)
        return trends.headline, cards.of(trends.charts)

    headline, shown = games_shown.once(("trends", chosen, is_over), work_out)
    cards.answer(headline)
    cards.show(shown, "trends")
