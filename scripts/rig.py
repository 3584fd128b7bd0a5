"""A real server and a real Chromium, for the browser tests, benchmarks and screenshots."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

from playwright.sync_api import Browser, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
LAUNCHER = (sys.executable, str(ROOT / "launcher.py"), "--port")
STREAMLIT_RUN = (sys.executable, "-m", "streamlit", "run")
# Chromium sends this name to loopback, where the server takes it for another device.
OTHER_DEVICE = "tablet.test"
CHROMIUM_FLAGS = ("--host-resolver-rules=MAP * 127.0.0.1, EXCLUDE 127.0.0.1", "--no-proxy-server")
_START_SECONDS = 120


def find_chromium() -> str | None:
    """Return the path of the Chromium to drive: the one in $CHROMIUM, or one on the PATH."""
    # The headless shell opens a new context several times quicker, since it draws no window.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
    installed = (path for path in map(shutil.which, names) if path)
    return os.environ.get("CHROMIUM") or next(installed, None)


@contextmanager
def chromium() -> Iterator[Browser]:
    """Run a headless Chromium, in which every host name leads to this computer."""
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_FLAGS)


def free_port() -> int:
    """Return a TCP port on loopback that nothing is using just now."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def wait_until_listening(process: subprocess.Popen[bytes], port: int) -> bool:
    """Wait until a process accepts connections on a port. Return False if it ends or times out."""
    deadline = time.monotonic() + _START_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(OSError), socket.create_connection(("127.0.0.1", port), 1):
            return True
        time.sleep(0.01)
    return False


class Server:
    """An app in a process of its own, on a free port. A `with` block starts and kills it."""

    def __init__(
        self,
        home: Path,
        command: Sequence[str] = LAUNCHER,
        cwd: Path = ROOT,
        env: Mapping[str, str] | None = None,
    ) -> None:
        """Prepare a server on the home folder `home`, without starting it.

        `command` runs in `cwd` with the port appended, and `env` adds to its environment.
        """
        self.home = home
        self.command = command
        self.cwd = cwd
        # The terminal speaks English, and bytecode is cached, as on a user's machine.
        default_env = {"TABLESIDE_HOME": str(home), "LANGUAGE": "en", "PYTHONDONTWRITEBYTECODE": ""}
        self.env = {**default_env, **(env or {})}
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = home.parent / f"server-{self.port}.log"

    def start(self) -> None:
        """Start the server and wait until it listens, or raise RuntimeError with its log."""
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                [*self.command, str(self.port)],
                cwd=self.cwd,
                env=os.environ | self.env,
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
            )
        if not wait_until_listening(self.process, self.port):
            self.kill()
            raise RuntimeError(f"The server did not start:\n{self.log.read_text(encoding='utf-8')}")

    def kill(self) -> None:
        """End the server at once, as a crash would, and wait until it has gone."""
        with self.process:  # Leaving it closes the pipe, and waits.
            self.process.kill()

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.kill()
