"""The poster's address. It is loaded on first use, so that neither a game nor History waits."""

from ..asking import Answer, Host, Request, Screen


def _answer(request: Request, host: Host) -> Answer:
    from . import drawing

    return drawing.answer(request, host)


SCREENS = {"poster": Screen(_answer)}
