import random

import pytest
from playing import PAIR, after

from engine import IllegalMove
from engine.two_words import Game, Guessed, Missed, Skipped, WrongGuess

THREE = ["Ann", "Bo", "Cy"]
QUIET_LEVEL = [Missed("Ann"), Skipped("Bo"), Missed("Cy")]


def test_a_guessed_quest_gives_a_card_to_setter_and_guesser():
    assert Game.new(THREE).play(Guessed("Ann", "Bo")).piles == {"Ann": 1, "Bo": 1, "Cy": 0}


def test_a_player_with_no_clue_still_guesses():
    game = after(Game.new(THREE), Skipped("Ann"), Guessed("Bo", "Ann"))
    assert game.piles == {"Ann": 1, "Bo": 1, "Cy": 0}
    assert game.players_with_cards == ("Cy",)


def test_a_level_ends_when_nobody_holds_cards():
    game = after(Game.new(THREE), *QUIET_LEVEL)
    assert (game.level, game.level_name, game.players_with_cards) == (2, "Characters", tuple(THREE))


def test_equal_piles_win_together():
    game = after(Game.new(THREE), *QUIET_LEVEL * 2, Guessed("Cy", "Bo"), *QUIET_LEVEL[:2])
    assert (game.over, game.level, game.winners) == (True, 3, ("Bo", "Cy"))


@pytest.mark.parametrize(
    ("players", "moves", "why"),
    [
        (THREE, [Missed("Ann"), Guessed("Ann", "Bo")], "already set a quest"),
        (THREE, [Guessed("Ann", "Ann")], "cannot guess it"),
        (THREE, [Guessed("Ann", "Di")], "Di is not in this game"),
        (THREE, [WrongGuess("Ann")], "only in a game of two"),
        (THREE, [*QUIET_LEVEL * 3, Missed("Ann")], "over"),
        (PAIR, [WrongGuess("Ann"), Missed("Bo")], "Ann's quest is still open"),
        (PAIR, [WrongGuess("Ann"), Skipped("Ann")], "already given a clue"),
        (PAIR, ["stop"], "not a move"),
    ],
)
def test_a_refusal_names_its_cause(players, moves, why):
    game = after(Game.new(players), *moves[:-1])
    with pytest.raises(IllegalMove, match=why):
        game.play(moves[-1])


@pytest.mark.parametrize(
    ("players", "why"),
    [
        (["Ann"], "at least two"),
        (list("ABCDEFGH"), "too many"),
        (["Ann", " "], "empty"),
        (["Ann", "\u200b"], "empty"),
        (["Ann", " aNN "], "at the table already"),
        (["Zoë", "Zoe\u0308"], "at the table already"),
        (["Ann", "B\no"], "line break"),
        (["Ann", "x" * 61], "too long"),
        ("Ann", "list of names"),
    ],
)
def test_a_bad_table_is_refused(players, why):
    with pytest.raises(IllegalMove, match=why):
        Game.new(players)


def test_the_second_attempt_scores_as_the_first_does():
    assert after(Game.new(PAIR), WrongGuess("Ann"), Guessed("Ann", "Bo")).shared_pile == 2


def test_two_wrong_attempts_discard_both_cards():
    game = after(Game.new(PAIR), WrongGuess("Ann"), WrongGuess("Ann"))
    assert (game.shared_pile, game.discarded, game.players_with_cards) == (0, 2, ("Bo",))
    assert game.best_tier.title == "RARE ACHIEVEMENT"


@pytest.mark.parametrize("cheat_code", [False, True])
@pytest.mark.parametrize(
    ("successes", "title"),
    list(
        enumerate(
            ["GAME OVER… CONTINUE?"] * 2
            + ["NORMAL DIFFICULTY"] * 2
            + ["RARE ACHIEVEMENT"] * 2
            + ["100, COMPLETION"]
        )
    ),
)
def test_the_shared_pile_sets_the_tier(successes, title, cheat_code):
    goes = [("Ann", "Bo"), ("Bo", "Ann")] * 3
    moves = [Guessed(*go) if n < successes else Missed(go[0]) for n, go in enumerate(goes)]
    game = after(Game.new(PAIR, cheat_code), *moves)
    assert (game.over, game.shared_pile, game.tier.title) == (True, 2 * successes, title)
    assert game.winners == (("Ann", "Bo") if successes >= 2 else ())


@pytest.mark.parametrize("seed", range(60))
def test_random_games_conserve_cards_and_end(seed):
    chance = random.Random(seed)
    players = list("ABCDEFG")[: chance.randint(2, 7)]
    game = Game.new(players, cheat_code=seed % 2)
    accepted = 0
    while not game.over:
        setter, guesser = chance.choices(players, k=2)
        move = chance.choice(
            [Guessed(setter, guesser), Missed(setter), Skipped(setter), WrongGuess(setter)]
        )
        is_open = setter in game.players_with_cards and game.setter_awaiting_retry in (None, setter)
        allowed = {
            Guessed: guesser != setter,
            Missed: True,
            Skipped: not game.setter_awaiting_retry,
            WrongGuess: len(players) == 2,
        }
        try:
            game = game.play(move)
        except IllegalMove:
            assert not (is_open and allowed[type(move)])
            continue
        assert is_open and allowed[type(move)]
        accepted += 1
        scored = sum(game.piles.values()) + (game.shared_pile or 0)
        assert (
            scored + game.discarded + game.hand_size * len(game.players_with_cards) + game.deck
            == 46
        )
        assert game.deck >= 0
        assert accepted <= 6 * len(players)
