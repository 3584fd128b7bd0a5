"""What the routes share: reading a bounded body, redirecting, and setting a lasting cookie."""

from urllib.parse import quote, urlencode

from starlette.requests import HTTPConnection, Request
from starlette.responses import RedirectResponse, Response

from engine.text.catalogue import _

from . import proxy

UNCACHED = {"Cache-Control": "no-store"}
_COOKIE_SECONDS = 400 * 86400  # the longest that browsers keep one


def internal_error_message() -> str:
    """Return the sentence that a player reads after an unexpected exception."""
    return _(
        "Tableside ran into a fault of its own. Every confirmed move is saved: reload to go "
        "on. The details are in the terminal that started it."
    )


async def read_body(request: Request, most_bytes: int) -> bytes | None:
    """Return a request's body, or None as soon as it proves longer than `most_bytes`."""
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most_bytes:
            return None
    return bytes(body)


def address_without(request: HTTPConnection, parameter: str) -> str:
    """Return the request's path and query, with one parameter left out.

    Without "lang", /play?game=x&lang=ru becomes /play?game=x.
    """
    path = quote(request.scope["path"])
    pairs = request.query_params.multi_items()
    query = urlencode([(name, value) for name, value in pairs if name != parameter])
    return f"{path}?{query}" if query else path


def redirect(address: str) -> Response:
    """Redirect to an address on this server, whatever `address` begins with."""
    # After two slashes, a browser would read the name of another host.
    return RedirectResponse("/" + address.lstrip("/\\"), 303, UNCACHED)


def set_lasting_cookie(request: HTTPConnection, response: Response, name: str, value: str) -> None:
    """Set a cookie that scripts cannot read, for as long as the browser will keep it."""
    is_secure = proxy.came_over_https(request)
    response.set_cookie(name, value, _COOKIE_SECONDS, httponly=True, secure=is_secure)
