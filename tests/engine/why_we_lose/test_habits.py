from collections import Counter

import pytest

from benchmarks.findings import WITH_A_HABIT, simulate_histories
from engine.why_we_lose import habits
from engine.why_we_lose.evidence import Decision, Evidence, GameTally


def game_of(*counts):
    """Each of `counts` is a giver, a place in the turn, its guesses and its misses."""
    choices = Counter()
    for giver, place, made, missed in counts:
        choices[Decision("agent", giver, place, None, False)] += made - missed
        choices[Decision("bystander", giver, place, None, False)] += missed
    return GameTally(9, 9, 9, False, +choices)


def said(games):
    return [sentence for _habit, sentence in habits.find_habits(Evidence(games))]


@pytest.mark.parametrize("habit", WITH_A_HABIT)
def test_a_planted_habit_is_found_and_no_other(habit):
    [[seen]] = simulate_histories(WITH_A_HABIT[habit], 1, [80])
    assert list(dict(habits.find_habits(seen))) == [habit]


def test_a_finding_is_in_plain_words():
    game = game_of(("Ann", 1, 10, 4), ("Bo", 1, 10, 1))
    assert said([game] * 100) == [
        "You miss 40 times in 100 when Ann gives the clue, and 10 in 100 otherwise."
    ]
    assert said([game] * 4) == []


def test_later_guesses_are_no_finding_and_no_givers_fault():
    game = game_of(("Ann", 1, 10, 1), ("Ann", 3, 10, 6), ("Bo", 1, 10, 1), ("Bo", 3, 5, 3))
    assert said([game] * 50) == []


def test_one_dreadful_game_is_no_habit():
    usual = game_of(("Ann", 1, 5, 0), ("Bo", 1, 5, 0))
    assert said([usual] * 9 + [game_of(("Ann", 1, 12, 12))]) == []


def test_a_sure_but_tiny_difference_is_no_finding():
    assert said([game_of(("Ann", 1, 50, 7), ("Bo", 1, 50, 5))] * 500) == []
