"""The story of a game of Two Words, go by go."""

from engine.two_words import narration
from engine.two_words.pieces import LEVELS
from engine.two_words.story import chapters

from ...history.story import Story
from ...templates import render


def draw_story(story: Story) -> str:
    """Draw a game for History: a row for each go, with the piles as they then stood."""
    return render(
        "games/two_words/story.html",
        chapters=chapters(story.states),
        starred=story.starred,
        levels=LEVELS,
        colours=story.colours,
        narration=narration,
    )
