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
# The same files are served under this folder too, as a second app on the same origin.
NEIGHBOUR = "neighbour/"
# An empty page of the app's origin, but outside its service worker's reach.
_BLANK_PATH = "/blank"
_TIMEOUT_MS = 120_000
# Puts the given files, if any, in the pocket's IndexedDB, and returns all the files that are there.
# Contents go both ways in base64.
SYNC_FILES_SCRIPT = """async (given) => {
  const waitFor = (request, event) => new Promise((done, fail) => {
    request[event] = () => done(request.result);
    request.onerror = () => fail(request.error);
  });
  const opening = indexedDB.open("tableside");
  opening.onupgradeneeded = () =>
    ["files", "notes"].map((name) => opening.result.createObjectStore(name));
  const database = await waitFor(opening, "onsuccess");
  const transaction = database.transaction("files", given ? "readwrite" : "readonly");
  const files = transaction.objectStore("files");
  const decode = (text) => Uint8Array.from(atob(text), (c) => c.charCodeAt(0));
  for (const [path, text] of Object.entries(given ?? {}))
    files.put({ data: decode(text), mtime: Date.now() }, path);
  const paths = files.getAllKeys();
  const stored = files.getAll();
  await waitFor(transaction, "oncomplete");
  database.close();
  const encode = (data) => btoa(Array.from(data, (byte) => String.fromCharCode(byte)).join(""));
  return paths.result.map((path, place) => [path, encode(stored.result[place].data)]);
}"""


class Site:
    """A static web host on loopback, which serves a built pocket under a sub-path."""

    def __init__(self, folder: Path) -> None:
        """Choose a free port on which `start` will serve the pocket that is built in `folder`."""
        self.folder = folder
        # The names of files to send cut short, and of all the files that were asked for.
        self.broken: set[str] = set()
        self.asked: list[str] = []
        self.port = rig.free_port()
        self.origin = f"http://127.0.0.1:{self.port}"
        self.url = self.origin + SUB_PATH

    def start(self) -> None:
        """Start serving in a background thread, on the same port as before any `stop`."""
        self._server = ThreadingHTTPServer(
            ("127.0.0.1", self.port), partial(_SiteRequestHandler, self)
        )
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()

    def stop(self) -> None:
        """Stop serving, which to the pocket is like losing its network."""
        self._server.shutdown()
        self._server.server_close()

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()


class _SiteRequestHandler(SimpleHTTPRequestHandler):
    """Answers one request to a `Site`."""

    def __init__(self, site: Site, *connection: object) -> None:
        """Answer one request to `site`, and ignore a browser that hangs up meanwhile.

        The base class handles the whole request inside its `__init__`, so `site` must be set first.
        """
        self.site = site
        with suppress(ConnectionError):
            super().__init__(*connection)  # type: ignore[arg-type]

    def do_GET(self) -> None:
        """Send the pocket's file that is asked for, and note its name in `site.asked` for tests."""
        path = self.path.partition("?")[0]
        # The NEIGHBOUR folder serves the same files again, as a second app on this origin.
        name = path.removeprefix(SUB_PATH).removeprefix(NEIGHBOUR) or "index.html"
        file = self.site.folder / name
        # From this empty page a test can reach the pocket's storage without running the pocket.
        if path == _BLANK_PATH:
            return self._send(b"<!doctype html>", "text/html")
        if not path.startswith(SUB_PATH) or ".." in file.parts or not file.is_file():
            return self.send_error(HTTPStatus.NOT_FOUND)
        self.site.asked.append(name)
        return self._send(file.read_bytes(), self.guess_type(file), name in self.site.broken)

    def _send(self, data: bytes, content_type: str, is_cut_short: bool = False) -> None:
        """Send a successful response, or with `is_cut_short`, only half of its stated length.

        Tests use that to imitate a download that breaks off.
        """
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", content_type)
        self.send_header("Content-Length", str(len(data)))
        # Or the browser's own cache could stand in for the app's.
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        self.wfile.write(data[: len(data) // 2] if is_cut_short else data)

    def log_message(self, *message: object, **named_values: object) -> None:
        """Log nothing, where the base class would print every request."""
        pass


def wait_for_state(page: Page, **attributes: str) -> None:
    """Wait until the pocket reports a state in its page's data- attributes: `python="up"`."""
    selector = "html" + "".join(f"[data-{name}={value}]" for name, value in attributes.items())
    page.wait_for_selector(selector, state="attached", timeout=_TIMEOUT_MS)


def install(page: Page, site: Site, home: Path | None = None, address: str = "") -> None:
    """Visit the pocket for the first time, and wait until it can run offline.

    If `home` is given, the device first gets that home folder's CSV files.
    """
    if home:
        page.goto(site.origin + _BLANK_PATH)
        files = {
            file.relative_to(home).as_posix(): b64encode(file.read_bytes()).decode()
            for file in home.rglob("*.csv")
        }
        page.evaluate(SYNC_FILES_SCRIPT, files)
    page.goto(f"{site.url}#{address}" if address else site.url)
    wait_for_state(page, offline="ready", python="up")


def copy_stored_files(page: Page, folder: Path) -> Path:
    """Copy the files that the pocket has stored into `folder`, and return that home folder.

    A test can then read the pocket's games as it would an ordinary home's.
    """
    return write_home_folder(page.evaluate(SYNC_FILES_SCRIPT), folder)


def write_home_folder(stored: list[tuple[str, str]], folder: Path) -> Path:
    """Replace `folder` with the files that the browser returned in base64, and return it.

    `stored` has each path and content from the pocket's IndexedDB, so that a test can read the
    pocket's games as an ordinary home.
    """
    shutil.rmtree(folder, ignore_errors=True)
    for name, text in stored:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(b64decode(text))
    return folder


@contextmanager
def persistent_tablet(browser: Browser, profile: Path) -> Iterator[BrowserContext]:
    """Run a separate tablet-sized browser that keeps its storage on disk, in `profile`."""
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


def kill_browser(profile: Path) -> None:
    """End the browser that this process started on `profile`, with no chance to save anything.

    Tests do that to see what the pocket keeps through a crash.
    """
    browser_processes = set()
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            if f"--user-data-dir={profile}" in " ".join(child.cmdline()):
                browser_processes |= {child, *child.children(recursive=True)}
    if not browser_processes:
        raise RuntimeError(f"No browser runs on {profile}")
    # All are suspended before any is killed, so that none can react to the end of another.
    for stop in (psutil.Process.suspend, psutil.Process.kill):
        for process in browser_processes:
            with suppress(psutil.NoSuchProcess):
                stop(process)
