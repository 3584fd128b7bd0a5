"""The addresses of release 8413183, on the home folder that it wrote.

Screens are redrawn and relabelled, so a page is known here by what it holds: names, board words,
notes and headings.
"""

import json
import re
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from scripts import rig

RELEASE = rig.ROOT / "tests" / "fixtures" / "release-8413183"
IDS = json.loads((RELEASE / "scenes.json").read_text(encoding="utf-8"))
LINKS = json.loads((RELEASE / "links.json").read_text(encoding="utf-8"))
RUSSIAN = re.compile("[а-я]{6}")
# Each address, and what its page shows. Oswald played on the first evening only, Marguerite in
# the 25th game of 1 June 2024 only, and Ingrid on 8 March 2025 only.
AT_THE_TABLE = {
    "/": ["Gustav", "Fenella"],
    f"/play?game={IDS['party']}": ["Gustav", "Cyrus", "Fenella"],
    f"/play?game={IDS['duet']}": ["Hester", "Cairo"],
    f"/play?game={IDS['board']}": ["woodlouse"],
    f"/play?game={IDS['referee']}": ["WINDMILL"],
    f"/play?game={IDS['guests']}": ["Dinah"],
    f"/play?game={IDS['platinum']}": ["100, COMPLETION"],
    f"/play?game={IDS['abandoned']}": ["abandoned"],
    f"/play?game={IDS['deleted']}": ["deleted"],
    f"/watch?game={IDS['party']}": ["Fenella"],
    "/watch": ["Ann"],
    "/clue": ["quest"],
    f"/keys?game={IDS['referee']}": ["--lan"],
    "/campaign": ["Vatican City"],
    f"/campaign?game={IDS['won']}": ["Vatican City", "Boris", "23"],
    "/rules": ["Cheat Code"],
    f"/rules?game={IDS['duet']}": ["sudden death"],
}
LOOKING_BACK = {
    "/history": ["Dinah"],
    "/history?section=evenings&evening=2025-03-08": ["Ingrid", "=1+1"],
    "/history?evening=2024-06-01&games=1": ["Marguerite"],
    "/history?list=1": ["January 2024", "March 2025"],
    "/history?with=Oswald": ["Oswald", re.compile(r"\b6 Jan|Jan\w* 6\b")],
    "/history?since=2025-01-01&until=2025-12-31": ["Ingrid", "=1+1"],
    "/history?section=two_words": ["Ingrid", "Dinah"],
    "/history?section=duet": ["Why we lose", "Ann & Boris"],
    "/history?section=duet&pair=Ann+%26+Cyrus": [re.compile("(?=.*Ann & Cyrus).*(tracked|moves)")],
    "/history?section=players&player=Ingrid": [re.compile(r"Best score\D*7")],
    f"/story?game={IDS['won']}": ["seafaring", "woodlouse"],
    f"/story?game={IDS['corrected']}": ["recounted"],
    f"/story?game={IDS['entered']}": ["on the train"],
}
AT_THE_DESK = {
    "/edit": ["recounted"],
    "/edit?task=game": ["recounted", "on the train"],
    "/edit?task=add&kind=duet": ["Duet", "Marguerite"],
    "/edit?task=rename": ["player"],
    "/edit?task=changes": [re.compile("Deleted a game"), "Zebedee"],
    f"/edit?game={IDS['entered']}": ["Ingrid"],
    "/import": ["Export", "backup"],
    "/devices": ["scoreboard"],
    f"/devices?game={IDS['party']}": ["scoreboard"],
}


def shows(page, *texts):
    for text in texts:
        found = page.get_by_text(text).filter(visible=True).first
        expect(found, f"{page.url} shows {text}").to_be_visible()
    expect(page.get_by_text("Page not found")).to_have_count(0)
    expect(page.get_by_text("fault of its own")).to_have_count(0)


@contextmanager
def serving(home, *flags):
    """With flags, only --home says where the games are."""
    command = [*rig.LAUNCHER[:-1], *flags, "--port"]
    env = {"TABLESIDE_HOME": str(home.parent / "elsewhere")} if "--home" in flags else {}
    with rig.Server(home, command, env=env) as server:
        yield server
    assert "Traceback" not in server.log.read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def released(browser, tmp_path_factory):
    home = shutil.copytree(RELEASE / "home", tmp_path_factory.mktemp("released") / "home")
    with serving(home, "--home", str(home)) as server:
        yield server


@pytest.fixture
def afar(released):
    return f"http://{rig.OTHER_DEVICE}:{released.port}"


@pytest.mark.parametrize(
    "addresses", [AT_THE_TABLE, LOOKING_BACK, AT_THE_DESK], ids=["table", "history", "desk"]
)
def test_every_released_address_opens_its_page(released, page, addresses):
    for address, texts in addresses.items():
        page.goto(released.url + address)
        shows(page, *texts)


def test_a_language_in_an_address_is_remembered_and_keeps_the_place(released, page):
    page.goto(f"{released.url}/play?game={IDS['duet']}&lang=ru")
    shows(page, "Hester", RUSSIAN)
    page.goto(f"{released.url}/rules")
    shows(page, RUSSIAN)
    page.goto(f"{released.url}/rules?lang=en")
    shows(page, "Cheat Code")


def test_its_pairing_link_and_its_cookie_still_let_a_device_in(afar, page):
    game = f"{afar}/play?game={IDS['party']}"
    assert page.goto(game).status == 403
    assert page.goto(f"{game}&pair={LINKS['play']}").status == 200
    shows(page, "Fenella")
    page.context.clear_cookies()
    page.context.add_cookies([{"name": "tableside_pairing", "value": LINKS["play"], "url": afar}])
    assert page.goto(game).status == 200


def test_its_link_and_its_cookie_for_a_tv_still_only_watch(afar, page):
    scoreboard = f"{afar}/watch?game={IDS['party']}"
    assert page.goto(f"{scoreboard}&pair={LINKS['watch']}").status == 200
    shows(page, "Fenella")
    page.context.clear_cookies()
    page.context.add_cookies([{"name": "tableside_watching", "value": LINKS["watch"], "url": afar}])
    assert page.goto(scoreboard).status == 200
    assert page.goto(f"{afar}/history").status == 403


def test_its_links_to_halves_of_a_key_open_those_alone(afar, page):
    for half, name in zip(LINKS["halves"], ["Ann", "Boris"], strict=True):
        assert page.goto(afar + half).status == 200
        shows(page, name, "WINDMILL")
    assert page.goto(afar + LINKS["half_of_a_finished_game"]).status == 200
    shows(page, "over")
    assert page.goto(afar + LINKS["halves"][0].replace("/0/", "/1/")).status == 403


def test_a_home_screen_still_finds_its_app_and_icons(afar, page):
    page.goto(f"{afar}/rules")  # Unpaired, as a browser is when it fetches these.
    manifest = page.evaluate("fetch('/manifest.webmanifest').then(answer => answer.json())")
    assert [manifest[key] for key in ("id", "name", "start_url")] == ["/", "Tableside", "/"]
    for icon in ("/favicon.png", "/apple-touch-icon.png", "/icon-192.png", "/icon-512.png"):
        kind = page.evaluate("at => fetch(at).then(got => got.headers.get('content-type'))", icon)
        assert kind.startswith("image/")


def test_sample_games_have_addresses_in_an_empty_home(page, home):
    with serving(home) as server:
        page.goto(f"{server.url}/history?samples=true&section=players&player=Wren")
        shows(page, "Wren", "simulated")
        page.goto(f"{server.url}/story?game=sample-2025-12-08-g000000000")
        shows(page, "simulated", "Wren")
