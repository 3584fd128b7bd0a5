"""A second loopback port, where a browser on this machine fetches its cookie.

A proxy or a tunnel forwards only the first. Browsers send a host's cookies to all its ports, so
this one holds a secret of its own, which pairs no device.
"""

import secrets
import threading
from functools import cache
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer

import platformdirs
import streamlit as st

from engine.errors import DiskTrouble

from . import pairing

COOKIE = "tableside_machine"
HOSTS = ("localhost", "127.0.0.1")


@cache
def token() -> str:
    """Kept, so that an open page outlasts a restart. Servers of different homes share it."""
    try:
        return pairing.secret(platformdirs.user_cache_path("tableside", appauthor=False))
    except DiskTrouble:
        return secrets.token_hex()


class _Door(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        origin = self.headers.get("origin", "")
        is_ours = origin in (f"http://{host}:{st.get_option('server.port')}" for host in HOSTS)
        self.send_response_only(204 if is_ours else 403)
        if is_ours:
            self.send_header("Set-Cookie", f"{COOKIE}={token()}; Path=/; HttpOnly; SameSite=Lax")
            self.send_header("Access-Control-Allow-Origin", origin)
            self.send_header("Access-Control-Allow-Credentials", "true")
        self.end_headers()


@cache
def port() -> int:
    """Open the second port, if it is not open yet, and return its number."""
    server = ThreadingTCPServer(("127.0.0.1", 0), _Door)
    server.daemon_threads = True
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return server.server_address[1]
