"""The tracker's address, "play?game=…": it plays a tap, and answers with the new screen."""

import re

from engine.errors import IllegalMove, StaleTap
from engine.play.journal import Journal

from .. import live_game
from ..check import screens as check
from ..games import GAME_SCREENS, screens_for_game
from ..protocol import Answer, Frame, Host, Request, Screen, Tap, address, not_understood
from . import drawing, taps

# A dialog's name, and perhaps the number of what it is about: "players", "fix/3".
_DIALOG = re.compile(r"[a-z]{1,20}(/[0-9]{1,3})?")
_SHARED_STYLES = (
    "tracker/screen.css",
    "tracker/overlays.css",
    "tracker/ending.css",
    "tracker/look.css",
)


def _answer(request: Request, host: Host) -> Answer:
    """Play the request's tap, if it has a new one, and answer with the game's screen.

    A refused tap gets the screen too, with a notice, since the game may have moved on without it.
    """
    journal = request.open_journal(host)
    tap = request.tap
    if tap.get("do") == "again":  # Play again, which starts another game.
        set_up = screens_for_game(journal.game).set_up
        return {"go": set_up.play_again(host, journal, tap)}

    notice: Answer = {}
    if tap and not journal.has_tap(tap["id"]):
        try:
            journal = _play_tap(tap, journal, host)
        except IllegalMove as refusal:
            notice = {"notice": str(refusal), "stale": isinstance(refusal, StaleTap)}
            journal = request.open_journal(host)
    return _draw_if_changed(request, host, journal) | notice


def _play_tap(tap: Tap, journal: Journal, host: Host) -> Journal:
    """Add a tap's move to the journal on disk, and return the new journal.

    The tap's "seen" is the position that its screen showed, by which a stale tap is refused. The
    move is worked out under the lock, from the journal as it then stands.
    """
    if type(tap.get("seen")) is not int:
        raise not_understood()
    tracker = screens_for_game(journal.game).tracker
    return host.journals.play(
        journal.id,
        lambda latest: taps.parse_tap(tap, latest, host.home, tracker),
        tap["seen"],
        tap["device"],
        tap["id"],
    )


def _draw_if_changed(request: Request, host: Host, journal: Journal) -> Answer:
    """Answer with the tracker's HTML, or only with its version if the client shows that already.

    The version is a text that changes whenever the screen would. An ended game is first put in the
    history, since its screen shows the evening's standings.
    """
    dialog = request.dialog if _DIALOG.fullmatch(request.dialog) else ""
    trouble = live_game.update_history(journal, host)
    version = live_game.screen_version(journal, host.home, trouble, dialog)
    if version == request.shown_version:
        return {"version": version}
    return {"version": version, "html": drawing.draw(journal, host, dialog, trouble)}


def _frame(request: Request, host: Host) -> Frame:
    """Return the tracker's frame, with the panels that this game can open over its screen."""
    journal = request.open_journal(host)
    screens = screens_for_game(journal.game)
    panels = {}
    if screens.clue_check:
        panels["check"] = check.empty_panel(journal)
    for name, draw_panel in screens.tracker.panels.items():
        panels[name] = (address(name, game=journal.id), draw_panel(journal, host))
    return Frame(
        _styles(), fills_page=True, address=address("play", game=journal.id), panels=panels
    )


def _styles() -> tuple[str, ...]:
    """List the stylesheets of every game's tracker, in the order of the cascade."""
    paths = [*_SHARED_STYLES, *check.styles()]
    for screens in GAME_SCREENS.values():
        paths += screens.tracker.styles
    paths.append("tracker/sideways.css")
    for screens in GAME_SCREENS.values():
        paths += screens.tracker.sideways_styles
    return tuple(paths)


SCREENS = {"play": Screen(_answer, _frame)}
