import pytest
from playing import DUET_WIN, PAIR, after

from engine import IllegalMove
from engine.duet import Agent, Assassin, Bystander, Game, InvalidClue, Reason, SideDone, Stop

ANN, BO = 0, 1


def agents(guesser, number):
    return [Agent(guesser)] * number


def out_of_tokens():
    return after(Game.new(PAIR, 2), Bystander("Bo"), Bystander("Ann"))


def bank(game):
    return game.bank.checks, game.bank.bystanders


def test_a_turn_that_ends_on_a_bystander_costs_one_token():
    assert after(Game.new(PAIR), Agent("Bo"), Bystander("Bo")).tokens == 8


def test_a_side_cannot_stop_without_having_guessed():
    with pytest.raises(IllegalMove, match="at least once"):
        Game.new(PAIR).play(Stop("Bo"))
    with pytest.raises(IllegalMove, match="at least once"):
        after(Game.new(PAIR), InvalidClue("Ann"), Stop("Bo"))


def test_an_eleven_nil_mission_is_not_lost_at_set_up():
    game = Game.new(PAIR, 11, 0)
    assert (game.outcome, game.tokens) == (None, 11)
    assert game.play(Bystander("Bo")).tokens == 9


def test_running_out_of_tokens_begins_sudden_death():
    game = out_of_tokens()
    assert (game.sudden_death, game.tokens, game.outcome) == (True, 0, None)


def test_sudden_death_with_one_side_finished():
    game = after(Game.new(PAIR, 1), *agents("Bo", 9))
    assert (game.sudden_death, game.givers) == (True, (BO,))
    with pytest.raises(IllegalMove, match="Bo has nothing left to guess"):
        game.play(Agent("Bo"))
    assert after(game, *agents("Ann", 6)).score == 0


def test_shared_agents_let_a_side_finish_on_six():
    game = after(Game.new(PAIR), *agents("Ann", 3), Stop("Ann"), *agents("Bo", 6), SideDone("Ann"))
    assert (game.tokens, game.stops) == (7, 2)
    assert game.play(Bystander("Ann")).givers == (BO,)


@pytest.mark.parametrize(("on_partners", "on_own"), [(4, 5), (2, 6), (0, 8)])
def test_a_side_cannot_be_finished_too_early(on_partners, on_own):
    game = after(
        Game.new(PAIR), *agents("Ann", on_partners), Bystander("Ann"), *agents("Bo", on_own)
    )
    with pytest.raises(IllegalMove, match="cannot be finished yet"):
        game.play(SideDone("Ann"))


def test_a_giver_finished_before_a_guess_passes_the_clue_for_free():
    game = after(Game.new(PAIR), *agents("Bo", 6), Stop("Bo"), *agents("Ann", 3), Stop("Ann"))
    game = game.play(SideDone("Ann"))
    assert (game.tokens, game.givers) == (7, (BO,))


def test_the_turn_goes_on_when_the_guessers_own_side_is_finished():
    game = after(Game.new(PAIR), *agents("Bo", 6), Stop("Bo"), *agents("Ann", 3), SideDone("Ann"))
    assert (game.tokens, game.play(Agent("Ann")).turn.agents) == (8, 4)


def test_both_sides_cannot_be_finished_short_of_fifteen():
    game = after(Game.new(PAIR), *agents("Bo", 7), Stop("Bo"), *agents("Ann", 7), SideDone("Ann"))
    with pytest.raises(IllegalMove, match="all 15"):
        game.play(SideDone("Bo"))


def test_sides_alternate():
    with pytest.raises(IllegalMove, match="Bo's clue, for Ann to guess"):
        after(Game.new(PAIR), Bystander("Bo"), Agent("Bo"))


def test_the_variant_allows_two_clues_running_but_not_three():
    game = after(Game.new(PAIR, two_clues=True), Bystander("Bo"), Bystander("Bo"))
    with pytest.raises(IllegalMove, match="Bo's clue"):
        game.play(Agent("Bo"))


def test_anyone_on_a_side_may_guess_for_it():
    game = after(Game.new([["Ann", "Cy"], ["Bo", "Di"]]), Agent("Bo"), Agent("Di"), Stop("Di"))
    assert (game.found_by_side, game.givers) == ((0, 2), (BO,))


def test_the_assassin_loses():
    game = Game.new(PAIR).play(Assassin("Bo"))
    assert (game.outcome.won, game.outcome.reason, game.score) == (False, Reason.ASSASSIN, None)


def test_a_bystander_in_sudden_death_loses():
    assert out_of_tokens().play(Bystander("Bo")).outcome.reason is Reason.SUDDEN_DEATH_MISS


@pytest.mark.parametrize("move", [Stop("Bo"), InvalidClue("Ann")])
def test_sudden_death_has_no_stops_or_clues(move):
    with pytest.raises(IllegalMove, match="Sudden death"):
        out_of_tokens().play(Agent("Bo")).play(move)


def test_the_winning_turn_counts_as_a_stop():
    game = after(Game.new(PAIR), *DUET_WIN)
    assert (game.outcome.won, game.tokens, game.score) == (True, 7, 3 * 7 + 2)


def test_winning_on_the_last_token_is_not_sudden_death():
    game = after(Game.new(PAIR, 2), *DUET_WIN)
    assert (game.sudden_death, game.score) == (False, 2)


def test_sudden_death_takes_guesses_in_any_order_and_costs_a_point():
    game = after(out_of_tokens(), *[Agent("Ann"), Agent("Bo")] * 7, Agent("Bo"))
    assert game.score == -1


def test_an_illegal_clue_costs_a_token_and_the_turn_goes_on():
    game = after(Game.new(PAIR, 9, 5), InvalidClue("Ann"))
    assert (bank(game), game.stops, game.givers) == ((3, 5), 0, (ANN,))


def test_a_penalty_that_takes_the_last_token_begins_sudden_death():
    assert Game.new(PAIR, 1).play(InvalidClue("Ann")).sudden_death


def test_a_stop_takes_a_check_mark_and_failing_that_a_bystander_token():
    game = after(Game.new(PAIR, 3, 2), Agent("Bo"), Stop("Bo"))
    assert bank(game) == (0, 2)
    assert bank(after(game, Agent("Ann"), Stop("Ann"))) == (0, 1)


def test_two_tokens_due_with_one_left_loses_at_once():
    game = after(Game.new(PAIR, 3, 0), Bystander("Bo"), Bystander("Ann"))
    assert (game.outcome.reason, game.tokens, game.sudden_death) == (Reason.OUT_OF_TOKENS, 0, False)


def test_two_tokens_due_with_two_left_begins_sudden_death():
    game = Game.new(PAIR, 2, 0).play(Bystander("Bo"))
    assert (game.outcome, game.sudden_death) == (None, True)


@pytest.mark.parametrize(
    ("players", "turns", "mistakes", "why"),
    [
        (PAIR, 0, None, "Turns must be"),
        (PAIR, 99, None, "Turns must be"),
        (PAIR, 9.5, None, "whole number"),
        (PAIR, 9, 10, "mistakes must be"),
        (PAIR, 9, -1, "mistakes must be"),
        (["Ann"], 9, None, "each of its two sides"),
        ([["Ann", "Bo"], []], 9, None, "each of its two sides"),
        (["Ann", "Bo", "Cy"], 9, None, "two sides, not 3"),
        (["Ann", "ANN"], 9, None, "at the table already"),
    ],
)
def test_a_bad_set_up_is_refused(players, turns, mistakes, why):
    with pytest.raises(IllegalMove, match=why):
        Game.new(players, turns, mistakes)
