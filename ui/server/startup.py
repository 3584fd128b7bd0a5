"""What the server does once, before its first request, and what it then says in the terminal."""

import gc
import io
import sys
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from engine.errors import DiskTrouble
from engine.storage import disk
from engine.text import catalogue
from engine.text.catalogue import _

from ..table.protocol import Request
from ..table.router import answer
from . import lan, language, loopback_login, proxy, streamlit_gaps, table_routes


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    """Get the server ready, and greet the user. Starlette runs this before it takes requests."""
    streamlit_gaps.disable_nagle()
    if not proxy.public_origin():
        # Open it ahead of the first page: WSL2 forwards a new port up to a second late.
        loopback_login.port()
    # What is loaded by now stays, so no collection during a tap needs to look at it.
    # Measured: a full collection takes 27 ms without this, and under 1 ms with it.
    gc.freeze()
    print_greeting()
    # Drawing the first screen once loads its templates, while the browser is starting Streamlit.
    first_request = Request(is_opening=True)
    host = table_routes.build_host()
    threading.Thread(target=answer, args=[first_request, host], daemon=True).start()
    yield


def print_greeting() -> None:
    """Print where Tableside is, where it keeps its games, and how to pair a device."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # as in the launcher, which `streamlit run` skips
    with catalogue.using_language(language.terminal_language()):
        print("\n" + _("Tableside is at {url}", url=proxy.public_origin() or lan.local_origin()))
        if proxy.public_origin():
            print(_("Point the proxy at {url}", url=lan.local_origin()))
        print(_("Games are kept in {folder}", folder=disk.home_folder()))
        print(_("Ctrl+C stops it.") + "\n")
        try:
            if not proxy.public_origin():
                link = lan.pairing_link(lan.local_origin())
                print(_("Through Docker, SSH or a forwarded port, open {link}", link=link))
            if lan.is_serving():
                _print_tablet_links()
        except DiskTrouble as trouble:
            print(_("No device can be paired. {trouble}", trouble=trouble))
    sys.stdout.flush()


def _print_tablet_links() -> None:
    """Print the best link that pairs a tablet, the second best, and a QR code of the best."""
    import segno  # Only a server that other devices reach needs it.

    best_origin, *other_origins = lan.origins()
    link = lan.pairing_link(best_origin)
    print(_("On the tablet, scan this code or open {link}", link=link))
    if other_origins:
        second_link = lan.pairing_link(other_origins[0])
        if lan.is_by_name(other_origins[0]):
            print(_("By name, which outlasts a new number: {link}", link=second_link))
        else:
            print(_("If that does not open, try {link}", link=second_link))
    if best_origin.startswith("http:"):
        print(_("This is plain HTTP, so use it only on a network that you trust."))
    else:
        print(_("Whoever has this link can see and change every game."))
    print()
    can_print_blocks = bool("█".encode(sys.stdout.encoding, "ignore"))
    if can_print_blocks:  # or the QR code would be question marks
        segno.make_qr(link).terminal(compact=True, border=2)
