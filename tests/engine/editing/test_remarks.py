"""A game's note and its starred clue, through all that may happen to the game afterwards."""

from dataclasses import replace

import folders
import pytest

from engine import duet, evenings, history
from engine.editing import renames
from engine.errors import IllegalMove
from engine.evenings import message
from engine.play import starred_clue
from engine.play.journal import Note, Redo, Rename, Star, Undo
from engine.record import result_rows
from engine.storage import journal_file
from engine.two_words import Guessed, Missed
from engine.two_words.fixes import FixClue, FixGo, FixSetter
from scripts.scenes import WORDS

KEPT = ({"=Bo sang"}, {"Ann": ("hidden bombs", "Minesweeper")})


def with_a_clue(device):
    game_id = device.begin(moves=0)
    device.tap(game_id, Guessed("Ann", "Bo", clue_and_quest="hidden bombs|Minesweeper"))
    return device.finish(game_id)


def remark(device, game_id):
    device.tap(game_id, Note("=Bo sang"))
    device.tap(game_id, Star(0, "hidden bombs"))
    return game_id


def kept(device, game_id):
    rows = device.rows()[game_id]
    stars = {r["player"]: (r["best_clue"], r["best_clue_for"]) for r in rows if r.get("best_clue")}
    return {row["note"] for row in rows}, stars


def test_they_change_nothing_else_and_are_no_correction(desk):
    game_id = with_a_clue(desk)
    before = desk.rows()[game_id]
    assert kept(desk, remark(desk, game_id)) == KEPT
    for old, new in zip(before, desk.rows()[game_id], strict=True):
        assert (old | {"note": "=Bo sang"}).items() <= new.items()
    text = message.format_chat_message(evenings.load_evening_with_game(desk.home, game_id))
    assert text.endswith("Best clue, by Ann: “hidden bombs” → Minesweeper")


@pytest.mark.parametrize(
    "later",
    [[Undo(), Redo()], [Undo(), Missed("Cy")], [FixGo(0, "missed")], [FixGo(4, "missed"), Undo()]],
)
def test_they_outlast_undo_and_fixes(desk, later):
    game_id = remark(desk, with_a_clue(desk))
    for action in later:
        desk.tap(game_id, action)
    assert kept(desk, game_id) == KEPT


def test_a_star_follows_its_clue(desk):
    game_id = remark(desk, with_a_clue(desk))
    desk.tap(game_id, FixSetter(0, "Cy"))
    desk.tap(game_id, FixClue(0, "hidden mines|Saper"))
    desk.tap(game_id, Rename("Cy", "Cyd"))
    renames.rename(desk.home, "Cyd", "Sid")
    assert kept(desk, game_id) == (KEPT[0], {"Sid": ("hidden mines", "Saper")})
    desk.tap(game_id, FixClue(0, ""))
    assert kept(desk, game_id)[1] == {}
    desk.tap(game_id, Undo())
    assert list(kept(desk, game_id)[1]) == ["Sid"]
    desk.tap(game_id, Star())
    assert kept(desk, game_id)[1] == {}


def test_the_last_note_counts_whether_from_edit_or_from_the_table(desk):
    game_id = remark(desk, with_a_clue(desk))
    desk.correct(game_id, note="Edited")
    for action in (Star(), FixGo(4, "missed"), Undo(), Undo(), Redo()):
        desk.tap(game_id, action)
    assert kept(desk, game_id)[0] == {"Edited"}
    desk.tap(game_id, Note(""))
    assert kept(desk, game_id)[0] == {""}


def test_they_leave_a_correction_standing(desk):
    game_id = with_a_clue(desk)
    desk.tap(game_id, FixGo(4, "missed"))
    desk.correct(game_id, scores=[2, 1, 1])
    assert kept(desk, remark(desk, game_id)) == KEPT
    assert desk.column(game_id) == [2, 1, 1]
    desk.undo(2)
    assert kept(desk, game_id) == KEPT


def test_a_star_keeps_its_seat_when_edit_corrects_the_name(desk):
    game_id = remark(desk, with_a_clue(desk))
    ann, bo, cy = result_rows.untracked_game_from_rows(desk.rows()[game_id]).seats
    desk.correct(game_id, seats=[replace(ann, name="Anna"), bo, replace(cy, name="Di")])
    desk.tap(game_id, Note("Later"))
    assert kept(desk, game_id) == ({"Later"}, {"Anna": ("hidden bombs", "Minesweeper")})


def test_they_wait_for_the_end(desk):
    with pytest.raises(IllegalMove, match="until the game is over"):
        desk.tap(desk.begin(), Note("Too soon"))


def test_they_go_home_and_back_and_leave_a_correction_standing(desk, pocket):
    game_id = with_a_clue(pocket)
    desk.takes(pocket), desk.correct(game_id, [2, 1, 1], note="Older")
    remark(pocket, game_id), desk.exchanges(pocket)
    assert (kept(desk, game_id), desk.column(game_id)) == (KEPT, [2, 1, 1])


def test_a_note_that_is_sent_twice_counts_once(desk):
    game_id = desk.duet()
    for text, tap in (("First", "a"), ("Second", "b"), ("First", "a")):
        desk.games.play(game_id, Note(text), tap=tap)
    assert desk.column(game_id, "note")[0] == "Second"


def test_a_clue_of_duet_is_starred_with_its_words_for_its_whole_side(desk):
    game_id = desk.games.start(duet.Game.new([["Ann", "Cy"], ["Bo"]])).id
    found = [duet.Agent("Bo", 1), duet.Agent("Bo", 2), duet.Assassin("Bo")]
    for action in (duet.Words(WORDS), duet.Clue("Ann", "sea", 2), *found, Star(0, "sea 2")):
        desk.tap(game_id, action)
    assert evenings.load_evening_with_game(desk.home, game_id).best_clues == [
        (game_id, ("Ann", "Cy"), "sea 2", f"{WORDS[1]}, {WORDS[2]}")
    ]


def test_the_moves_carry_the_clue_and_the_quest(desk):
    with_a_clue(desk)
    first = history.moves(desk.home).iloc[0]
    assert (first["clue"], first["quest"]) == ("hidden bombs", "Minesweeper")


def test_the_stored_journal_opens():
    file = folders.FIXTURES / "format-3" / "remembered.csv"
    journal = journal_file.read("remembered", file.read_bytes())
    assert [clue.answer for clue in starred_clue.given_clues(journal)] == ["Minesweeper", "Tetris"]
    assert starred_clue.best_clue(journal) == (1, ("Bo",), "falling bricks", "Tetris")
    assert Note("Bo sang, twice") in [entry.action for entry in journal.entries]
