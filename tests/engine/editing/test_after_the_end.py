"""A finished game that is fixed, renamed or reopened, among edits, locks, imports and copies."""

from dataclasses import replace
from datetime import timedelta

import pytest
from copies import undo_latest
from playing import party_game, stored

from engine import duet, history, two_words
from engine.editing import edits, renames
from engine.errors import IllegalMove
from engine.play.journal import Redo, Undo
from engine.record import result_rows
from engine.storage.journals import Journals
from engine.storage.upgrades.old_events import FixTurn
from engine.two_words import Guessed, Joined, Left, Missed
from engine.two_words.fixes import FixClue, FixGo

THREE = two_words.Game.new(["Ann", "Bo", "Cy"])


def piles(home):
    rows = history.load(home)
    return dict(zip(rows["player"], rows["score"], strict=True))


def edit(home, game_id, scores=None, days_earlier=0, **values):
    play = result_rows.untracked_game_from_rows(edits.read_game_rows(home, game_id))
    if scores:
        seats = zip(play.seats, scores, strict=True)
        values["seats"] = [replace(seat, score=n, won=n == max(scores)) for seat, n in seats]
    played_at = play.played_at - timedelta(days_earlier)
    edits.correct(home, game_id, replace(play, played_at=played_at, **values))
    return played_at.replace(tzinfo=None)


def finish(games, game_id):
    while not (game := games.open(game_id).game).over:
        games.play(game_id, Missed(game.players_with_cards[0]))
    return game_id


@pytest.mark.parametrize("taps", [[FixGo(0, "missed")], [Undo(), Guessed("Cy", "Bo")]])
def test_a_corrected_date_and_a_note_outlast_a_fix(games, home, taps):
    played_at = edit(home, game_id := party_game(games), days_earlier=3, note="fun")
    for tap in taps:
        games.play(game_id, tap)
    rows = history.load(home)
    assert set(zip(rows["played_at"], rows["note"], strict=True)) == {(played_at, "fun")}
    assert piles(home) == games.open(game_id).game.piles != {"Ann": 6, "Bo": 3, "Cy": 3}


def test_a_correction_holds_while_the_moves_give_the_result_that_it_corrected(games, home):
    edit(home, game_id := party_game(games), (1, 6, 7))
    for taps in ([Undo(), Redo()], [FixClue(0, "hidden bombs|Minesweeper")]):
        [games.play(game_id, tap) for tap in taps]
        assert piles(home) == {"Ann": 1, "Bo": 6, "Cy": 7}
    games.play(game_id, FixGo(0, "missed"))
    assert piles(home) == {"Ann": 5, "Bo": 3, "Cy": 2}
    games.play(game_id, Undo())
    assert piles(home) == {"Ann": 1, "Bo": 6, "Cy": 7}


def test_a_note_that_was_removed_does_not_come_back(games, home):
    game_id = party_game(games)
    for note in ("fun", ""):
        edit(home, game_id, note=note)
        games.play(game_id, Undo())
        games.play(game_id, Redo())
        assert set(history.load(home)["note"]) == {note}


def test_a_result_from_a_csv_gives_way_to_the_moves(games, home, tmp_path):
    there = Journals(tmp_path / "there")
    game_id = stored(there, THREE, Guessed("Ann", "Bo"))
    history.backup(tmp_path / "midway.zip", there.home)
    finish(there, game_id)
    history.export_csv(tmp_path / "later.csv", there.home)
    for name in ("midway.zip", "later.csv"):
        history.import_file(tmp_path / name, home)
    assert piles(home) == {"Ann": 1, "Bo": 1, "Cy": 0}
    games.play(game_id, Guessed("Bo", "Cy"))
    finish(games, game_id)
    assert piles(home) == {"Ann": 1, "Bo": 2, "Cy": 1}


def test_a_merge_reaches_a_game_that_the_new_name_joined_by_mistake(games, home):
    game_id = stored(games, two_words.Game.new(["Ann", "Bo", "Tomm"]), Joined("Tom"), Undo())
    finish(games, game_id)
    renames.rename(home, "Tomm", "Tom")
    assert games.open(game_id).game.players == tuple(piles(home)) == ("Ann", "Bo", "Tom")
    undo_latest(home)
    assert games.open(game_id).game.players == tuple(piles(home)) == ("Ann", "Bo", "Tomm")


def test_a_backups_later_moves_count_in_a_game_that_was_once_deleted(games, home, tmp_path):
    edits.delete(home, game_id := party_game(games))
    undo_latest(home)
    games.play(game_id, Undo())
    history.backup(tmp_path / "ours.zip", home)
    history.import_file(tmp_path / "ours.zip", tmp_path / "there")
    Journals(tmp_path / "there").play(game_id, Undo())
    history.backup(tmp_path / "theirs.zip", tmp_path / "there")
    history.import_file(tmp_path / "theirs.zip", home)
    assert len(games.open(game_id).moves) == 7


def test_a_name_can_be_corrected_in_a_game_of_eight_who_sat_in_turn(games, home):
    game_id = finish(
        games, stored(games, two_words.Game.new(list("ABCDEFG")), Left("G"), Joined("H"))
    )
    play = result_rows.untracked_game_from_rows(edits.read_game_rows(home, game_id))
    *others, last = play.seats
    with pytest.raises(IllegalMove):
        edits.correct(home, game_id, replace(play, seats=[*others, replace(last, name="a")]))
    edits.correct(home, game_id, replace(play, seats=[*others, replace(last, name="Z")]))
    assert "".join(piles(home)) == "ABCDEFGZ"


def test_the_undo_of_a_fix_keeps_the_present_giver(games):
    moves = duet.Agent("Bo"), duet.Stop("Bo"), FixTurn(0, "add_agent")
    journal = games.open(stored(games, duet.Game.new(["Ann", "Bo"]), *moves))
    assert (journal.game_after_undo.giver, journal.game_after_undo.agents_found) == (1, 1)
