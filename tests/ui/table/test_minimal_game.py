"""The shared screens leave out what a game does not provide. Two Words stands in, stripped bare."""

import pytest
from at_the_table import Device, asked
from playing import PAIR, party_game, stored

from engine import two_words
from ui.table.game_screens import GameScreens, SetUp
from ui.table.games import GAME_SCREENS


@pytest.fixture(autouse=True)
def bare_two_words(monkeypatch):
    whole = GAME_SCREENS["two_words"]
    set_up = SetUp(whole.set_up.new_game, whole.set_up.summarise, whole.set_up.play_again)
    bare = GameScreens("two_words", set_up, whole.tracker, whole.fill_result_form)
    monkeypatch.setitem(GAME_SCREENS, "two_words", bare)


def test_its_card_has_no_options_and_no_lesson_but_starts_a_game():
    device = Device()
    device.send(do="add", value="Ann, Bo")
    assert "Options for Duet" in device.html and "How to play Duet" in device.html
    assert "Options for Two Words" not in device.html
    assert "How to play Two Words" not in device.html
    device.tap("start", name="two_words")
    assert "Who sets the quest?" in device.text


def test_its_tracker_leads_to_no_clue_check_and_no_rules(games):
    game_id = stored(games, two_words.Game.new(PAIR))
    opened = asked(f"play?game={game_id}", whole=True)
    assert 'data-panel-name="check"' not in opened["frame"]["html"]
    assert "Clue check" not in opened["html"] and "rules?game" not in opened["html"]
    assert list(asked(f"check?game={game_id}")) == ["trouble"]


def test_the_tv_shows_its_title_and_players_and_then_the_standings(games):
    running = stored(games, two_words.Game.new(PAIR))
    assert Device(f"watch?game={running}").text.startswith("Two Words Ann & Bo")
    assert 'class="standings"' in Device(f"watch?game={party_game(games)}").html


def test_history_shows_its_result_without_a_story(games):
    story = Device(f"story?game={party_game(games)}")
    assert "Ann" in story.text and "Set by" not in story.text


def test_the_tv_says_who_won_a_finished_game(games):
    assert Device(f"watch?game={party_game(games)}").text.startswith("Ann won Two Words")
