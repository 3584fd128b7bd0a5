"""Back, Escape, the language switch, and an app that the tablet has ended."""

import re

import pytest
from playing import PAIR, stored
from playwright.sync_api import expect

from engine import duet

from .fingers import button, cut_off, named, open_game, tap


@pytest.mark.parametrize("way", ["back", "escape"])
def test_what_lies_over_a_game_closes_and_leaves_no_step_behind(tablet, server, games, way):
    tablet.goto(f"{server.url}/rules")
    open_game(tablet, server, stored(games, duet.Game.new(PAIR)))
    for taps, over in (
        ([tablet.locator("[data-panel=check]")], ".clue-check"),
        (["More"], ".menu"),
        (["More", "Players"], ".dialog"),
        ([named(tablet, "Add the board")], ".editor"),
    ):
        tap(tablet, *taps)
        expect(tablet.locator(over)).to_be_visible()
        tablet.go_back() if way == "back" else tablet.keyboard.press("Escape")
        expect(tablet.locator(over)).to_be_hidden()
        tablet.wait_for_function("!history.state?.over")
    tap(tablet, "Agent")
    expect(tablet.locator(".agents")).to_have_text("1")
    tablet.go_back()
    expect(tablet).to_have_url(f"{server.url}/rules")


def test_back_returns_to_the_game_from_wherever_it_led(tablet, server, games):
    open_game(tablet, server, stored(games, duet.Game.new(PAIR), duet.Assassin("Bo")))
    game = tablet.url
    for taps, there in (
        (["Home"], "Start"),
        (["History"], "Lost together"),
        (["More", "Rules"], "A turn"),
        (["More", "Show on another screen"], "Games are kept in"),
    ):
        tap(tablet, *taps)
        expect(tablet.get_by_text(there).first).to_be_visible()
        tablet.go_back()
        expect(button(tablet, "Play again")).to_be_visible()
        assert tablet.url == game


def test_the_language_switch_keeps_the_place(tablet, server):
    tablet.goto(f"{server.url}/rules")
    named(tablet, "Duet").tap()
    expect(named(tablet, "Duet")).to_have_attribute("aria-pressed", "true")
    named(tablet, "A turn").tap()
    expect(tablet.get_by_role("heading", name="A turn")).to_be_visible()
    tablet.get_by_role("link", name="ru", exact=True).tap()
    expect(named(tablet, "Дуэт")).to_have_attribute("aria-pressed", "true")

    tablet.goto(server.url)
    tablet.get_by_role("textbox").fill("Аня, Боря")
    tablet.locator(".game .fold").last.tap()
    expect(tablet.get_by_role("switch")).to_have_count(2)
    tablet.get_by_role("link", name="en", exact=True).tap()
    expect(tablet.get_by_role("switch", name="Tableside deals the key")).to_be_visible()
    expect(tablet.locator(".chip[aria-pressed=true]")).to_have_text(["Аня", "Боря"])


def test_waiting_taps_and_a_typed_board_outlast_the_app(tablet, server, games):
    game_id = stored(games, duet.Game.new(PAIR))
    open_game(tablet, server, game_id)
    cut_off(tablet)
    tap(tablet, "Agent", "Agent", named(tablet, "Add the board"), "Type the words", answered=False)
    tablet.keyboard.type("sun moon")
    context = tablet.context
    tablet.close()

    tabs = [context.new_page(), context.new_page()]
    for tab in tabs:
        tab.goto(f"{server.url}/play?game={game_id}", wait_until="commit")
    for tab in tabs:
        expect(tab.locator(".agents")).to_have_text("2")
        tab.locator("[data-panel=board]:visible").first.tap()
        expect(tab.locator(".editor-grid")).to_have_text(re.compile(r"sun\s*moon"))
    assert games.open(game_id).position == 2


def test_a_refused_wake_lock_is_asked_for_again_at_the_next_tap(tablet, server, games):
    tablet.add_init_script(
        """navigator.wakeLock.request = async () => {
          if (!window.allowed) throw new DOMException("Not touched yet", "NotAllowedError");
          return (window.lock = { release() {} });
        };"""
    )
    open_game(tablet, server, stored(games, duet.Game.new(PAIR)))
    tablet.evaluate("window.allowed = true")
    tap(tablet, "More")
    tablet.wait_for_function("window.lock")
    expect(tablet.locator(".notice")).to_be_empty()
