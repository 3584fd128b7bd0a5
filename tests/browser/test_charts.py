"""History's charts in the oldest browser that works, on a phone, with no internet."""

import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from engine import charts, history
from engine.editing import renames
from scripts import scenes

from .fingers import centre, touch
from .floor import cut_down

NAMES = [
    *("<img src=//a.test>", "constructor", "'+\"{x}\\ *Di*", "Max Wolfeschlegelsteinhausen Jr"),
    *("__proto__", "=1+1 $1 $&"),
]
# Whose names a section's charts print. Only the first four play Duet.
PRINTED = {"Two Words": NAMES, "Duet": NAMES[:4], "Players": [], "Trends": NAMES}
SPILLING = """(chart) => {
  const card = chart.getBoundingClientRect();
  return [...chart.querySelectorAll("text")].filter((text) => {
    const { left, right, width } = text.getBoundingClientRect();
    const isShown = width && text.getAttribute("opacity") !== "0";
    return isShown && (left < card.left - 2 || right > card.right + 2);
  }).map((text) => text.textContent);
}"""


def test_every_chart_is_drawn_names_stay_text_and_a_finger_scrolls(device, server, home):
    scenes.fill_history(home, 80)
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
            if not chart.description:  # A sentence is the whole answer.
                continue
            drawn = page.get_by_label(chart.description, exact=True)
            expect(drawn.locator(".role-mark path").first).to_be_attached()
            assert drawn.evaluate(SPILLING) == []
        printed = re.sub(r"\s", "", "".join(page.locator("svg text").all_text_contents()))
        assert all(name.replace(" ", "") in printed for name in PRINTED[section]), section
    assert any("vega" in url.lower() for url in asked)

    first = page.locator(".stVegaLiteChart").first
    first.scroll_into_view_if_needed()
    expect(page.get_by_role("button", name=re.compile("Fullscreen|Download"))).to_have_count(0)
    finger = centre(first)
    top = first.bounding_box()["y"]
    touch(page, "touchStart", finger)
    for step in range(1, 6):
        touch(page, "touchMove", finger | {"y": finger["y"] - 40 * step})
    touch(page, "touchEnd")
    page.wait_for_function(
        "([chart, top]) => chart.getBoundingClientRect().top < top - 100",
        arg=[first.element_handle(), top],
    )


def test_names_and_values_take_the_pages_ink_in_light_and_dark(device, server, home):
    scenes.fill_history(home, 20)
    page = device(390, 844)
    page.goto(f"{server.url}/history?section=two_words")
    chart = page.locator(".stVegaLiteChart").first
    for scheme, ink in (("light", "rgb(34, 36, 43)"), ("dark", "rgb(238, 236, 230)")):
        page.emulate_media(color_scheme=scheme)
        for text in (".role-axis-label text", ".role-mark text"):
            expect(chart.locator(text).first).to_have_css("fill", ink)
