"""From a request to its answer."""

from functools import cache

from engine.errors import REFUSALS, DiskTrouble, UnknownGame
from engine.play.games import GAMES
from engine.text.catalogue import _

from . import texts
from .asking import Answer, Frame, Host, Request, Screen
from .check import screens as check
from .games import part
from .history import screens as history
from .rules import screens as rules
from .setup import home
from .templates import render, static
from .tracker import screens as tracker
from .tv import screens as tv

_STYLES = ("colours.css", "frame.css", "menu.css")


@cache
def _screens() -> dict[str, Screen]:
    """By the first part of an address. A game may bring screens of its own."""
    screens = home.SCREENS | tracker.SCREENS | check.SCREENS | rules.SCREENS | history.SCREENS
    screens |= tv.SCREENS
    for game in GAMES:
        screens |= part(game, "screens").SCREENS
    return screens


def answer(request: Request, host: Host) -> Answer:
    """No refusal is raised: each becomes a sentence in the answer."""
    try:
        screen = _screen_of(request, host)
        said = screen.answer(request, host)
        return said | _framed(screen.frame(request, host), request, host) if request.whole else said
    except REFUSALS as refusal:
        if request.whole:
            return _framed(Frame(), request, host) | {"html": render("dead_end.html", why=refusal)}
        if request.tap and not isinstance(refusal, DiskTrouble):
            return {"notice": str(refusal)}
        return {"trouble": str(refusal)}  # The client keeps what it asked, and asks again.


def _screen_of(request: Request, host: Host) -> Screen:
    name = request.screen
    if not (screen := host.screens.get(name) or _screens().get(name)):
        raise UnknownGame(_("Tableside has no screen at this address."))
    return screen


def _framed(frame: Frame, request: Request, host: Host) -> Answer:
    css = static(*_STYLES, *frame.styles)
    return {
        "frame": {
            "html": render(
                "frame.html",
                frame=frame,
                css=css,
                here=request.screen,
                has_computer=host.has_computer,
            ),
            "address": frame.address or request.address,
            "fills": frame.fills,
            "opened": frame.opened,
            "texts": texts.for_the_client(host.has_computer),
        }
    }
