"""A real server and a real Chromium, for the browser tests, benchmarks and screenshots."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

from playwright.sync_api import Browser, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
LAUNCHER = (sys.executable, str(ROOT / "launcher.py"), "--port")
STREAMLIT_RUN = (sys.executable, "-m", "streamlit", "run")
# Chromium sends this name to loopback, where the server takes it for another device.
OTHER_DEVICE = "tablet.test"


def find_chromium() -> str | None:
    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        rules = "--host-resolver-rules=MAP * 127.0.0.1, EXCLUDE 127.0.0.1"
        yield playwright.chromium.launch(
            executable_path=find_chromium(), args=[rules, "--no-proxy-server"]
        )


class Server:
    """`command` ends with the option that takes the port."""

    def __init__(self, home: Path, command: Sequence[str] = LAUNCHER, cwd: Path = ROOT) -> None:
        self.home, self.command, self.cwd = home, command, cwd
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = home.parent / f"server-{self.port}.log"

    def start(self) -> None:
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                [*self.command, str(self.port)],
                cwd=self.cwd,
                # Bytecode is cached, as on a user's machine.
                env=os.environ | {"TABLESIDE_HOME": str(self.home), "PYTHONDONTWRITEBYTECODE": ""},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        deadline = time.monotonic() + 60
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(OSError), socket.create_connection(("127.0.0.1", self.port), 1):
                return
            time.sleep(0.01)
        self.kill()
        raise RuntimeError(f"The server did not start:\n{self.log.read_text(encoding='utf-8')}")

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.kill()
