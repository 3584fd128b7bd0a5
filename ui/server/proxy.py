"""The address at which a proxy serves Tableside, and where a request really comes from."""

import ipaddress
import os
import re
from contextlib import suppress
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection

from engine.text.catalogue import _

VARIABLE = "TABLESIDE_PUBLIC_URL"
_USUAL_PORTS = {"http": 80, "https": 443}
_FORWARDING_HEADERS = (
    "forwarded",
    "via",
    "x-forwarded-for",
    "x-forwarded-host",
    "x-forwarded-proto",
    "x-real-ip",
)


def origin_of(url: str) -> str:
    """`url` as a browser writes it in an Origin header. ValueError says why it will not do."""
    origin = path = ""
    with suppress(ValueError):
        parts = urlsplit(url.strip())
        host = (parts.hostname or "").encode("idna").decode()
        extras = parts.username or parts.query or parts.fragment
        if parts.scheme in _USUAL_PORTS and re.fullmatch(r"[\w.:-]+", host) and not extras:
            port = "" if parts.port in (None, _USUAL_PORTS[parts.scheme]) else f":{parts.port}"
            origin, path = f"{parts.scheme}://{bracketed(host)}{port}", parts.path.strip("/")
    if not origin:
        raise ValueError(
            _("A public address looks like https://games.example.org, not {url}", url=url)
        )
    if path:
        raise ValueError(
            _("Tableside needs a host or a port of its own, with no path: {url}", url=origin)
        )
    return origin


def bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def public_origin() -> str:
    """Empty unless Tableside was started with --public-url."""
    url = os.environ.get(VARIABLE)
    return origin_of(url) if url else ""


def is_loopback(host: str | None) -> bool:
    try:
        address = ipaddress.ip_address(host or "")
    except ValueError:
        return host == "localhost"
    return (getattr(address, "ipv4_mapped", None) or address).is_loopback


def _host_asked_for(request: HTTPConnection) -> str | None:
    with suppress(ValueError):
        return urlsplit(f"//{request.headers.get('host', '')}").hostname
    return None


def _is_forwarded(request: HTTPConnection) -> bool:
    return any(header in request.headers for header in _FORWARDING_HEADERS)


def seems_local(request: HTTPConnection) -> bool:
    """True of a browser on this machine, but also of a tunnel, or a proxy that adds no header."""
    return (
        is_loopback(request.client and request.client.host)
        and is_loopback(_host_asked_for(request))
        and not _is_forwarded(request)
        and not public_origin()
    )


def is_from_another_site(request: HTTPConnection) -> bool:
    origin = request.headers.get("origin")
    if origin is None or (origin and origin == public_origin()):
        return False
    return origin.partition("://")[2] != request.headers.get("host")


def came_over_https(request: HTTPConnection) -> bool:
    if request.scope.get("scheme") == "https":
        return True
    public, host = urlsplit(public_origin()), _host_asked_for(request)
    by_proxy = _is_forwarded(request) or host == public.hostname or is_loopback(host)
    return public.scheme == "https" and by_proxy


def restore_host(request: HTTPConnection) -> None:
    """Undo a proxy's change to the Host header.

    Streamlit refuses a socket whose Origin is another host, and first asks an outside service
    for this machine's address.
    """
    origin = request.headers.get("origin")
    if origin and origin == public_origin():
        others = [header for header in request.scope["headers"] if header[0] != b"host"]
        request.scope["headers"] = [*others, (b"host", urlsplit(origin).netloc.encode())]
