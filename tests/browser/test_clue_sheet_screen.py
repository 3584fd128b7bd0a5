"""Duet's clue sheet under a player's fingers."""

import pytest
from playing import PAIR, stored
from playwright.sync_api import expect

from engine import duet
from engine.duet import Agent, Bystander, Clue, Stop
from scripts import scenes
from scripts.scenes import WORDS

from .fingers import named, open_game, skip_past_bounce, tap

HIDDEN_CLUES = """(clues) => clues
  .filter((clue) => {
    const [own, column] = [clue, clue.parentNode].map((node) => node.getBoundingClientRect());
    return own.top < column.top - 1 || own.bottom > column.bottom + 1;
  })
  .map((clue) => clue.innerText)"""


def enter(page, clue):
    tap(page, page.locator("[data-panel=check]"))
    page.keyboard.type(f"{clue}\n")


def test_enter_records_a_legal_clue_and_a_word_stays_under_its_turn(page, server, games):
    open_game(page, server, stored(games, duet.Game.new(PAIR), duet.Words(WORDS)))
    expect(page.locator(".clue-sheet")).to_have_count(0)
    clues = page.locator(".sheet-place li")
    enter(page, "wood 2")
    expect(page.locator(".check-ruling")).to_have_attribute("data-ruling", "illegal")
    expect(named(page, "Take the penalty")).to_be_visible()
    page.keyboard.press("Escape")
    enter(page, "railway 2")
    expect(clues).to_have_text(["railway 2 2 open"])
    tap(page, "lantern", "Agent", "End turn", "Bystander")
    enter(page, "sea 1")
    expect(page.locator("h1")).to_have_text("sea 1")
    tap(page, "walrus", "Agent", "compass", "Agent")
    expect(clues).to_have_text(["railway 2 ✓ lantern", "sea 1 ✓ walrus, compass", "Turn 2"])


@pytest.mark.parametrize("size", [(1024, 768), (375, 667)])
def test_a_clue_is_added_counted_corrected_and_erased(device, server, games, size):
    page = device(*size, is_mobile=True)
    moves = duet.Words(WORDS), Clue("Ann", "weather", 2), Bystander("Bo"), Bystander("Ann")
    open_game(page, server, stored(games, duet.Game.new(PAIR, 2), *moves))
    clues, dialog = page.locator(".sheet-place li"), page.get_by_role("dialog")

    def write(turn, field, keys):
        tap(page, "Turns", dialog.get_by_role("button", name=turn))
        dialog.get_by_role("textbox", name=field).tap()
        page.keyboard.press("ControlOrMeta+A")
        page.keyboard.type(keys)
        expect(dialog).to_be_hidden()

    write("Bo met", "Number", "3\n")
    write("Ann met", "Clue", "cold\n1\n")
    expect(clues).to_have_text(["weather 3 3 open", "cold 1 1 open"])
    tap(page, "Turns", "“weather”: 0 open")
    # The dialog stays, with its rows in place, since one count is seldom set alone.
    expect(named(dialog, "“weather”: 0 open")).to_have_attribute("aria-pressed", "true")
    expect(dialog.locator("li").first).to_contain_text("weather")
    tap(page, named(dialog, "“weather”: 1 open"))
    page.reload()
    expect(clues).to_have_text(["weather 3 1 open", "cold 1 1 open"])
    tap(page, "Turns", dialog.get_by_role("button", name="Bo met"), "Erase")
    expect(clues).to_have_text(["Turn 1", "cold 1 1 open"])
    for undone in ("Fixed the clue of turn 1", "“weather”: 1 open", "“weather”: 0 open"):
        tap(page, named(page, f"Undo {undone}"))
    expect(clues).to_have_text(["weather 3 3 open", "cold 1 1 open"])


CLOSINGS = {
    "Close": lambda page: tap(page, "Close"),
    "Escape": lambda page: page.keyboard.press("Escape"),
    "Back": lambda page: page.go_back(),
    "a tap outside": lambda page: page.touchscreen.tap(5, 400),
    "another dialog": lambda page: tap(page, "Place it on the board"),
}


@pytest.mark.parametrize("closing", CLOSINGS)
def test_closing_fix_turn_keeps_the_typed_clue(tablet, server, games, closing):
    moves = duet.Words(WORDS), Bystander("Bo")
    open_game(tablet, server, stored(games, duet.Game.new(PAIR), *moves))
    tap(tablet, named(tablet, "Bo met a bystander").first)
    tablet.get_by_role("textbox", name="Clue").fill("railway")
    tablet.get_by_role("textbox", name="Number").fill("2")
    skip_past_bounce(tablet)
    CLOSINGS[closing](tablet)
    expect(tablet.locator(".sheet-place li")).to_have_text(["railway 2 2 open"])


def test_a_refused_number_brings_fix_turn_back_with_the_text(tablet, server, games):
    open_game(tablet, server, stored(games, duet.Game.new(PAIR), Bystander("Bo")))
    tap(tablet, named(tablet, "Bo met a bystander").first)
    word, number = (tablet.get_by_role("textbox", name=name) for name in ("Clue", "Number"))
    word.fill("railway")
    number.fill("99")
    tap(tablet, "Close")
    expect(tablet.get_by_text("It cannot be “99”")).to_be_visible()
    expect(word).to_have_value("railway")
    number.fill("9")
    tablet.keyboard.press("Escape")
    expect(tablet.locator(".sheet-place li")).to_have_text(["railway 9 9 open"])


@pytest.mark.parametrize("givers", ["AB" * 5 + "A", "AB" + "A" * 9])
def test_sudden_death_shows_every_open_clue_first_on_an_upright_tablet(
    device, server, games, givers
):
    moves = [duet.Words(WORDS), Clue("Ann", "done", 1), Agent("Bo", 0), Stop("Bo")]
    moves += [Clue("Bo", "thunderstorm", 9), *(Agent("Ann", card) for card in range(1, 9))]
    moves += [Stop("Ann")] if givers[3] == "B" else [Agent("Ann", 9)]
    for giver in givers[2:]:
        giver, guesser = PAIR if giver == "A" else PAIR[::-1]
        moves += [Clue(giver, "architecture", 2), Bystander(guesser)]
    page = device(768, 1024)
    open_game(page, server, stored(games, duet.Game.new(PAIR, 11), *moves))
    clues = page.locator(".sheet-place li")
    expect(clues).to_have_count(11)
    assert clues.evaluate_all(HIDDEN_CLUES) == []
    expect(page.locator(".sheet-place section").first.locator("li").last).to_contain_text("done")


def test_a_whole_game_fits_a_tablet_and_the_live_clue_is_in_the_banner(page, server, home):
    open_game(page, server, scenes.stage_scenes(home)["clue-sheet"])
    clues = page.locator(".sheet-place li:visible")
    for width, height in (1024, 768), (768, 1024), (1024, 650):
        page.set_viewport_size({"width": width, "height": height})
        expect(clues).to_have_count(9)
        assert clues.evaluate_all(HIDDEN_CLUES) == []
    for width, height in (1024, 768), (390, 844), (844, 340):
        page.set_viewport_size({"width": width, "height": height})
        expect(page.locator(".present-clue")).to_have_text("breakfast 2")
        expect(page.locator(".present-clue")).to_be_in_viewport()
