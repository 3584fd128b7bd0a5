"""A checked clue's way into its go, and a note and a star on the result."""

from playwright.sync_api import expect

from engine import history, two_words

from .fingers import cut_off, named, open_game, reconnect, skip_past_bounce, tap


def check(page, clue, quest, ruling="legal"):
    skip_past_bounce(page)
    page.locator("[data-panel=check]").tap()
    page.keyboard.insert_text(clue)
    page.locator("[data-field=others]").fill("H B P")
    page.locator("[data-field=quest]").fill(quest)
    expect(page.locator(".check-ruling")).to_have_attribute("data-ruling", ruling)


def test_a_clue_begins_its_go_and_its_quest_waits_for_the_end(page, device, server, games):
    game_id, tv = games.start(two_words.Game.new(["Ann", "Bo", "Cy"])).id, device(1280, 720)
    open_game(page, server, game_id)
    open_game(tv, server, game_id, "watch")
    check(page, "pellet hunt", "Snake")
    tap(page, "Close", "Ann sets")
    check(page, "hidden mines", "Minesweeper", "illegal")
    expect(named(page, "Give as")).to_be_hidden()
    tap(page, "Close")
    check(page, "hidden bombs", "Minesweeper")
    tap(page, "Show the table")
    expect(tv.locator(".shown-ruling")).to_contain_text("hidden bombs")
    assert "Minesweeper" not in tv.locator(".watch").inner_html()
    tap(page, "Back to my quest")
    expect(tv.locator(".shown-ruling")).to_have_count(0)
    expect(page.locator(".check-whose .check-main")).to_have_text("Give as Ann's clue")
    tap(page, "Give as Bo's clue")
    page.reload()
    expect(page.locator(".clue-line input")).to_have_value("hidden bombs")
    expect(tv.locator(".watch")).to_contain_text("hidden bombs")
    for screen in (page, tv):
        assert "Minesweeper" not in screen.locator(".stage").inner_html()
    tap(page, "Cy guessed")
    expect(tv.locator(".watch")).to_contain_text("Minesweeper")
    tap(page, named(page, "Undo"))
    expect(tv.locator(".screen")).not_to_contain_text("Minesweeper")
    tap(page, "Not guessed", "Ann sets", "Not guessed")
    said = [(go.setter, go.quest) for go in games.open(game_id).game.goes]
    assert said == [("Bo", "Minesweeper"), ("Ann", "")]


def test_a_pair_sees_its_attempts_and_whose_go_it_is_with_the_server_down(page, server, games):
    game_id = games.start(two_words.Game.new(["Ann", "Bo"])).id
    open_game(page, server, game_id)
    cut_off(page)
    for target, prompt in (
        ("Bo sets", "Bo is setting Two attempts"),
        ("Wrong attempt", "Bo is setting One attempt left"),
        ("Wrong attempt", "Ann is setting Two attempts"),
        ("Bo guessed", "Who sets the quest?"),
    ):
        tap(page, target, answered=False)
        expect(page.locator(".prompt p:visible")).to_have_text(prompt, use_inner_text=True)
    reconnect(page)
    assert [go.outcome for go in games.open(game_id).game.goes] == ["wrong", "guessed"]


def test_five_finish_after_a_level_and_a_note_outlasts_its_dialog(device, server, games, home):
    players = ["Ann", "Bo", "Cy", "Di", "Ed"]
    game_id, page = games.start(two_words.Game.new(players)).id, device(375, 667)
    open_game(page, server, game_id)
    tap(page, "Ann sets", "Bo guessed")
    expect(page.locator("[data-tap*=finish]")).to_have_count(0)
    for setter in players[1:-1]:
        tap(page, f"{setter} sets", "Ann guessed")
    tap(page, "Not guessed", "More")
    tap(page, named(page, "Finish now"))
    expect(page.locator(".milestone")).to_have_text("A first win at Two Words for Ann")
    tap(page, page.locator("[data-dialog=remarks]"))
    page.locator("#note").fill("The last bus")
    tap(page, "Close")
    expect(page.locator(".remembered")).to_have_text("The last bus")
    assert set(history.load(home)[["levels", "note"]].itertuples(index=False)) == {
        ("1", "The last bus")
    }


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
    tap(page, page.locator(".stars button"), "Close")
    expect(page.locator(".remembered")).to_have_text("★ Bo: <i>brick piles → TetrisBo sang")
    assert set(history.load(home)["note"]) == {"Bo sang"}
    for address in ("history", "history?section=players&player=Bo"):
        page.goto(f"{server.url}/{address}")
        expect(page.locator(".best-clues")).to_contain_text("<i>brick piles → Tetris")
