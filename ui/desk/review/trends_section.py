"""All games together, over time."""

from engine.charts import session_charts

from . import cards
from .past import Filter, Past


def draw(past: Past, chosen: Filter) -> None:
    shown = past.once(
        ("trends", chosen),
        lambda: cards.of(session_charts.of_history(past.games(chosen), past.colours)),
    )
    cards.show(shown, "trends")
