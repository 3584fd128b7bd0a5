"""Small histories, with the figures worked out on paper."""

from datetime import datetime

import pytest
from playing import PAIR, party_game, stored, won_duet

from engine import duet, history
from engine.duet import Agent, Assassin, Bystander, Clue, Stop
from engine.editing import edits
from engine.play.journal import Undo
from engine.record.result_rows import Seat, UntrackedGame
from engine.why_we_lose import costs, evidence, report, stopping

ANN, BO = Agent("Ann"), Agent("Bo")
# Four turns of ten, with 2, 1, 4 and 2 agents.
ASSASSIN_ON_TURN_FOUR = [
    *[Clue("Ann", "sea", 2), BO, BO, Bystander("Bo")],
    *[Clue("Bo", "sky", 1), ANN, Bystander("Ann"), Undo(), Stop("Ann")],
    *[Clue("Ann", "sun", 5), BO, BO, BO, BO, Bystander("Bo")],
    *[ANN, ANN, Assassin("Ann")],
]
# Two turns of two, with 0 and 1 agents, and then sudden death.
ASSASSIN_IN_SUDDEN_DEATH = [Bystander("Ann"), BO, Stop("Bo"), ANN, Assassin("Bo")]


def of_pair(pair=("Ann", "Bo")):
    games = history.load()
    theirs = games[games["game_id"].isin(evidence.games_by_pair(games)[pair])]
    return evidence.tally_games(theirs, history.moves())


@pytest.fixture
def two_losses(games):
    party_game(games)
    won_duet(games, ["Ann", "Cy"])
    return [
        stored(games, duet.Game.new(PAIR, 10), *ASSASSIN_ON_TURN_FOUR),
        stored(games, duet.Game.new(PAIR[::-1], 2), *ASSASSIN_IN_SUDDEN_DEATH),
    ]


def test_guesses_and_stops_are_counted_by_their_place(two_losses):
    seen = of_pair()
    assert seen.games == 2
    events = ("agent", "bystander", "assassin", "stop")
    assert [[seen.count(event, place) for event in events] for place in range(5)] == [
        [1, 0, 1, 0],  # Sudden death
        [5, 1, 0, 0],
        [3, 0, 0, 2],
        [1, 1, 1, 0],
        [1, 1, 0, 0],
    ]


def test_pace_is_set_against_each_games_own_tokens(two_losses):
    seen = of_pair()
    assert seen.agents_found_per_token == pytest.approx(10 / 6)
    assert seen.agents_needed_per_token == pytest.approx((4 * 1.5 + 2 * 7.5) / 6)


def test_two_games_have_costs_and_no_advice(two_losses):
    assert list(costs.describe_costs(of_pair())) == [
        "You kept guessing and hit an assassin in 1 of 2 games.",
        "You stopped early and then ran out of time in 1 of 2 games.",
    ]
    assert stopping.advise(of_pair()) is None
    assert 'class="finding"' not in report.render_findings(of_pair())


def test_a_pair_that_loses_berlin_on_dear_bystanders_is_too_slow(games):
    # 13 agents in 8 turns, which is 1.62 a turn. Three of five bystanders cost two tokens.
    moves = [*[BO, BO, Bystander("Bo"), ANN, Bystander("Ann")] * 2]
    moves += [BO, BO, Stop("Bo"), ANN, ANN, Stop("Ann"), BO, Bystander("Bo"), ANN, ANN, Stop("Ann")]
    for _ in range(8):
        stored(games, duet.Game.new(PAIR, 11, 2), *moves, Bystander("Bo"), mission="Berlin")
    seen = of_pair()
    assert (seen.games, seen.tokens_spent) == (8, 88)
    assert (seen.agents_found_per_token, seen.agents_needed_per_token) == pytest.approx(
        (13 / 11, 15 / 11)
    )
    assert list(costs.describe_costs(seen)) == [
        "Bystanders cost you 24 extra tokens after you had used up your mistakes."
    ]


def test_a_bystander_that_leaves_the_pair_a_token_short_is_dear_too(games):
    moves = [BO, Stop("Bo"), Bystander("Ann"), BO, Bystander("Bo")]
    stored(games, duet.Game.new(PAIR, 4, 0), *moves)
    assert of_pair().agents_found_per_token == 2 / 4
    dear, late = costs.describe_costs(of_pair())
    assert "2 extra tokens" in dear and "out of time in 1 of 1 game" in late


def test_a_bystander_in_a_standard_game_costs_nothing(games):
    stored(games, duet.Game.new(PAIR), *[Bystander("Bo"), Bystander("Ann")] * 5)
    assert list(costs.describe_costs(of_pair())) == []


@pytest.mark.parametrize("typed", [None, -1, 12])
def test_a_set_up_that_a_spreadsheet_spoilt_is_left_out(two_losses, typed):
    rows = history.load()
    rows.loc[rows["game_id"] == two_losses[0], "mistakes"] = typed
    assert evidence.tally_games(rows[rows["game_id"].isin(two_losses)], history.moves()).games == 1


def test_the_pair_with_most_tracked_games_comes_first(two_losses):
    assert list(evidence.games_by_pair(history.load())) == [("Ann", "Bo"), ("Ann", "Cy")]


@pytest.mark.parametrize(("won", "games_left", "pace"), [(True, 1, 9 / 4), (False, 2, 10 / 6)])
def test_only_a_corrected_result_takes_a_game_out(two_losses, home, won, games_left, pace):
    seats = [Seat(name, won=won) for name in PAIR]
    untracked = UntrackedGame(
        "x", "entered", datetime(2024, 1, 5), "duet", seats, note="a new note"
    )
    edits.correct(home, two_losses[1], untracked)
    assert (of_pair().games, of_pair().agents_found_per_token) == (games_left, pytest.approx(pace))


def test_a_shared_side_is_one_giver(games):
    game = duet.Game.new([["Cy", "Ann"], "Bo"])
    stored(games, game, Bystander("Bo"), Agent("Cy"), Assassin("Ann"))
    seen = of_pair(("Ann", "Bo", "Cy"))
    assert [made.giver for made in seen.decisions] == ["Ann & Cy", "Bo", "Bo"]
