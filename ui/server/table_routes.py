"""The table's line to the server. These routes are private.

Taps do not travel as Streamlit events, which are merged when quick and lost when offline. A
request has an answer, and needs no session, so it works the moment a restarted server is up.
"""

import asyncio
import logging
import threading
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pathlib import Path

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect
from starlette.requests import Request as HttpRequest
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from engine.errors import REFUSALS, BadFile
from engine.photo import limits
from engine.photo.limits import Cause, PhotoRefused
from engine.photo.worker import Worker
from engine.storage import disk
from engine.text.catalogue import _

from ..table.answering import answer
from ..table.asking import Answer, Host, Request, address
from ..table.templates import render
from . import admission, lan, pairing, scripts
from .answers import UNCACHED, body_of, own_fault
from .gate import HALF_PATH, SCOREBOARD_PATH

PATH = "/_table"
_MOST_BYTES = 64_000
_MOST_PHOTOS_AT_ONCE = 3
_UPLOAD_SECONDS = 180

_photo_slots = asyncio.Semaphore(_MOST_PHOTOS_AT_ONCE)


@cache
def _once_in_a_thread(work: Callable[[], object]) -> None:
    threading.Thread(target=work, daemon=True).start()


@cache
def _photo_reader() -> Worker | None:
    return Worker() if limits.has_extra() else None


def host() -> Host:
    return Host(
        disk.home_folder(), _photo_reader(), _once_in_a_thread, is_on_the_network=lan.is_serving()
    )


def _answered(request: Request) -> Response:
    try:
        said = answer(request, host())
    except Exception:
        # A tap that went unanswered would be sent for ever, and hold up all behind it.
        logging.getLogger(__name__).exception("The table could not answer")
        said = Answer(notice=own_fault()) if request.tap else Answer(trouble=own_fault())
    return JSONResponse(said, headers=UNCACHED)


async def asked(http: HttpRequest) -> Response:
    try:
        if (body := await body_of(http, _MOST_BYTES)) is None:
            raise BadFile(_("This text is far too long. Shorten it."))
        return await run_in_threadpool(_answered, Request.read(body))
    except REFUSALS as refusal:
        return JSONResponse({"notice": str(refusal)})
    except ClientDisconnect:
        return Response(status_code=408)


async def _photo(http: HttpRequest) -> Response:
    try:
        request = Request.read(http.query_params.get("request", ""))
        if _photo_slots.locked():
            raise PhotoRefused(Cause.BUSY)
        async with _photo_slots:
            async with asyncio.timeout(_UPLOAD_SECONDS):
                photo = await body_of(http, limits.LARGEST_FILE)
            if photo is None:
                raise PhotoRefused(Cause.HEAVY_FILE)
            return await run_in_threadpool(_answered, replace(request, upload=photo))
    except REFUSALS as refusal:
        return JSONResponse({"notice": str(refusal)})
    except (ClientDisconnect, TimeoutError):
        return Response(status_code=408)


def _alone(http: HttpRequest, screen: str) -> Response:
    """A page for that one screen, which then asks this same address for it."""
    query = http.query_params
    if "known" in query:
        return _answered(Request(screen, whole="whole" in query, known=query["known"]))
    page = render("server/plain.html", scripts=scripts.head("server/client/plain.js"))
    return HTMLResponse(page, headers=UNCACHED | {"Referrer-Policy": "no-referrer"})


def _scoreboard(http: HttpRequest) -> Response:
    game_id = http.query_params.get("game")
    try:
        if game_id and "known" not in http.query_params:
            host().journals.open(game_id)
    except REFUSALS as refusal:
        return admission.refusal(http, str(refusal), admission.WATCH_PATH)
    return _alone(http, address("watch", game=game_id))


def half_path(home: Path, game_id: str, side: int) -> str:
    return f"{HALF_PATH}{game_id}/{side}/{pairing.half_token(home, game_id, side)}"


def _half(http: HttpRequest) -> Response:
    game_id, side, token = (http.path_params[part] for part in ("game", "side", "token"))
    if not pairing.opens_half(disk.home_folder(), game_id, side, token):
        return Response(status_code=403)
    return _alone(http, address("key", game=game_id, side=str(side)))


class TableLine:
    """Answers before Streamlit's layers, whose sessions and compression a tap has no use for."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_ours = (scope.get("method"), scope.get("path")) == ("POST", PATH)
        answering = await asked(HttpRequest(scope, receive)) if is_ours else self.app
        await answering(scope, receive, send)


ROUTES = [
    Route(f"{PATH}/photo", _photo, methods=["POST"]),
    Route(SCOREBOARD_PATH, _scoreboard),
    Route(HALF_PATH + "{game}/{side:int}/{token}", _half),
    scripts.ROUTE,
]
