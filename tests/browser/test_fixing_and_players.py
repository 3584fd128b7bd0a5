from dataclasses import replace

from playing import PAIR, party_game, stored
from playwright.sync_api import expect

from engine import duet, history, two_words
from engine.duet import Agent, Bystander, Stop
from engine.editing import edits
from engine.record import result_rows
from engine.two_words import Guessed, Missed
from scripts.scenes import WORDS

from .fingers import button, named, open_game, tap, wait_for_drawing

THREE = two_words.Game.new(["Ann", "Bo", "Cy"])


def test_a_go_is_fixed_three_goes_later_in_three_taps_on_a_phone(device, server, games):
    later = [Missed("Bo"), Missed("Cy"), Guessed("Bo", "Ann")]
    game_id = stored(games, THREE, Guessed("Ann", "Bo"), *later)
    phone = device(375, 553, is_mobile=True)
    open_game(phone, server, game_id)
    tap(phone, "Quests", named(phone, "Ann Guessed by Bo"))
    tap(phone, phone.get_by_role("dialog").get_by_role("button", name="Cy", exact=True))
    expect(phone.get_by_role("dialog")).to_have_count(0)
    assert games.open(game_id).game.piles == {"Ann": 2, "Bo": 1, "Cy": 1}
    tap(phone, named(phone, "Undo Fixed the quest of Ann"))
    expect(phone.get_by_role("img", name="Bo: 2 cards")).to_be_visible()


def test_a_finished_game_is_fixed_in_the_history_too(tablet, server, games, home):
    level = [Guessed("Ann", "Bo"), Missed("Bo"), Missed("Cy")]
    open_game(tablet, server, stored(games, THREE, *level * 3))
    tap(tablet, named(tablet, "Cy Nobody guessed").last)
    tap(tablet, tablet.get_by_role("dialog").get_by_role("button", name="Bo", exact=True))
    expect(tablet.get_by_role("heading", name="Bo wins")).to_be_visible()
    assert history.load(home)["score"].tolist() == [3, 4, 1]


def test_a_turn_is_fixed_and_its_bystander_placed(tablet, server, games):
    moves = [Agent("Bo"), Stop("Bo"), Bystander("Ann"), Agent("Bo")]
    game_id = stored(games, duet.Game.new(PAIR), *moves, duet.moves.LastingWords(WORDS))
    open_game(tablet, server, game_id)
    in_dialog = tablet.get_by_role("dialog").get_by_role
    tap(tablet, named(tablet, "Bo found 1, ended the turn"), in_dialog("button", name="Assassin"))
    expect(tablet.get_by_text("First undo turn 2 and all that follows it")).to_be_visible()
    tap(tablet, "One agent more", in_dialog("button", name="Bystander"), "Place it on the board")
    tap(tablet, in_dialog("button", name="walrus"))
    expect(button(tablet, "walrus, a bystander for Bo")).to_be_visible()
    expect(tablet.get_by_role("log")).to_contain_text("Bo found 2, met a bystander: walrus")

    tap(tablet, *[named(tablet, "Undo")] * 7)
    expect(tablet.locator(".agents")).to_have_text("0")
    expect(button(tablet, "walrus")).to_be_visible()
    tap(tablet, "More", "Remove the board")
    expect(tablet.locator(".board")).to_have_count(0)
    tap(tablet, "More", "Put back the earlier words")
    expect(button(tablet, "walrus")).to_be_visible()


def test_a_forgotten_stop_takes_three_taps_on_a_phone(device, server, games):
    moves = [*[Agent("Bo")] * 3, Stop("Bo"), Bystander("Ann"), duet.moves.LastingWords(WORDS)]
    game_id = stored(games, duet.Game.new(PAIR), *moves)
    phone = device(375, 553, is_mobile=True)
    open_game(phone, server, game_id)
    tap(phone, "Turns", named(phone, "Bo found 3, ended the turn"), "Split after 2 agents")
    expect(phone.locator(".tokens")).to_have_text("6")
    assert [(t.giver, t.agents) for t in games.open(game_id).game.ended_turns] == [
        (0, 2),
        (1, 1),
        (0, 0),
    ]


def test_a_go_is_given_to_another_setter(tablet, server, games):
    game_id = stored(games, THREE, Guessed("Ann", "Bo"))
    open_game(tablet, server, game_id)
    tap(tablet, named(tablet, "Ann Guessed by Bo"), "Cy's quest")
    expect(tablet.get_by_role("dialog", name="Cy's quest on level 1")).to_be_visible()
    assert games.open(game_id).game.piles == {"Ann": 0, "Bo": 1, "Cy": 1}


def test_people_come_and_go_and_change_their_names(tablet, server, games):
    game_id = stored(games, THREE, Guessed("Ann", "Bo"))
    open_game(tablet, server, game_id)
    seats, field = tablet.locator(".seat .name:visible"), tablet.get_by_role("textbox").first
    tap(tablet, "More", "Players", field)
    tablet.keyboard.type("ann")
    tap(tablet, "Join")
    expect(tablet.get_by_text("Ann is at the table already")).to_be_visible()
    expect(field).to_have_value("ann")
    field.fill("Di")
    tap(tablet, "Join")
    expect(seats).to_have_text(["Ann", "Bo", "Cy", "Di"])

    tap(tablet, "More", "Players", tablet.get_by_role("textbox", name="Name of Bo"))
    expect(tablet.get_by_role("textbox", name="Name of Bo")).to_be_focused()
    wait_for_drawing(tablet)
    tablet.keyboard.type("<Bob>")
    tap(tablet, "Rename")
    expect(seats).to_have_text(["Ann", "<Bob>", "Cy", "Di"])
    tap(tablet, "More", "Players", "<Bob> leaves")
    expect(tablet.get_by_text("<Bob> has left with 1 card")).to_be_visible()
    tap(tablet, "More", "Players", "<Bob> comes back")
    expect(seats).to_have_count(4)
    assert games.open(game_id).game.players_with_cards == ("Cy", "Di")


def test_a_join_does_not_throw_away_a_name_that_is_being_corrected(tablet, server, games):
    party_game(games)
    game_id = stored(games, THREE)
    open_game(tablet, server, game_id)
    tap(tablet, "More", "Players")
    tablet.get_by_role("textbox", name="Name of Bo").fill("Bob")
    tablet.get_by_role("textbox", name="New player").fill("Eve")
    tap(tablet, "Join")
    expect(tablet.get_by_role("dialog")).to_have_count(0)
    assert games.open(game_id).game.players == ("Ann", "Bob", "Cy", "Eve")
    tap(tablet, "More", "Players", named(tablet, "Rename in every game"))
    expect(tablet.get_by_role("link", name="Ann", exact=True)).to_be_visible()


def test_a_corrected_game_says_so_in_its_tracker(device, server, games, home):
    game_id, page = party_game(games), device(1024, 400)
    play = result_rows.untracked_game_from_rows(edits.read_game_rows(home, game_id))
    page.goto(f"{server.url}/story?game={game_id}")
    page.get_by_role("link", name="Correct").tap()  # at the foot of the page
    expect(page.locator(".places")).to_be_in_viewport()

    page.set_viewport_size({"width": 1024, "height": 768})
    open_game(page, server, game_id)
    expect(page.get_by_role("note")).to_have_count(0)
    edits.correct(home, game_id, replace(play, seats=[replace(s, score=4) for s in play.seats]))
    page.reload()
    expect(page.get_by_role("note")).to_contain_text("This game was corrected")
