"""Becoming paired, by a link or by a typed code, and the page that an unpaired device sees."""

import json
from contextlib import suppress
from urllib.parse import parse_qs, urlencode

from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import HTMLResponse, Response

from engine.storage import disk
from engine.text.catalogue import _, language, languages, ngettext
from ui.table.templates import render, static

from . import answers, door, pairing, proxy, short_codes
from .pairing import Access

# Two cookies, so that a tablet which scans the TV's code stays a tablet.
COOKIES = {Access.PLAY: "tableside_pairing", Access.WATCH: "tableside_watching"}
PARAMETER = "pair"
FORM_PATH = "/_pair"
WATCH_PATH = "/watch"
_MOST_FORM_BYTES = 1024


def access_of(request: HTTPConnection) -> Access:
    offered = request.cookies.get(door.COOKIE)
    if offered and proxy.seems_local(request) and pairing.same(offered, door.token()):
        return Access.PLAY
    tokens = filter(None, map(request.cookies.get, COOKIES.values()))
    return max((pairing.access(disk.home_folder(), token) for token in tokens), default=Access.NONE)


def form_address(wanted: str) -> str:
    return f"{FORM_PATH}?{urlencode({'then': wanted})}"


def knock(request: HTTPConnection, status: int, onward: str) -> str:
    """A script that tries for this machine's cookie, and goes `onward` if that ends in `status`."""
    may = request.scope.get("method") == "GET" and proxy.seems_local(request)
    if not may or access_of(request) is Access.PLAY:
        return ""
    onward = answers.redirect(onward).headers["location"]  # on this host, and with no markup
    arguments = json.dumps([door.HOSTS, door.port(), status, onward])
    return static("server/knock.html").replace("ARGUMENTS", arguments)


def refusal(request: HTTPConnection, trouble: str = "", wanted: str = "") -> Response:
    """The page that takes a code, and then leads on to the address that was `wanted`."""
    wanted = wanted or answers.address_without(request, PARAMETER)
    page = render(
        "server/unpaired.html",
        trouble=trouble,
        watching=access_of(request) is Access.WATCH,
        other_languages=[code for code in languages() if code != language()],
        action=form_address(wanted),
        knock=knock(request, 200, wanted),
    )
    return HTMLResponse(page, 403, answers.UNCACHED)


def _admit(request: HTTPConnection, token: str, wanted: str) -> Response | None:
    access = pairing.access(disk.home_folder(), token)
    if access is Access.NONE:
        return None
    if access is Access.WATCH and wanted.partition("?")[0] != WATCH_PATH:
        wanted = WATCH_PATH
    response = answers.redirect(wanted)
    answers.remember(request, response, COOKIES[access], token)
    return response


def by_link(request: HTTPConnection) -> Response | None:
    """None unless the address carries a token that holds."""
    token = request.query_params.get(PARAMETER)
    return _admit(request, token, answers.address_without(request, PARAMETER)) if token else None


async def _typed_code(request: Request) -> str:
    with suppress(ClientDisconnect):
        if body := await answers.body_of(request, _MOST_FORM_BYTES):
            return parse_qs(body.decode(errors="replace")).get("code", [""])[0]
    return ""


async def by_typed_code(request: Request) -> Response:
    wanted = request.query_params.get("then", "/")
    if access_of(request) is Access.PLAY:
        return answers.redirect(wanted)
    if request.method != "POST":
        return refusal(request, wanted=wanted)
    digits = short_codes.digits_in(await _typed_code(request))
    if len(digits) != short_codes.DIGITS:  # a slip, which costs no try
        slip = ngettext("A code has {n} digit.", "A code has {n} digits.", short_codes.DIGITS)
        return refusal(request, slip, wanted)
    return _admit(request, short_codes.redeem(digits), wanted) or refusal(
        request, _("That code is wrong, used or too old. Look at Devices again."), wanted
    )
