"""A mission is paid in tokens. Every figure here was worked out on paper."""

import pytest
from playing import PAIR, stored

from engine import duet, history, stats
from engine.duet import Agent, Assassin, Bystander
from engine.stats.duet import agents_per_token

ANN, BO = Agent("Ann"), Agent("Bo")


def test_a_dear_bystander_is_one_turn_and_two_tokens(games):
    # With no mistakes, two bystanders take four tokens, and the assassin's turn a fifth.
    moves = [BO, BO, Bystander("Bo"), ANN, Bystander("Ann"), BO, BO, BO, Assassin("Bo")]
    stored(games, duet.Game.new(PAIR, 11, 0), *moves)
    by_token, by_turn = agents_per_token(history.load()), stats.agents_per_turn(history.load())
    assert by_token[["agents", "tokens", "per_token"]].values.tolist() == [[6, 5, 1.2]]
    assert by_turn[["agents", "turns", "per_turn"]].values.tolist() == [[6, 3, 2]]


def test_sudden_death_spends_no_token_and_adds_no_pace(games):
    stored(games, duet.Game.new(PAIR, 2), BO, Bystander("Bo"), Bystander("Ann"), BO, Assassin("Bo"))
    assert agents_per_token(history.load())["per_token"].tolist() == pytest.approx([1 / 2])
