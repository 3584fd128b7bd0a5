"""Who may ask for what. Every request passes here: pages, sockets, uploads and downloads."""

import re

from starlette.requests import HTTPConnection, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from engine.storage import disk
from engine.text.catalogue import _

from . import admission, home_screen, pairing, proxy, scripts
from .pairing import Access

HALF_PATH = "/half/"
# What a watching device is given at /watch. It has no Streamlit, whose socket opens every page.
SCOREBOARD_PATH = "/_scoreboard"
_HALF = re.compile(HALF_PATH + r"(?P<game>[^/]+)/(?P<side>[01])/(?P<token>\w+)")
# Streamlit's empty page, its files and its health check. Games come by other addresses.
_NO_GAME = re.compile(r"/([a-z]\w*|static/.+|_stcore/health)?")
_POLICY_VIOLATION = 1008


def _only_reads(request: HTTPConnection) -> bool:
    return request.scope.get("method") in ("GET", "HEAD")


def _opens_a_half(request: HTTPConnection) -> bool:
    half = _HALF.fullmatch(request.scope["path"])
    return half is not None and pairing.opens_half(
        disk.home_folder(), half["game"], int(half["side"]), half["token"]
    )


def _refusal(request: HTTPConnection, trouble: str = "", wanted: str = "") -> ASGIApp:
    if request.scope["type"] == "websocket":
        return WebSocketClose(_POLICY_VIOLATION)
    return admission.refusal(request, trouble, wanted)


class Gate:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        request = HTTPConnection(scope)
        if proxy.is_from_another_site(request):
            answer = _refusal(request)
        elif scope["type"] == "http" and scope["path"] == admission.FORM_PATH:
            answer = await admission.by_typed_code(Request(scope, receive))
        else:
            proxy.restore_host(request)
            answer = self._answer_to(request)
        return await answer(scope, receive, send)

    def _answer_to(self, request: HTTPConnection) -> ASGIApp:
        path, reads = request.scope["path"], _only_reads(request)
        if reads and (path in home_screen.PATHS or path.startswith(scripts.PATH)):
            return self.app
        if f"{path}/".startswith(HALF_PATH):
            return self.app if reads and _opens_a_half(request) else _refusal(request, wanted="/")
        if reads and (welcome := admission.by_link(request)):
            return welcome
        access = admission.access_of(request)
        if access is Access.PLAY:
            return self._while_paired
        if access is Access.WATCH and reads and path == admission.WATCH_PATH:
            return self._scoreboard
        if reads and proxy.seems_local(request) and _NO_GAME.fullmatch(path):
            return self.app
        if admission.PARAMETER in request.query_params:
            return _refusal(request, _("That link no longer pairs a device."))
        return _refusal(request)

    async def _scoreboard(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self.app({**scope, "path": SCOREBOARD_PATH}, receive, send)

    async def _while_paired(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Resetting the pairing also ends the sockets that are open."""
        request = HTTPConnection(scope)

        async def receive_if_paired() -> Message:
            message = await receive()
            is_data = message["type"] == "websocket.receive"
            if is_data and admission.access_of(request) is not Access.PLAY:
                await send({"type": "websocket.close", "code": _POLICY_VIOLATION})
                return {"type": "websocket.disconnect", "code": _POLICY_VIOLATION}
            return message

        await self.app(scope, receive_if_paired, send)
