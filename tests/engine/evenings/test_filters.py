from datetime import date

import pytest

from engine.evenings.filters import Filter


@pytest.mark.parametrize(
    ("day", "players", "is_kept"),
    [
        (5, ["Ann", "Bo"], True),
        (7, ["Ann", "Bo"], True),
        (4, ["Ann", "Bo"], False),
        (8, ["Ann", "Bo"], False),
        (6, ["Bo", "Cy"], False),
    ],
)
def test_a_game_must_have_both_the_player_and_one_of_the_dates(day, players, is_kept):
    game_filter = Filter("Ann", since=date(2024, 1, 5), until=date(2024, 1, 7))
    assert game_filter.keeps(date(2024, 1, day), players) is is_kept
