import os
import shutil
import subprocess
import sys
import time
from urllib.parse import urlsplit

import pytest
from filelock import FileLock
from playwright.sync_api import expect

from scripts import rig
from scripts.pocket_rig import Site
from ui.server import loopback_login

expect.set_options(timeout=20_000)
# The launcher, which takes each line of its input for a new home folder.
MOVING_LAUNCHER = """
import os, sys, threading, launcher

def move():
    for line in sys.stdin:
        os.environ["TABLESIDE_HOME"] = line.strip()
        print("moved to", line.strip(), flush=True)

threading.Thread(target=move, daemon=True).start()
launcher.main()
"""


@pytest.fixture(scope="package")
def browser():
    """Chromium. Without it the tests skip, but in CI they fail."""
    if not rig.find_chromium():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed")
    with rig.chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def shared_server(browser, tmp_path_factory):
    """One server for all the tests, so that each need not wait for a start."""
    home = tmp_path_factory.mktemp("server") / "home"
    with rig.Server(home, [sys.executable, "-c", MOVING_LAUNCHER, "--port"]) as server:
        yield server


@pytest.fixture
def server(shared_server, home):
    """One process serves test after test, each from its own home. A test may kill and start it."""
    server = shared_server
    earlier_log_length = len(server.log.read_bytes())
    server.home = home
    server.env["TABLESIDE_HOME"] = str(home)
    if server.process.poll() is not None:
        server.start()
    server.process.stdin.write(f"{home}\n".encode())
    server.process.stdin.flush()
    while f"moved to {home}\n".encode() not in server.log.read_bytes():
        assert server.process.poll() is None
        time.sleep(0.005)  # between polls of the log
    yield server
    assert b"Traceback" not in server.log.read_bytes()[earlier_log_length:]


@pytest.fixture(scope="session")
def pocket_folder(tmp_path_factory):
    """The pocket edition, built once for all the processes of a run."""
    if not shutil.which("npm"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("npm is not installed")
    run = tmp_path_factory.getbasetemp()
    run = run.parent if os.environ.get("PYTEST_XDIST_WORKER") else run
    with FileLock(run / "pocket.lock"):
        if not (run / "pocket").exists():
            subprocess.run([*rig.LAUNCHER[:2], "pocket", run / "building"], check=True)
            (run / "building").rename(run / "pocket")
    return run / "pocket"


@pytest.fixture
def site(pocket_folder):
    """A web server for the pocket's files."""
    with Site(pocket_folder) as site:
        yield site


@pytest.fixture
def device(browser):
    """A function that opens a page on a new device, which has its own cookies and storage.

    The test fails if any such page calls an outside address, or meets a script error.
    """
    contexts, faults = [], []

    def note_if_outside(request):
        url = urlsplit(request.url)
        if url.scheme.startswith("http") and url.hostname not in ("127.0.0.1", rig.OTHER_DEVICE):
            faults.append(request.url)

    def device(width=1024, height=768, **options):
        usual = {"viewport": {"width": width, "height": height}, "has_touch": True}
        contexts.append(browser.new_context(**usual | options))
        # A page's script would fetch this login cookie, but `page.request` runs no script.
        cookie = {
            "name": loopback_login.COOKIE,
            "value": loopback_login.token(),
            "url": "http://127.0.0.1",
        }
        contexts[-1].add_cookies([cookie | {"httpOnly": True}])
        contexts[-1].on("request", note_if_outside)
        contexts[-1].on("weberror", lambda event: faults.append(event.error))
        return contexts[-1].new_page()

    yield device
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(device):
    return device()


@pytest.fixture
def tablet(device):
    return device(is_mobile=True)
