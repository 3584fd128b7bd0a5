"""The `tableside` command."""

import argparse
import errno
import os
import socket
import sys
import threading
import time
import tomllib
import webbrowser
from contextlib import suppress
from importlib import metadata
from pathlib import Path

HERE = Path(__file__).resolve().parent


def version() -> str:
    if (project := HERE / "pyproject.toml").exists():
        return str(tomllib.loads(project.read_text(encoding="utf-8"))["project"]["version"])
    return metadata.version("tableside")


def port_number(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 65535:
        raise argparse.ArgumentTypeError(f"a port is a number from 1 to 65535, not {text}")
    return int(text)


def require_free(address: str, port: int) -> None:
    with socket.socket() as probe:
        if os.name != "nt":  # On Windows this option would share a busy port.
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((address, port))
        except OSError as error:
            cause = f"cannot be used ({error.strerror})."
            if error.errno == errno.EADDRINUSE:
                cause = "is busy. Is Tableside running already?"
            sys.exit(f"Port {port} {cause} Choose another with --port.")


def open_browser_when_ready(port: int) -> None:
    for _ in range(100):
        with suppress(OSError), socket.create_connection(("127.0.0.1", port), timeout=1):
            webbrowser.open(f"http://localhost:{port}")
            return
        time.sleep(0.2)


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="tableside", description="A table assistant for Two Words: Games and Codenames Duet."
    )
    parser.add_argument("--port", type=port_number, default=8501, metavar="N", help="default: 8501")
    parser.add_argument(
        "--home",
        metavar="DIR",
        help="where games are kept (default: TABLESIDE_HOME, else your user data folder)",
    )
    parser.add_argument(
        "--lan", action="store_true", help="serve paired devices on the home network too"
    )
    parser.add_argument("--version", action="version", version=f"Tableside {version()}")
    options = parser.parse_args()

    address = "0.0.0.0" if options.lan else "127.0.0.1"
    require_free(address, options.port)
    if options.home:
        os.environ["TABLESIDE_HOME"] = str(Path(options.home).expanduser().absolute())
    has_screen = sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & set(os.environ)
    if has_screen and sys.stdout.isatty():
        threading.Thread(target=open_browser_when_ready, args=[options.port], daemon=True).start()

    from streamlit.web import cli

    settings = [f"--server.address={address}", f"--server.port={options.port}"]
    with suppress(KeyboardInterrupt):
        cli.main(["run", str(HERE / "streamlit_app.py"), *settings], prog_name="streamlit")


if __name__ == "__main__":
    main()
