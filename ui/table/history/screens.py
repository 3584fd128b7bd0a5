"""History's screens and Edit's. Each is loaded on first use, so that no game waits for it."""

from importlib import import_module

from ..asking import Answer, Frame, Host, Request, Screen

_TASKS = {"add": "entering", "rename": "renaming", "changes": "changes"}
_SECTIONS = {"players": ".player", "clues": ".clue_book"}


def _answer(request: Request, host: Host) -> Answer:
    query = request.query
    if request.screen == "edit":
        task = "entering" if "game" in query else _TASKS.get(query.get("task", ""), "choosing")
        module = f"..editing.{task}"
    elif request.screen == "story":
        module = ".story"
    elif "search" in query:
        module = ".search"
    else:
        module = _SECTIONS.get(query.get("section", ""), ".evenings")
    said: Answer = import_module(module, __package__).answer(request, host)
    return said


def _frame(request: Request, host: Host) -> Frame:
    from ..evening.drawing import STYLES

    # On a computer, History is part of a page that has the charts too, and the menu above both.
    has_menu = not (host.has_computer and request.screen == "history")
    return Frame((*STYLES, "history/history.css", "editing/entering.css"), has_menu=has_menu)


SCREENS = dict.fromkeys(("history", "story", "edit"), Screen(_answer, _frame))
