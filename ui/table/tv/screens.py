"""The TV's address, /watch."""

from datetime import datetime

from engine.play.games import GAMES
from engine.play.journal import Journal
from engine.sheets.dates import day_of
from engine.storage import store

from .. import game_screens
from ..asking import Answer, Frame, Host, Request, Screen
from ..check import showing
from . import drawing

_STYLES = ("tv/screen.css", "tv/result.css", "tv/ruling.css")


def _last_finished_tonight(host: Host) -> str:
    """The id of tonight's last game, or nothing. A restarted server knows only running ones."""
    record = store.read_or_empty(host.home)
    if not record.by_clock:
        return ""
    last_id = record.by_clock[-1]
    return last_id if day_of(record.clocks[last_id]) == day_of(datetime.now()) else ""


def _watched_journal(request: Request, host: Host) -> Journal | None:
    """The game in the address, or else whichever moved last. None before the first game."""
    if game_id := request.query.get("game"):
        return host.journals.open(game_id)
    latest_id = host.journals.latest_id() or _last_finished_tonight(host)
    return host.journals.open(latest_id) if host.journals.has(latest_id) else None


def _watch(request: Request, host: Host) -> Answer:
    """The screen and its version. The screen is left out if the TV has that version."""
    journal = _watched_journal(request, host)
    ruling = showing.shown_now(host.home, journal.id if journal else "")
    if journal is None:
        version = f"none.{hash(ruling)}"
    else:
        game_screens.settle(journal, host)
        version = game_screens.version(journal, host.home, ruling)
    if version == request.known:
        return {"version": version}
    return {"version": version, "html": drawing.draw(journal, host.home, ruling)}


def _frame(request: Request, host: Host) -> Frame:
    """It holds every game's styles, since the TV goes from one game to the next."""
    of_the_games = (file for name in GAMES for file in drawing.tv_of(name).STYLES)
    return Frame((*_STYLES, *of_the_games), fills=True)


SCREENS = {"watch": Screen(_watch, _frame)}
