import pytest

from engine import IllegalMove
from engine.two_words.results import check_score


@pytest.mark.parametrize(("score", "players"), [(0, 2), (12, 2), (9, 3), (13, 5)])
def test_a_possible_pile_is_accepted(score, players):
    check_score(score, players)


@pytest.mark.parametrize(
    ("score", "players", "refusal"),
    [
        (14, 2, "shared pile runs from 0 to 12"),
        (-2, 2, "shared pile runs from 0 to 12"),
        (5, 2, "adds two cards"),
        (10, 3, "A pile runs from 0 to 9"),
    ],
)
def test_an_impossible_pile_is_refused(score, players, refusal):
    with pytest.raises(IllegalMove, match=refusal):
        check_score(score, players)
