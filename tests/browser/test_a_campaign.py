"""Three cities with a changing table, by touch."""

import os

import pytest
from playwright.sync_api import expect

from engine.who_plays import duet_campaign

from .fingers import named, start, tap
from .test_setting_up import choose, field, game_on, seated


def look(page, name):
    if folder := os.environ.get("SHOTS"):
        path = f"{folder}/{page.viewport_size['width']}-{name}.png"
        page.screenshot(path=path, animations="disabled")


def win(page):
    tap(page, *["Agent"] * 15)


@pytest.mark.parametrize("size", [(1024, 768), (375, 667)])
def test_three_cities_with_a_changing_table(device, server, games, home, size):
    page = device(*size, is_mobile=True)
    page.goto(server.url)
    start(page, "Duet", "Maya, Ben")
    win(page)
    expect(page.locator(".afterwards .main-choice")).to_have_text("Play again")
    expect(named(page, "Campaign: Berlin")).to_be_in_viewport(ratio=1)
    look(page, "1won")

    tap(page, "Home")
    field(page).fill("Cy")
    choose(page, "Add")
    page.reload()
    look(page, "2home")
    expect(card := named(page, "Maya & Ben · 1 of 26 · next: Berlin")).to_be_in_viewport(ratio=1)
    choose(page, card)
    assert set(game_on(page, games).game.players) == {"Maya", "Ben", "Cy"}
    tap(page, "Assassin")
    look(page, "3lost")
    choose(page, "Retry Berlin")
    win(page)
    tap(page, named(page, "Undo"))
    page.reload()
    tap(page, "Agent")
    expect(named(page, "Next: London")).to_be_visible()

    choose(page, "Map")
    look(page, "4map")
    choose(page, "Players", seated(page).filter(has_text="Ben"))
    page.reload()
    expect(page.get_by_role("heading", name="2 of 26 cities won")).to_be_visible()
    expect(page.get_by_text("Campaign of Maya & Ben")).to_be_visible()
    look(page, "5players")
    choose(page, "Start")
    assert set(game_on(page, games).game.players) == {"Maya", "Cy"}
    win(page)

    choose(page, "Map", "Players", "New campaign", "Mark as won on paper")
    expect(page.get_by_role("heading", name="1 of 26 cities won")).to_be_visible()
    look(page, "6two")
    choose(page, "Maya & Ben 3 of 26")
    expect(named(page, "Montreal, open")).to_have_attribute("aria-pressed", "true")
    assert {own.founders: own.share_won for own in duet_campaign.load_campaigns(home)} == {
        ("Maya", "Ben"): "3 of 26",
        ("Maya", "Cy"): "1 of 26",
    }
