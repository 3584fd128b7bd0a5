"""The manifest and the icons. Browsers fetch them without cookies, and they reveal nothing."""

from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Route

from ..table.page.home_screen import ICONS, MANIFEST, manifest
from ..table.templates import FOLDER

# In place of Streamlit's own. As `page_icon`, a file would load NumPy for the first page, and a
# Material icon would be fetched from an outside host.
_ICONS = {"favicon.png": FOLDER / "icons/icon.svg", **ICONS}


def _manifest(request: Request) -> Response:
    return JSONResponse({"id": "/", **manifest("/")}, media_type="application/manifest+json")


def _icon(request: Request) -> Response:
    return FileResponse(_ICONS[request.scope["path"].removeprefix("/")])


ROUTES = [Route(f"/{MANIFEST}", _manifest), *(Route(f"/{name}", _icon) for name in _ICONS)]
PATHS = frozenset(route.path for route in ROUTES)
