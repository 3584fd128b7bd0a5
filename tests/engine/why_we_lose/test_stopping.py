"""Simulated pairs with real miss rates. The truth comes from playing both ways."""

from collections import Counter
from itertools import product

import pytest
from sizes import sized

from benchmarks.findings import SET_UPS, simulate_histories, win_rate
from engine.duet.bank import Bank
from engine.why_we_lose import stopping
from engine.why_we_lose.evidence import Decision, Evidence, GameTally


@pytest.mark.parametrize(("name", "helps"), [("Berlin", True), ("Bangkok, few assassins", False)])
def test_advice_points_the_way_that_wins(name, helps):
    pair = SET_UPS[name]
    assert (win_rate(pair, 400, limit=2) > win_rate(pair, 400)) == helps
    for looks in simulate_histories(pair, sized(1, in_ci=5), [5, 10, 20, 120]):
        *early, last = map(stopping.advise, looks)
        assert last == (2, helps, pair.turns, pair.mistakes)
        assert set(early) <= {None, last}


def test_where_it_makes_little_difference_there_is_no_advice():
    [looks] = simulate_histories(SET_UPS["standard, good and bad nights"], 1, [5, 20, 40])
    assert [stopping.advise(seen) for seen in looks] == [None] * 3


def test_the_chance_to_win_matches_one_worked_out_on_paper():
    # Every guess finds an agent 9 times in 10, and else a bystander. Nobody stops.
    choices = Counter()
    for place, behind in product(range(5), (True, False)):
        choices[Decision("agent", "Ann", place, None, behind)] = 9000
        choices[Decision("bystander", "Ann", place, None, behind)] = 1000
    seen = Evidence([GameTally(2, 2, 2, True, choices)] * 20)

    def chance(mistakes, most=15):
        return stopping.chance_to_win(seen, Bank.new(2, mistakes), most).mean()

    # 15 agents, with no bystander, one in any of 15 gaps, or two in 120 ways.
    assert chance(2) == pytest.approx(0.9**15 * (1 + 15 * 0.1 + 120 * 0.01), abs=1e-3)
    # With no mistakes the first takes both tokens.
    assert chance(0) == pytest.approx(0.9**15 * (1 + 15 * 0.1), abs=1e-3)
    # Two turns of one guess each, which find 2, 1 or 0, and the rest in sudden death.
    assert chance(2, 1) == pytest.approx(0.81 * 0.9**13 + 0.18 * 0.9**14 + 0.01 * 0.9**15, abs=1e-3)
