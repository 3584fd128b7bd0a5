"""The pocket loads its word data late. A screen that needs it sooner must not notice."""

from playwright.sync_api import expect

from scripts.pocket_rig import install, wait_for_state

LESSON = "rules?of=two_words&page=clue"


def expect_a_ruling(page, ruling, words):
    wait_for_state(page, python="up")
    expect(page.locator(f"[data-ruling={ruling}]").first).to_contain_text(words)


def test_the_lesson_on_clues_outlasts_a_reload_and_a_change_of_language(tablet, site):
    install(tablet, site, address=LESSON)
    expect_a_ruling(tablet, "legal", "catapult")

    tablet.reload()
    tablet.get_by_role("button", name="bird catapult").tap()
    expect_a_ruling(tablet, "illegal", "Birds")

    with tablet.expect_event("load"):
        tablet.locator("[data-language=ru]").tap()
    expect_a_ruling(tablet, "legal", "снаряды")
