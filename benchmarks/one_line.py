"""The limit: a bare page, and a route that syncs one line to disk. It takes a port."""

import os
import sys
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Route

PAGE = """<!doctype html><output>0</output> <button style="padding: 4em">Tap</button><script>
const [output, button] = document.querySelectorAll("output, button");
button.ontouchend = (event) => event.preventDefault();
button.onpointerup = async () =>
  (output.textContent = await (await fetch("/", { method: "POST", body: "tap" })).text());
</script>"""


def answer(request: Request) -> Response:
    if request.method != "POST":
        return HTMLResponse(PAGE)
    with (Path(os.environ["TABLESIDE_HOME"]) / "taps.txt").open("ab") as file:
        file.write(b"tap\n")
        file.flush()
        os.fsync(file.fileno())
        return PlainTextResponse(str(file.tell()))


if __name__ == "__main__":
    Path(os.environ["TABLESIDE_HOME"]).mkdir(exist_ok=True)
    app = Starlette(routes=[Route("/", answer, methods=["GET", "POST"])])
    uvicorn.run(app, host="127.0.0.1", port=int(sys.argv[1]), log_level="warning")
