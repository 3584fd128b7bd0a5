"""The files that any device may have, since they reveal nothing: scripts, icons and the manifest.

Browsers fetch the manifest and its icons without cookies, so those could not be guarded anyway.
"""

import hashlib
from functools import cache
from pathlib import Path

from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Route

from ..table import templates
from ..table.page import home_screen

_SCRIPTS_PATH = "/_scripts/"
_UI_FOLDER = Path(__file__).parents[1]
# The scripts' address changes whenever one of them does.
_CACHED_FOR_EVER = {"Cache-Control": "max-age=31536000, immutable"}
_MANIFEST_PATH = f"/{home_screen.MANIFEST}"
_ICONS_BY_PATH = {
    # This replaces Streamlit's own. As `page_icon`, a file would load NumPy for the first page, and
    # a Material icon would be fetched from an outside host.
    "/favicon.png": templates.FOLDER / "icons/icon.svg",
    **{f"/{name}": file for name, file in home_screen.ICONS.items()},
}


def is_public(path: str) -> bool:
    """Say whether a path is a script's, an icon's or the manifest's. Those need no pairing."""
    return path == _MANIFEST_PATH or path in _ICONS_BY_PATH or path.startswith(_SCRIPTS_PATH)


# Measured: reading the scripts takes over 1 ms, and a first visit asks for about 20 of them.
@cache
def _script_sources() -> dict[str, bytes]:
    """Return the source of each JavaScript module that a browser may load, by path under ui/."""
    files = sorted(_UI_FOLDER.glob("**/client/*.js"))
    return {file.relative_to(_UI_FOLDER).as_posix(): file.read_bytes() for file in files}


# Measured: hashing takes 0.2 ms, and each page's head names about 20 scripts.
@cache
def _scripts_hash() -> str:
    """Return a short hash of all the scripts. It is in their URLs, so no cached one is stale."""
    return hashlib.sha256(b"".join(_script_sources().values())).hexdigest()[:12]


def script_url(module: str) -> str:
    """Return the URL of a script, such as "table/client/table.js", with a hash for the cache."""
    return f"{_SCRIPTS_PATH}{_scripts_hash()}/{module}"


def script_tags(module: str) -> str:
    """Return the tags for a page's head that run `module`.

    They preload all of the table's modules at once, rather than each when its importer has come.
    """
    preloads = [
        f'<link rel="modulepreload" href="{script_url(name)}">'
        for name in _script_sources()
        if name.startswith("table/")
    ]
    return "".join([*preloads, f'<script type="module" src="{script_url(module)}"></script>'])


async def _serve_script(request: Request) -> Response:
    """Answer with a JavaScript module. The hash in its URL is only for the browser's cache."""
    source = _script_sources().get(request.path_params["name"])
    if source is None:
        return Response(status_code=404)
    return Response(source, headers=_CACHED_FOR_EVER, media_type="text/javascript")


def _serve_manifest(request: Request) -> Response:
    """Answer with the manifest, which lets a browser add Tableside to the home screen."""
    manifest = {"id": "/", **home_screen.build_manifest("/")}
    return JSONResponse(manifest, media_type="application/manifest+json")


def _serve_icon(request: Request) -> Response:
    """Answer with one of the app's icons, for a browser's tab or a home screen."""
    return FileResponse(_ICONS_BY_PATH[request.scope["path"]])


ROUTES = [
    Route(_SCRIPTS_PATH + "{hash}/{name:path}", _serve_script),
    Route(_MANIFEST_PATH, _serve_manifest),
    *(Route(path, _serve_icon) for path in _ICONS_BY_PATH),
]
