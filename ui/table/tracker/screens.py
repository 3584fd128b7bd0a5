"""A game to play."""

import re

from engine.errors import IllegalMove, StaleTap
from engine.play.games import GAMES, kind_of
from engine.play.journal import Journal

from .. import game_screens
from ..asking import Answer, Frame, Host, Request, Screen, address, not_understood
from ..check import screens as check
from ..setup import starting
from . import drawing, taps

_DIALOG = re.compile(r"[a-z]{1,20}(/[0-9]{1,3})?")


def _view(host: Host, journal: Journal, known: str, dialog: str) -> Answer:
    """The screen and its version. The screen is left out if that version is `known`."""
    trouble = game_screens.settle(journal, host)
    version = game_screens.version(journal, host.home, trouble, dialog)
    if version == known:
        return {"version": version}
    return {"version": version, "html": drawing.draw(journal, host, dialog, trouble)}


def play(request: Request, host: Host) -> Answer:
    journal, tap = request.journal(host), request.tap
    if tap.get("do") == "again":
        return starting.again(host, journal, tap)
    refused: Answer = {}
    if tap and not journal.has(tap["id"]):
        try:
            if type(tap.get("seen")) is not int:
                raise not_understood()
            journal = host.journals.play(
                journal.id,
                lambda now: taps.action_of(tap, now, host.home),
                tap["seen"],
                tap["device"],
                tap["id"],
            )
        except IllegalMove as refusal:
            refused = {"notice": str(refusal), "stale": isinstance(refusal, StaleTap)}
            journal = request.journal(host)
    dialog = request.dialog if _DIALOG.fullmatch(request.dialog) else ""
    return _view(host, journal, request.known, dialog) | refused


def _styles() -> tuple[str, ...]:
    own = (file for name in GAMES for file in drawing.tracker_of(name).STYLES)
    shared = (f"tracker/{name}.css" for name in ("screen", "overlays", "ending", "look"))
    return (*shared, *check.STYLES, *own, "tracker/sideways.css")


def frame(request: Request, host: Host) -> Frame:
    journal = request.journal(host)
    panels = {"check": check.panel(journal)} | {
        name: (address(name, game=journal.id), at_first(journal, host))
        for name, at_first in drawing.tracker_of(kind_of(journal.game).name).PANELS.items()
    }
    return Frame(_styles(), True, address("play", game=journal.id), panels)


SCREENS = {"play": Screen(play, frame)}
