"""The addresses at which other devices reach this server."""

import socket
import sys
from contextlib import suppress
from urllib.parse import urlsplit

import streamlit as st

from engine.errors import DiskTrouble
from engine.storage import disk, pairing

from ..markup import render
from .gate import is_loopback

_EVERYWHERE = (None, "", "0.0.0.0", "::")


def is_serving() -> bool:
    return not is_loopback(st.get_option("server.address"))


def is_on_the_server() -> bool:
    """Whether this page is open on the computer that runs Tableside."""
    return is_loopback(urlsplit(st.context.url or "").hostname)


def origin(host: str) -> str:
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    return f"{scheme}://{f'[{host}]' if ':' in host else host}:{st.get_option('server.port')}"


def origins() -> list[str]:
    """This machine's addresses, the likeliest to be the home network first."""
    bound = st.get_option("server.address")
    if bound not in _EVERYWHERE:
        return [origin(bound)]
    import psutil

    up = {name for name, status in psutil.net_if_stats().items() if status.isup}
    hosts = [
        address.address
        for name, addresses in psutil.net_if_addrs().items()
        for address in addresses
        if name in up
        and address.family == socket.AF_INET
        and not address.address.startswith(("127.", "169.254."))
    ]
    # 172.x is most often a container's bridge, and 10.x a VPN.
    hosts.sort(key=lambda host: (not host.startswith("192.168."), not host.startswith("10.")))
    return [origin(host) for host in hosts or [socket.gethostname()]]


def choose_origin() -> str:
    found = origins()
    if len(found) == 1:
        return found[0]
    return st.selectbox("This computer has several addresses. If one fails, try another.", found)


def pairing_link(at: str, path: str = "/") -> str:
    return f"{at}{path}{'&' if '?' in path else '?'}pair={pairing.secret(disk.home_folder())}"


def show_code(link: str, label: str) -> None:
    import segno

    image = segno.make_qr(link).png_data_uri(scale=7, border=3)
    st.html(render("server/qr.html", image=image, link=link, label=label))


def announce() -> None:
    bound = st.get_option("server.address")
    with suppress(UnicodeError):  # Not every console can draw a QR code, or spell every path.
        print(f"\nTableside is at {origin('localhost' if bound in _EVERYWHERE else bound)}")
        print(f"Games are kept in {disk.home_folder()}\nCtrl+C stops it.\n")
        if is_serving():
            _print_pairing()
    sys.stdout.flush()


def _print_pairing() -> None:
    import segno

    try:
        link = pairing_link(origins()[0])
    except DiskTrouble as trouble:
        print(f"No device can be paired. {trouble}")
        return
    print(f"On the tablet, scan this code or open {link}")
    print("This is plain HTTP: use it on a home network that you trust.\n")
    segno.make_qr(link).terminal(compact=True, border=2)
