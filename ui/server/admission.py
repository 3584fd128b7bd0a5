"""How a device becomes paired, by a link or a typed code, and the page that it sees until then."""

import json
from urllib.parse import parse_qs, urlencode

from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import HTMLResponse, Response

from engine.storage import disk
from engine.text.catalogue import _, language, languages, ngettext
from ui.table.templates import read_static, render

from . import loopback_login, pairing, proxy, responses, short_codes
from .pairing import Access

# Two cookies, so that a tablet which scans the TV's code stays a tablet.
COOKIES = {Access.PLAY: "tableside_pairing", Access.WATCH: "tableside_watching"}
# The query parameter in which a pairing link carries its token.
PARAMETER = "pair"
FORM_PATH = "/_pair"
WATCH_PATH = "/watch"
_MOST_FORM_BYTES = 1024


def granted_access(request: HTTPConnection) -> Access:
    """Return the most that a request's cookies allow it to do: play, only watch, or nothing.

    A browser that has proved to be on this machine may play without pairing.
    """
    if loopback_login.is_logged_in(request):
        return Access.PLAY
    access = Access.NONE
    for name in COOKIES.values():
        if token := request.cookies.get(name):
            access = max(access, pairing.access_for_token(disk.home_folder(), token))
    return access


def form_address(destination: str) -> str:
    """Return the address of the form that takes a pairing code, and then leads to `destination`."""
    return f"{FORM_PATH}?{urlencode({'then': destination})}"


def login_script(request: HTTPConnection, leave_on_status: int, destination: str) -> str:
    """Return a <script> that logs a browser on this machine in, or "" if the request needs none.

    Such a browser need not pair. The script fetches a cookie from a second port, which only this
    machine can reach, and then asks the gate whether it is let in. If the answer is
    `leave_on_status`, the browser goes to `destination`: the app's page leaves on 403 for the
    pairing form, and that form leaves on 200 for the app.
    """
    is_local_page = request.scope.get("method") == "GET" and proxy.seems_local(request)
    if not is_local_page or granted_access(request) is Access.PLAY:
        return ""
    # `destination` may come from the request. Building a redirect to it escapes any markup, and
    # keeps it on this server.
    safe_destination = responses.redirect(destination).headers["location"]
    arguments = [loopback_login.HOSTS, loopback_login.port(), leave_on_status, safe_destination]
    return read_static("server/login_script.html").replace("ARGUMENTS", json.dumps(arguments))


def unpaired_page(request: HTTPConnection, trouble: str = "", destination: str = "") -> Response:
    """Refuse an unpaired device with the page that takes a pairing code, and shows any `trouble`.

    A right code leads on to `destination`, which by default is the address that was asked for.
    """
    destination = destination or responses.address_without(request, PARAMETER)
    page = render(
        "server/unpaired.html",
        trouble=trouble,
        watching=granted_access(request) is Access.WATCH,
        other_languages=[code for code in languages() if code != language()],
        action=form_address(destination),
        login_script=login_script(request, leave_on_status=200, destination=destination),
    )
    return HTMLResponse(page, 403, responses.UNCACHED)


def pair_by_link(request: HTTPConnection) -> Response | None:
    """Pair a device that has opened a pairing link, as from a QR code, or else return None.

    The response stores the link's token in a cookie, and redirects to the address without it.
    """
    token = request.query_params.get(PARAMETER)
    if not token:
        return None
    return _pair_by_token(request, token, responses.address_without(request, PARAMETER))


async def answer_code_form(request: Request) -> Response:
    """Show the form for typing a pairing code, or pair the device that has posted a right one."""
    destination = request.query_params.get("then", "/")
    if granted_access(request) is Access.PLAY:
        return responses.redirect(destination)
    if request.method != "POST":
        return unpaired_page(request, destination=destination)
    digits = short_codes.extract_digits(await _read_typed_code(request))
    if len(digits) != short_codes.DIGITS:  # This does not count against the limit on wrong codes.
        wrong_length = ngettext(
            "A code has {n} digit.", "A code has {n} digits.", short_codes.DIGITS
        )
        return unpaired_page(request, wrong_length, destination)
    token = short_codes.redeem(digits)
    if paired_redirect := _pair_by_token(request, token, destination):
        return paired_redirect
    wrong_code = _("That code is wrong, used or too old. Look at Devices again.")
    return unpaired_page(request, wrong_code, destination)


def _pair_by_token(request: HTTPConnection, token: str, destination: str) -> Response | None:
    """Pair a device, by a redirect that stores its token in a cookie. An invalid token gives None.

    A device that may only watch is sent to the scoreboard, wherever it wanted to go.
    """
    access = pairing.access_for_token(disk.home_folder(), token)
    if access is Access.NONE:
        return None
    if access is Access.WATCH and destination.partition("?")[0] != WATCH_PATH:
        destination = WATCH_PATH
    response = responses.redirect(destination)
    responses.set_lasting_cookie(request, response, COOKIES[access], token)
    return response


async def _read_typed_code(request: Request) -> str:
    """Return the pairing code that was posted, as typed, or "" if the form is cut off or huge."""
    try:
        body = await responses.read_body(request, _MOST_FORM_BYTES)
    except ClientDisconnect:
        return ""
    if not body:
        return ""
    fields = parse_qs(body.decode(errors="replace"))
    return fields.get("code", [""])[0]
