"""What stays on the screen when a game of Duet is over."""

import re

import pytest
from at_the_table import Device
from playing import DUET_WIN, PAIR, stored

from engine import duet
from engine.duet import Agent, Bystander, Stop
from engine.storage.journals import Journals
from scripts.scenes import WORDS
from ui.table.protocol import Host
from ui.table.tracker import drawing


def result(home, moves, turns=9):
    games = Journals(home)
    game_id = games.start(duet.Game.new(["Ann", "Bo"], turns)).id
    for move in moves:
        games.play(game_id, move)
    html = drawing.draw(games.open(game_id), Host(home), dialog="", trouble="")
    assert "Mission complete" in html
    return html


def test_only_the_winning_turn_is_not_told_as_a_stop(home):
    turns = [*[Agent("Bo")] * 4, Stop("Bo"), *[Agent("Ann")] * 7, Stop("Ann"), *[Agent("Bo")] * 4]
    html = result(home, turns)
    assert (html.count("Bo found 4, won"), html.count("Bo found 4, ended the turn")) == (1, 1)


def test_the_last_turn_before_a_win_in_sudden_death_was_a_stop(home):
    moves = [*[Agent("Bo")] * 8, Stop("Bo"), *[Agent("Ann")] * 7]
    assert "Bo found 8, ended the turn" in result(home, moves, turns=1)


def test_the_final_board_stays(home):
    html = result(home, [duet.Words(WORDS), *[Agent("Bo")] * 9, *[Agent("Ann")] * 6])
    assert html.count('class="card ') == len(WORDS)


@pytest.mark.parametrize(
    ("moves", "turns", "terms"),
    [
        (
            [*[Agent("Bo")] * 4, Stop("Bo"), *[Agent("Ann")] * 7, Stop("Ann"), *[Agent("Bo")] * 4],
            9,
            "3 × 6 tokens left + 2 for ending turns + 1 for the winning turn.",
        ),
        (
            [*[Agent("Bo")] * 8, Bystander("Bo"), *[Agent("Ann")] * 7],
            2,
            "3 × 0 tokens left + 1 for the winning turn.",
        ),
        (
            [*[Agent("Bo")] * 8, Stop("Bo"), *[Agent("Ann")] * 7],
            1,
            "3 × 0 tokens left + 1 for ending a turn − 1 for sudden death.",
        ),
    ],
)
def test_the_sum_counts_the_ended_turns_that_the_list_shows(home, moves, turns, terms):
    html = result(home, moves, turns)
    assert terms in html
    assert html.count(", ended the turn") == sum(isinstance(move, Stop) for move in moves)


def test_a_plain_win_keeps_play_again_first_with_the_campaign_beside_it(games):
    game_id = stored(games, duet.Game.new(PAIR), *DUET_WIN)
    device = Device(f"play?game={game_id}")
    assert re.findall(r'class="main-choice"[^>]*>([^<]*)', device.html) == ["Play again"]
    assert "Play again Campaign: Berlin" in device.text
    device.tap("again")
    device = Device(f"play?game={game_id}")
    device.tap("again", city="Berlin")
    assert {games.open(playing).mission for playing in games.ids("playing")} == {"", "Berlin"}
