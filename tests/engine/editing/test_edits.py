from datetime import datetime

import pytest
from copies import undo_latest
from playing import party_game, stored, won_duet

from engine import IllegalMove, duet, history
from engine.editing import edits, renames
from engine.errors import UnknownGame
from engine.record.result_rows import Seat, UntrackedGame
from engine.storage.journals import Journals

THEN = datetime(2024, 1, 13, 20, 0)


def party(*piles):
    seats = [
        Seat(n, pile, pile == max(piles))
        for n, pile in zip(["Ann", "Bo", "Cy"], piles, strict=True)
    ]
    return UntrackedGame("x", "entered", THEN, "two_words", seats)


def test_an_entered_cooperative_game_gets_its_tier(home):
    edits.enter(
        home, UntrackedGame("x", "entered", THEN, "two_words", [Seat("Ann", 8), Seat("Bo", 8)])
    )
    assert history.load(home)[["tier", "won"]].values.tolist() == [["RARE ACHIEVEMENT", True]] * 2


def test_correcting_the_date_keeps_what_the_moves_showed(games, home):
    edits.correct(home, party_game(games), party(6, 3, 3))
    frame = history.load(home)
    assert (frame["played_at"][0], frame["set_points"].tolist()) == (THEN, [3, 3, 0])


def test_a_correction_has_a_way_back(games, home):
    game_id = party_game(games)
    before = history.load(home)
    edits.correct(home, game_id, party(3, 6, 3))
    corrected = history.load(home)
    assert corrected["won"].tolist() == [False, True, False]
    assert corrected["set_points"].isna().all()
    undo_latest(home)
    assert history.load(home).equals(before)


def test_a_deletion_has_a_way_back(games, home):
    game_id = won_duet(games)
    before = history.load(home)
    edits.delete(home, game_id)
    assert history.load(home).empty
    with pytest.raises(UnknownGame, match="deleted"):
        games.open(game_id)
    undo_latest(home)
    assert history.load(home).equals(before)
    assert games.open(game_id).game.score == 23


def test_a_merge_reaches_the_history_every_journal_and_the_way_back(games, home):
    party = party_game(games, ["Annie", "Bo", "Cy"])
    won_duet(games)
    running = stored(games, duet.Game.new(["Annie", "Bo"]), duet.Agent("Annie"))
    edits.delete(home, won_duet(games, ["Annie", "Di"]))
    assert renames.rename(home, "Annie", "Ann") == 2
    assert Journals(home).open(party).game.piles["Ann"] == 6
    assert games.play(running, duet.Agent("Ann")).game.found_by_side == (2, 0)


def test_two_players_of_one_game_cannot_be_merged(games, home):
    won_duet(games, ["Ann", "Di"])
    party_game(games)
    before = {path: path.read_bytes() for path in home.rglob("*.csv")}
    with pytest.raises(IllegalMove, match="same game"):
        renames.rename(home, "Ann", "bo")
    assert {path: path.read_bytes() for path in home.rglob("*.csv")} == before
