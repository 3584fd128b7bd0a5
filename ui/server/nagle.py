"""Turning off Nagle's algorithm, which holds back the end of each answer for about 40 ms."""

import gc
import socket
from contextlib import suppress


def answer_at_once() -> None:
    """asyncio would do it, but passes over the kind of socket that Streamlit makes.

    Streamlit does not hand that socket out, so it is looked for. Connections inherit the option
    from it.
    """
    for found in gc.get_referrers(socket.socket):
        if isinstance(found, socket.socket):
            with suppress(OSError):
                found.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
