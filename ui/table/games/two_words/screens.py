"""Two Words' part in each of the shared screens."""

from typing import TYPE_CHECKING

from engine import two_words

from ...game_screens import GameScreens
from . import check, form, lesson, setup, tracker, tv

if TYPE_CHECKING:
    from ...history.story import Story


def _draw_story(story: "Story") -> str:
    """Draw a game's story. Its code is imported here, so that the first screen does not wait.

    Measured: it adds 2 ms to a launch, with the part of History that it needs.
    """
    from .story import draw_story

    return draw_story(story)


TWO_WORDS_SCREENS: GameScreens[two_words.Game] = GameScreens(
    game_name="two_words",
    set_up=setup.SET_UP,
    tracker=tracker.TRACKER,
    fill_result_form=form.fill_result_form,
    clue_check=check.CLUE_CHECK,
    lesson=lesson.LESSON,
    tv=tv.TV,
    draw_story=_draw_story,
    has_poster_panel=True,
    has_clue_card=True,
)
