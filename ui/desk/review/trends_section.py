"""All games together, over time."""

from engine.charts import answers, session_charts

from . import cards
from .past import Filter, Past


def draw(past: Past, chosen: Filter) -> None:
    shown = past.once(
        ("trends", chosen),
        lambda: cards.of(session_charts.of_history(past.games(chosen), past.colours)),
    )
    cards.answer(answers.trends(past.games(chosen)))
    cards.show(shown, "trends")
