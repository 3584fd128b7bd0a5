"""A static host for the pocket edition, and its storage, for the browser tests and benchmarks."""

import shutil
import threading
from base64 import b64decode, b64encode
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Self

import psutil
from playwright.sync_api import Browser, BrowserContext, Page

from . import rig

SUB_PATH = "/games/night/"
NEIGHBOUR = "neighbour/"
# Of the app's origin, but outside its service worker's reach.
_BLANK = "/blank"
_PATIENCE_MS = 120_000
# Stores the files that it is given, if any, and returns all that are stored.
FILES = """async (given) => {
  const ended = (work, event) => new Promise((done, fail) => {
    work[event] = () => done(work.result);
    work.onerror = () => fail(work.error);
  });
  const opening = indexedDB.open("tableside");
  opening.onupgradeneeded = () =>
    ["files", "notes"].map((name) => opening.result.createObjectStore(name));
  const database = await ended(opening, "onsuccess");
  const change = database.transaction("files", given ? "readwrite" : "readonly");
  const files = change.objectStore("files");
  const bytes = (text) => Uint8Array.from(atob(text), (c) => c.charCodeAt(0));
  for (const [path, text] of Object.entries(given ?? {}))
    files.put({ data: bytes(text), mtime: Date.now() }, path);
  const [paths, stored] = [files.getAllKeys(), files.getAll()];
  await ended(change, "oncomplete");
  database.close();
  const text = (data) => btoa(Array.from(data, (byte) => String.fromCharCode(byte)).join(""));
  return paths.result.map((path, place) => [path, text(stored.result[place].data)]);
}"""


class Site:
    """Serves `folder` under a sub-path, and a neighbour below. A file in `broken` is cut short."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.broken: set[str] = set()
        self.asked: list[str] = []
        self.port = rig.free_port()
        self.origin = f"http://127.0.0.1:{self.port}"
        self.url = self.origin + SUB_PATH

    def start(self) -> None:
        self._server = ThreadingHTTPServer(("127.0.0.1", self.port), partial(_Handler, self))
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()

    def stop(self) -> None:
        self._server.shutdown()
        self._server.server_close()

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, site: Site, *connection: object) -> None:
        self.site = site
        with suppress(ConnectionError):
            super().__init__(*connection)  # type: ignore[arg-type]

    def do_GET(self) -> None:
        path = self.path.partition("?")[0]
        name = path.removeprefix(SUB_PATH).removeprefix(NEIGHBOUR) or "index.html"
        file = self.site.folder / name
        if path == _BLANK:
            return self._send(b"<!doctype html>", "text/html")
        if not path.startswith(SUB_PATH) or ".." in file.parts or not file.is_file():
            return self.send_error(HTTPStatus.NOT_FOUND)
        self.site.asked.append(name)
        return self._send(file.read_bytes(), self.guess_type(file), name in self.site.broken)

    def _send(self, data: bytes, kind: str, broken: bool = False) -> None:
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(data)))
        # Or the browser's own cache could stand in for the app's.
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        self.wfile.write(data[: len(data) // 2] if broken else data)

    def log_message(self, *message: object, **named: object) -> None:
        pass


def until(page: Page, **marks: str) -> None:
    """Wait for what the app says of itself, such as `python="up"`."""
    selector = "html" + "".join(f"[data-{name}={value}]" for name, value in marks.items())
    page.wait_for_selector(selector, state="attached", timeout=_PATIENCE_MS)


def install(page: Page, site: Site, home: Path | None = None, address: str = "") -> None:
    """A first visit, on a device that holds the files of `home`."""
    if home:
        page.goto(site.origin + _BLANK)
        files = {
            file.relative_to(home).as_posix(): b64encode(file.read_bytes()).decode()
            for file in home.rglob("*.csv")
        }
        page.evaluate(FILES, files)
    page.goto(site.url + (address and f"#{address}"))
    until(page, offline="ready", python="up")


def copy_out(page: Page, folder: Path) -> Path:
    """What is in the browser's lasting storage, as a home folder."""
    return as_home(page.evaluate(FILES), folder)


def as_home(stored: list[tuple[str, str]], folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    for name, text in stored:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(b64decode(text))
    return folder


@contextmanager
def lasting_tablet(browser: Browser, profile: Path) -> Iterator[BrowserContext]:
    """A browser of its own, which keeps its storage on disk, in `profile`."""
    context = browser.browser_type.launch_persistent_context(
        profile,
        executable_path=rig.find_chromium(),
        args=rig.CHROMIUM_FLAGS,
        viewport={"width": 1024, "height": 768},
        has_touch=True,
    )
    try:
        yield context
    finally:
        context.close()


def kill(profile: Path) -> None:
    """End the browser that this process started on `profile`, with no chance to save anything."""
    doomed = set()
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            if f"--user-data-dir={profile}" in " ".join(child.cmdline()):
                doomed |= {child, *child.children(recursive=True)}
    if not doomed:
        raise RuntimeError(f"No browser runs on {profile}")
    for end in (psutil.Process.suspend, psutil.Process.kill):  # None sees another go.
        for process in doomed:
            with suppress(psutil.NoSuchProcess):
                end(process)
