"""What the tracker says of a game under way."""

from engine import duet
from engine.duet import Agent, Bystander, Clue, Stop
from scripts.scenes import WORDS


def test_the_header_says_which_turn_it_is(table):
    device, _journal = table()
    assert "Turn 1 Duet · 9 turns" in device.text
    device.tap("bystander")
    assert "Turn 2 Duet · 9 turns" in device.text
    device.send(do="clue", word="sea", number=2)
    assert "sea 2 Turn 2 · 2 open" in device.text


def test_sudden_death_counts_down_and_asks_about_a_finished_side(table):
    device, _journal = table(*[Agent("Bo")] * 7, Stop("Bo"), *[Agent("Ann")] * 6, turns=1)
    assert "2 agents left to find" in device.text
    assert "Bo, are all your agents covered?" in device.html
    device.tap("agent")
    assert "1 agent left to find" in device.text


def test_a_word_of_sudden_death_is_listed_there(table):
    moves = duet.Words(WORDS), Clue("Ann", "sea", 2), Agent("Bo", 0), Bystander("Bo")
    device, _journal = table(*moves, Agent("Bo", 1), turns=1)
    assert "From Ann sea 2 ✓ lantern Sudden death ✓ harbour From Bo" in device.text
