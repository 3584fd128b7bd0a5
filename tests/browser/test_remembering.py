"""A checked clue's way into its go, and a note and a star on the result."""

from playwright.sync_api import expect

from engine import history, two_words

from .fingers import button, cut_off, named, open_game, reconnect, tap


def check(page, clue, quest, ruling="legal", leave="Close"):
    page.wait_for_timeout(450)  # Sooner, it could be a bounce of the last tap.
    page.locator("[data-panel=check]").tap()
    page.keyboard.insert_text(clue)
    page.locator("[data-field=others]").fill("H B P")
    page.locator("[data-field=quest]").fill(quest)
    expect(page.locator(".check-ruling")).to_have_attribute("data-ruling", ruling)
    page.locator(".clue-check").get_by_role("button", name=leave).tap()
    expect(page.locator(".clue-check")).to_be_hidden()
    page.wait_for_timeout(450)


def test_each_check_waits_for_its_own_go(page, server, games):
    game_id = games.start(two_words.Game.new(["Ann", "Bo", "Cy"])).id
    open_game(page, server, game_id)

    def is_anywhere(text):
        stored = page.evaluate("JSON.stringify([sessionStorage, localStorage])")
        return text in stored + games.path("playing", game_id).read_text()

    check(page, "pellet hunt", "Snake", leave="Cy")
    check(page, "hidden bombs", "Minesweeper")
    tap(page, "Ann sets")
    check(page, "hidden mines", "Minesweeper", "illegal")
    check(page, "brick piles", "Tetris")  # Bo's, while Ann sets
    assert not any(map(is_anywhere, ("Snake", "Minesweeper", "Tetris")))
    tap(page, "Cy guessed")
    expect(page.locator(".log")).to_contain_text("hidden bombs")
    tap(page, named(page, "Undo"))
    expect(page.locator(".screen")).not_to_contain_text("hidden bombs")
    cut_off(page)
    tap(page, "Bo guessed", "Bo sets", "Not guessed", answered=False)
    reconnect(page)
    assert not is_anywhere("Snake")
    tap(page, "Not guessed")
    assert [go.quest for go in games.open(game_id).game.goes] == ["Minesweeper", "", "Snake"]
    assert not is_anywhere("Tetris")


def test_a_clue_is_added_starred_and_noted(page, server, games, home):
    game_id = games.start(two_words.Game.new(["Ann", "Bo"])).id
    for setter in ["Ann", "Bo"] * 3:
        games.play(game_id, two_words.Missed(setter))
    open_game(page, server, game_id)
    tap(page, page.locator("[data-dialog='fix/1']"))
    page.locator("#go-clue").tap()
    page.keyboard.type("<i>brick piles\nTetris\n")
    expect(page.locator(".dialog")).to_be_hidden()
    tap(page, page.locator("[data-dialog=remarks]"))
    page.locator("#note").fill("Bo sang")
    tap(page, page.locator(".stars button"), button(page, "Save"))
    expect(page.locator(".remembered")).to_have_text("★ Bo: <i>brick piles → TetrisBo sang")
    assert set(history.load(home)["note"]) == {"Bo sang"}
    for address in ("history", "history?section=players&player=Bo"):
        page.goto(f"{server.url}/{address}")
        expect(page.locator(".best-clues")).to_contain_text("<i>brick piles → Tetris")
