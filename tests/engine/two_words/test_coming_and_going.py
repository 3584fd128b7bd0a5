import random
from contextlib import suppress

import pytest
from playing import PAIR, after

from engine import IllegalMove
from engine.two_words import Game, Guessed, Joined, Left, Missed, tracking
from engine.two_words.moves import Setting

THREE = ["Ann", "Bo", "Cy"]


def nobody_guesses(game, goes):
    for _ in range(goes):
        game = game.play(Missed(game.players_with_cards[0]))
    return game


def test_a_guest_draws_on_the_present_level_and_starts_with_nothing():
    game = nobody_guesses(Game.new(THREE), 4).play(Joined("Di"))
    assert (game.level, game.players_with_cards, game.piles["Di"]) == (2, ("Bo", "Cy", "Di"), 0)
    assert nobody_guesses(game, 3).players_with_cards == (*THREE, "Di")


def test_someone_who_leaves_guesses_no_more_and_their_pile_still_wins():
    game = after(Game.new(THREE), Guessed("Ann", "Bo"), Guessed("Cy", "Bo"), Left("Bo"))
    assert game.level == 2
    with pytest.raises(IllegalMove, match="Bo has left"):
        game.play(Guessed("Ann", "Bo"))
    game = nobody_guesses(game, 4)
    assert (game.winners, game.shared_pile) == (("Bo",), None)


def test_someone_who_comes_back_keeps_their_pile_and_draws_once_on_a_level():
    game = after(Game.new(THREE), Guessed("Ann", "Bo"), Left("Bo"), Joined(" bo "))
    assert (game.players, game.players_with_cards, game.piles["Bo"]) == (tuple(THREE), ("Cy",), 1)
    game = after(game, Left("Bo"), Missed("Cy"), Joined("Bo"))
    assert game.players_with_cards == ("Ann", "Cy", "Bo")


@pytest.mark.parametrize(
    ("game", "move", "why"),
    [
        (Game.new(PAIR), Joined("Cy"), "game of two"),
        (Game.new(PAIR), Left("Bo"), "game of two"),
        (Game.new(THREE), Joined("ANN"), "Ann is at the table already"),
        (Game.new(THREE).play(Left("Cy")), Left("Bo"), "needs two players"),
        (Game.new(THREE).play(Left("Cy")), Left("Cy"), "Cy has left"),
        (Game.new(list("ABCDEFG")), Joined("H"), "8 players are too many"),
    ],
)
def test_what_the_table_does_not_allow(game, move, why):
    with pytest.raises(IllegalMove, match=why):
        game.play(move)


def test_the_deck_must_last():
    # Seven players need 42 of the 46 cards, and each one who takes another's seat needs two more.
    game = after(Game.new(list("ABCDEFG")), Left("A"), Joined("H"), Left("B"), Joined("I"))
    assert nobody_guesses(game, 21).deck == 0
    with pytest.raises(IllegalMove, match="deck would run out"):
        after(game, Left("C"), Joined("J"))


def test_a_setter_who_leaves_is_setting_no_more():
    assert after(Game.new(THREE), Setting("Bo")).setter == "Bo"
    assert after(Game.new(THREE), Setting("Bo"), Left("Bo")).setter is None


def test_the_history_says_on_which_levels_a_guest_sat():
    game = nobody_guesses(Game.new(THREE), 3)
    game = after(game, Joined("Di"), Left("Cy"), Guessed("Di", "Ann"))
    game = nobody_guesses(game, 5)
    results = {player: tracking.result(game, player) for player in game.players}
    assert [result["levels"] for result in results.values()] == ["", "", "1", "2+3"]
    assert [results["Di"][column] for column in tracking.GUESSERS] == [None, "Ann", None]
    assert [tracking.parse_levels(cell) for cell in ("", "2+3", "none")] == [(1, 2, 3), (2, 3), ()]


@pytest.mark.parametrize("seed", range(40))
def test_no_card_is_made_or_lost_whoever_comes_and_goes(seed):
    chance, people = random.Random(seed), list("ABCDEFGHIJKL")
    game = Game.new(people[: chance.randint(3, 7)], cheat_code=seed % 2)
    while not game.over:
        one, other = chance.sample(people, 2)
        with suppress(IllegalMove):
            game = game.play(chance.choice([Joined(one), Left(one), *[Guessed(one, other)] * 6]))
        held = game.hand_size * len(game.players_with_cards)
        assert sum(game.piles.values()) + game.discarded + held + game.deck == 46
        assert game.deck >= 0 and 2 <= len(game.present) <= 7
