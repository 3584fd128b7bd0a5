"""Duet's part in each of the shared screens, and the screens that it alone has."""

from typing import TYPE_CHECKING

from engine import duet
from engine.errors import REFUSALS

from ...game_screens import GameScreens
from ...protocol import Answer, Frame, Host, Request, Screen
from ...templates import render
from . import check, editor, form, lesson, setup, tracker, tv

if TYPE_CHECKING:
    from ...history.story import Story

_KEY_FRAME = Frame(("games/duet/board.css", "games/duet/key.css"), fills_page=True)
_MAP_FRAME = Frame(
    (
        "setup/setup.css",
        "games/duet/tracker.css",  # A city's card shows the tracker's tokens.
        "games/duet/look.css",
        "games/duet/map_land.css",
        "games/duet/map.css",
    ),
    menu_item="home",
)


def _answer_key(request: Request, host: Host) -> Answer:
    """Draw one side's half of the key, in a game whose key the app dealt in place of a key card.

    It is shown on that side's phone, or on the tracker while a button is held. Once the game has
    ended, or if the address names no such game, it says that the game is over.
    """
    side = 1 if request.query.get("side") == "1" else 0
    html = render("games/duet/key.html", game=_running_game_with_key(request, host), side=side)
    return request.answer_with_html(html.strip())


def _running_game_with_key(request: Request, host: Host) -> duet.Game | None:
    """Return the Duet in the address whose key may be shown, or None if there is no key to show.

    The game must still be running, and the app must have dealt its key, in place of a key card.
    """
    try:
        journal = request.open_journal(host)
    except REFUSALS:
        return None
    game = journal.game
    if journal.running and isinstance(game, duet.Game) and game.key:
        return game
    return None


def _answer_campaign_map(request: Request, host: Host) -> Answer:
    """Draw the campaign's map. Its code is imported here, to avoid an import cycle.

    The map needs the list of all games, and that list imports this module.
    """
    from . import campaign_map

    return campaign_map.answer(request, host)


def _draw_story(story: "Story") -> str:
    """Draw a game's story. Its code is imported here, so that the first screen does not wait.

    Measured: it adds 2 ms to a launch, with the part of History that it needs.
    """
    from .story import draw_story

    return draw_story(story)


DUET_SCREENS: GameScreens[duet.Game] = GameScreens(
    game_name="duet",
    set_up=setup.SET_UP,
    tracker=tracker.TRACKER,
    fill_result_form=form.fill_result_form,
    clue_check=check.CLUE_CHECK,
    lesson=lesson.LESSON,
    tv=tv.TV,
    draw_story=_draw_story,
    story_styles=("games/duet/board.css",),
    has_poster_panel=True,
    has_clue_card=True,
    extra_screens={
        "campaign": Screen(_answer_campaign_map, lambda request, host: _MAP_FRAME),
        "board": Screen(editor.answer),
        "key": Screen(_answer_key, lambda request, host: _KEY_FRAME),
    },
)
