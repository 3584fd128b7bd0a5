"""A game of Two Words, quest by quest."""

from collections.abc import Mapping, Sequence

from engine.two_words import Game, narration
from engine.two_words.pieces import LEVELS
from engine.two_words.story import chapters

from ...templates import render


def drawn(states: Sequence[Game], colours: Mapping[str, str]) -> str:
    return render(
        "games/two_words/story.html",
        chapters=chapters(states),
        levels=LEVELS,
        colours=colours,
        words=narration,
    )
