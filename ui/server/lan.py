"""The addresses at which other devices reach this server, and the links that pair them.

An origin is an address without its path, such as http://192.168.1.5:8501.
"""

import os
import re
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import streamlit as st

from engine.storage import disk

from . import admission, pairing, proxy
from .pairing import Access

# The values of Streamlit's server.address with which it listens on every interface.
_EVERY_INTERFACE = (None, "", "0.0.0.0", "::")
_AVAHI_PID_FILE = Path("/run/avahi-daemon/pid")
# How the IP addresses of home networks begin. 172.20.10.x is an iPhone's hotspot.
_HOME_PREFIXES_COMMONEST_FIRST = ("192.168.", "172.20.10.", "10.")
# Loopback, and the addresses that an interface gives itself when no router answers.
_UNREACHABLE_RANGES = ("127.", "169.254.")
_VPN_NAME = re.compile(r"^(tap|zt|feth)|vpn|zerotier|hamachi", re.IGNORECASE)


def is_serving() -> bool:
    """Say whether other devices can reach this server, directly or through a proxy.

    If so, QR codes for pairing a tablet are offered, and Duet offers to show its key on phones.
    """
    return bool(proxy.public_origin()) or not proxy.is_loopback(st.get_option("server.address"))


def is_page_on_this_computer() -> bool:
    """Say whether this Streamlit page is open on the computer that runs Tableside.

    Only then does the first screen show the QR code that pairs a tablet, and only then does Devices
    offer to unpair every device.
    """
    page_hostname = urlsplit(st.context.url or "").hostname
    return proxy.is_loopback(page_hostname) and not proxy.public_origin()


def local_origin() -> str:
    """Return the origin at which a browser on this computer reaches the server."""
    bound_address = st.get_option("server.address")
    return _build_origin("localhost" if bound_address in _EVERY_INTERFACE else bound_address)


def origins(lasting: bool = True) -> list[str]:
    """Return the origins at which other devices may reach this server, the best first.

    They go into the links and QR codes for those devices. This computer's name, as in
    http://laptop.local:8501, outlasts a new IP address from the router. So it comes first for a
    link that should be `lasting`, such as a tablet's. For one needed only tonight it comes second,
    since an IP address is surer to work.
    """
    if public_origin := proxy.public_origin():
        return [public_origin]
    bound_address = st.get_option("server.address")
    if bound_address not in _EVERY_INTERFACE:
        return [_build_origin(bound_address)]
    hostnames = _ranked_ip_addresses()
    if name := _mdns_name():
        name_leads = lasting and _has_mdns_responder()
        hostnames.insert(0 if name_leads else 1, name)
    if not hostnames:
        hostnames = [socket.gethostname()]
    return [_build_origin(hostname) for hostname in hostnames]


def is_by_name(origin: str) -> bool:
    """Say whether an origin has this computer's .local name, which outlasts a new IP address.

    Where the user is offered several links, this one is labelled as the one that stays the same.
    """
    return (urlsplit(origin).hostname or "").endswith(".local")


def pairing_link(origin: str, path: str = "/", access: Access = Access.PLAY) -> str:
    """Return a link that pairs the device which opens it, and then leads to `path`."""
    token = pairing.token(disk.home_folder(), access)
    separator = "&" if "?" in path else "?"
    return f"{origin}{path}{separator}{admission.PARAMETER}={token}"


def _build_origin(hostname: str) -> str:
    """Return the origin for a name or an IP address, such as http://192.168.1.5:8501."""
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    return f"{scheme}://{proxy.bracket_ipv6(hostname)}:{st.get_option('server.port')}"


def _mdns_name() -> str:
    """Return this computer's name by multicast DNS, such as "laptop.local", or "" if none fits."""
    name = socket.gethostname()
    if sys.platform == "darwin":  # There the host name may be one that the router made up.
        with suppress(OSError, subprocess.SubprocessError):
            name = subprocess.check_output(["scutil", "--get", "LocalHostName"], text=True)
    name = name.strip().partition(".")[0].lower()
    if name == "localhost" or not re.fullmatch(r"[a-z0-9-]+", name):
        return ""
    return f"{name}.local"


def _has_mdns_responder() -> bool:
    """Say whether this computer answers to its .local name. Linux does only if Avahi runs.

    If so, a pairing link may use that name in preference to an IP address.
    """
    return os.name == "nt" or sys.platform == "darwin" or _AVAHI_PID_FILE.exists()


def _ranked_ip_addresses() -> list[str]:
    """Return this computer's IPv4 addresses, the likeliest to be on the home network first."""
    import psutil  # Only a server that other devices reach needs it.

    interfaces_up = {name for name, status in psutil.net_if_stats().items() if status.isup}
    unlikeliness_by_ip: dict[str, list[bool]] = {}
    for interface, addresses in psutil.net_if_addrs().items():
        if interface not in interfaces_up:
            continue
        mac_address = "".join(each.address for each in addresses if each.family == psutil.AF_LINK)
        ips = [each.address for each in addresses if each.family == socket.AF_INET]
        for ip in ips:
            if not ip.startswith(_UNREACHABLE_RANGES):
                unlikeliness_by_ip[ip] = _unlikeliness(ip, interface, mac_address)
    return sorted(unlikeliness_by_ip, key=lambda ip: unlikeliness_by_ip[ip])


def _unlikeliness(ip: str, interface: str, mac_address: str) -> list[bool]:
    """Return a sort key that puts first the IP address at which a tablet most likely reaches us.

    Each item is a reason to doubt that the address is on the home network, the gravest first. False
    sorts before True, so 192.168.1.5 comes before 10.0.0.5, and a VPN's address last.
    """
    # On a home network, the address that ends in .1 is the router's. So if ours ends in .1, it is
    # on a network that this computer has made for virtual machines or containers.
    is_virtual_network = ip.endswith(".1")
    lacks_each_prefix = [not ip.startswith(prefix) for prefix in _HOME_PREFIXES_COMMONEST_FIRST]
    return [_is_vpn(interface, mac_address), is_virtual_network, *lacks_each_prefix]


def _is_vpn(interface: str, mac_address: str) -> bool:
    """Say whether a network interface looks like a VPN's, by its name or its MAC address.

    A tunnel has no MAC address, and Windows' TAP driver makes up one that starts with 00-FF.

    A tablet on the Wi-Fi is unlikely to reach a VPN's address, so pairing links offer it last.
    """
    return not mac_address or mac_address.startswith("00-FF") or bool(_VPN_NAME.search(interface))
