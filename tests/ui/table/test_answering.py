"""The table's one door."""

import subprocess
import sys

import pytest
from at_the_table import Device, asked
from playing import PAIR, party_game, stored

from engine import duet, history
from scripts.rig import ROOT

ALONE = """
import sys, threading
sys.path.append("tests")
for package in ("streamlit", "starlette", "pandas", "numpy"):
    sys.modules[package] = None
threading.Thread.start = None
from at_the_table import Device, asked

device = Device()
device.send(do="add", value="Ann, Bo, Cy")
device.tap("start", name="two_words")
for level in range(3):
    for setter, guesser in ((0, 1), (1, 2), (2, 1)):
        if setter < 2:
            device.tap("setting", seat=setter)
        device.tap("guessed", seat=guesser)
assert "Bo wins" in device.text

device.open("campaign")
device.tap("start", name="Prague")
game = device.address.partition("?")[2]
board = asked(f"board?{game}", kept={"typed": "woodlouse"}, acts=[{"act": "accept"}])
device.send(**board["send"]["tap"])
assert "same root" in asked(f"check?{game}", typed={"clue": "wood 2"})["html"]
for agent in range(15):
    device.tap("agent")
assert "Mission complete" in device.text and "Won together" in device.text
assert "leads tonight" not in device.text
assert "Cheat Code" in Device("rules").text
"""


def test_both_games_are_played_with_no_web_no_pandas_and_no_thread(home):
    subprocess.run([sys.executable, "-c", ALONE], cwd=ROOT, check=True)
    games = history.load(home).groupby("game")["score"].apply(list)
    assert games.to_dict() == {"two_words": [3, 9, 6], "duet": [23] * 3}


@pytest.mark.parametrize("screen", ["play", "watch", "rules", "campaign"])
def test_an_unknown_game_in_the_address_is_named(screen):
    assert "no game with the id “nothing”" in Device(f"{screen}?game=nothing").text


def test_a_set_up_tap_that_arrives_twice_counts_once(games):
    device = Device()
    device.send(do="add", value="Ann, Bo, Cy")
    unseat = device.signed({"do": "seat", "name": "Cy"})
    kept = asked("./", tap=unseat, kept=device.kept)["kept"]
    assert asked("./", tap=unseat, kept=kept)["kept"]["home"]["seated"] == PAIR

    starts = [device.signed({"do": "start", "name": "duet"}) for _ in range(2)]
    gone_to = {asked("./", tap=tap, kept=kept)["go"] for tap in [*starts, *starts]}
    assert gone_to == {f"play?game={game_id}" for game_id in games.ids("playing")}
    assert len(gone_to) == 1

    device.kept = kept
    device.open("./")
    device.tap("start", name="duet")
    assert len(games.ids("playing")) == 2


def test_play_again_on_two_screens_starts_one_game_until_that_is_over(games):
    lost = f"play?game={stored(games, duet.Game.new(PAIR), duet.Assassin('Bo'))}"
    one, other, late = Device(lost), Device(lost), Device(lost)
    one.tap("again")
    one.tap("agent")
    other.tap("again")
    assert one.address == other.address != lost
    other.tap("assassin")
    late.tap("again")
    assert late.address not in (lost, one.address)


@pytest.mark.parametrize("kept", [{"home": 3}, {"home": {"seated": [1]}}, {"home": {"later": ""}}])
def test_a_draft_that_cannot_be_read_is_begun_again(games, kept):
    party_game(games)
    assert asked("./", whole=True, kept=kept)["kept"]["home"]["seated"] == ["Ann", "Bo", "Cy"]


def test_half_an_emoji_is_stored_as_a_question_mark(games):
    game_id = stored(games, duet.Game.new(PAIR))
    Device(f"play?game={game_id}").send(do="clue", word="sea\ud83d", number=1)
    assert games.open(game_id).moves[0].move == duet.Clue("Ann", "sea?", 1)
