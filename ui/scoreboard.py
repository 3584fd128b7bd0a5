"""What the gate gives a watching device at /watch: the pad on a page with no Streamlit."""

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from engine.errors import REFUSALS

from .pad.component import watch_document
from .pad.routes import LATEST
from .server import admission, answers
from .server.gate import SCOREBOARD_PATH


def _scoreboard(request: Request) -> Response:
    try:
        page = watch_document(request.query_params.get("game") or LATEST)
    except REFUSALS as refusal:
        return admission.refusal(request, str(refusal), admission.WATCH_PATH)
    return HTMLResponse(page, headers=answers.UNCACHED)


ROUTE = Route(SCOREBOARD_PATH, _scoreboard)
