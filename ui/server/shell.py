"""Giving Streamlit's one HTML page our language, name and head. It has no setting for them."""

import re
from collections.abc import Callable

from starlette.datastructures import Headers
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from engine.text.catalogue import language

from ..table.page import floor
from . import admission, answers

_PAGE_PATH = re.compile(r"/([a-z]\w*)?")
# With these, the answer could be compressed, partial or empty.
_HEADERS_LEFT_OUT = (b"accept-encoding", b"if-none-match", b"if-modified-since", b"range")


def dressed(page: str, head: str, knock: str) -> str:
    return (
        page.replace('<html lang="en">', f'<html lang="{language().replace("_", "-")}">', 1)
        .replace("<title>Streamlit</title>", f"<title>Tableside</title>{floor.head()}{knock}", 1)
        .replace("</head>", f"{head}</head>", 1)
    )


class Shell:
    def __init__(self, app: ASGIApp, head: Callable[[], str]) -> None:
        self.app, self.head = app, head

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "GET" or not _PAGE_PATH.fullmatch(scope["path"]):
            return await self.app(scope, receive, send)
        page: bytearray | None = None

        async def send_dressed(message: Message) -> None:
            nonlocal page
            if message["type"] == "http.response.start" and message["status"] == 200:
                is_html = "text/html" in Headers(raw=message["headers"]).get("content-type", "")
                page = bytearray() if is_html else None
            if page is None:
                return await send(message)
            page += message.get("body", b"")
            if message["type"] == "http.response.body" and not message.get("more_body"):
                request = HTTPConnection(scope)
                form = admission.form_address(answers.address_without(request, admission.PARAMETER))
                whole = dressed(page.decode(), self.head(), admission.knock(request, 403, form))
                # The page depends on the cookie and on this run's second port. Under "no-cache", a
                # restored tab or the Back button would still show a stored copy without asking.
                await HTMLResponse(whole, 200, answers.UNCACHED)(scope, receive, send)
            return None

        headers = [header for header in scope["headers"] if header[0] not in _HEADERS_LEFT_OUT]
        # Without extensions, the file comes as a body and not as a path for the server to send.
        plainly = {**scope, "headers": headers, "extensions": {}}
        return await self.app(plainly, receive, send_dressed)
