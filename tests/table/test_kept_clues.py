"""Which taps may bring a checked clue, and who sees it then."""

import pytest
from at_the_table import Device, asked

from engine import two_words


def checked(place, clue="hidden bombs"):
    return {"place": place, "clue": clue, "quest": "Minesweeper"}


def table(games, *players):
    game_id = games.start(two_words.Game.new(players)).id
    device = Device(f"play?game={game_id}")
    device.tap("setting", seat=0)
    return game_id, device


def test_a_first_wrong_attempt_keeps_the_secret(games):
    game_id, device = table(games, "Ann", "Bo")
    device.send(do="wrong", checked=checked("1/0"))
    assert "Minesweeper" not in games.path("playing", game_id).read_text()
    device.send(do="wrong", checked=checked("1/0"))
    assert "hidden bombs|Minesweeper" in games.path("playing", game_id).read_text()


@pytest.mark.parametrize(
    ("do", "brought"),
    [
        ("skipped", checked("1/0")),
        ("missed", checked("1/1")),
        ("missed", checked("2/0")),
        ("missed", checked("next/1")),
        ("missed", checked("1/0", "long " * 30)),
    ],
)
def test_the_go_counts_without_what_cannot_be_its_own(games, do, brought):
    game_id, device = table(games, "Ann", "Bo", "Cy")
    device.send(do=do, checked=brought)
    assert [go.said for go in games.open(game_id).game.goes] == [""]


def test_a_quest_is_shown_only_once_its_level_is_over(games):
    game_id, device = table(games, "Ann", "Bo")
    device.send(do="missed", checked=checked("next/0"))
    tv = asked(f"watch?game={game_id}")["html"]
    for html in (tv, device.html):
        assert "hidden bombs" in html
        assert "Minesweeper" not in html
    device.tap("missed")
    assert "Minesweeper" in asked(f"watch?game={game_id}")["html"]
