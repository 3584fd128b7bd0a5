"""The clue check under a player's fingers, over the tracker and on its own page."""

import re

import pytest
from playwright.sync_api import expect

from engine import duet, two_words
from scripts.scenes import WORDS

from .fingers import skip_past_bounce

WOODLOUSE = WORDS.index("woodlouse")
# What an on-screen keyboard and the browser's bars leave of each screen.
ABOVE_THE_KEYBOARD = {(1024, 768): 300, (390, 844): 430}
# Notes every ruling that stands on screen at the end of an input event.
WATCH_FOR_STALE_RULINGS = """(check) => {
  window.staleRulings = [];
  check.getRootNode().addEventListener("input", () => {
    const shown = check.querySelector(".check-heading");
    if (shown) staleRulings.push(shown.textContent);
  });
}"""


def field(page, name):
    return page.locator(f".clue-check:visible [data-field={name}]")


def ruling(page):
    return page.locator(".clue-check:visible .check-ruling")


def expect_ruling(page, expected):
    expect(ruling(page)).to_have_attribute("data-ruling", expected)


def press(page, name):
    page.locator(".clue-check:visible").get_by_role("button", name=name).tap()


def open_check(page):
    skip_past_bounce(page)
    page.locator("[data-panel=check]").tap()
    expect(field(page, "clue")).to_be_focused()


def lowest_edge(page):
    parts = page.locator(".clue-check :is(input, button, .check-ruling, .check-warning):visible")
    return max((box := part.bounding_box())["y"] + box["height"] for part in parts.all())


def started(games, game, *moves):
    game_id = games.start(game).id
    for move in moves:
        games.play(game_id, move)
    return game_id


def test_the_page_rules_on_the_text_that_is_on_screen(device, server):
    page = device(has_touch=True)
    page.goto(f"{server.url}/clue")
    expect(field(page, "clue")).to_be_focused()
    page.keyboard.type("red cars\nRaft, Catan and Portal")
    expect_ruling(page, "partial")
    expect(ruling(page)).to_contain_text("Type the quest")
    expect(page.get_by_text("Read as R C P")).to_be_visible()
    page.keyboard.type("\nTetris")
    expect_ruling(page, "legal")
    page.get_by_role("checkbox", name="Cheat Code").tap()
    expect(page.get_by_role("textbox", name="The other quest, or its letter")).to_be_visible()

    press(page, "Duet")
    page.locator(".clue-check:visible").evaluate(WATCH_FOR_STALE_RULINGS)
    page.keyboard.type("wood x3\npiano")
    expect_ruling(page, "legal")
    page.keyboard.type(", <i>woodlouse", delay=20)
    expect_ruling(page, "illegal")
    expect(ruling(page)).to_contain_text("“wood” has the same root as “woodlouse”.")
    assert page.evaluate("staleRulings") == []

    press(page, "Two Words")
    expect(field(page, "quest")).to_have_value("")


@pytest.mark.parametrize("language", ["en", "ru"])
def test_a_phone_shows_a_ruling_and_its_advice_whole(device, server, language):
    page = device(390, 844, has_touch=True, locale=language)
    page.goto(f"{server.url}/clue")
    expect(field(page, "clue")).to_be_focused()
    page.keyboard.type("hidden mines\nH M P\nMinesweeper")
    expect_ruling(page, "illegal")
    assert ruling(page).evaluate("(box) => box.scrollHeight - box.clientHeight") == 0


def test_the_hand_is_mended_by_taps_and_hidden_from_the_table(device, server):
    page = device(has_touch=True)
    page.goto(f"{server.url}/clue")
    expect(field(page, "clue")).to_be_focused()
    page.keyboard.type("doomed kings\nHey, Pikmin, Doom and Klondike\nTetris")
    expect_ruling(page, "doubtful")
    press(page, "part")
    expect(page.get_by_text("Read as H P D K")).to_be_visible()
    skip_past_bounce(page)
    page.get_by_role("button", name="join").first.tap()
    expect(field(page, "others")).to_have_value("Hey, Pikmin; Doom; Klondike;")
    expect_ruling(page, "legal")

    field(page, "quest").fill("Kingdom Rush")
    expect_ruling(page, "illegal")
    check = page.locator(".clue-check:visible")
    assert "Kingdom" in check.inner_text()
    press(page, "Show the table")
    expect(check.locator("input:visible")).to_have_count(0)
    assert "a root of the quest" in check.inner_text()
    assert not re.search("Kingdom|Klondike", check.inner_text())
    skip_past_bounce(page)
    press(page, "Back to my quest")
    expect(field(page, "quest")).to_be_visible()


def test_a_slow_answer_for_older_text_is_never_shown(device, server):
    page, held = device(has_touch=True), []
    page.goto(f"{server.url}/clue")
    press(page, "Duet")
    field(page, "clue").fill("wood 2")
    expect_ruling(page, "partial")
    page.route("**/_table", lambda route: held.append(route))
    with page.expect_request("**/_table"):
        field(page, "words").fill("piano")
    field(page, "words").fill("piano, wood")
    with page.expect_request(lambda request: "piano, wood" in (request.post_data or "")):
        held.pop(0).continue_()
    expect(ruling(page)).to_be_empty()
    held.pop().continue_()
    expect_ruling(page, "illegal")


def test_the_quest_stays_secret_and_goes_with_the_server_down(device, server, games, home):
    page, addresses = device(390, 844, has_touch=True), []
    page.on("request", lambda request: addresses.append(request.url))
    page.goto(f"{server.url}/play?game={started(games, two_words.Game.new(['Ann', 'Bo', 'Cy']))}")
    open_check(page)
    page.keyboard.type("hidden mines\nH M P\nMinesweeper")
    expect_ruling(page, "illegal")
    assert lowest_edge(page) <= ABOVE_THE_KEYBOARD[390, 844]
    kept = [path.read_text(errors="replace") for path in home.rglob("*") if path.is_file()]
    kept += [
        server.log.read_text(),
        page.evaluate("JSON.stringify([sessionStorage, localStorage])"),
    ]
    assert not any("Minesw" in text for text in [*kept, *addresses])

    server.kill()
    page.keyboard.type("s")
    expect(ruling(page)).to_have_text("No ruling: the server is out of reach.")
    press(page, "Clear")
    expect(field(page, "quest")).to_have_value("")
    field(page, "quest").fill("Minesweeper")
    press(page, "Close")
    expect(page.locator(".clue-check")).to_be_hidden()
    open_check(page)
    expect(field(page, "quest")).to_have_value("")

    page.keyboard.type("one")
    server.start()
    expect_ruling(page, "illegal")


@pytest.mark.parametrize("screen", ABOVE_THE_KEYBOARD, ids=["tablet", "phone"])
def test_duet_says_whose_clue_it_records_or_penalises(device, server, games, screen):
    game_id = started(games, duet.Game.new(["Ann", "Bo"]), duet.Words(WORDS))
    page = device(*screen, has_touch=True)
    page.goto(f"{server.url}/play?game={game_id}")
    page.locator("[data-panel=check]").tap()
    expect(field(page, "clue")).to_be_focused()
    expect(field(page, "words")).to_be_hidden()
    page.keyboard.type("wood, two")
    expect_ruling(page, "illegal")
    assert lowest_edge(page) <= ABOVE_THE_KEYBOARD[screen]
    press(page, re.compile("^Bo$"))
    press(page, re.compile(r"penalty\s*Bo gave it"))
    expect(page.locator(".clue-check")).to_be_hidden()

    # A word that is covered from another screen stops counting at once.
    open_check(page)
    page.keyboard.type("louse 1")
    expect_ruling(page, "illegal")
    expect(page.locator(".pad")).to_have_attribute("data-waiting", "0")
    games.play(game_id, duet.Agent("Ann", WOODLOUSE))
    expect_ruling(page, "legal")
    expect(page.get_by_role("note")).to_contain_text("Did you forget to end it?")
    assert lowest_edge(page) <= ABOVE_THE_KEYBOARD[screen]
    press(page, "End that turn")
    skip_past_bounce(page)
    press(page, re.compile(r"Record the clue\s*Ann gave it"))
    expect(page.locator(".pad")).to_have_attribute("data-waiting", "0")
    assert [step.move for step in games.open(game_id).moves][-5:] == [
        duet.Clue("Bo", "wood", 2),
        duet.InvalidClue("Bo"),
        duet.Agent("Ann", WOODLOUSE),
        duet.Stop("Ann"),
        duet.Clue("Ann", "louse", 1),
    ]
