"""The board, the dealt key and the campaign."""

import random
from collections import Counter

import pytest
from playing import PAIR, after
from sizes import sized

from engine import IllegalMove, duet
from engine.duet import Agent, Assassin, Bystander, Game, Guess, Key, SideDone, Stop, missions
from engine.duet.typed_board import split_board
from scripts.scenes import WORDS


def on_a_board():
    return Game.new(PAIR).play(duet.Words(WORDS))


def test_a_covered_word_leaves_play():
    game = on_a_board().play(Agent("Bo", 0))
    assert game.board.visible == WORDS[1:]
    with pytest.raises(IllegalMove, match="lantern is already covered"):
        game.play(Agent("Bo", 0))


def test_a_bystander_mark_stops_only_its_own_side():
    game = on_a_board().play(Bystander("Bo", 3))
    assert game.play(Agent("Ann", 3)).agents_found == 1
    with pytest.raises(IllegalMove, match="already met a bystander on walrus"):
        after(game, Bystander("Ann", 4), Agent("Bo", 3))


def test_two_marks_cover_a_word():
    game = on_a_board().play(Bystander("Bo", 3))
    assert "walrus" in game.board.visible
    assert "walrus" not in game.play(Bystander("Ann", 3)).board.visible


def test_agents_found_before_the_words_were_typed_can_be_placed():
    game = after(Game.new(PAIR), Agent("Bo"), duet.Words(WORDS), duet.Cover(0))
    assert (game.agents_found, game.board.visible) == (1, WORDS[1:])
    with pytest.raises(IllegalMove, match="already on the board"):
        game.play(duet.Cover(1))


def test_a_wrong_count_and_a_duplicate_are_both_named():
    with pytest.raises(IllegalMove, match=r"has 24: 1 too few.*“lantern”"):
        Game.new(PAIR).play(duet.Words([*WORDS[:23], "LANTERN"]))


@pytest.mark.parametrize("separator", [", ", ";", "\n", "\t", " | ", "\r\n", "  "])
def test_the_board_is_read_with_any_separator(separator):
    assert split_board(separator.join(WORDS)) == WORDS


def test_the_board_is_read_as_five_rows_of_words():
    words = [word.replace(" ", "-") for word in WORDS]
    assert split_board("\n".join(" ".join(words[n : n + 5]) for n in range(0, 25, 5))) == words


def test_a_code_keeps_its_key_for_ever():
    key = Key.deal("code")
    letters = {"agent": "G", "bystander": ".", "assassin": "X"}
    assert ["".join(letters[role] for role in half) for half in (key.a, key.b)] == [
        ".GGXGG.....G..GG.G..XG.X.",
        "G..G.GG.XG..G.XGGG.....X.",
    ]
    assert Key.deal(" CODE ") == key


def test_keys_have_the_right_pairs_evenly_spread():
    keys = [Key.deal(str(n)) for n in range(2000)]
    roles = ("agent", "bystander", "assassin")
    for key in keys[:50]:
        pairs = Counter(zip(key.a, key.b, strict=True))
        assert [[pairs[a, b] for b in roles] for a in roles] == [[3, 5, 1], [5, 7, 1], [1, 1, 1]]
    # 720 is expected, with a standard deviation of 21.
    assert all(640 < sum(key.a[card] == "agent" for key in keys) < 800 for card in range(25))


def test_the_referee_takes_no_ones_word_for_a_card():
    with pytest.raises(IllegalMove, match="holds the key"):
        Game.new(PAIR, key=Key.deal("x")).play(Agent("Bo", 0))


def state(game):
    return game.tokens, game.givers, game.agents_found, game.sudden_death, game.outcome, game.score


@pytest.mark.parametrize("seed", range(sized(50, in_ci=150)))
def test_referee_board_and_plain_tracker_agree_at_every_move(seed):
    """The test plays the scorekeeper, who reads the key and says when a side is finished."""
    chance, key = random.Random(seed), Key.deal(f"seed {seed}")
    turns = chance.randint(2, 11)
    options = {"turns": turns, "mistakes": chance.randint(0, turns), "two_clues": seed % 3 == 0}
    referee, plain = Game.new(PAIR, key=key, **options), Game.new(PAIR, **options)
    board, covered = plain.play(duet.Words(WORDS)), set()
    while not referee.over:
        giver = chance.choice(referee.givers)
        guesser, half = PAIR[1 - giver], (key.a, key.b)[giver]
        if chance.random() < 0.25:
            move = chance.choice([Stop(guesser)] * 5 + [duet.InvalidClue(PAIR[giver])])
            moves = [move] * 3
        else:
            agents = [card for card in range(25) if half[card] == "agent"]
            card = chance.choice(agents if chance.random() < 0.9 else range(25))
            met = {"agent": Agent, "bystander": Bystander, "assassin": Assassin}[half[card]]
            moves = [Guess(guesser, card), met(guesser, card), met(guesser)]
        try:
            referee = referee.play(moves[0])
        except IllegalMove:
            with pytest.raises(IllegalMove):
                board.play(moves[1])
            continue
        board, plain = board.play(moves[1]), plain.play(moves[2])
        if isinstance(moves[1], Agent):
            covered.add(moves[1].card)
        for side, roles in enumerate((key.a, key.b)):
            done = all(card in covered for card in range(25) if roles[card] == "agent")
            if done and plain.finished_side is None and not plain.over:
                board, plain = board.play(SideDone(PAIR[side])), plain.play(SideDone(PAIR[side]))
        assert state(referee) == state(board) == state(plain)
        assert min(referee.bank.checks, referee.bank.bystanders) >= 0


@pytest.mark.parametrize("seed", range(60))
def test_random_taps_end_every_game_and_never_overdraw_the_bank(seed):
    chance = random.Random(seed)
    turns = chance.randint(1, 11)
    game, accepted = Game.new(PAIR, turns, chance.randint(0, turns)), 0
    while not game.over:
        kind = chance.choice([Agent] * 5 + [Bystander, Stop, SideDone, duet.InvalidClue])
        side = chance.randrange(2)
        giver = side if kind in (SideDone, duet.InvalidClue) else 1 - side
        allowed = {
            Stop: giver in game.givers and game.may_stop,
            SideDone: game.may_finish(side),
            duet.InvalidClue: giver in game.givers and not game.sudden_death,
        }.get(kind, giver in game.givers)
        if not allowed:
            with pytest.raises(IllegalMove):
                game.play(kind(PAIR[side]))
            continue
        game = game.play(kind(PAIR[side]))
        accepted += 1
        assert min(game.bank.checks, game.bank.bystanders) >= 0
        assert accepted <= 15 + turns + 2


def test_the_missions_are_those_of_the_rules():
    routes = """\
        Prague 9-9 > Berlin 11-2 > London 10-2 > Montreal 9-2 > Los Alamos 8-2 > Washington 7-2
        Berlin 11-2 > Paris 11-0 > Madrid 10-0 > Monte Carlo 9-0 > Vatican City 8-0
        Prague 9-9 > Cairo 9-5 > Baghdad 8-5 > Dubai 7-5 > Mumbai 6-5
        Cairo 9-5 > Casablanca 9-3 > Bogota 8-3 > Rio de Janeiro 7-3
        Cairo 9-5 > Cape Town 10-1 > Sydney 9-1 > Tokyo 8-1
        Prague 9-9 > Moscow 8-8 > Yakutsk 8-4 > Shanghai 7-4 > Hong Kong 6-4
        Moscow 8-8 > Bangkok 7-7 > Singapore 6-6"""
    spelled = {m.city: f"{m.city} {m.turns}-{m.mistakes}" for m in missions.MISSIONS.values()}
    legs = [
        f"{spelled[m.after]} > {spelled[m.city]}" for m in missions.MISSIONS.values() if m.after
    ]
    assert len(legs) == routes.count(">") == 25
    assert [leg for leg in legs if leg not in routes] == []


def test_winning_a_locked_city_opens_its_neighbours_both_ways():
    cities = missions.progress([missions.Attempt("g", "London", True, 5)])
    assert [c for c in cities if cities[c].status == "open"] == ["Prague", "Berlin", "Montreal"]
