"""What the server does once, before its first request."""

import gc
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from ..table.answering import answer
from ..table.asking import Request
from . import door, greeting, proxy
from .streamlit_gaps import answer_at_once
from .table_routes import host


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    answer_at_once()
    if not proxy.public_origin():
        door.port()  # Ahead of the first page, since WSL2 forwards a new port up to a second late.
    # What is loaded by now stays, so no collection during a tap needs to look at it.
    gc.freeze()
    greeting.announce()
    # The first page needs its templates, and the server is idle while the browser starts Streamlit.
    threading.Thread(target=answer, args=[Request(whole=True), host()], daemon=True).start()
    yield
