"""The TV in a browser: everything fits, and is large enough for a sofa."""

import pytest
import tv_scenes
from playwright.sync_api import expect

from engine import duet, two_words
from scripts import scenes
from ui.server.gate import SCOREBOARD_PATH
from ui.table.tv import screens as tv_screens

from .fingers import named, open_game, tap
from .test_layout import serious_faults

SCREENS = [(1920, 1080), (1280, 720), (3840, 2160), (1024, 768), (768, 1024), (390, 844)]

MISFITS = """(stage) => {
  const faults = [];
  const all = (selector) => [...stage.querySelectorAll(selector)].filter((node) => node.checkVisibility());
  const holds = (box, inner) => {
    const [a, b] = [box.getBoundingClientRect(), inner.getBoundingClientRect()];
    return b.left > a.left - 2 && b.right < a.right + 2 && b.top > a.top - 2 && b.bottom < a.bottom + 2;
  };
  for (const inner of all(".fitted, .fitted > p, .meter > *, .card .word, .piles li, .line, main, main > *")) {
    if (!holds(inner.parentElement, inner)) faults.push(`overflows: ${inner.innerText.slice(0, 30)}`);
  }
  return faults;
}"""  # noqa: E501
SMALLEST_TYPE = """(stage) => {
  const hasText = (node) => [...node.childNodes].some((child) => child.nodeValue?.trim());
  const shown = [...stage.querySelectorAll("*")].filter((node) => hasText(node) && node.checkVisibility());
  return Math.min(...shown.map((node) => parseFloat(getComputedStyle(node).fontSize)));
}"""  # noqa: E501


def open_tv(page, server, game_id):
    """The page that a paired TV gets, in the browser's own font."""
    page.goto(f"{server.url}{SCOREBOARD_PATH}?game={game_id}")
    expect(page.locator(".watch")).to_be_visible()


def misfits(page):
    found = []
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        found += [(width, fault) for fault in page.locator(".stage").evaluate(MISFITS)]
    return found


@pytest.mark.parametrize("stage", [scenes.stage_scenes, tv_scenes.stage], ids=["usual", "hard"])
@pytest.mark.parametrize(("scheme", "locale"), [("light", "en"), ("dark", "ru")])
def test_every_scene_fits_every_screen(device, server, home, stage, scheme, locale):
    page = device(color_scheme=scheme, locale=locale, reduced_motion="reduce")
    faults = {}
    for scene, game_id in stage(home).items():
        open_tv(page, server, game_id)
        faults[scene] = misfits(page) + serious_faults(page, ".pad")
    assert {scene: found for scene, found in faults.items() if found} == {}


def test_ordinary_play_has_no_small_print(device, server, home):
    page = device(1920, 1080)
    ids = scenes.stage_scenes(home) | tv_scenes.stage(home)
    smallest = {}
    for scene in ("five-between", "five-clue", "seven", "pair", "duet", "sudden-death"):
        open_tv(page, server, ids[scene])
        smallest[scene] = page.locator(".stage").evaluate(SMALLEST_TYPE)
    assert {scene: size for scene, size in smallest.items() if size < 40} == {}


def test_a_shown_ruling_fits_and_covers_the_game(device, server, games, home):
    page = device(reduced_motion="reduce")
    journal = games.start(duet.Game.new(["Ann", "Bo"]))
    open_tv(page, server, journal.id)
    for ruling in tv_scenes.RULINGS.values():
        html = tv_screens.draw(journal, home, ruling)
        page.locator(".stage").evaluate("(stage, html) => { stage.innerHTML = html; }", html)
        assert misfits(page) + serious_faults(page, ".shown-ruling") == []
        assert page.locator(".shown-ruling").bounding_box() == page.locator(".pad").bounding_box()


def test_the_tv_follows_an_evening_from_game_to_game(tablet, device, server, games):
    tv = device(1920, 1080)
    tv.goto(f"{server.url}/watch")
    expect(tv.get_by_text("The next game that is started")).to_be_visible()

    three = tv_scenes.FIVE[:3]
    game_id = games.start(two_words.Game.new(three)).id
    for move in tv_scenes.party_won_by(three)[:-1]:
        games.play(game_id, move)
    open_game(tablet, server, game_id)
    expect(tv.locator(".whose-go")).to_have_text("Clara is setting")
    tap(tablet, "Ann guessed")
    expect(tv.get_by_text("Ann wins")).to_be_visible()

    open_game(tablet, server, games.start(duet.Game.new(["Ann", "Eve"], 1)).id)
    tap(tablet, "Agent", named(tablet, "End turn"))
    expect(tv.locator(".agents-left")).to_have_text("14")
    tap(tablet, "Assassin for Eve")
    expect(tv.get_by_role("rowheader")).to_contain_text(["Ann", "Boris", "Clara", "Eve"])
    tap(tablet, named(tablet, "Undo"))
    expect(tv.locator(".agents-left")).to_have_text("14")
