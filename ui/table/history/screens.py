"""History's screens and Edit's. Each is loaded on first use, so that no game waits for it."""

from importlib import import_module

from engine.play.games import GAMES

from ..asking import Answer, Frame, Host, Request, Screen
from . import sections

_TASKS = {"add": "entering", "rename": "renaming", "changes": "changes"}
_SECTIONS = {
    sections.EVENINGS: ".evenings",
    sections.PLAYERS: ".player",
    sections.CLUES: ".clue_book",
    sections.SEARCH: ".search",
}
_STYLES = (
    "history/history.css",
    "history/bar.css",
    "history/calendar.css",
    "history/finding.css",
    *(f"games/{name}/clue_card.css" for name in GAMES),
    "editing/entering.css",
)


def _module_for(request: Request, host: Host) -> str:
    query = request.query
    if request.screen == "edit":
        task = "entering" if "game" in query else _TASKS.get(query.get("task", ""), "choosing")
        return f"..editing.{task}"
    if request.screen == "story":
        return ".story_screen"
    return _SECTIONS.get(sections.in_query(query, host.has_computer), ".above_charts")


def _answer(request: Request, host: Host) -> Answer:
    answer: Answer = import_module(_module_for(request, host), __package__).answer(request, host)
    return answer


def _frame(request: Request, host: Host) -> Frame:
    from .scorecard import STYLES

    # On a computer, History is part of a page that has the charts too, and the menu above both.
    has_menu = not (host.has_computer and request.screen == "history")
    return Frame((*STYLES, *_STYLES), has_menu=has_menu)


def _poster(request: Request, host: Host) -> Answer:
    from . import poster

    return poster.answer(request, host)


SCREENS = dict.fromkeys(("history", "story", "edit"), Screen(_answer, _frame))
SCREENS["poster"] = Screen(_poster)
