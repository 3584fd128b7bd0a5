from app_testing import opened
from playing import PAIR, stored

from engine import duet


def text_of(app):
    assert not app.exception
    return "\n".join(block.value for block in app.markdown)


def test_the_rules_open_on_two_words_with_the_tiers_that_the_game_uses():
    text = text_of(opened("rules"))
    assert "| 12 | 100, COMPLETION |\n| 8–11 | RARE ACHIEVEMENT |\n| 4–7 |" in text
    assert "| 0–3 | GAME OVER" in text


def test_the_rules_open_on_the_game_in_the_address(games):
    text = text_of(opened("rules", game=stored(games, duet.Game.new(PAIR))))
    assert "sudden death" in text
    assert "Cheat Code" not in text
