import pytest
from playing import PAIR, stored, won_duet
from playwright.sync_api import expect

from engine import duet, history
from scripts import rig

from .fingers import button, named, open_game, start, tap
from .floor import cut_down

pytestmark = pytest.mark.everyday


@pytest.fixture(autouse=True)
def oldest_browser(page):
    cut_down(page.context)


def test_four_players_from_home_to_history(page, server, home):
    players = ["Ann", "**x**", "<b>", "Юля"]
    page.goto(server.url)
    start(page, "Two Words", ", ".join(players))
    for level in ("Video Games", "Characters", "Board Games"):
        expect(page.get_by_role("heading", name=level)).to_be_visible()
        tap(page, "Ann sets", "**x** guessed", "<b> sets", "Not guessed")
        page.reload()
        tap(page, "Юля sets", "Gave no clue", "Ann guessed")  # The last setter needs no tap.
    expect(page.get_by_role("heading", name="Ann & **x** win together")).to_be_visible()

    tap(page, named(page, "Undo Ann guessed **x**'s quest"))
    assert history.load(home).empty
    tap(page, named(page, "Redo"), "Play again")
    expect(page.get_by_role("heading", name="Level 1")).to_be_visible()
    expect(page.locator(".seat .name:visible")).to_have_text(players)
    tap(page, "Home")
    expect(named(page, "Resume Two Words")).to_be_visible()


def test_a_pair_plays_to_its_tier_and_sees_the_evening(page, server, games):
    won_duet(games)
    page.goto(server.url)
    named(page, "Options for Two Words").tap()
    page.get_by_role("switch", name="Cheat Code").tap()
    start(page, "Two Words")
    expect(page.get_by_text("draw one card each")).to_be_visible()
    expect(page.locator(".ladder .now")).to_have_count(0)  # It does not open on GAME OVER.
    tap(page, "Ann sets", "Wrong attempt")
    page.reload()
    expect(page.get_by_text("One attempt left").filter(visible=True)).to_be_visible()
    tap(page, "Wrong attempt", "Ann guessed")
    expect(page.locator(".ladder .best")).to_contain_text("RARE ACHIEVEMENT")
    tap(page, *["Bo sets", "Ann guessed", "Bo guessed"] * 2)
    expect(page.get_by_role("heading", name="RARE ACHIEVEMENT")).to_be_visible()
    expect(page.locator(".evening h2")).to_have_text("Duet: won 1 of 1 · Two Words: won 1 of 1")


def test_duet_through_sudden_death(page, server, games, home):
    open_game(page, server, stored(games, duet.Game.new(PAIR, 6), mission="Singapore"))
    tap(page, "Bo", "End turn")
    expect(page.get_by_text("Ann must guess at least once")).to_be_visible()
    tap(page, *["Agent"] * 3, "End turn", *["Agent"] * 5)
    expect(named(page, "are all your agents covered?")).to_have_count(0)
    tap(page, "Agent", "Bystander")
    page.reload()
    expect(page.get_by_role("log")).to_contain_text("Bo found 6, met a bystander")
    expect(named(page, "are all your agents covered?")).to_have_count(1)
    tap(page, page.locator("[data-panel=check]"), named(page, "Illegal clue"), *["Bystander"] * 3)
    expect(page.get_by_role("heading", name="Sudden death")).to_be_visible()
    tap(page, "Ann, are all your agents covered?")
    expect(button(page, "Agent for Bo")).to_have_count(0)
    tap(page, *["Agent for Ann"] * 6)
    expect(page.get_by_text("Score 0")).to_be_visible()
    expect(page.get_by_role("log").get_by_text("Ann found an agent")).to_have_count(6)
    assert history.load(home)[["mission", "score"]].values.tolist() == [["Singapore", 0]] * 2


def test_streamlit_run_serves_a_cold_deep_link(page, browser, games, home):
    game_id = stored(games, duet.Game.new(PAIR))
    with rig.Server(home, [*rig.STREAMLIT_RUN, "streamlit_app.py", "--server.port"]) as server:
        open_game(page, server, game_id)
        tap(page, "Agent")
        expect(page.locator(".agents")).to_have_text("1")
        assert page.goto(f"http://{rig.OTHER_DEVICE}:{server.port}/history").status == 403
