"""The address at which a proxy serves Tableside, and where a request really comes from."""

import ipaddress
import os
import re
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection

from engine.text.catalogue import _

VARIABLE = "TABLESIDE_PUBLIC_URL"
_DEFAULT_PORTS = {"http": 80, "https": 443}
_FORWARDING_HEADERS = (
    "forwarded",
    "via",
    "x-forwarded-for",
    "x-forwarded-host",
    "x-forwarded-proto",
    "x-real-ip",
)


def public_origin() -> str:
    """Return the origin that --public-url gave, or "" if Tableside is behind no proxy."""
    url = os.environ.get(VARIABLE)
    return parse_origin(url) if url else ""


def parse_origin(url: str) -> str:
    """Return a URL as a browser writes it in an Origin header.

    "https://Games.test:443/" gives "https://games.test". Raises ValueError, with a sentence for the
    user, if the URL is more or less than an origin.
    """
    try:
        origin, path = _split_origin_and_path(url)
    except ValueError:
        raise ValueError(
            _("A public address looks like https://games.example.org, not {url}", url=url)
        ) from None
    if path:
        raise ValueError(
            _("Tableside needs a host or a port of its own, with no path: {url}", url=origin)
        )
    return origin


def _split_origin_and_path(url: str) -> tuple[str, str]:
    """Return an HTTP URL's origin and its path. Raises ValueError if it has any other part."""
    parts = urlsplit(url.strip())
    host = (parts.hostname or "").encode("idna").decode()
    has_other_parts = parts.username or parts.query or parts.fragment
    if parts.scheme not in _DEFAULT_PORTS or not re.fullmatch(r"[\w.:-]+", host) or has_other_parts:
        raise ValueError(url)
    origin = f"{parts.scheme}://{bracket_ipv6(host)}"
    if parts.port not in (None, _DEFAULT_PORTS[parts.scheme]):
        origin += f":{parts.port}"
    return origin, parts.path.strip("/")


def bracket_ipv6(host: str) -> str:
    """Return a host name as it stands in a URL, where an IPv6 address needs brackets."""
    return f"[{host}]" if ":" in host else host


def is_loopback(host: str | None) -> bool:
    """Say whether a host name or an IP address means this machine itself."""
    try:
        address = ipaddress.ip_address(host or "")
    except ValueError:
        return host == "localhost"
    if isinstance(address, ipaddress.IPv6Address) and address.ipv4_mapped:
        return address.ipv4_mapped.is_loopback
    return address.is_loopback


def seems_local(request: HTTPConnection) -> bool:
    """Say whether a request looks as if a browser on this machine sent it.

    If so, the browser is given the script that logs it in without pairing. This alone lets nobody
    in: a request through a tunnel, or through a proxy that adds no header, looks local too.
    """
    return (
        is_loopback(request.client and request.client.host)
        and is_loopback(_requested_host(request))
        and not _is_forwarded(request)
        and not public_origin()
    )


def is_from_another_site(request: HTTPConnection) -> bool:
    """Say whether another site's page made this request, going by its Origin header.

    The gate refuses such a request, so that no other site can act with this browser's cookies.
    """
    origin = request.headers.get("origin")
    if origin is None or _has_public_origin(request):
        return False
    origin_host = origin.partition("://")[2]
    return origin_host != request.headers.get("host")


def came_over_https(request: HTTPConnection) -> bool:
    """Say whether the browser used HTTPS, to this server or to the proxy in front of it.

    If so, its cookies are marked Secure. A browser would drop such a cookie on plain HTTP.
    """
    if request.scope.get("scheme") == "https":
        return True
    public_url = urlsplit(public_origin())
    host = _requested_host(request)
    # A proxy that adds no header either passes the public host on, or names this machine instead.
    came_by_proxy = _is_forwarded(request) or host == public_url.hostname or is_loopback(host)
    return public_url.scheme == "https" and came_by_proxy


def restore_host(request: HTTPConnection) -> None:
    """Undo a proxy's change to the Host header, in a request from a page at the public origin.

    Otherwise Host and Origin would differ. Streamlit would then ask an outside service for this
    machine's IP address, and refuse the page's WebSocket.
    """
    if not _has_public_origin(request):
        return
    public_host = urlsplit(public_origin()).netloc.encode()
    other_headers = [header for header in request.scope["headers"] if header[0] != b"host"]
    request.scope["headers"] = [*other_headers, (b"host", public_host)]


def _has_public_origin(request: HTTPConnection) -> bool:
    """Say whether a request comes from our own page behind the proxy, at the --public-url.

    Such a request is not another site's, even if the proxy has changed its Host header.
    """
    origin = request.headers.get("origin")
    return bool(origin) and origin == public_origin()


def _requested_host(request: HTTPConnection) -> str | None:
    """Return the name in a request's Host header, without its port, or None if there is none."""
    try:
        return urlsplit(f"//{request.headers.get('host', '')}").hostname
    except ValueError:
        return None


def _is_forwarded(request: HTTPConnection) -> bool:
    """Say whether a request has any of the headers that proxies add.

    If so, its browser may be anywhere, although the connection comes from this machine.
    """
    return any(header in request.headers for header in _FORWARDING_HEADERS)
