"""Giving Streamlit's one HTML page, its shell, our language, title and head.

Streamlit has no setting for these, so the page is rewritten on its way out.
"""

import re
from collections.abc import Callable

from starlette.datastructures import Headers
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from engine.text.catalogue import language

from ..table.page import floor
from . import admission, responses

_PAGE_PATH = re.compile(r"/([a-z]\w*)?")
# With these, Streamlit's response could be compressed, partial or empty.
_HEADERS_LEFT_OUT = (b"accept-encoding", b"if-none-match", b"if-modified-since", b"range")


class ShellRewriter:
    """Middleware that rewrites Streamlit's page. `head` returns the tags to add to its head."""

    def __init__(self, app: ASGIApp, head: Callable[[], str]) -> None:
        """Wrap `app`, which serves Streamlit's page. `head` returns tags to add to its <head>."""
        self.app = app
        self.head = head

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Send Streamlit's HTML page with our language, title and scripts. All else passes as is.

        Streamlit has no setting for those, so its page is collected whole and then rewritten.
        """
        if scope.get("method") != "GET" or not _PAGE_PATH.fullmatch(scope["path"]):
            return await self.app(scope, receive, send)
        is_page = False
        page = bytearray()

        async def send_rewritten(message: Message) -> None:
            """Collect an HTML page's chunks and send it rewritten. Pass any other response on."""
            nonlocal is_page
            if message["type"] == "http.response.start":
                is_page = _starts_html_page(message)
            if not is_page:
                await send(message)
                return
            page.extend(message.get("body", b""))
            is_whole = message["type"] == "http.response.body" and not message.get("more_body")
            if is_whole:
                response = self._rewrite(page.decode(), HTTPConnection(scope))
                await response(scope, receive, send)

        return await self.app(_ask_for_plain_body(scope), receive, send_rewritten)

    def _rewrite(self, page: str, request: HTTPConnection) -> Response:
        """Return Streamlit's page with our language, title and head, and with the login script.

        That script lets a browser on this machine in without pairing. If it fails, it leads to the
        form for a pairing code.
        """
        code_form = admission.form_address(responses.address_without(request, admission.PARAMETER))
        login_script = admission.login_script(request, leave_on_status=403, destination=code_form)
        title_and_scripts = f"<title>Tableside</title>{floor.script_tag()}{login_script}"
        language_tag = language().replace("_", "-")
        page = page.replace('<html lang="en">', f'<html lang="{language_tag}">', 1)
        page = page.replace("<title>Streamlit</title>", title_and_scripts, 1)
        page = page.replace("</head>", f"{self.head()}</head>", 1)
        # The page depends on the cookie and on this run's second port. Under "no-cache", a
        # restored tab or the Back button would still show a stored copy without asking.
        return HTMLResponse(page, 200, responses.UNCACHED)


def _starts_html_page(start: Message) -> bool:
    """Say whether the first message of a response announces a successful HTML page.

    If so, it is Streamlit's page, which is held back and given our title, language and scripts.
    """
    if start["status"] != 200:
        return False
    return "text/html" in Headers(raw=start["headers"]).get("content-type", "")


def _ask_for_plain_body(scope: Scope) -> Scope:
    """Return a request changed so that its response can be rewritten: whole and uncompressed."""
    headers = [header for header in scope["headers"] if header[0] not in _HEADERS_LEFT_OUT]
    # With extensions, the file could come as a path for the server to send.
    return {**scope, "headers": headers, "extensions": {}}
