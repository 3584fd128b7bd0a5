"""The server's part of what leans on Streamlit's insides. client/streamlit_gaps.js has the rest."""

import gc
import socket
from contextlib import suppress


def disable_nagle() -> None:
    """Turn off Nagle's algorithm on the server's socket, so that no response is held back.

    asyncio would do it, but passes over the kind of socket that Streamlit makes. Streamlit has no
    setting for it, and keeps that socket in a local variable, so it is looked for among the garbage
    collector's objects. Connections inherit the option from it.
    """
    # Measured: a small response takes 0.6 ms with this, and 44 ms without. If the search stops
    # working, test_the_socket_that_streamlit_makes_is_found_and_answers_at_once fails.
    for candidate in gc.get_referrers(socket.socket):
        if isinstance(candidate, socket.socket):
            with suppress(OSError):  # It may be closed, or not be for TCP.
                candidate.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
