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
    """Return the most that a request's cookies allow it to do."""
    if loopback_login.is_logged_in(request):
        return Access.PLAY
    access = Access.NONE
    for name in COOKIES.values():
        if token := request.cookies.get(name):
            access = max(access, pairing.access_for_token(disk.home_folder(), token))
    return access


def form_address(destination: str) -> str:
    """Return the address of the form for a typed code, which leads on to `destination`."""
    return f"{FORM_PATH}?{urlencode({'then': destination})}"


def login_script(request: HTTPConnection, leave_on_status: int, destination: str) -> str:
    """Return a <script> that logs a browser on this machine in, or "" if the request needs none.

    The script fetches the loopback cookie, and then asks the gate whether it is let in: 200 means
    yes, and 403 no. If the answer is `leave_on_status`, it goes to `destination`.
    """
    is_local_page = request.scope.get("method") == "GET" and proxy.seems_local(request)
    if not is_local_page or granted_access(request) is Access.PLAY:
        return ""
    # A redirect's address is on this host, and has no markup in it.
    safe_destination = responses.redirect(destination).headers["location"]
    arguments = [loopback_login.HOSTS, loopback_login.port(), leave_on_status, safe_destination]
    return read_static("server/login_script.html").replace("ARGUMENTS", json.dumps(arguments))


def unpaired_page(request: HTTPConnection, trouble: str = "", destination: str = "") -> Response:
    """Refuse a request with the page that takes a code, and says `trouble` if there is any.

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
    """Pair the device if its address carries a valid token. Return None if it carries none."""
    token = request.query_params.get(PARAMETER)
    if not token:
        return None
    return _pair_by_token(request, token, responses.address_without(request, PARAMETER))


async def answer_code_form(request: Request) -> Response:
    """Show the form for a typed code, or pair the device whose form holds a right one."""
    destination = request.query_params.get("then", "/")
    if granted_access(request) is Access.PLAY:
        return responses.redirect(destination)
    if request.method != "POST":
        return unpaired_page(request, destination=destination)
    digits = short_codes.extract_digits(await _read_typed_code(request))
    if len(digits) != short_codes.DIGITS:  # a slip, which costs no try
        slip = ngettext("A code has {n} digit.", "A code has {n} digits.", short_codes.DIGITS)
        return unpaired_page(request, slip, destination)
    if welcome := _pair_by_token(request, short_codes.redeem(digits), destination):
        return welcome
    wrong_code = _("That code is wrong, used or too old. Look at Devices again.")
    return unpaired_page(request, wrong_code, destination)


def _pair_by_token(request: HTTPConnection, token: str, destination: str) -> Response | None:
    """Return a redirect that stores the token in a cookie, or None if the token is not valid.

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
    """Return the text of the posted form's code field, or "" if the form is cut off or too long."""
    try:
        body = await responses.read_body(request, _MOST_FORM_BYTES)
    except ClientDisconnect:
        return ""
    if not body:
        return ""
    fields = parse_qs(body.decode(errors="replace"))
    return fields.get("code", [""])[0]
