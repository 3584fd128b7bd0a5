"""A game of Duet, turn by turn."""

from functools import partial

from engine.duet import clue_sheet, narration
from engine.duet.story import chapters

from ...history.story import Story
from ...templates import render


def drawn(story: Story) -> str:
    assert story.journal
    states, steps = story.states, story.journal.steps
    if not (told := chapters(states)):
        return ""
    return render(
        "games/duet/story.html",
        chapters=told,
        game=states[-1],
        sheet=clue_sheet.entries(steps),
        agents_by_turn=clue_sheet.agents_by_turn(steps),
        words_on=partial(clue_sheet.words_on, states[-1]),
        starred=story.starred,
        colours=story.colours,
        words=narration,
    )
