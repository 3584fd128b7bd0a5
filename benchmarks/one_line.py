"""A baseline for taps.py: the fastest that any server could confirm a tap that is on disk.

It serves a bare page whose button has one line synced to a file. Its argument is the port.
"""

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
    """Serve the page, or for a POST, sync a line to disk and reply with the file's new size.

    This is the least that any server must do to store a tap, and so is the benchmarks' baseline.
    """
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
