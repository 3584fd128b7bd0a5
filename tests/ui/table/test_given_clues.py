"""Who sees a given clue, and its quest."""

import pytest
from at_the_table import Device, asked

from engine import two_words


@pytest.mark.parametrize("quest", ["Minesweeper", "Minesweeper " * 30])
def test_no_screen_holds_the_quest_until_its_go_is_over(games, quest):
    game_id = games.start(two_words.Game.new(["Ann", "Bo"])).id
    device = Device(f"play?game={game_id}")

    def everywhere():
        screens = [asked(f"{screen}?game={game_id}") for screen in ("play", "watch")]
        return str([device.html, *screens])

    device.send(do="give", seat=0, text="hidden bombs", quest=quest)
    for _attempt in range(2):
        assert "hidden bombs" in everywhere()
        assert "Minesweeper" not in everywhere()
        device.send(do="wrong")
    assert "Minesweeper" in asked(f"watch?game={game_id}")["html"]
