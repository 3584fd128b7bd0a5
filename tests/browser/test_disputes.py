"""Recording a clue in one line, and finishing an argument about it."""

import pytest
from playwright.sync_api import expect

from engine import two_words

from .fingers import button, cut_off, named, open_game, reconnect, tap

FIVE = ["Ann", "Boris", "Clara", "Dmitri", "Eve"]


def clue_line(page):
    return page.get_by_role("textbox", name="Clue (optional)")


def quest_line(page):
    return page.get_by_role("textbox", name="Its quest (optional)")


def goes(games, game_id):
    return [(go.setter, go.clue, go.quest, go.outcome) for go in games.open(game_id).game.goes]


def begun(page, server, games, players, *moves):
    game_id = games.start(two_words.Game.new(players)).id
    for move in moves:
        games.play(game_id, move)
    open_game(page, server, game_id)
    return game_id


def test_a_clue_and_its_quest_take_one_line_each_and_no_tap(tablet, server, games):
    game_id = begun(tablet, server, games, FIVE)
    tap(tablet, "Ann sets")
    clue_line(tablet).fill("hidden bombs")
    tap(tablet, "Eve guessed")
    quest_line(tablet).fill("Minesweeper")
    tap(tablet, "Boris sets")
    expect(clue_line(tablet)).to_have_value("")
    clue_line(tablet).fill("brick piles")
    tablet.reload()
    expect(clue_line(tablet)).to_have_value("brick piles")
    expect(button(tablet, "Gave no clue")).to_be_disabled()
    tap(tablet, "Not guessed")
    expect(quest_line(tablet)).to_have_value("")
    expect(tablet.get_by_role("dialog")).to_have_count(0)
    assert goes(games, game_id) == [
        ("Ann", "hidden bombs", "Minesweeper", "guessed"),
        ("Boris", "brick piles", "", "missed"),
    ]


def test_a_quest_that_makes_its_clue_illegal_is_ruled_on(tablet, device, server, games):
    game_id, tv = begun(tablet, server, games, FIVE), device(1920, 1080)
    open_game(tv, server, game_id, "watch")
    tap(tablet, "Ann sets")
    clue_line(tablet).fill("mafia showdown")
    tap(tablet, "Eve guessed")
    quest_line(tablet).fill("Mafia")
    quest_line(tablet).press("Enter")
    expect(tablet.locator(".dispute .check-ruling")).to_have_attribute("data-ruling", "illegal")
    tap(tablet, "Show the table")
    expect(tv.locator(".shown-ruling")).to_contain_text("“mafia” is a word of the quest")
    tap(tablet, tablet.locator(".clue-check [data-act=close]"), "Discard the cards")
    expect(tv.locator(".shown-ruling")).to_have_count(0)
    expect(tablet.locator("main .log")).to_contain_text("Illegal clue: cards discarded")
    assert set(games.open(game_id).game.piles.values()) == {0}
    tap(tablet, named(tablet, "Undo"))
    assert games.open(game_id).game.piles["Eve"] == 1


@pytest.mark.parametrize("closing", ["Close", "Escape", "Back", "another fix"])
def test_a_finished_row_keeps_its_text_and_rules_on_it(tablet, server, games, closing):
    game_id = begun(tablet, server, games, FIVE, two_words.Guessed("Ann", "Eve"))
    tap(tablet, tablet.locator("main [data-dialog='fix/0']"))
    tablet.locator("#go-clue").fill("mafia showdown")
    tablet.locator("#go-quest").fill("Mafia")
    if closing == "Escape":
        tablet.keyboard.press("Escape")
    elif closing == "Back":
        tablet.go_back()
    else:
        name = "Close" if closing == "Close" else "Clara"
        tap(tablet, tablet.get_by_role("dialog").get_by_role("button", name=name, exact=True))
    expect(tablet.locator(".dispute")).to_be_visible()
    tap(tablet, "Let it stand")
    expect(tablet.get_by_role("dialog")).to_be_hidden()
    assert goes(games, game_id) == [("Ann", "mafia showdown", "Mafia", "guessed")]
    assert games.open(game_id).game.goes[0].decision == "stands"


def test_a_refused_text_comes_back_once(tablet, server, games):
    game_id = begun(tablet, server, games, FIVE)
    tap(tablet, "More", "Players")
    tablet.locator("#name-0").fill("boris")
    tap(tablet, "Close")
    expect(tablet.locator(".notice")).not_to_be_empty()
    expect(tablet.locator("#name-0")).to_be_visible()
    expect(tablet.locator("#name-0")).to_have_value("boris")
    tap(tablet, "Close")
    expect(tablet.get_by_role("dialog")).to_be_hidden()
    assert games.open(game_id).game.players == tuple(FIVE)


def test_with_the_server_down_each_go_has_its_own_clue_and_attempts(tablet, server, games):
    moves = two_words.moves.GaveClue("Ann", "hidden bombs"), two_words.WrongGuess("Ann")
    game_id = begun(tablet, server, games, ["Ann", "Bo"], *moves)
    cut_off(tablet)
    tap(tablet, "Bo guessed", answered=False)
    banner = tablet.locator(".prompt p:visible")
    expect(banner).to_have_text("Bo is setting\nTwo attempts", use_inner_text=True)
    expect(clue_line(tablet)).to_have_value("")
    tap(tablet, "Gave no clue", "Ann sets", answered=False)
    expect(button(tablet, "Another setter")).to_be_visible()
    tap(tablet, "Wrong attempt", answered=False)
    clue_line(tablet).fill("hidden bombs")
    clue_line(tablet).press("Enter")
    expect(banner).to_contain_text("One attempt left", use_inner_text=True)
    expect(button(tablet, "Gave no clue")).to_be_disabled()
    tap(tablet, "Wrong attempt", answered=False)
    expect(clue_line(tablet)).to_have_value("")
    reconnect(tablet)
    expect(clue_line(tablet)).to_have_value("")
    assert goes(games, game_id) == [
        ("Ann", "hidden bombs", "", "guessed"),
        ("Bo", "", "", "skipped"),
        ("Ann", "hidden bombs", "", "wrong"),
    ]
