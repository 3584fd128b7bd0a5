"""Every state of the pad, on every screen that it must fit."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from scripts import scenes

from .fingers import open_game

SCREENS = [(1024, 768), (768, 1024), (390, 844)]

MISFITS = """(stage) => {
  const faults = [];
  for (const box of [stage, ...stage.querySelectorAll("main, .banner, .card")]) {
    if (box.scrollHeight > box.clientHeight + 2 || box.scrollWidth > box.clientWidth + 2) {
      faults.push(`${box.className} overflows: ${box.innerText.slice(0, 20)}`);
    }
  }
  for (const button of stage.querySelectorAll("button:not(details *)")) {
    const { x, y, width, height } = button.getBoundingClientRect();
    const onTop = stage.getRootNode().elementFromPoint(x + width / 2, y + height - 6);
    if (width && (Math.min(width, height) < 55.5 || !button.contains(onTop))) {
      faults.push(`${button.innerText} is small or hidden`);
    }
  }
  const cards = [...stage.querySelectorAll(".card")].map((card) => card.getBoundingClientRect());
  for (const edge of cards.length ? ["x", "y"] : []) {
    if (new Set(cards.map((card) => card[edge])).size !== 5) faults.push("the board is no grid");
  }
  return faults;
}"""


def serious_faults(page, inside):
    found = Axe().run(page, {"include": [inside]}).response
    assert found["passes"]
    return [
        (fault["id"], fault["nodes"][0]["html"])
        for fault in found["violations"]
        if fault["impact"] in ("serious", "critical")
    ]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_play_needs_no_scrolling_and_axe_finds_nothing_serious(device, server, home, scheme):
    page, faults = device(color_scheme=scheme, reduced_motion="reduce"), {}
    ids = scenes.stage(home)
    for scene, game_id in ids.items():
        open_game(page, server, game_id)
        for width, height in SCREENS:
            page.set_viewport_size({"width": width, "height": height})
            faults[scene, width] = page.locator(".stage").evaluate(MISFITS)
        faults[scene] = serious_faults(page, "[class*=st-key-pad-]")

    page.goto(f"{server.url}/campaign?game={ids['won']}")
    expect(page.locator(".map .won")).to_be_visible()
    faults["map"] = serious_faults(page, ".st-key-map")
    page.goto(f"{server.url}/clue?game={ids['board']}")
    for clue, ruling in {"wood": "illegal", "tern": "doubtful", "sky": "legal"}.items():
        page.get_by_role("textbox").fill(clue)
        expect(page.locator(f".verdict.{ruling}")).to_be_visible()
        faults[ruling] = serious_faults(page, ".verdict")
    assert {where: found for where, found in faults.items() if found} == {}
