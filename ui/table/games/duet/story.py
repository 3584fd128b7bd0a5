"""The story of a game of Duet, turn by turn."""

from functools import partial

from engine.duet import clue_sheet, narration
from engine.duet.story import chapters

from ...history.story import Story
from ...templates import render


def draw_story(story: Story) -> str:
    """Draw a game for History: its board, and a row for each turn. Returns "" if it has none."""
    assert story.journal
    states = story.states
    steps = story.journal.steps
    turn_chapters = chapters(states)
    if not turn_chapters:
        return ""
    return render(
        "games/duet/story.html",
        chapters=turn_chapters,
        game=states[-1],
        sheet=clue_sheet.list_clues(steps),
        agents_by_turn=clue_sheet.agents_by_turn(steps),
        words_on=partial(clue_sheet.words_on, states[-1]),
        starred=story.starred,
        colours=story.colours,
        narration=narration,
    )
