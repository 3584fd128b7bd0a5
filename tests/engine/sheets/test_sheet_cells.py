import pytest

from engine.sheets import cells


@pytest.mark.parametrize("text", ["=1+1", "-Ann", "007", "$5", "3 March", "дек 3", "TRUE", "'=1"])
def test_text_that_a_spreadsheet_would_change_is_guarded_and_comes_back(text):
    assert cells.guard(text) == f"'{text}"
    assert cells.parse_text(cells.guard(text)) == text


@pytest.mark.parametrize("text", ["Ann", "7 wonders", "March", "truest", "'tis", ""])
def test_ordinary_text_is_left_alone(text):
    assert cells.guard(text) == cells.parse_text(text) == text


@pytest.mark.parametrize(("cell", "text"), [('="007"', "007"), ('="a"&"b"', '="a"&"b"')])
def test_another_programs_guard_is_removed_but_not_a_formula(cell, text):
    assert cells.parse_text(cell) == text


@pytest.mark.parametrize(
    ("cell", "number"), [("12", 12), ("12,0", 12), ("1.2E+01", 12), ("−3", -3), ("n/a", None)]
)
def test_whole_numbers(cell, number):
    assert cells.parse_whole_number(cell) == number


@pytest.mark.parametrize("cell", ["1.5", "1,000", "twelve", "1234567890"])
def test_what_is_not_surely_a_whole_number_is_refused(cell):
    with pytest.raises(ValueError, match="a whole number"):
        cells.parse_whole_number(cell)


def test_yes_or_no():
    answers = [cells.parse_yes_or_no(cell) for cell in ("TRUE", "1.0", "Нет", "lost", "-")]
    assert answers == [True, True, False, False, None]
    with pytest.raises(ValueError, match="yes or no"):
        cells.parse_yes_or_no("perhaps")
