"""What the server does once, before its first request."""

import gc
import socket
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from importlib import import_module

from . import greeting


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    answer_at_once()
    # What is loaded by now stays, so no collection during a tap needs to look at it.
    gc.freeze()
    greeting.announce()
    # The first page needs templates, and the server is idle while the browser starts Streamlit.
    threading.Thread(target=import_module, args=["jinja2"], daemon=True).start()
    yield


def answer_at_once() -> None:
    """Turn off Nagle's algorithm, which holds back the end of each answer for about 40 ms.

    asyncio would do it, but passes over the kind of socket that Streamlit makes. Streamlit does
    not hand that socket out, so it is looked for. Connections inherit the option from it.
    """
    for found in gc.get_referrers(socket.socket):
        if isinstance(found, socket.socket):
            with suppress(OSError):
                found.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
