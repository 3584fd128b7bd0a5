import socket
from types import SimpleNamespace

import psutil
import pytest
import streamlit as st

from engine.storage import pairing
from ui.server import greeting, lan, proxy


@pytest.fixture
def laptop(monkeypatch):
    """A made-up computer on a home network. Its addresses are only ever printed."""
    cards = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wifi": "192.168.1.5"}
    addresses = {n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in cards.items()}
    up = dict.fromkeys(cards, SimpleNamespace(isup=True))
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: up)
    monkeypatch.setattr(st, "get_option", {"server.address": "0.0.0.0", "server.port": 8501}.get)
    monkeypatch.setattr(lan, "_local_name", lambda: "laptop.local")
    monkeypatch.setattr(lan, "_answers_to_its_name", lambda: True)
    monkeypatch.setenv("LANGUAGE", "en")


NAME, NUMBER, BRIDGE = (f"http://{h}:8501" for h in ("laptop.local", "192.168.1.5", "172.17.0.1"))


def test_the_name_comes_first_where_it_should_last_and_is_likely_to_work(laptop, monkeypatch):
    assert lan.origins() == [NAME, NUMBER, BRIDGE]
    assert lan.origins(lasting=False) == [NUMBER, NAME, BRIDGE]
    monkeypatch.setattr(lan, "_answers_to_its_name", lambda: False)
    assert lan.origins() == [NUMBER, NAME, BRIDGE]


def test_the_terminal_gives_a_link_by_name_and_one_by_number(laptop, home, capsys):
    greeting.announce()
    said = capsys.readouterr().out
    assert all(f"{origin}/?pair={pairing.secret(home)}" in said for origin in (NAME, NUMBER))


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
    assert proxy.origin_of(typed) == origin


@pytest.mark.parametrize(
    "typed",
    ["games.test", "ftp://a.test", "https://", "https://a b", "https://a:x", "https://me@a.test"],
)
def test_what_is_no_public_address_is_refused_with_an_example(typed):
    with pytest.raises(ValueError, match="looks like https://"):
        proxy.origin_of(typed)
