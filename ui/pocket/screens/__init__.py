"""The pocket's one screen of its own. It is loaded on first use, so that no game waits for it."""

from ...table.asking import Answer, Frame, Host, Request, Screen


def _answer(request: Request, host: Host) -> Answer:
    from . import devices

    return devices.answer(request, host)


_STYLES = ("history/review.css", "history/history.css", "pocket/screens/screens.css")
SCREENS = {"devices": Screen(_answer, lambda request, host: Frame(_STYLES))}
