"""Two Words in History: its section, and a story's chart."""

from collections.abc import Mapping, Sequence

from engine.charts import answers, two_words_charts
from engine.charts.story_charts import two_words as story_chart
from engine.charts.theme import Chart
from engine.two_words import Game
from engine.two_words.story import chapters

from ...review import cards
from ...review.shown_games import Filter, ShownGames


def section(games_shown: ShownGames, chosen: Filter) -> None:
    games = games_shown.games(chosen)
    cards.answer(games_shown.once(("two words' answer", chosen), lambda: answers.two_words(games)))
    shown = games_shown.once(
        ("two words", chosen),
        lambda: cards.of(two_words_charts.of_history(games, games_shown.colours)),
    )
    cards.show(shown, "two-words")


def story_charts(states: Sequence[Game], colours: Mapping[str, str]) -> list[Chart]:
    has_a_race = len(states[-1].goes) > 1
    return [story_chart(chapters(states), colours)] if has_a_race else []


def board(game: Game) -> str:
    return ""
