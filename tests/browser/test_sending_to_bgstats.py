"""The link to BG Stats. The page cancels each click on it, so it is never followed."""

import json
from urllib.parse import parse_qs, urlsplit

from playing import won_duet
from playwright.sync_api import expect

from .test_layout import MISFITS, SCREENS

NEVER_FOLLOWED = """addEventListener("click", (event) => {
  if (event.composedPath().some((node) => node.target === "_blank")) event.preventDefault();
}, true)"""


def test_the_link_is_under_more_until_it_has_been_used(device, server, games):
    # In Russian, whose words are the longer.
    tablet = device(is_mobile=True, locale="ru", reduced_motion="reduce")
    tablet.add_init_script(NEVER_FOLLOWED)
    tablet.goto(f"{server.url}/play?game={(game_id := won_duet(games, mission='Prague'))}")
    link = tablet.get_by_role("link", name="BG Stats")
    expect(tablet.locator(".ending")).to_be_visible()
    expect(link).to_have_count(0)
    tablet.locator("[data-local=menu]").tap()
    address = link.get_attribute("href")
    assert json.loads(parse_qs(urlsplit(address).query)["data"][0])["board"] == "Prague"
    link.tap()
    expect(tablet.locator(".menu")).to_be_hidden()
    tablet.reload()
    expect(link).to_be_visible()
    for width, height in SCREENS:
        tablet.set_viewport_size({"width": width, "height": height})
        assert tablet.locator(".stage").evaluate(MISFITS) == []
    tablet.goto(f"{server.url}/story?game={game_id}")
    expect(link).to_have_attribute("href", address)
