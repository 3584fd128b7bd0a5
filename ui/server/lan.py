"""The addresses at which other devices reach this server, and the links that pair them."""

import os
import re
import socket
import subprocess
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import streamlit as st

from engine.storage import disk

from . import admission, pairing, proxy
from .pairing import Access

_EVERYWHERE = (None, "", "0.0.0.0", "::")
_AVAHI_RUNS = Path("/run/avahi-daemon/pid")
# The commonest first. 172.20.10.x is an iPhone's hotspot.
_HOME_RANGES = ("192.168.", "172.20.10.", "10.")
_VPN_NAME = re.compile(r"^(tap|zt|feth)|vpn|zerotier|hamachi", re.IGNORECASE)


def is_serving() -> bool:
    """Whether other devices can reach this server."""
    return bool(proxy.public_origin()) or not proxy.is_loopback(st.get_option("server.address"))


def is_on_the_server() -> bool:
    """Whether this page is open on the computer that runs Tableside, and so needs no pairing."""
    return proxy.is_loopback(urlsplit(st.context.url or "").hostname) and not proxy.public_origin()


def _origin(host: str) -> str:
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    return f"{scheme}://{proxy.bracketed(host)}:{st.get_option('server.port')}"


def own_origin() -> str:
    bound = st.get_option("server.address")
    return _origin("localhost" if bound in _EVERYWHERE else bound)


@cache
def _local_name() -> str:
    """The name that this computer has by multicast DNS, whatever number the router gives it."""
    name = socket.gethostname()
    if sys.platform == "darwin":  # There the host name may be one that the router made up.
        with suppress(OSError, subprocess.SubprocessError):
            name = subprocess.check_output(["scutil", "--get", "LocalHostName"], text=True)
    name = name.strip().partition(".")[0].lower()
    return f"{name}.local" if re.fullmatch(r"[a-z0-9-]+", name) and name != "localhost" else ""


def _answers_to_its_name() -> bool:
    return os.name == "nt" or sys.platform == "darwin" or _AVAHI_RUNS.exists()


def _is_a_vpn(name: str, hardware: str) -> bool:
    """A tunnel has no hardware address. Windows' TAP driver makes up one that starts with 00-FF."""
    return not hardware or hardware.startswith("00-FF") or bool(_VPN_NAME.search(name))


def _numbers() -> list[str]:
    """This machine's numeric addresses, the likeliest to be the home network first."""
    import psutil

    up = {name for name, status in psutil.net_if_stats().items() if status.isup}
    doubts: dict[str, list[bool]] = {}
    for name, addresses in psutil.net_if_addrs().items():
        hardware = "".join(each.address for each in addresses if each.family == psutil.AF_LINK)
        for host in (each.address for each in addresses if each.family == socket.AF_INET):
            if name in up and not host.startswith(("127.", "169.254.")):
                doubts[host] = [
                    _is_a_vpn(name, hardware),
                    # At home, number 1 is the router. This computer has it in the networks that
                    # it makes for virtual machines and containers, whatever they are called.
                    host.endswith(".1"),
                    *(not host.startswith(start) for start in _HOME_RANGES),
                ]
    return sorted(doubts, key=doubts.__getitem__)


def origins(lasting: bool = True) -> list[str]:
    """The best first: a name if the address should be `lasting`, else a number, which is surer."""
    if public := proxy.public_origin():
        return [public]
    bound = st.get_option("server.address")
    if bound not in _EVERYWHERE:
        return [_origin(bound)]
    hosts = _numbers()
    if name := _local_name():
        hosts.insert(0 if lasting and _answers_to_its_name() else 1, name)
    return [_origin(host) for host in hosts or [socket.gethostname()]]


def is_by_name(origin: str) -> bool:
    return (urlsplit(origin).hostname or "").endswith(".local")


def pairing_link(origin: str, path: str = "/", access: Access = Access.PLAY) -> str:
    token = pairing.token(disk.home_folder(), access)
    return f"{origin}{path}{'&' if '?' in path else '?'}{admission.PARAMETER}={token}"
