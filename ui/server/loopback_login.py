"""How a browser on this machine gets in without pairing: it fetches a cookie from a second port.

Coming from 127.0.0.1 proves nothing, since a proxy or a tunnel does too. But those forward only the
main port, so only a browser on this machine reaches the second. login_script.html does the
fetching. Browsers send a host's cookies to all its ports, other programs' too, so this cookie holds
a secret of its own, which pairs no device.
"""

import secrets
import threading
from functools import cache
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer

import platformdirs
import streamlit as st
from starlette.requests import HTTPConnection

from engine.errors import DiskTrouble

from . import pairing, proxy

COOKIE = "tableside_machine"
HOSTS = ("localhost", "127.0.0.1")


@cache  # Not for speed: a secret that could not be stored must stay the same while we run.
def token() -> str:
    """Return the secret of the cookie by which a browser on this machine gets in without pairing.

    It is stored in the user's cache folder if possible, so that all of this user's servers share
    it, and an open page outlasts a restart.
    """
    try:
        return pairing.secret(platformdirs.user_cache_path("tableside", appauthor=False))
    except DiskTrouble:
        return secrets.token_hex()


def is_logged_in(request: HTTPConnection) -> bool:
    """Say whether a request seems to come from this machine, and has the cookie that proves it."""
    offered = request.cookies.get(COOKIE)
    if not offered or not proxy.seems_local(request):
        return False
    return pairing.tokens_match(offered, token())


class _CookieHandler(BaseHTTPRequestHandler):
    """Answers the requests to the second port."""

    def do_GET(self) -> None:
        """Give the cookie that lets a browser in without pairing, but only to Tableside's own page.

        This answers on a second port, which only a browser on this machine can reach.
        """
        origin = self.headers.get("origin", "")
        our_origins = [f"http://{host}:{st.get_option('server.port')}" for host in HOSTS]
        if origin in our_origins:
            self.send_response_only(204)
            self.send_header("Set-Cookie", f"{COOKIE}={token()}; Path=/; HttpOnly; SameSite=Lax")
            self.send_header("Access-Control-Allow-Origin", origin)
            self.send_header("Access-Control-Allow-Credentials", "true")
        else:
            self.send_response_only(403)
        self.end_headers()


@cache  # Not for speed: a process has one second port.
def port() -> int:
    """Start the small server that hands out the login cookie, once, and return its port.

    Proxies and tunnels forward only the main port, so a browser that reaches this one is on this
    machine, and need not pair.
    """
    server = ThreadingTCPServer(("127.0.0.1", 0), _CookieHandler)
    server.daemon_threads = True
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return server.server_address[1]
