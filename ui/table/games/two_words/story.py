"""A game of Two Words, quest by quest."""

from engine.two_words import narration
from engine.two_words.pieces import LEVELS
from engine.two_words.story import chapters

from ...history.story import Story
from ...templates import render


def drawn(story: Story) -> str:
    return render(
        "games/two_words/story.html",
        chapters=chapters(story.states),
        starred=story.starred,
        levels=LEVELS,
        colours=story.colours,
        words=narration,
    )
