"""The `tableside` command, which serves the app, opens the notebook or builds the pocket edition.

Each of those imports what it needs only when it runs, so that none waits for another's libraries.
"""

import argparse
import errno
import io
import os
import socket
import sys
import threading
import time
import tomllib
import webbrowser
from contextlib import suppress
from functools import partial
from importlib import metadata
from pathlib import Path

HERE = Path(__file__).resolve().parent
# Pages import `engine` and `ui` by those names, in a wheel as in a clone.
sys.path.insert(0, str(HERE))

from engine.text import catalogue  # noqa: E402
from engine.text.catalogue import _  # noqa: E402
from ui.server import language, proxy  # noqa: E402

DEFAULT_PORT = 8501


def read_version() -> str:
    """Return Tableside's version: a clone's from pyproject.toml, or else the installed one."""
    project = HERE / "pyproject.toml"
    if project.exists():
        return str(tomllib.loads(project.read_text(encoding="utf-8"))["project"]["version"])
    return metadata.version("tableside")


def parse_port(text: str) -> int:
    """Return the number given to --port, or have argparse say what is wrong with it."""
    if not text.isdecimal() or not 1 <= int(text) <= 65535:
        raise argparse.ArgumentTypeError(
            _("A port is a number from 1 to 65535, not {text}", text=text)
        )
    return int(text)


def parse_public_url(text: str) -> str:
    """Return the origin given to --public-url, if any, or have argparse say what is wrong."""
    if not text:
        return ""
    try:
        return proxy.parse_origin(text)
    except ValueError as fault:
        raise argparse.ArgumentTypeError(fault) from None


def require_free_port(address: str, port: int) -> None:
    """Exit with a plain sentence if a server could not listen on this port."""
    with socket.socket() as probe:
        if os.name != "nt":  # On Windows this option would share a busy port.
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((address, port))
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                sys.exit(
                    _(
                        "Port {port} is busy. Is Tableside running already? "
                        "Choose another with --port.",
                        port=port,
                    )
                )
            sys.exit(
                _(
                    "Port {port} cannot be used ({cause}). Choose another with --port.",
                    port=port,
                    cause=error.strerror,
                )
            )


def open_browser_when_ready(port: int) -> None:
    """Open the app in the user's browser once its port takes connections, or give up after 20 s."""
    for _attempt in range(100):
        with suppress(OSError), socket.create_connection(("127.0.0.1", port), timeout=1):
            webbrowser.open(f"http://localhost:{port}")
            return
        time.sleep(0.2)


def build_parser() -> argparse.ArgumentParser:
    """Return the parser of the command line, with its help in the terminal's language."""
    parser = argparse.ArgumentParser(
        prog="tableside",
        description=_("A table assistant for Two Words: Games and Codenames Duet."),
    )
    parser.add_argument(
        "command",
        nargs="?",
        choices=["notebook", "pocket"],
        help=_(
            "notebook: open the history in JupyterLab. pocket: write the edition that runs on a "
            "tablet alone into DIR, and with --port serve it on this computer too"
        ),
    )
    parser.add_argument("folder", nargs="?", type=Path, metavar="DIR", help=argparse.SUPPRESS)
    parser.add_argument("--port", type=parse_port, metavar="N", help=_("default: 8501"))
    parser.add_argument(
        "--home",
        metavar="DIR",
        help=_("where games are kept (default: TABLESIDE_HOME, else your user data folder)"),
    )
    parser.add_argument(
        "--lan", action="store_true", help=_("serve paired devices on the home network too")
    )
    parser.add_argument(
        "--public-url",
        type=parse_public_url,
        default=os.environ.get(proxy.VARIABLE, ""),
        metavar="URL",
        help=_("the address at which a proxy serves Tableside; every device must then be paired"),
    )
    parser.add_argument("--version", action="version", version=f"Tableside {read_version()}")
    return parser


def read_options(arguments: list[str]) -> argparse.Namespace:
    """Parse the command line, and exit with a sentence if its parts do not go together."""
    parser = build_parser()
    options = parser.parse_intermixed_args(arguments)
    needs_folder = options.command == "pocket"
    if needs_folder != bool(options.folder):
        parser.error(_("pocket takes a folder to write, and no other command does."))
    if options.command == "pocket" and options.lan:
        parser.error(_("The pocket edition needs HTTPS, so it takes no --lan."))
    if options.command == "notebook" and options.lan:
        parser.error(_("The notebook runs on this computer only, so it takes no --lan."))
    return options


def is_at_a_desktop() -> bool:
    """Say whether a person started this from a terminal, on a computer that can show a browser.

    If so, the app is opened in their browser as soon as the server is up.
    """
    has_linux_display = "DISPLAY" in os.environ or "WAYLAND_DISPLAY" in os.environ
    has_display = sys.platform != "linux" or has_linux_display
    return has_display and sys.stdout.isatty()


def serve(port: int, lan: bool, public_url: str) -> None:
    """Run the app until Ctrl+C: for this computer alone, or with `lan` for the network too.

    `public_url` is the address at which a proxy serves it, or "" if there is none.
    """
    address = "0.0.0.0" if lan else "127.0.0.1"
    require_free_port(address, port)
    os.environ[proxy.VARIABLE] = public_url
    if is_at_a_desktop() and not public_url:
        threading.Thread(target=open_browser_when_ready, args=[port], daemon=True).start()

    # Streamlit looks for .streamlit/config.toml beside the program that was started.
    sys.argv = [str(HERE / "streamlit_app.py")]
    from streamlit_app import app

    app.run(config={"server.address": address, "server.port": port})


def build_pocket(folder: Path, port: int | None) -> None:
    """Write the pocket edition into a folder. With a port, then serve it here until Ctrl+C."""
    from engine.errors import REFUSALS
    from ui.pocket import building

    if port:
        require_free_port("127.0.0.1", port)
    print(_("Building the pocket edition. This takes about half a minute."), flush=True)
    try:
        building.build(folder)
    except REFUSALS as refusal:
        sys.exit(str(refusal))
    print(_("Put the files in {folder} on any HTTPS host.", folder=folder))
    if port:
        from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

        address = f"http://localhost:{port}"
        print(_("To try it here, open {address}", address=address), flush=True)
        handler = partial(SimpleHTTPRequestHandler, directory=str(folder))
        ThreadingHTTPServer(("127.0.0.1", port), handler).serve_forever()


def main() -> None:
    """Do what the command line asks for."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Not every terminal can print every word or path.
    catalogue.set_language_fallback(language.terminal_language)  # until the app sets its own
    options = read_options(sys.argv[1:])
    if options.home:
        os.environ["TABLESIDE_HOME"] = str(Path(options.home).expanduser().absolute())
    with suppress(KeyboardInterrupt):
        if options.command == "notebook":
            from ui.notebook import open_in_jupyterlab

            open_in_jupyterlab(options.port)
        elif options.command == "pocket":
            build_pocket(options.folder.expanduser(), options.port)
        else:
            serve(options.port or DEFAULT_PORT, lan=options.lan, public_url=options.public_url)


if __name__ == "__main__":
    main()
