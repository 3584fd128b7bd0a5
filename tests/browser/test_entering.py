"""Entering and correcting a result by touch, at home and in a pocket."""

import re

import pytest
from playwright.sync_api import expect

from engine.editing import edits
from engine.storage import store
from scripts import pocket_rig

from .fingers import skip_past_bounce

FIVE = {"Ann": 6, "Bo": 3, "Cy": 3, "Di": 0, "Marguerite": 10}
SIZES = {"tablet": (1024, 768), "phone": (390, 844)}
IS_UNCOVERED = """(node) => {
  const { x, y, width, height } = node.getBoundingClientRect();
  return node.contains(node.getRootNode().elementFromPoint(x + width / 2, y + height / 2));
}"""


class Table:
    def __init__(self, host, size, fixture):
        self.page, self.taps = fixture("device")(*SIZES[size], is_mobile=True), 0
        self.host, self.home, self.copy = host, fixture("home"), fixture("tmp_path") / "copy"
        if host == "home":
            self.page.goto(fixture("server").url)
        else:
            self.home.mkdir(exist_ok=True)
            pocket_rig.install(self.page, site := fixture("site"), self.home, "")
            site.stop()
        self.page.get_by_role("textbox", name="New player").fill(", ".join(FIVE))

    def tap(self, *names):
        """Each must be in sight, with no scrolling."""
        for name in names:
            target = self.page.get_by_role("button", name=name, exact=True)
            expect(target).to_be_visible()
            skip_past_bounce(self.page)
            assert target.evaluate(IS_UNCOVERED), name
            target.tap()
            self.taps += 1
            expect(self.page.locator(".pad")).to_have_attribute("data-waiting", "0")

    def reload(self):
        self.page.reload()
        if self.host == "pocket":
            pocket_rig.wait_for_state(self.page, python="up")

    def rows(self):
        expect(self.page.locator(".story")).to_be_visible()
        home = (
            self.home if self.host == "home" else pocket_rig.copy_stored_files(self.page, self.copy)
        )
        (game_id,) = store.read(home).games
        return edits.read_game_rows(home, game_id)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("host", ["home", "pocket"])
def test_five_piles_take_seven_taps_from_play_to_the_result(host, size, request):
    table = Table(host, size, request.getfixturevalue)
    table.tap("Enter a result of Two Words", *map(str, FIVE.values()), "Add to the history")
    assert {row["player"]: row["score"] for row in table.rows()} == FIVE
    expect(table.page.locator(".story")).to_contain_text("Marguerite won")
    assert table.taps == 7


@pytest.mark.parametrize("host", ["home", "pocket"])
def test_a_half_filled_form_outlasts_a_reload_and_the_game_is_corrected(host, request):
    table = Table(host, "tablet", request.getfixturevalue)
    page = table.page
    table.tap("Enter a result of Duet", "Won", "7")
    page.get_by_label("Date").fill("2024-01-13")
    table.tap("Yesterday")
    expect(page.get_by_label("Date")).not_to_have_value("2024-01-13")
    page.get_by_label("Date").fill("2024-01-14")
    table.tap("8")
    table.reload()
    page.get_by_label("Note").fill("on the train")
    table.tap("Add to the history")
    row = table.rows()[0]
    assert (row["turns"], row["score"], row["note"]) == (9, 8, "on the train")
    assert f"{row['played_at']:%F %R}" == "2024-01-14 12:00"

    page.get_by_role("link", name="Correct").tap()
    table.tap(re.compile("^Mission"), "Cairo", "Lost")
    page.get_by_label("Time, if you know it").fill("20:15")
    table.tap("Save")
    row = table.rows()[0]
    assert (row["mission"], row["won"], f"{row['played_at']:%R}") == ("Cairo", False, "20:15")
