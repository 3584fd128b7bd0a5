"""History and a game's story, by touch."""

import re

import pytest
from PIL import Image, ImageColor
from playing import party_game, won_duet
from playwright.sync_api import expect

from engine.players.colours import PALETTE
from scripts import rig
from scripts.scenes import fill_history
from ui.server import pairing

NAMES = ["Александра Константиновна К.", "constructor", "<b>Cy</b> & Co"]


@pytest.fixture
def phone(device):
    return device(390, 664, has_touch=True)


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def scrolled(page):
    return page.locator(".review .hero").evaluate("hero => hero.getBoundingClientRect().top")


def test_an_evening_is_shown_shared_over_plain_http_and_told(phone, server, games, home):
    for _ in range(2):
        party_game(games, NAMES)
    won_duet(games, NAMES[:2])
    # Under another name than loopback's, the browser offers no clipboard of its own.
    secret = pairing.secret(home)
    phone.goto(f"http://{rig.OTHER_DEVICE}:{server.port}/history?pair={secret}")
    expect(phone.get_by_role("heading", name=f"{NAMES[0]} won the evening")).to_be_visible()
    assert phone.evaluate("isSecureContext") is False
    expect(phone.locator(".scorecard").first).to_be_in_viewport(ratio=0.5)
    expect(phone.locator(".standings tr").nth(1)).to_have_text(re.compile(r"К\.\s*2\s*12\s*2"))

    phone.get_by_role("button", name="Copy as text").tap()
    expect(phone.get_by_text("Copied.")).to_be_visible()
    phone.get_by_role("button", name="Close").tap()
    phone.evaluate(
        "document.body.append(Object.assign(document.createElement('textarea'), {id: 'chat'}))"
    )
    phone.locator("#chat").press("ControlOrMeta+v")
    assert f"1. {NAMES[0]}: won 2 of 2 games, 12 cards" in phone.locator("#chat").input_value()
    phone.locator("#chat").evaluate("chat => chat.remove()")

    with phone.expect_download() as download:
        phone.get_by_role("button", name="Save as picture").tap()
    with Image.open(download.value.path()) as picture:
        drawn = {colour for _, colour in picture.convert("RGB").getcolors(1 << 24)}
    assert {ImageColor.getrgb(colour) for colour in PALETTE[:3]} <= drawn
    phone.get_by_role("button", name="Close").tap()

    phone.locator(".scorecard").first.tap()
    expect(phone.locator(".chapters td:first-child")).to_have_count(9)
    expect(phone.locator(".mark-line path")).to_have_count(3)
    phone.get_by_text("Move by move").tap()
    phone.get_by_role("button", name="Previous").tap()
    expect(phone.get_by_text(f"Move 8: {NAMES[0]} guessed constructor's quest")).to_be_visible()

    link(phone, "‹ History").tap()
    link(phone, "constructor").first.tap()
    link(phone, "Rename or merge").tap()
    phone.get_by_role("textbox").fill("Bo")
    phone.get_by_role("button", name="Rename", exact=True).tap()
    expect(phone.get_by_role("heading", name="Renamed constructor to Bo")).to_be_visible()


def test_one_back_returns_to_the_same_place(phone, server, home):
    fill_history(home, 80)
    phone.goto(f"{server.url}/history")
    phone.get_by_text("More", exact=True).tap()
    phone.get_by_label("Games with").select_option("Wren")
    phone.get_by_role("button", name="Show these games").tap()
    expect(phone.get_by_text("With Wren")).to_be_visible()
    chosen = phone.locator(".evenings a").nth(1)
    headline, address = chosen.locator("b").inner_text(), chosen.get_attribute("href")
    chosen.tap()
    expect(phone.locator(f'.evenings a[href="{address}"]')).to_have_count(0)
    expect(phone.locator(".hero h2")).to_contain_text(headline)
    expect(phone.locator(".hero")).to_be_in_viewport()

    game = phone.locator(".scorecard").last
    for go_back in (phone.go_back, link(phone, "‹ History").tap):
        game.evaluate("card => card.scrollIntoView({block: 'start', inline: 'start'})")
        address, place = phone.url, scrolled(phone)
        game.tap()
        expect(phone.locator(".chapters")).to_be_visible()
        go_back()
        expect(phone.get_by_text("With Wren")).to_be_visible()
        expect(game).to_be_in_viewport(ratio=0.9)
        assert (phone.url, scrolled(phone)) == (address, pytest.approx(place, abs=2))
        assert place < 0

    phone.reload()
    link(phone, "Show all games").tap()
    expect(phone.get_by_text("With Wren")).to_have_count(0)
