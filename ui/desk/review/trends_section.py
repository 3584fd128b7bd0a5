"""All games together, over time."""

from engine.charts import answers, session_charts

from . import cards
from .shown_games import Filter, ShownGames


def draw(games_shown: ShownGames, chosen: Filter) -> None:
    shown = games_shown.once(
        ("trends", chosen),
        lambda: cards.of(session_charts.of_history(games_shown.games(chosen), games_shown.colours)),
    )
    cards.answer(answers.trends(games_shown.games(chosen)))
    cards.show(shown, "trends")
