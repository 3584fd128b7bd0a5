"""A game to play, and a game to watch."""

import re

from engine.errors import IllegalMove, StaleTap
from engine.play.games import GAMES, kind_of
from engine.play.journal import Journal
from engine.storage import store
from engine.text.catalogue import language

from ..asking import Answer, Frame, Host, Request, Screen, address, not_understood
from ..check import screens as check
from ..setup import starting
from ..templates import render
from . import drawing, taps

_DIALOG = re.compile(r"[a-z]{1,20}(/[0-9]{1,3})?")


def _view(
    host: Host, journal: Journal, known: str, dialog: str = "", watch: bool = False
) -> Answer:
    """The screen and its version. The screen is left out if that version is `known`."""
    trouble = host.journals.settle(journal.id) if journal.ever_over or journal.abandoned else ""
    record = store.read_or_empty(host.home)  # Colours, remarks and the evening rest on it.
    history = len(record.changes), record.latest
    rest = hash((journal.game.players, history, trouble, dialog, language()))
    if (version := f"{journal.id}.{journal.position}.{rest}") == known:
        return {"version": version}
    return {"version": version, "html": drawing.draw(journal, host, watch, dialog, trouble)}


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


def _watch(request: Request, host: Host) -> Answer:
    """With no game in its address, whichever moved last."""
    if not (game_id := request.query.get("game")):
        game_id = host.journals.latest_id()
        if not host.journals.has(game_id):
            return {"version": "none", "html": render("tracker/waiting.html")}
    return _view(host, host.journals.open(game_id), request.known, watch=True)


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


SCREENS = {
    "play": Screen(play, frame),
    "watch": Screen(_watch, lambda request, host: Frame(_styles(), fills=True)),
}
