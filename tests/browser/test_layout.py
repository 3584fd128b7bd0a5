"""Every state of the pad, on every screen that it must fit."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from scripts import scenes, tour

SCREENS = [(1024, 768), (768, 1024), (390, 844), (1024, 650), (390, 664), (375, 553), (844, 340)]

MISFITS = """(stage) => {
  const faults = [];
  const least = (innerWidth < 600 && innerHeight < 700) || innerHeight < 480 ? 43.5 : 55.5;
  const shown = (selector) => [...stage.querySelectorAll(selector)].filter((node) => node.checkVisibility({ visibilityProperty: true }));
  for (const box of [stage, ...shown("main, .banner, .meter, .prompt p, button:not(footer *)")]) {
    if (box.scrollHeight > box.clientHeight + 3 || box.scrollWidth > box.clientWidth + 2) {
      faults.push(`${box.className} overflows: ${box.innerText.slice(0, 20)}`);
    }
  }
  for (const button of shown("button:not(.log *)")) {
    const { x, y, width, height } = button.getBoundingClientRect();
    const onTop = [6, height - 6].map((down) => stage.getRootNode().elementFromPoint(x + width / 2, y + down));
    if (Math.min(width, height) < least || !onTop.every((node) => button.contains(node))) {
      faults.push(`${button.innerText} is small or hidden: ${Math.round(width)} by ${Math.round(height)}`);
    }
  }
  const cards = shown(".card").map((card) => card.getBoundingClientRect());
  for (const edge of cards.length ? ["x", "y"] : []) {
    if (new Set(cards.map((card) => card[edge])).size !== 5) faults.push("the board is no grid");
  }
  const names = shown(".seat .name").map((name) => name.innerText);
  if (new Set(names).size < names.length) faults.push("two players read the same");
  return faults;
}"""  # noqa: E501


def serious_faults(page, inside):
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    found = page.evaluate("(inside) => axe.run({ include: [inside] })", inside)
    assert found["passes"]
    return [
        (fault["id"], fault["nodes"][0]["html"])
        for fault in found["violations"]
        if fault["impact"] in ("serious", "critical")
    ]


@pytest.mark.parametrize(("scheme", "locale"), [("light", "en"), ("dark", "ru")])
def test_play_needs_no_scrolling_and_axe_finds_nothing_serious(
    device, server, home, scheme, locale
):
    page, faults = device(color_scheme=scheme, locale=locale, reduced_motion="reduce"), {}
    ids = scenes.stage_scenes(home)
    for scene, game_id in ids.items():
        tour.visit(page, f"{server.url}/play?game={game_id}")
        page.wait_for_selector(".screen")
        for width, height in SCREENS:
            page.set_viewport_size({"width": width, "height": height})
            faults[scene, width, height] = page.locator(".stage").evaluate(MISFITS)
        faults[scene] = serious_faults(page, ".st-key-table")
    assert {where: found for where, found in faults.items() if found} == {}
