"""History's charts in the oldest browser that works, on a phone, with no internet."""

import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from engine import charts, history
from engine.editing import renames
from scripts import scenes

from .fingers import centre, touch
from .floor import cut_down

NAMES = ["<img src=//a.test>", "constructor", "'+\"{x}\\ *Di*", "Max Wolfeschlegelsteinhausen Jr"]
SPILLING = """(chart) => {
  const card = chart.getBoundingClientRect();
  return [...chart.querySelectorAll("text")].filter((text) => {
    const { left, right, width } = text.getBoundingClientRect();
    const isShown = width && text.getAttribute("opacity") !== "0";
    return isShown && (left < card.left - 2 || right > card.right + 2);
  }).map((text) => text.textContent);
}"""


def test_every_chart_is_drawn_names_stay_text_and_a_finger_reads_and_scrolls(device, server, home):
    scenes.fill(home, 80)
    for old, new in zip(history.load(home)["player"].value_counts().index, NAMES, strict=False):
        renames.rename(home, old, new)
    games, page, asked = history.load(home), device(390, 844, is_mobile=True), []
    cut_down(page.context)
    page.route(lambda url: urlsplit(url).hostname != "127.0.0.1", lambda route: route.abort())
    page.on("request", lambda request: asked.append(request.url))
    page.goto(f"{server.url}/history")
    expect(page.locator(".evenings a").first).to_be_attached()
    assert not any("vega" in url.lower() for url in asked)

    for section, expected in {
        "Two Words": charts.two_words(games),
        "Duet": charts.duet(games),
        "Players": charts.player(games, NAMES[0]),
        "Trends": charts.sessions(games),
    }.items():
        page.get_by_role("link", name=section, exact=True).tap()
        for chart in expected:
            expect(page.get_by_role("heading", name=chart.title["text"])).to_be_visible()
            drawn = page.get_by_label(chart.description, exact=True)
            expect(drawn.locator(".role-mark path").first).to_be_attached()
            assert drawn.evaluate(SPILLING) == []
        printed = re.sub(r"\s", "", "".join(page.locator("svg text").all_text_contents()))
        assert all(name.replace(" ", "") in printed for name in NAMES[1:]), section
    assert any("vega" in url.lower() for url in asked)

    first = page.locator(".stVegaLiteChart").filter(has_text=": Won ").first
    readings = first.locator("text").filter(has_text=": Won ")
    expect(readings.last).to_have_attribute("opacity", "1")
    first.tap()
    expect(readings.last).to_have_attribute("opacity", "0")
    expect(readings.and_(page.locator("[opacity='1']"))).to_have_count(1)
    expect(page.get_by_role("button", name=re.compile("Fullscreen|Download"))).to_have_count(0)
    finger = centre(first)
    touch(page, "touchStart", finger)
    for step in range(1, 6):
        touch(page, "touchMove", finger | {"y": finger["y"] - 40 * step})
    touch(page, "touchEnd")
    expect(page.get_by_role("link", name="Trends")).not_to_be_in_viewport()
