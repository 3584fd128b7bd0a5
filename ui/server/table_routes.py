"""The HTTP routes by which the table's client reaches the table. They are no public API.

Taps do not travel as Streamlit events, which are merged when quick and lost when offline. A
request has an answer, and needs no session, so it works the moment a restarted server is up.
client/transport.js is the browser's side.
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
from engine.photo.limits import PhotoRefused, RefusalCause
from engine.photo.worker import PhotoWorker
from engine.storage import disk
from engine.text.catalogue import _

from ..table.protocol import Answer, Host, Request, address
from ..table.router import answer
from ..table.templates import render
from . import admission, lan, pairing, public_files
from .gate import SCOREBOARD_PATH, SIDE_LINK_PATH
from .responses import UNCACHED, internal_error_message, read_body

PATH = "/_table"
# The table's screen that a side's link opens. A game that has secrets for each side provides it.
_SIDE_SCREEN = "key"
_MOST_REQUEST_BYTES = 64_000
_MOST_PHOTOS_AT_ONCE = 3
_UPLOAD_SECONDS = 180
_REQUEST_TIMEOUT = 408

_photo_slots = asyncio.Semaphore(_MOST_PHOTOS_AT_ONCE)
_started_work: set[Callable[[], object]] = set()


def build_host() -> Host:
    """Return what this server offers the table: the home folder, a photo reader and threads."""
    return Host(
        disk.home_folder(), _photo_reader(), _start_in_thread, is_on_the_network=lan.is_serving()
    )


def _start_in_thread(work: Callable[[], object]) -> None:
    """Start slow work in a background thread, unless that same function has been started before.

    The table uses this to load the clue check's word data before the first clue is typed.
    """
    if work not in _started_work:
        _started_work.add(work)
        threading.Thread(target=work, daemon=True).start()


@cache  # Not for speed: all requests share one reader, and so one child process.
def _photo_reader() -> PhotoWorker | None:
    """Return the reader of board photos, or None if the photo extra is not installed."""
    return PhotoWorker() if limits.has_extra() else None


def _ask_table(request: Request) -> Response:
    """Return the table's answer as JSON. An unexpected exception is logged, and gets a sentence."""
    try:
        table_answer = answer(request, build_host())
    except Exception:
        logging.getLogger(__name__).exception("The table could not answer")
        # The client takes `notice` as a refusal, and sends a request again after `trouble`.
        # A tap must be refused, or it would be sent for ever and block the taps behind it.
        message = internal_error_message()
        table_answer = Answer(notice=message) if request.tap else Answer(trouble=message)
    return JSONResponse(table_answer, headers=UNCACHED)


async def serve_request(http: HttpRequest) -> Response:
    """Answer a request that the client has posted as JSON, such as a tap or a poll."""
    try:
        body = await read_body(http, _MOST_REQUEST_BYTES)
        if body is None:
            raise BadFile(_("This text is far too long. Shorten it."))
        return await run_in_threadpool(_ask_table, Request.from_json(body))
    except REFUSALS as refusal:
        return JSONResponse({"notice": str(refusal)})
    except ClientDisconnect:
        return Response(status_code=_REQUEST_TIMEOUT)


async def _serve_photo_upload(http: HttpRequest) -> Response:
    """Answer a request that comes with a photo. The photo is the body, and the JSON in the query.

    Only a few are taken at once, since each is held in memory.
    """
    try:
        request = Request.from_json(http.query_params.get("request", ""))
        if _photo_slots.locked():
            raise PhotoRefused(RefusalCause.BUSY)
        async with _photo_slots:
            async with asyncio.timeout(_UPLOAD_SECONDS):
                photo = await read_body(http, limits.LARGEST_FILE)
            if photo is None:
                raise PhotoRefused(RefusalCause.HEAVY_FILE)
            return await run_in_threadpool(_ask_table, replace(request, upload=photo))
    except REFUSALS as refusal:
        return JSONResponse({"notice": str(refusal)})
    except (ClientDisconnect, TimeoutError):
        return Response(status_code=_REQUEST_TIMEOUT)


def _is_poll(http: HttpRequest) -> bool:
    """Say whether a read-only page, such as the TV's, is polling for its screen, and not loading.

    Both use one address, but a poll adds `known`: the version of the screen that it shows.
    """
    return "known" in http.query_params


def _serve_single_screen(http: HttpRequest, screen_address: str) -> Response:
    """Serve one read-only screen without Streamlit: first a plain page, and then that page's polls.

    This is for a TV, or a phone that shows one side's key. The server chooses the screen, so the
    device can ask for no other.
    """
    if _is_poll(http):
        query = http.query_params
        wants_frame_too = "whole" in query
        request = Request(screen_address, is_opening=wants_frame_too, shown_version=query["known"])
        return _ask_table(request)
    page = render("server/plain.html", scripts=public_files.script_tags("server/client/plain.js"))
    return HTMLResponse(page, headers=UNCACHED | {"Referrer-Policy": "no-referrer"})


def _serve_scoreboard(http: HttpRequest) -> Response:
    """Serve the scoreboard to a device that may only watch. A game that is not there is refused."""
    game_id = http.query_params.get("game")
    if game_id and not _is_poll(http):
        try:
            build_host().journals.open(game_id)
        except REFUSALS as refusal:
            return admission.unpaired_page(http, str(refusal), admission.WATCH_PATH)
    return _serve_single_screen(http, address("watch", game=game_id))


def side_link_path(home: Path, game_id: str, side: int) -> str:
    """Return the path at which an unpaired phone sees one side's secret, such as its Duet key."""
    return f"{SIDE_LINK_PATH}{game_id}/{side}/{pairing.side_token(home, game_id, side)}"


def _serve_side_link(http: HttpRequest) -> Response:
    """Serve one side's secret, such as its half of Duet's key, to a phone that has its link.

    The link's token is checked here too, so that the secret does not depend on the gate alone.
    """
    game_id = http.path_params["game"]
    side = http.path_params["side"]
    if not pairing.is_side_token(disk.home_folder(), game_id, side, http.path_params["token"]):
        return Response(status_code=403)
    return _serve_single_screen(http, address(_SIDE_SCREEN, game=game_id, side=str(side)))


class TableEndpoint:
    """Middleware that answers the client's posts, such as taps.

    It stands before Streamlit's layers, whose sessions and compression a tap has no use for.
    """

    def __init__(self, app: ASGIApp) -> None:
        """Wrap `app`, the next ASGI layer, to which requests are passed on."""
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Answer the client's posts here, so that taps skip Streamlit's layers. Pass others on."""
        if scope.get("method") == "POST" and scope.get("path") == PATH:
            response = await serve_request(HttpRequest(scope, receive))
            await response(scope, receive, send)
        else:
            await self.app(scope, receive, send)


ROUTES = [
    Route(f"{PATH}/photo", _serve_photo_upload, methods=["POST"]),
    Route(SCOREBOARD_PATH, _serve_scoreboard),
    Route(SIDE_LINK_PATH + "{game}/{side:int}/{token}", _serve_side_link),
]
