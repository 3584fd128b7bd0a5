"""What is wrong with a result, and which of its faults an edit is asked about."""

from datetime import datetime

from engine.record import result_check


def duet(*scores, **columns):
    """The rows of a Duet that Ann and Bo won."""
    shared = {"game": "duet", "mode": "cooperative", "won": True, "played_at": datetime(2024, 1, 2)}
    seats = zip(["Ann", "Bo"], scores, strict=True)
    return [shared | {"player": name, "score": score} | columns for name, score in seats]


def test_partners_must_share_their_score():
    assert result_check.find_faults(duet(5, 5)) == []
    assert result_check.find_faults(duet(5, 6)) == [
        "Partners share their score, but these have different ones."
    ]


def test_an_edit_is_checked_in_what_it_changes():
    assert result_check.find_faults(duet(5, 6), before=duet(5, 5))
    assert result_check.find_faults(duet(9, 9, turns=3), before=duet(9, 9, turns=9))


def test_an_edit_is_not_asked_about_a_fault_that_was_there_before():
    assert result_check.find_faults(duet(5, 6, note="odd"), before=duet(5, 6)) == []


def test_an_empty_cell_is_the_same_as_a_missing_one():
    before = duet(5, 5, agents=3)
    assert result_check.find_faults(before)
    assert result_check.find_faults(duet(5, 5, agents=3, ending=""), before=before) == []
