"""Who may ask for what. Every request passes here: pages, sockets, uploads and downloads.

A paired device, or a browser on this machine, may ask for anything. A watching device, such as a
TV, gets the scoreboard alone. A side's link opens what only that side of one game may see, such as
its half of Duet's key. Anyone may have the scripts and the icons. Everything else gets the page
that takes a pairing code.
"""

import re

from starlette.requests import HTTPConnection, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from engine.storage import disk
from engine.text.catalogue import _

from . import admission, pairing, proxy, public_files
from .pairing import Access

# A side's link is this path, and then GAME/SIDE/TOKEN.
SIDE_LINK_PATH = "/half/"
# What a watching device is given at /watch. It has no Streamlit, whose socket opens every page.
SCOREBOARD_PATH = "/_scoreboard"
_SIDE_LINK = re.compile(SIDE_LINK_PATH + r"(?P<game>[^/]+)/(?P<side>[01])/(?P<token>\w+)")
# Streamlit's empty page, its files and its health check. Games come by other addresses.
_SHOWS_NO_GAME = re.compile(r"/([a-z]\w*|static/.+|_stcore/health)?")
_POLICY_VIOLATION = 1008  # a WebSocket's close code
_NO_FRAMING_HEADERS = [
    (b"content-security-policy", b"frame-ancestors 'self'"),
    (b"x-frame-options", b"SAMEORIGIN"),
]


class Gate:
    """Middleware that lets a request through to the app, or answers it with a refusal."""

    def __init__(self, app: ASGIApp) -> None:
        """Wrap `app`, the next ASGI layer, to which requests are passed on."""
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Let a request through to the app only if its device is allowed to make it.

        Another site's requests are always refused, and the form for a pairing code is open to all.
        """
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        request = HTTPConnection(scope)
        if proxy.is_from_another_site(request):
            handler = _refusal(request)
        elif scope["type"] == "http" and scope["path"] == admission.FORM_PATH:
            handler = await admission.answer_code_form(Request(scope, receive))
        else:
            proxy.restore_host(request)
            handler = self._choose_handler(request)
        return await handler(scope, receive, send)

    def _choose_handler(self, request: HTTPConnection) -> ASGIApp:
        """Return what answers a request: the app if it is allowed, else a redirect or a refusal."""
        path = request.scope["path"]
        only_reads = request.scope.get("method") in ("GET", "HEAD")
        if only_reads and public_files.is_public(path):
            return self.app
        # A side's secret, such as its half of Duet's key, opens by its link's token and no cookie.
        if f"{path}/".startswith(SIDE_LINK_PATH):
            if only_reads and _is_valid_side_link(path):
                return self.app
            return _refusal(request, destination="/")
        paired_redirect = admission.pair_by_link(request) if only_reads else None
        if paired_redirect:
            return paired_redirect

        access = admission.granted_access(request)
        if access is Access.PLAY:
            return self._serve_while_paired
        if access is Access.WATCH and only_reads and path == admission.WATCH_PATH:
            return self._serve_scoreboard
        # A browser on this machine has no cookie until its first page has run the login script.
        if only_reads and proxy.seems_local(request) and _SHOWS_NO_GAME.fullmatch(path):
            return self.app
        if admission.PARAMETER in request.query_params:
            return _refusal(request, _("That link no longer pairs a device."))
        return _refusal(request)

    async def _serve_scoreboard(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Give a device that may only watch, such as a TV, a scoreboard page without Streamlit.

        Streamlit's own page for /watch would need its socket, which opens every other page too.
        """
        await self.app({**scope, "path": SCOREBOARD_PATH}, receive, send)

    async def _serve_while_paired(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Let a request through, and close its socket if the pairing is reset while it is open."""
        request = HTTPConnection(scope)

        async def receive_if_paired() -> Message:
            """Return the next message, or close the socket if its device has been unpaired."""
            message = await receive()
            is_socket_data = message["type"] == "websocket.receive"
            if is_socket_data and admission.granted_access(request) is not Access.PLAY:
                await send({"type": "websocket.close", "code": _POLICY_VIOLATION})
                return {"type": "websocket.disconnect", "code": _POLICY_VIOLATION}
            return message

        await self.app(scope, receive_if_paired, send)


def _is_valid_side_link(path: str) -> bool:
    """Say whether a path is a valid link to one side's secret, such as its half of Duet's key.

    Such a path is /half/GAME/SIDE/TOKEN. Its token lets in a phone that is not paired.
    """
    link = _SIDE_LINK.fullmatch(path)
    if link is None:
        return False
    return pairing.is_side_token(disk.home_folder(), link["game"], int(link["side"]), link["token"])


def _refusal(request: HTTPConnection, trouble: str = "", destination: str = "") -> ASGIApp:
    """Return the way to refuse a request: closing a socket, or the page for a pairing code."""
    if request.scope["type"] == "websocket":
        return WebSocketClose(_POLICY_VIOLATION)
    return admission.unpaired_page(request, trouble, destination)


class FrameProtection:
    """Middleware that forbids other sites to show our pages in a frame.

    In an invisible frame on another site, a player's clicks would record moves.
    """

    def __init__(self, app: ASGIApp) -> None:
        """Wrap `app`, the next ASGI layer, to which requests are passed on."""
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Pass a request on, and add the headers that forbid framing to its response."""

        async def send_with_headers(message: Message) -> None:
            """Send a part of the response, adding the headers that forbid other sites' frames."""
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *_NO_FRAMING_HEADERS]
            await send(message)

        await self.app(scope, receive, send_with_headers)
