"""The client's modules, served as they are. They reveal nothing, so any device may have them."""

import hashlib
from functools import cache
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

PATH = "/_scripts/"
_UI = Path(__file__).parents[1]
# Their address changes whenever one of them does.
_FOR_EVER = {"Cache-Control": "max-age=31536000, immutable"}


@cache
def _modules() -> dict[str, bytes]:
    files = sorted(_UI.glob("**/client/*.js"))
    return {file.relative_to(_UI).as_posix(): file.read_bytes() for file in files}


@cache
def address(module: str) -> str:
    return f"{PATH}{hashlib.sha256(b''.join(_modules().values())).hexdigest()[:12]}/{module}"


def head(module: str) -> str:
    """Runs `module`. All are asked for at once, rather than each when its importer has come."""
    asked = (name for name in _modules() if name.startswith("table/"))
    links = "".join(f'<link rel="modulepreload" href="{address(name)}">' for name in asked)
    return f'{links}<script type="module" src="{address(module)}"></script>'


async def _module(request: Request) -> Response:
    if (source := _modules().get(request.path_params["name"])) is None:
        return Response(status_code=404)
    return Response(source, headers=_FOR_EVER, media_type="text/javascript")


ROUTE = Route(PATH + "{edition}/{name:path}", _module)
