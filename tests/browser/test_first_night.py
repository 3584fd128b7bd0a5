"""From the box to the first game, by touch alone."""

import pytest
from playwright.sync_api import expect

from scripts.pocket_rig import copy_stored_files, install

from .fingers import named, skip_past_bounce
from .test_layout import serious_faults


def learn_both_games(page):
    def press(name):
        skip_past_bounce(page)
        named(page, name).first.tap()

    def turn_to(*titles):
        for title in titles:
            press("Next")
            expect(page.get_by_role("heading", name=title, exact=True)).to_be_visible()
            expect(named(page, "Previous")).to_be_in_viewport(ratio=1)

    press("How to play Two Words")
    turn_to("Set-up", "Your hand")
    press("Tetris")
    expect(page.locator(".letters i")).to_have_text(["A", "B", "C"])
    turn_to("A legal clue")
    page.get_by_role("textbox").fill("bright cubes")
    page.get_by_role("button", name="Check", exact=True).tap()
    expect(page.locator("[data-ruling=legal]")).to_contain_text("bright cubes")
    press("falling blocks")
    expect(page.locator("[data-ruling=illegal]")).to_contain_text("falling")
    page.go_back()

    press("How to play Duet")
    turn_to("Set-up", "The key", "A legal clue", "A turn")
    for target in ("harbour", "lighthouse", "End turn", "glacier", "penguin"):
        press(target)
    expect(page.locator(".mark")).to_contain_text("Ann")
    page.reload()
    expect(page.locator(".tokens")).to_have_text("1")
    press("penguin")
    turn_to("Sudden death")
    press("icicle")
    expect(page.get_by_text("You have both won!")).to_be_visible()
    press("All the rules")
    page.get_by_text("The tokens have run out").tap()
    expect(page.get_by_text("Fifteen agents win.")).to_be_visible()


def test_both_lessons_on_a_tablet(tablet, server, home):
    tablet.goto(server.url)
    learn_both_games(tablet)
    assert serious_faults(tablet, ".st-key-table") == []
    assert not list(home.rglob("games/**/*.csv"))


@pytest.mark.ci
def test_both_lessons_in_a_phones_pocket(device, site, home):
    phone = device(390, 844, is_mobile=True)
    install(phone, site)
    site.stop()
    expect(phone.locator("#toast")).to_be_hidden()
    learn_both_games(phone)
    assert not list(copy_stored_files(phone, home).rglob("*.csv"))
