"""The screens that stand in for the desk where there is no computer."""

from importlib import import_module

from ...table.asking import Answer, Frame, Host, Request, Screen


def _screen(name: str) -> Screen:
    """Its module is loaded on first use, so that no game waits for it."""

    def answer(request: Request, host: Host) -> Answer:
        said: Answer = import_module(f".{name}", __name__).answer(request, host)
        return said

    def frame(request: Request, host: Host) -> Frame:
        from ...table.evening.drawing import STYLES

        return Frame((*STYLES, "pocket/screens/screens.css"))

    return Screen(answer, frame)


SCREENS = {name: _screen(name) for name in ("history", "story", "devices")}
