import random

from playing import won_duet
from playwright.sync_api import expect

from benchmarks.findings import SET_UPS, simulate_game
from scripts import scenes


def test_a_pair_reads_its_advice_and_another_gets_none(page, server, games, home):
    chance = random.Random(1)
    journals = [simulate_game(SET_UPS["Berlin"], chance, f"game-{n}") for n in range(100)]
    scenes.store_as_history(home, journals)
    games.path("played", "game-0").write_text("damaged")
    won_duet(games, ["<b>Cy", "*Di*"])

    page.goto(f"{server.url}/history?section=duet")
    expect(page.locator(".finding").first).to_contain_text("Stop after two agents")
    expect(
        page.get_by_text("the 99 games that Ann & Bo tracked. 1 more was not tracked")
    ).to_be_visible()
    expect(page.get_by_text("game-0.csv cannot be read")).to_be_visible()

    page.get_by_role("combobox", name="Pair").click()
    page.get_by_role("option", name="*Di* & <b>Cy").click()
    for _ in ("chosen", "reloaded"):
        expect(
            page.get_by_role("heading", name="*Di* & <b>Cy won their only game.")
        ).to_be_visible()
        expect(page.get_by_text("the 1 game that *Di* & <b>Cy tracked.")).to_be_visible()
        expect(page.get_by_role("heading", name="How we play")).to_be_visible()
        expect(page.get_by_role("heading", name="All pairs together")).to_be_visible()
        expect(page.locator(".findings")).to_be_attached()
        expect(page.locator(".finding")).to_have_count(0)
        page.reload()
