"""Two Words in History: its section, and a story's chart."""

from collections.abc import Mapping, Sequence

from engine.charts import answers, two_words_charts
from engine.charts.theme import Chart
from engine.two_words import Game
from engine.two_words.story import chapters

from ...review import cards
from ...review.past import Filter, Past


def section(past: Past, chosen: Filter) -> None:
    shown = past.once(
        ("two_words", chosen),
        lambda: cards.of(two_words_charts.of_history(past.games(chosen), past.colours)),
    )
    cards.answer(answers.two_words(past.games(chosen)))
    cards.show(shown, "two-words")


def story_charts(states: Sequence[Game], colours: Mapping[str, str]) -> list[Chart]:
    has_a_race = len(states[-1].goes) > 1
    return [two_words_charts.of_story(chapters(states), colours)] if has_a_race else []


def board(game: Game) -> str:
    return ""
