"""The charts behind a pair's findings."""

from collections import Counter

import pytest

from engine.why_we_lose import report
from engine.why_we_lose.evidence import Decision, Evidence, GameTally


@pytest.mark.parametrize(
    ("games", "warning"), [(1, " With only a few guesses, it may be luck."), (3, "")]
)
def test_misses_are_counted_by_their_place_in_the_turn(games, warning):
    guesses = {("agent", 1): 3, ("bystander", 1): 1, ("agent", 2): 3, ("bystander", 3): 1}
    guesses["assassin", 3] = 1
    choices = Counter(
        {Decision(e, "Ann", place, None, False): n for (e, place), n in guesses.items()}
    )
    _pace, misses = report.draw_charts(
        Evidence([GameTally(9, 9, tokens_spent=4, decisions=choices)] * games)
    )
    assert misses.data[["guess", "bystander_rate", "assassin_rate"]].values.tolist() == [
        ["First guess", 0.25, 0],
        ["Second guess", 0, 0],
        ["Third guess", 0.5, 0.5],
    ]
    note = " ".join(misses.title["subtitle"])
    assert note == f"You miss 25% of your first guesses, and 40% of the rest.{warning}"
