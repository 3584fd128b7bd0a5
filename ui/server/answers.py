"""Redirects that stay on this server, and cookies that a device keeps."""

from urllib.parse import quote, urlencode

from starlette.requests import HTTPConnection
from starlette.responses import RedirectResponse, Response

from . import proxy

UNCACHED = {"Cache-Control": "no-store"}
_COOKIE_SECONDS = 400 * 86400  # the longest that browsers keep one


def address_without(request: HTTPConnection, parameter: str) -> str:
    """The path and the rest of the query."""
    rest = urlencode([pair for pair in request.query_params.multi_items() if pair[0] != parameter])
    return quote(request.scope["path"]) + (f"?{rest}" if rest else "")


def redirect(address: str) -> Response:
    # After two slashes, a browser would read the name of another host.
    return RedirectResponse("/" + address.lstrip("/\\"), 303, UNCACHED)


def remember(request: HTTPConnection, response: Response, cookie: str, value: str) -> None:
    secure = proxy.came_over_https(request)
    response.set_cookie(cookie, value, _COOKIE_SECONDS, httponly=True, secure=secure)
