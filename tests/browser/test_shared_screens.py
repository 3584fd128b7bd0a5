"""History's and Edit's screens are the same on a computer and in a pocket."""

import pytest
from playing import party_game, stored, won_duet
from playwright.sync_api import expect

from engine import duet, history
from scripts import pocket_rig

from .fingers import skip_past_bounce


@pytest.fixture(params=["computer", "pocket"])
def opened(request, games, home, tmp_path):
    """A page at History, and a way to read what its host has stored."""
    won_duet(games, ["Maya", "Ben"], "Prague"), won_duet(games, ["Maya", "Benn"], "Berlin")
    party_game(games, ["Maya", "Ben", "Cy"]), stored(games, duet.Game.new(["Maya", "Zed"]))
    if request.param == "computer":
        page = request.getfixturevalue("page")
        page.goto(f"{request.getfixturevalue('server').url}/history")
        return page, lambda: history.load(home)
    page, site = request.getfixturevalue("tablet"), request.getfixturevalue("site")
    pocket_rig.install(page, site, home, "history")
    site.stop()
    return page, lambda: history.load(pocket_rig.copy_stored_files(page, tmp_path / "copy"))


def press(page, *names):
    for name in names:
        skip_past_bounce(page)
        targets = page.get_by_role("link", name=name, exact=True)
        targets.or_(page.get_by_role("button", name=name, exact=True)).first.tap()


def test_two_names_are_merged_in_five_taps_and_a_double_tap_only_undoes(opened):
    page, stored_rows = opened
    expect(page.locator(".seasons .panel")).to_have_count(1)
    press(page, "Players")
    expect(page.get_by_role("link", name="Zed")).to_be_visible()
    press(page, "Benn", "Rename or merge", "Ben", "Merge")
    expect(page.get_by_text("Merged Benn into Ben")).to_be_visible()
    assert set(stored_rows()["player"]) == {"Maya", "Ben", "Cy"}

    box = page.get_by_role("button", name="Undo").first.bounding_box()
    for _tap in range(2):
        skip_past_bounce(page, 600)
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        expect(page.get_by_role("button", name="Redo")).to_be_visible()
    assert "Benn" in set(stored_rows()["player"])


def test_a_game_is_deleted_from_its_story_and_brought_back(opened):
    page, stored_rows = opened
    page.locator(".scorecards a").first.tap()
    press(page, "Delete this game")
    page.get_by_text("That game was deleted").wait_for()
    assert stored_rows()["game_id"].nunique() == 2
    page.reload()
    press(page, "Bring it back")
    expect(page.get_by_role("link", name="Correct")).to_be_visible()
    assert stored_rows()["game_id"].nunique() == 3
