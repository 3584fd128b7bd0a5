"""Pairing. Every request passes here first: pages, sockets, uploads and downloads."""

import ipaddress
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from engine.storage import disk, pairing

from ..markup import render

COOKIE = "tableside_pairing"
# These routes check a token of their own, which opens one half of one key.
HALF_PATH = "/half/"
_COOKIE_SECONDS = 400 * 86400  # the longest that browsers keep one
_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip")


def is_loopback(host: str | None) -> bool:
    try:
        address = ipaddress.ip_address(host or "")
    except ValueError:
        return host == "localhost"
    return (getattr(address, "ipv4_mapped", None) or address).is_loopback


def _is_this_machine(request: HTTPConnection) -> bool:
    """The Host header counts too, or any web page could point its own name at loopback."""
    return (
        is_loopback(request.client and request.client.host)
        and is_loopback(urlsplit(f"//{request.headers.get('host', '')}").hostname)
        and not any(header in request.headers for header in _PROXY_HEADERS)
    )


def _is_from_another_site(request: HTTPConnection) -> bool:
    origin = request.headers.get("origin")
    return origin is not None and urlsplit(origin).netloc != request.headers.get("host")


def _paired(request: HTTPConnection) -> Response:
    rest = request.url.remove_query_params("pair")
    path = "/" + rest.path.lstrip("/\\")
    response = RedirectResponse(f"{path}?{rest.query}" if rest.query else path, 303)
    response.set_cookie(COOKIE, request.query_params["pair"], _COOKIE_SECONDS, httponly=True)
    return response


class Gate:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] not in ("http", "websocket"):
            return await self.app(scope, receive, send)
        request, home = HTTPConnection(scope), disk.home_folder()
        is_http = scope["type"] == "http"
        cookie = request.cookies.get(COOKIE, "")

        async def while_paired() -> Message:
            """Resetting the pairing also ends the sockets that are open."""
            message = await receive()
            if message["type"] == "websocket.receive" and not pairing.admits(home, cookie):
                await send({"type": "websocket.close", "code": 1008})
                return {"type": "websocket.disconnect", "code": 1008}
            return message

        try:
            foreign, local = _is_from_another_site(request), _is_this_machine(request)
        except ValueError:  # a malformed header
            foreign, local = True, False
        if not foreign:
            offered = request.query_params.get("pair")
            if is_http and offered and pairing.admits(home, offered):
                return await _paired(request)(scope, receive, send)
            if local or (is_http and scope["path"].startswith(HALF_PATH)):
                return await self.app(scope, receive, send)
            if pairing.admits(home, cookie):
                return await self.app(scope, while_paired, send)
        if is_http:
            page = HTMLResponse(render("server/unpaired.html"), 403, {"Cache-Control": "no-store"})
            return await page(scope, receive, send)
        return await send({"type": "websocket.close", "code": 1008})
