"""A clue's number is checked as it is typed, and never in a stored journal."""

import pytest

from engine.duet import Bystander, Clue
from ui.table.games.duet import check

REFUSAL = "A clue's number is 0 to 9, or “unlimited”. It cannot be “{}”."


@pytest.mark.parametrize(
    ("texts", "number"),
    [
        *((["sea", typed], 0) for typed in ("0", "zero", "ноль")),
        *((["sea", typed], 9) for typed in ("9", " 9 ", "nine")),
        *((["sea", typed], None) for typed in ("", "∞", "Unlimited", "без ограничений")),
        (["sea 2", ""], 2),
        (["sea - 2", ""], 2),
        (["sea 2", "3"], 3),
    ],
)
def test_a_number_that_a_clue_can_have_is_recorded(table, texts, number):
    device, journal = table(Bystander("Bo"))
    device.send(do="write", turn=0, place=0, texts=texts)
    assert journal().game.ended_turns[0].clues == (Clue("Ann", "sea", number),)


@pytest.mark.parametrize("typed", ["abc", "-1", "−1", "10", "99", "100", "2.5", "1 2", "?", "²"])
def test_fix_turn_refuses_any_other_number(table, typed):
    device, journal = table(Clue("Ann", "sea", 2))
    device.send(do="write", turn=0, place=0, texts=["ocean", typed])
    assert device.notice == REFUSAL.format(typed)
    assert journal().game.turn.clues == (Clue("Ann", "sea", 2),)


@pytest.mark.parametrize("texts", [["?!", "2"], ["", "2"]])
def test_a_number_needs_its_word(table, texts):
    device, _journal = table(Bystander("Bo"))
    device.send(do="write", turn=0, place=0, texts=texts)
    assert device.notice == "Type a clue: one word and a number."


@pytest.mark.parametrize("number", ["-1", "99"])
def test_the_clue_check_says_so_and_records_nothing(table, number):
    device, journal = table()
    findings = check.check({"clue": f"sea {number}"}, journal()).findings
    assert (REFUSAL.format(number),) in [finding.reasons for finding in findings]
    assert "Record the clue" in check.draw_move_buttons("sea 1", True, journal(), 0)
    offered = check.draw_move_buttons(f"sea {number}", False, journal(), 0)
    assert "Record the clue" not in offered and "check-penalty" not in offered
    device.send(do="clue", word="sea", number=int(number))
    assert (device.notice, journal().game.turn) == (REFUSAL.format(number), None)


def test_a_stored_odd_number_opens_and_can_be_corrected(table):
    device, journal = table(Clue("Ann", "sea", 99))
    assert "sea 99" in device.text
    device.send(do="write", turn=0, place=0, texts=["sea", "9"])
    assert journal().game.turn.clues == (Clue("Ann", "sea", 9),)
