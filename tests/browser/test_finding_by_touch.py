"""A game by its quest, and old clues played again, at home and in a pocket."""

import pytest
from playwright.sync_api import expect

from engine.finding import clue_index
from engine.play import starred_clue
from engine.samples import simulation
from scripts import pocket_rig, scenes

from .fingers import press

GAMES = 60
SIZES = {"home": (1024, 768), "pocket": (390, 844)}


@pytest.fixture(params=SIZES)
def history(request, device, home):
    """History's first screen, on a tablet at home or on a phone that is offline."""
    scenes.fill_history(home, GAMES)
    page = device(*SIZES[request.param], is_mobile=True)
    if request.param == "home":
        page.goto(request.getfixturevalue("server").url + "/history")
    else:
        site = request.getfixturevalue("site")
        pocket_rig.install(page, site, home, "history")
        site.stop()
    return page


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def place_in(card, part):
    """Where a part lies in its card, which no scrolling changes."""
    outer, inner = card.bounding_box(), card.locator(part).bounding_box()
    return round(inner["y"] - outer["y"]), round(outer["height"])


def test_a_game_is_found_by_its_quest(history):
    with_catan = [
        journal.id
        for journal in simulation.simulate_games(GAMES)
        if any(clue.answer == "Catan" for clue in starred_clue.given_clues(journal))
    ]
    field = history.get_by_role("searchbox")
    field.tap()
    field.fill("cATAN")
    field.press("Enter")
    found = history.locator(".found-game")
    expect(found.locator("mark")).to_have_text(["Catan"] * len(with_catan))
    expect(found.first).to_contain_text("wooden sheep → Catan")

    found.first.tap()
    expect(history.locator(".chapters")).to_contain_text("wooden sheep")
    assert with_catan[-1] in history.url
    history.go_back()
    expect(found).to_have_count(len(with_catan))
    expect(field).to_have_value("cATAN")


def test_five_old_clues_are_played_again(history):
    press(history, link(history, "Clues"))
    press(history, link(history, "Shuffle"))
    expect(history.get_by_role("heading", name="clues, shuffled")).to_be_visible()
    cards = history.locator(".clue-card")
    hand = cards.locator(".clue-text").all_text_contents()

    history.context.set_offline(True)
    for card in cards.all()[:5]:
        expect(card.locator(".secret")).to_be_hidden()
        before = place_in(card, ".clue-text"), place_in(card, "a")
        card.locator("label").tap()
        expect(card.locator(".secret b")).to_be_visible()
        expect(card.locator(".cover")).to_be_hidden()
        assert (place_in(card, ".clue-text"), place_in(card, "a")) == before
    expect(cards.locator(".secret").filter(visible=True)).to_have_count(5)
    history.context.set_offline(False)

    history.reload()
    expect(cards.locator(".clue-text")).to_have_text(hand)
    expect(cards.locator(".secret").filter(visible=True)).to_have_count(0)
    press(history, cards.last.locator("a"))
    expect(history.locator(".chapters")).to_be_visible()
    history.go_back()
    expect(cards.last).to_be_in_viewport()
    cards.first.locator("label").tap()
    press(history, history.get_by_role("link", name="More clues"))
    expect(history.get_by_text("Page 2 of")).to_be_attached()
    expect(cards.first).to_be_in_viewport()
    expect(cards.locator(".secret").filter(visible=True)).to_have_count(0)


def test_a_pocket_fills_its_book_by_itself_and_keeps_it_over_a_restart(
    device, site, home, tmp_path
):
    scenes.fill_history(home, 400)
    page = device(is_mobile=True)
    pocket_rig.install(page, site, home, "history?section=clues")
    expect(page.locator(".clue-card")).to_have_count(12)

    def stored_index():
        return (
            pocket_rig.copy_stored_files(page, tmp_path / "copy") / clue_index.FILE
        ).read_bytes()

    first = stored_index()
    page.reload()
    pocket_rig.wait_for_state(page, python="up")
    press(page, link(page, "Shuffle"))
    expect(page.get_by_role("heading", name="clues, shuffled")).to_be_visible()
    assert stored_index() == first  # Journals that seemed to have changed would have new stamps.
