"""One side's half of a dealt key, for its phone or for a held finger. These routes are private."""

from pathlib import Path

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from engine import duet
from engine.errors import REFUSALS
from engine.storage import pairing
from engine.storage.disk import home_folder
from engine.storage.journals import journals_in

from ...markup import render, static
from ...server.answers import UNCACHED
from ...server.gate import HALF_PATH

_FRESH = UNCACHED | {"Referrer-Policy": "no-referrer"}


def half_path(home: Path, game_id: str, side: int) -> str:
    return f"{HALF_PATH}{game_id}/{side}/{pairing.half_token(home, game_id, side)}"


def board(game: duet.Game) -> str:
    """The grid alone."""
    return render("games/duet/grid.html", game=game)


def _half(request: Request) -> Response:
    """A page for a phone, or with `?grid` the part of it that changes."""
    game_id, side, token = (request.path_params[part] for part in ("game", "side", "token"))
    if not pairing.opens_half(home_folder(), game_id, side, token):
        return Response(status_code=403)
    try:
        journal = journals_in(home_folder()).open(game_id)
        game = journal.game if journal.running else None
    except REFUSALS:
        game = None
    shown = game if isinstance(game, duet.Game) and game.key else None
    grid = render("games/duet/half_grid.html", game=shown, side=side)
    if "grid" in request.query_params:
        return HTMLResponse(grid, headers=_FRESH)
    css = static("static/colours.css", "games/duet/board.css")
    return HTMLResponse(render("games/duet/half.html", grid=grid, css=css), headers=_FRESH)


ROUTES = [Route(HALF_PATH + "{game}/{side:int}/{token}", _half)]
