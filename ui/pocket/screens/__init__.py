"""The pocket's one screen of its own, "This device", for backups. Read devices.py first."""

from ...table.protocol import Answer, Frame, Host, Request, Screen


def _answer_devices(request: Request, host: Host) -> Answer:
    """Answer for "This device". Its module loads on first use, so that no game waits for it."""
    from . import devices

    return devices.answer(request, host)


_STYLES = ("history/review.css", "history/history.css", "pocket/screens/screens.css")
SCREENS = {"devices": Screen(_answer_devices, lambda request, host: Frame(_STYLES))}
