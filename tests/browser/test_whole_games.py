import pytest
from playing import PAIR, stored, won_duet
from playwright.sync_api import expect

from engine import duet, history, two_words
from scripts import rig

from .fingers import button, choose, named, open_game, seat, select, settle, tap


def test_four_players_from_home_to_history(page, server, home):
    players = ["Ann", "**x**", "<b>", "Юля"]
    page.goto(server.url)
    seat(page, *players)
    button(page, "Start").click()
    for level in ("Video Games", "Characters", "Board Games"):
        expect(page.get_by_role("heading", name=level)).to_be_visible()
        tap(page, "Ann sets", "**x** guessed", "<b> sets", "Nobody")
        page.reload()
        tap(page, "Юля sets", "No clue", "Ann guessed")  # The last setter needs no tap.
    expect(page.get_by_role("heading", name="Ann & **x** win together")).to_be_visible()

    tap(page, named(page, "Undo Ann guessed **x**'s quest"))
    assert history.load(home).empty
    tap(page, named(page, "Redo"), "Play again")
    expect(page.get_by_role("heading", name="Level 1")).to_be_visible()
    expect(page.locator(".seat h2")).to_have_text(players)
    tap(page, "Home")
    expect(named(page, "Resume Two Words")).to_be_visible()
    page.get_by_role("link", name="History").click()
    expect(named(page, "Ann, **x**, <b> & Юля · Ann & **x** won")).to_be_visible()


def test_a_name_that_is_typed_but_not_added_still_plays(page, server):
    page.goto(server.url)
    seat(page, "Ann")
    field = page.get_by_role("textbox", name="New player")
    field.fill("Bo")
    button(page, "Add").click(delay=120)
    expect(field).to_have_value("")
    settle(page)
    expect(page.get_by_role("alert")).to_have_count(0)
    field.fill("Cy")
    button(page, "Start").click(delay=120)
    expect(page.locator(".seat h2")).to_have_text(["Ann", "Bo", "Cy"])


def test_a_pair_plays_to_its_tier(page, server, games):
    won_duet(games)
    page.goto(server.url)
    choose(page, "Ann", "Bo", "Cheat Code: one card each")
    button(page, "Start").click()
    expect(page.get_by_text("draw one card each")).to_be_visible()
    tap(page, "Ann sets", "Wrong attempt")
    page.reload()
    expect(page.get_by_text("One attempt left")).to_be_visible()
    tap(page, "Wrong attempt", "Guessed")
    expect(page.locator(".ladder .best")).to_contain_text("RARE ACHIEVEMENT")
    tap(page, *["Bo sets", "Guessed", "Guessed"] * 2)
    expect(page.get_by_role("heading", name="RARE ACHIEVEMENT")).to_be_visible()
    tap(page, "History")
    expect(named(page, "RARE ACHIEVEMENT (10 cards)")).to_be_visible()


def test_duet_through_sudden_death(page, server):
    page.goto(server.url)
    seat(page, "Ann", "Bo")
    choose(page, "Duet", "Mission")
    page.get_by_role("spinbutton", name="Turns").fill("3")
    page.keyboard.press("Enter")
    button(page, "Start").click()
    expect(page.get_by_text("With 3 turns, mistakes must be")).to_be_visible()
    select(page, "Mission", "Singapore 6–6")
    button(page, "Start").click()

    tap(page, "Bo", "Stop")
    expect(page.get_by_text("Ann must guess at least once")).to_be_visible()
    tap(page, *["Agent"] * 3, "Stop", *["Agent"] * 6, "Bystander")
    page.reload()
    expect(page.get_by_role("log")).to_contain_text("Bo found 6, met a bystander")
    tap(page, named(page, "Illegal clue"), *["Bystander"] * 3)
    expect(page.get_by_role("heading", name="Sudden death")).to_be_visible()
    tap(page, "Ann's side")
    expect(button(page, "Agent for Bo")).to_have_count(0)
    tap(page, *["Agent for Ann"] * 6)
    expect(page.get_by_text("Score 0")).to_be_visible()
    tap(page, "History")
    expect(named(page, "Singapore · Ann & Bo · Won, score 0")).to_be_visible()


@pytest.mark.parametrize(
    "names", [[":red[x]", ":smile:", "a -> b", "www.x.org", "$a$", "=1+1", ":material/home:"]]
)
def test_names_show_as_typed_on_streamlits_own_widgets(page, server, names):
    page.goto(server.url)
    seat(page, *names)
    chips = page.locator(".st-key-seated button").all_inner_texts()
    assert [chip.replace("\u2060", "").strip() for chip in chips] == names


def test_a_two_words_clue_is_checked_in_private(page, server, games, home):
    game_id = stored(games, two_words.Game.new(PAIR, cheat_code=True))
    open_game(page, server, game_id)
    tap(page, "Check clue")
    page.get_by_role("textbox", name="Your quest").fill("Minesweeper")
    page.get_by_role("textbox", name="Cheat Code").fill("H")
    page.get_by_role("textbox", name="Your two words").fill("hidden mines")
    expect(page.locator(".verdict")).to_contain_text("Illegal")
    expect(page.locator(".verdict mark")).to_have_text("mines")
    assert (
        "minesweeper"
        not in (page.url + page.evaluate("JSON.stringify([localStorage, sessionStorage])")).lower()
    )
    named(page, "Clear").click()
    expect(page.get_by_role("textbox", name="Your quest")).to_have_value("")
    expect(page.locator(".verdict")).to_have_count(0)
    named(page, "Back to the game").click()
    expect(page.get_by_role("heading", name="Level 1")).to_be_visible()
    assert game_id in page.url
    assert not [path for path in home.rglob("*.csv") if b"Minesweeper" in path.read_bytes()]


def test_an_illegal_duet_clue_offers_its_penalty(page, server, games):
    game_id = stored(games, duet.Game.new(PAIR))
    open_game(page, server, game_id)
    tap(page, "Bo", named(page, "Clue check, record"))
    page.get_by_role("textbox", name="Clue and number").fill("wood 3")
    expect(button(page, "Record the clue")).to_be_visible()
    page.get_by_role("textbox", name="Visible words").fill("woodlouse, ice cream")
    page.keyboard.press("Tab")
    button(page, "Take the one-token penalty").click()
    expect(page.locator(".tokens")).to_have_text("8")
    moves = [step.move for step in games.open(game_id).steps]
    assert moves == [duet.Clue("Bo", "wood", 3), duet.InvalidClue("Bo")]


def test_streamlit_run_serves_a_cold_deep_link(page, browser, games, home):
    game_id = stored(games, duet.Game.new(PAIR))
    with rig.Server(home, [*rig.STREAMLIT_RUN, "streamlit_app.py", "--server.port"]) as server:
        open_game(page, server, game_id)
        tap(page, "Agent")
        expect(page.locator(".agents")).to_have_text("1")
        assert page.goto(f"http://{rig.OTHER_DEVICE}:{server.port}/history").status == 403
