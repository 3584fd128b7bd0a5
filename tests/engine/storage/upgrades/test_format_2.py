"""A home folder with every event of journal format 2, and a change of each lasting kind."""

import shutil

import folders
import pytest

from engine import history
from engine.record import paper_wins
from engine.storage import store

STORED = folders.FIXTURES / "format-2"


@pytest.fixture(autouse=True)
def stored_home(home):
    shutil.copytree(STORED, home)


def test_its_finished_game_keeps_its_fix_its_guests_and_its_names(home):
    rows = history.load(home).query("game == 'two_words'")
    piles = {"Ann": 3, "Bob": 0, "Юля": 1, "Di": 2}
    assert dict(zip(rows["player"], rows["score"], strict=True)) == piles
    assert rows["levels"].tolist() == ["", "1", "", "2+3"]
    assert history.game(rows["game_id"].iloc[0], home).piles == piles


def test_its_running_game_keeps_its_giver_its_board_and_its_fixes(games):
    (journal,), troubles = games.settle_and_list_running()
    game = journal.game
    assert troubles == []
    assert (game.agents_found, game.tokens, game.giver) == (2, 7, 1)
    assert (game.board.words[7], game.board.marks) == ("glacier", {(7, 1)})


def test_its_paper_win_has_its_new_name(home):
    wins = paper_wins.list_paper_wins(store.read(home))
    assert [(win.city, win.players) for win in wins] == [("Berlin", ("Ann", "Bob"))]
