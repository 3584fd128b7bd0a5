"""A tap counts as what its maker meant, or is refused."""

import pytest
from at_the_table import Device
from playing import PAIR, stored

from engine import two_words
from engine.players import names


def test_a_waiting_guess_for_a_go_that_has_ended_is_refused(games):
    game_id = stored(games, two_words.Game.new(PAIR), two_words.Missed("Bo"))
    device = Device(f"play?game={game_id}")
    as_it_was = {"seen": 1, "choice": 0}
    device.send(do="wrong", **as_it_was)
    device.send(do="wrong", **as_it_was)
    device.send(do="guessed", seat=1, **as_it_was)
    assert "already moved on" in device.notice
    game = games.open(game_id).game
    assert (game.level, game.shared_pile) == (2, 0)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Sam, Tom and Uma", ["Sam", "Tom", "Uma"]),
        ("Sam, Tom, and Uma", ["Sam", "Tom", "Uma"]),
        ("Sam, Tom & Uma", ["Sam", "Tom", "Uma"]),
        ("Аня и Боря", ["Аня", "Боря"]),
        ("Mum & Dad", ["Mum & Dad"]),
        ("Sandy Anderson", ["Sandy Anderson"]),
        ("Salt and Pepper, Uma", ["Salt and Pepper", "Uma"]),
        ("smith, j.", ["smith, j."]),
    ],
)
def test_a_typed_list_gives_its_names(typed, meant):
    assert names.split_list(typed, ["Salt and Pepper", "Smith, J."]) == meant


def test_two_names_do_not_join_as_one(games):
    game_id = stored(games, two_words.Game.new([*PAIR, "Cy"]))
    device = Device(f"play?game={game_id}")
    device.send(do="join", text="Eve, Fay")
    assert device.notice.startswith("Eve & Fay: players join one at a time.")
    assert len(games.open(game_id).game.players) == 3
