"""The table's entry point: it routes each request to the screen that its address names."""

from engine.errors import REFUSALS, DiskTrouble, UnknownGame
from engine.text.catalogue import _

from . import client_texts
from .check import screens as check
from .games import GAME_SCREENS
from .history import screens as history
from .protocol import Answer, Frame, Host, Request, Screen
from .rules import screens as rules
from .setup import home
from .templates import read_static, render
from .tracker import screens as tracker
from .tv import screens as tv

_STYLES_OF_EVERY_SCREEN = ("colours.css", "frame.css", "menu.css")
# The screens that belong to no one game and no one host, by name.
_SHARED_SCREENS = {
    **home.SCREENS,
    **tracker.SCREENS,
    **check.SCREENS,
    **rules.SCREENS,
    **history.SCREENS,
    **tv.SCREENS,
}


def answer(request: Request, host: Host) -> Answer:
    """Answer a request from the client. A refusal is not raised, but becomes part of the answer."""
    try:
        screen = _find_screen(request.screen_name, host)
        screen_answer = screen.answer(request, host)
        if not request.is_opening:
            return screen_answer
        frame = screen.frame(request, host)
        return screen_answer | {"frame": _draw_frame(frame, request, host)}
    except REFUSALS as refusal:
        return _answer_with_refusal(refusal, request, host)


def _find_screen(name: str, host: Host) -> Screen:
    """Return the screen of this name: the host's, a shared one, or one that a game adds."""
    screen = host.screens.get(name) or _SHARED_SCREENS.get(name)
    if screen:
        return screen
    for game_screens in GAME_SCREENS.values():
        if name in game_screens.extra_screens:
            return game_screens.extra_screens[name]
    raise UnknownGame(_("Tableside has no screen at this address."))


def _answer_with_refusal(refusal: Exception, request: Request, host: Host) -> Answer:
    """Tell the player why a request failed, in the form that suits what was asked.

    A screen that cannot be opened becomes a page with the reason. A refused tap gets a notice,
    and the client drops it. Anything else is "trouble", so the client sends it again: a tap that
    met a full disk may well succeed later.
    """
    if request.is_opening:
        frame = _draw_frame(Frame(), request, host)
        return {"frame": frame, "html": render("dead_end.html", reason=refusal)}
    if request.tap and not isinstance(refusal, DiskTrouble):
        return {"notice": str(refusal)}
    return {"trouble": str(refusal)}


def _draw_frame(frame: Frame, request: Request, host: Host) -> dict[str, object]:
    """Return the "frame" part of an answer: the HTML around a screen, and the client's settings.

    The keys are those that client/protocol.d.ts declares.
    """
    html = render(
        "frame.html",
        css=read_static(*_STYLES_OF_EVERY_SCREEN, *frame.styles),
        shows_menu=frame.has_menu and not frame.fills_page,
        panels=frame.panels,
        here=frame.menu_item or request.screen_name,
        has_computer=host.has_computer,
    )
    return {
        "html": html,
        "address": frame.address or request.address,
        "fills": frame.fills_page,
        "opened": frame.open_panel,
        "texts": client_texts.for_the_client(host.has_computer),
    }
