"""What the server does once, before its first request."""

import gc
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module

from . import greeting
from .nagle import answer_at_once


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    answer_at_once()
    # What is loaded by now stays, so no collection during a tap needs to look at it.
    gc.freeze()
    greeting.announce()
    # The first page needs templates, and the server is idle while the browser starts Streamlit.
    threading.Thread(target=import_module, args=["jinja2"], daemon=True).start()
    yield
