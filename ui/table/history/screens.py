"""The addresses of History, a game's story, the poster and Edit, and the module that answers each.

Each of those modules is imported on first use, so that no game waits for it. Measured: importing
them all would add 40 ms to the launch on a computer.
"""

from ..games import GAME_SCREENS
from ..protocol import Answer, Frame, Host, Request, Screen
from . import sections

_STYLES = (
    "history/history.css",
    "history/bar.css",
    "history/calendar.css",
    "history/finding.css",
    *(f"games/{name}/clue_card.css" for name, game in GAME_SCREENS.items() if game.has_clue_card),
    "editing/entering.css",
)


def _answer_history(request: Request, host: Host) -> Answer:
    """Pass a request for History on to the section that its address asks for.

    Each section's module is imported only when it is asked for, so that the launch stays quick.
    """
    match sections.chosen_section(request.query, host.has_computer):
        case sections.EVENINGS:
            from . import evenings

            return evenings.answer(request, host)
        case sections.PLAYERS:
            from . import player

            return player.answer(request, host)
        case sections.CLUES:
            from . import clue_book

            return clue_book.answer(request, host)
        case sections.SEARCH:
            from . import search

            return search.answer(request, host)
        case _:
            from . import above_charts

            return above_charts.answer(request, host)


def _answer_edit(request: Request, host: Host) -> Answer:
    """Pass a request for Edit on to the task that its address asks for.

    An address that names a game opens the form of its result. One with no task lists the games.
    Each task's module is imported only when it is asked for, so that the launch stays quick.
    """
    task = request.query.get("task")
    if "game" in request.query or task == "add":
        from ..editing import entering

        return entering.answer(request, host)
    if task == "rename":
        from ..editing import renaming

        return renaming.answer(request, host)
    if task == "changes":
        from ..editing import changes

        return changes.answer(request, host)
    from ..editing import choosing

    return choosing.answer(request, host)


def _answer_story(request: Request, host: Host) -> Answer:
    """Pass a request on to the screen of one game's story, importing it late for a quick launch."""
    from . import story_screen

    return story_screen.answer(request, host)


def _answer_poster(request: Request, host: Host) -> Answer:
    """Pass a request on to an evening's poster, importing it late for a quick launch."""
    from . import poster

    return poster.answer(request, host)


def _build_frame(request: Request, host: Host) -> Frame:
    """Return what surrounds History, a story and Edit: their style sheets, and usually the menu."""
    from .scorecard import REVIEW_STYLES

    # On a computer, History is part of a Streamlit page, which draws the menu above it itself.
    is_in_a_page_with_a_menu = host.has_computer and request.screen_name == "history"
    return Frame((*REVIEW_STYLES, *_STYLES), has_menu=not is_in_a_page_with_a_menu)


SCREENS = {
    "history": Screen(_answer_history, _build_frame),
    "story": Screen(_answer_story, _build_frame),
    "edit": Screen(_answer_edit, _build_frame),
    "poster": Screen(_answer_poster),
}
