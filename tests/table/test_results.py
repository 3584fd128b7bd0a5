"""What stays on the screen when a game of Duet is over."""

from engine import duet
from engine.duet import Agent, Stop
from engine.storage.journals import Journals
from scripts.scenes import WORDS
from ui.table.asking import Host
from ui.table.tracker import drawing


def result(home, moves, turns=9):
    games = Journals(home)
    game_id = games.start(duet.Game.new(["Ann", "Bo"], turns)).id
    for move in moves:
        games.play(game_id, move)
    html = drawing.draw(games.open(game_id), Host(home), watch=False, dialog="", trouble="")
    assert "Mission complete" in html
    return html


def test_only_the_winning_turn_is_not_told_as_a_stop(home):
    turns = [*[Agent("Bo")] * 4, Stop("Bo"), *[Agent("Ann")] * 7, Stop("Ann"), *[Agent("Bo")] * 4]
    html = result(home, turns)
    assert (html.count("Bo found 4"), html.count("Bo found 4, ended the turn")) == (2, 1)


def test_the_last_turn_before_a_win_in_sudden_death_was_a_stop(home):
    moves = [*[Agent("Bo")] * 8, Stop("Bo"), *[Agent("Ann")] * 7]
    assert "Bo found 8, ended the turn" in result(home, moves, turns=1)


def test_the_final_board_stays(home):
    html = result(home, [duet.Words(WORDS), *[Agent("Bo")] * 9, *[Agent("Ann")] * 6])
    assert html.count('class="card ') == len(WORDS)
