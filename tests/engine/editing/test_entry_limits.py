"""What cannot be entered is refused aloud, and what a release stored of it still opens."""

import random
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta

import pytest
from playing import PAIR, stored, won_duet

from engine import IllegalMove, duet, history, two_words
from engine.editing import edits, renames
from engine.play.journal import Redo, Undo
from engine.players import names
from engine.record import result_rows
from engine.record.result_rows import Seat, UntrackedGame
from engine.storage.journals import Journals
from engine.two_words import results

THEN = datetime(2024, 1, 13, 20, 0)
MIRRORED = "\u202eevil"


def party(*piles):
    seats = [Seat(f"P{n}", pile, pile == max(piles)) for n, pile in enumerate(piles)]
    return UntrackedGame("x", "entered", THEN, "two_words", seats)


def win(score, mission=""):
    seats = [Seat(name, score, True) for name in PAIR]
    return UntrackedGame("x", "entered", THEN, "duet", seats, mission=mission)


def as_stored(home, game_id):
    return result_rows.untracked_game_from_rows(edits.read_game_rows(home, game_id))


@pytest.mark.parametrize(
    ("play", "cause"),
    [
        (party(9, 9, 9), "cannot add up to 27"),
        (party(9, 0, 0), "cannot add up to 9"),
        (party(8, 0, 0), "all the others together"),
        (party(9, 9, 0), "12 at most"),
        (party(8, 8, 8), "18 at most"),
        (win(33, "Prague"), "best score is 23"),
        (win(24, "Prague"), "best score is 23"),
        (win(28, "Paris"), "no win scores 28"),
        (win(87), "best score is 86"),
        (replace(win(5), played_at=datetime.now() + timedelta(days=1, hours=1)), "not come yet"),
        (replace(win(5), note="y" * 1001), "this one has 1001"),
    ],
)
def test_what_no_game_can_give_is_refused(home, play, cause):
    with pytest.raises(IllegalMove, match=cause):
        edits.enter(home, play)
    assert history.load(home).empty


@pytest.mark.parametrize(
    "play",
    [party(9, 6, 3), party(6, 6, 0), party(0, 0, 0), win(23, "Prague"), win(-1), win(29, "Paris")],
)
def test_the_bounds_themselves_are_accepted(home, play):
    edits.enter(home, replace(play, note="y" * 1000, played_at=datetime.now()))
    assert history.load(home)["score"].tolist() == [seat.score for seat in play.seats]


def test_the_piles_of_any_real_game_are_accepted_whoever_joins_or_leaves():
    chance, guests = random.Random(3), list("ABCDEFGHI")
    for _game in range(150):
        game = two_words.Game.new(guests[: chance.randint(3, 7)], chance.random() < 0.5)
        while not game.over:
            guessed = two_words.Guessed(
                chance.choice(game.players_with_cards), chance.choice(game.present)
            )
            guest = chance.choice(guests)
            with suppress(IllegalMove):
                moves = [*[guessed] * 4, two_words.Joined(guest), two_words.Left(guest)]
                game = game.play(chance.choice(moves))
        piles = list(game.piles.values())
        results.check_score(max(piles), len(piles))
        results.check_result(piles, {})
        with pytest.raises(IllegalMove):
            results.check_result([piles[0] + 1, *piles[1:]], {})


def test_a_correction_meets_the_same_limits(games, home):
    play = as_stored(home, game_id := won_duet(games))
    for changed in ({"note": "y" * 1500}, {"mission": "Mumbai"}, {"seats": win(24).seats}):
        with pytest.raises(IllegalMove, match=r"1500|best score"):
            edits.correct(home, game_id, replace(play, **changed))
    assert as_stored(home, game_id) == play


def test_a_name_can_be_mended_beside_a_logs_impossible_piles(home, tmp_path):
    (log := tmp_path / "log.csv").write_text("Date,Game,Ann,Bo,Cy\n2024-01-13,Two Words,5,4,2\n")
    play = as_stored(home, game_id := history.import_file(log, home).added[0])
    edits.correct(home, game_id, replace(play, seats=[*play.seats[:2], Seat("Di", 2, False)]))
    assert history.load(home)["player"].tolist() == ["Ann", "Bo", "Di"]


def test_a_huge_clue_number_is_refused(games, home):
    game_id = stored(games, duet.Game.new(PAIR))
    with pytest.raises(IllegalMove, match="too big"):
        games.play(game_id, duet.Clue("Ann", "wood", 10**9))
    assert Journals(home).open(game_id).position == 0


@pytest.mark.parametrize("number", [10**9, 10**30])
def test_a_journal_that_has_a_huge_clue_number_opens_and_plays_on(games, home, number):
    game_id = stored(games, duet.Game.new(PAIR), duet.Clue("Ann", "wood", 7))
    path = games.path("playing", game_id)
    path.write_bytes(path.read_bytes().replace(b",7,wood", b",%d,wood" % number))
    for action in (Undo(), Redo(), duet.Assassin("Bo")):
        Journals(home).play(game_id, action)
    assert Journals(home).open(game_id).steps[0].move.number == number
    assert history.moves(home)["clue"].tolist() == ["wood"] * 2


def test_a_name_that_turns_text_around_is_refused_when_new_and_opens_when_stored(games, home):
    game_id = won_duet(games, [MIRRORED, "Bo"])
    with pytest.raises(IllegalMove, match="turns text around"):
        renames.rename(home, "Bo", f"B{MIRRORED}")
    players = Journals(home).open(game_id).game.players
    assert names.join_names(players) == f"\u2068{MIRRORED}\u2069 & Bo"
    renames.rename(home, MIRRORED, "Eve")
    assert history.load(home)["player"].tolist() == ["Eve", "Bo"]
