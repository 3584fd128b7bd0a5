"""The pad's line to the server. These routes are private.

Taps do not travel as Streamlit events. A request has an answer, so the pad knows what was
saved, and it needs no session, so it works the moment a restarted server is up.
"""

from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from engine import duet
from engine.errors import REFUSALS, BadFile, DiskTrouble, IllegalMove
from engine.journal import Journal
from engine.storage import pairing
from engine.storage.journals import DELETED

from .. import navigation
from ..markup import render, static
from ..server.gate import HALF_PATH
from . import screen, taps

PAD_PATH = "/_pad/"
LATEST = "latest"
_FRESH = {"Cache-Control": "no-store", "Referrer-Policy": "no-referrer"}


def view(game_id: str, watch: bool = False, known: str = "") -> dict[str, str]:
    """The screen and its version. The screen is left out if that version is `known`."""
    games = navigation.journals()
    if game_id == LATEST:
        game_id = games.last_touched or next((j.id for j in games.unfinished()[0]), "")
        if games.shelf_of(game_id) in (None, DELETED):
            return {"version": "none", "html": render("pad/waiting.html")}
    trouble = games.settle(game_id)
    journal = games.open(game_id)
    version = f"{game_id}.{journal.position}.{hash((journal.start.players, trouble))}"
    if version == known:
        return {"version": version}
    return {"version": version, "html": screen.draw(journal, games.home, watch, trouble)}


def _follow(request: Request) -> Response:
    query = request.query_params
    try:
        shown = view(request.path_params["game"], "watch" in query, query.get("known", ""))
    except REFUSALS as refusal:
        return JSONResponse({"trouble": str(refusal)}, 503, _FRESH)
    return JSONResponse(shown, headers=_FRESH)


def _play(game_id: str, tap: dict[str, Any]) -> Response:
    games, notice = navigation.journals(), ""
    try:
        try:
            action = taps.action_of(tap, games.open(game_id).game)
            games.play(game_id, action, tap["seen"], tap["device"], tap["id"])
        except IllegalMove as refusal:
            notice = str(refusal)
        return JSONResponse(view(game_id) | {"notice": notice})
    except BadFile as refusal:
        return JSONResponse({"notice": str(refusal)})
    except DiskTrouble as trouble:
        return JSONResponse({"trouble": str(trouble)}, 503)  # The pad keeps the tap, and retries.


async def _tap(request: Request) -> Response:
    try:
        tap = await request.json()
        well_formed = type(tap["seen"]) is int and all(
            tap[part].isalnum() and len(tap[part]) <= 32 for part in ("device", "id")
        )
    except (ValueError, LookupError, TypeError, AttributeError):
        well_formed = False
    if not well_formed:
        return JSONResponse({"notice": "That tap was not understood. Reload the page."})
    return await run_in_threadpool(_play, request.path_params["game"], tap)


def _refereed(request: Request) -> tuple[Journal, duet.Game]:
    journal = navigation.journals().open(request.path_params["game"])
    if not isinstance(journal.game, duet.Game) or journal.game.key is None:
        raise BadFile("This game has no dealt key.")
    return journal, journal.game


def _whole_key(request: Request) -> Response:
    try:
        journal, game = _refereed(request)
        if journal.running:
            raise BadFile("The key stays hidden until the game is over.")
    except REFUSALS as refusal:
        return Response(str(refusal), 403, _FRESH, "text/plain")
    return HTMLResponse(screen.board(game, (0, 1)), headers=_FRESH)


def _half(request: Request) -> Response:
    """One side's half of the key: a page for its phone, or with `?grid` the grid alone."""
    game_id, side, token = (request.path_params[part] for part in ("game", "side", "token"))
    try:
        if not pairing.same(token, pairing.half_token(navigation.home(), game_id, side)):
            raise BadFile("Wrong token.")
        _, game = _refereed(request)
    except REFUSALS:
        return HTMLResponse(render("server/unpaired.html"), 403, _FRESH)
    grid = screen.board(game, (side,))
    if "grid" in request.query_params:
        return HTMLResponse(grid, headers=_FRESH)
    css = static("static/colours.css", "games/duet/board.css")
    return HTMLResponse(render("games/duet/half.html", grid=grid, css=css), headers=_FRESH)


ROUTES = [
    Route(PAD_PATH + "{game}", _follow, methods=["GET"]),
    Route(PAD_PATH + "{game}", _tap, methods=["POST"]),
    Route(PAD_PATH + "{game}/key", _whole_key),
    Route(HALF_PATH + "{game}/{side:int}/{token}", _half),
]
