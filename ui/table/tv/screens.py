"""The TV's address, /watch."""

from engine.play.games import GAMES
from engine.play.journal import Journal

from .. import game_screens
from ..asking import Answer, Frame, Host, Request, Screen
from . import drawing

_STYLES = ("tv/screen.css", "tv/result.css", "tv/ruling.css")


def _watched_journal(request: Request, host: Host) -> Journal | None:
    """The game in the address, or else whichever moved last. None before the first game."""
    if game_id := request.query.get("game"):
        return host.journals.open(game_id)
    latest_id = host.journals.latest_id()
    return host.journals.open(latest_id) if host.journals.has(latest_id) else None


def _watch(request: Request, host: Host) -> Answer:
    """The screen and its version. The screen is left out if the TV has that version."""
    journal = _watched_journal(request, host)
    if journal is None:
        return {"version": "none", "html": drawing.draw(None, host.home)}
    game_screens.settle(journal, host)
    version = game_screens.version(journal, host.home)
    if version == request.known:
        return {"version": version}
    return {"version": version, "html": drawing.draw(journal, host.home)}


def _frame(request: Request, host: Host) -> Frame:
    """It holds every game's styles, since the TV goes from one game to the next."""
    of_the_games = (file for name in GAMES for file in drawing.tv_of(name).STYLES)
    return Frame((*_STYLES, *of_the_games), fills=True)


SCREENS = {"watch": Screen(_watch, _frame)}
