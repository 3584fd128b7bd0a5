from app_testing import errors, opened
from playing import PAIR, party_game, stored

from engine import duet


def test_a_finished_game_offers_no_codes(games):
    key = duet.Key.deal("over")
    lost = stored(games, duet.Game.new(PAIR, key=key), duet.Guess("Bo", key.a.index("assassin")))
    assert "This game is over" in opened("keys", game=lost).info[0].value


def test_another_game_is_told_whose_page_this_is(games):
    assert "for a game of Duet" in errors(opened("keys", game=party_game(games)))
