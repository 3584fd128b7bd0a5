import io
import socket
import sys
from types import SimpleNamespace

import psutil
import pytest
import streamlit as st

from ui.server import lan, pairing, proxy, startup


def plug_in(monkeypatch, *adapters):
    """Each is a name, a number, and a hardware address if it has one."""
    addresses = {
        name: [
            SimpleNamespace(family=family, address=address)
            for family, address in zip((socket.AF_INET, psutil.AF_LINK), given, strict=False)
        ]
        for name, *given in adapters
    }
    up = dict.fromkeys(addresses, SimpleNamespace(isup=True))
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: up)


@pytest.fixture
def laptop(monkeypatch):
    """A made-up computer on a home network. Its addresses are only ever printed."""
    plug_in(
        monkeypatch,
        ("lo", "127.0.0.1"),
        ("docker0", "172.17.0.1", "02:42:00:00:00:01"),
        ("wifi", "192.168.1.5", "3c:22:fb:00:00:01"),
    )
    monkeypatch.setattr(st, "get_option", {"server.address": "0.0.0.0", "server.port": 8501}.get)
    monkeypatch.setattr(lan, "_mdns_name", lambda: "laptop.local")
    monkeypatch.setattr(lan, "_has_mdns_responder", lambda: True)
    monkeypatch.setenv("LANGUAGE", "en")


NAME, NUMBER, BRIDGE = (f"http://{h}:8501" for h in ("laptop.local", "192.168.1.5", "172.17.0.1"))


def test_the_name_comes_first_where_it_should_last_and_is_likely_to_work(laptop, monkeypatch):
    assert lan.origins() == [NAME, NUMBER, BRIDGE]
    assert lan.origins(lasting=False) == [NUMBER, NAME, BRIDGE]
    monkeypatch.setattr(lan, "_has_mdns_responder", lambda: False)
    assert lan.origins() == [NUMBER, NAME, BRIDGE]


VIRTUAL = {
    "VirtualBox": ("Ethernet 2", "192.168.56.1", "0A-00-27-00-00-05"),
    "VMware": ("VMware Network Adapter VMnet8", "192.168.220.1", "00-50-56-C0-00-08"),
    "WSL": ("vEthernet (WSL)", "192.168.176.1", "00-15-5D-00-00-01"),
    "Docker": ("br-5f2a", "192.168.16.1", "02:42:00:00:00:01"),
    "libvirt": ("virbr0", "192.168.122.1", "52:54:00:00:00:01"),
    "WireGuard": ("office", "192.168.9.4"),
    "OpenVPN": ("Подключение по локальной сети", "192.168.255.6", "00-FF-00-00-00-01"),
    "ZeroTier": ("ztabcdef", "192.168.191.20", "aa:00:00:00:00:01"),
}


@pytest.mark.parametrize("kind", VIRTUAL)
def test_a_virtual_adapter_is_offered_after_any_home_network(laptop, monkeypatch, kind):
    for number in ("192.168.1.5", "10.0.0.21", "172.20.10.2", "172.16.0.9"):
        # Hyper-V gives such a name to the real network too, once a virtual machine shares it.
        for name in ("Wi-Fi", "vEthernet (External)"):
            plug_in(monkeypatch, VIRTUAL[kind], (name, number, "3C-22-FB-00-00-01"))
            real, virtual = (f"http://{host}:8501" for host in (number, VIRTUAL[kind][1]))
            assert lan.origins(lasting=False) == [real, NAME, virtual]


def test_the_computers_own_hotspot_comes_before_a_vpn(laptop, monkeypatch):
    plug_in(monkeypatch, VIRTUAL["WireGuard"], ("wlan0", "10.42.0.1", "3c:22:fb:00:00:01"))
    assert lan.origins(lasting=False)[0] == "http://10.42.0.1:8501"


def test_the_terminal_gives_a_link_by_name_and_one_by_number(laptop, home, capsys):
    startup.print_greeting()
    said = capsys.readouterr().out
    assert all(f"{origin}/?pair={pairing.secret(home)}" in said for origin in (NAME, NUMBER))


@pytest.mark.parametrize(("encoding", "has_blocks"), [("cp866", True), ("cp1252", False)])
def test_any_terminal_gets_the_link_and_the_code_if_it_can_draw_it(
    laptop, monkeypatch, encoding, has_blocks
):
    monkeypatch.setenv("LANGUAGE", "ru")
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding))
    startup.print_greeting()
    said = sys.stdout.buffer.getvalue().decode(encoding)
    assert f"{NUMBER}/?pair=" in said
    assert ("█" in said) == has_blocks
    assert "?" * 30 not in said


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("https://Games.Example.org/", "https://games.example.org"),
        ("https://games.test:443", "https://games.test"),
        ("http://[::1]:8080", "http://[::1]:8080"),
        ("https://пример.test", "https://xn--e1afmkfd.test"),
    ],
)
def test_a_public_address_is_spelt_as_browsers_spell_it(typed, origin):
    assert proxy.parse_origin(typed) == origin


@pytest.mark.parametrize(
    "typed",
    ["games.test", "ftp://a.test", "https://", "https://a b", "https://a:x", "https://me@a.test"],
)
def test_what_is_no_public_address_is_refused_with_an_example(typed):
    with pytest.raises(ValueError, match="looks like https://"):
        proxy.parse_origin(typed)
