from datetime import date, datetime

import pytest

from engine.sheets import dates


@pytest.mark.parametrize(
    ("cell", "moment"),
    [
        ("2024-01-13", "2024-01-13T12:00:00"),
        ("2024/1/13 20:30", "2024-01-13T20:30:00"),
        ("2024-01-13T00:00:00+03:00", "2024-01-13T00:00:00+03:00"),
        ("01.02.2024", "2024-02-01T12:00:00"),
        ("12/12/2024", "2024-12-12T12:00:00"),
        ("13/12/71", "1971-12-13T12:00:00"),
        ("12/13/70", "2070-12-13T12:00:00"),
        ("Sat 1/13/24 at 8:30 pm", "2024-01-13T20:30:00"),
        ("1/13/24 12:05 am", "2024-01-13T00:05:00"),
        ("1/13/24 12:05 pm", "2024-01-13T12:05:00"),
        ("13.01.2024 20:30 UTC", "2024-01-13T20:30:00+00:00"),
        ("13 Jan 2024", "2024-01-13T12:00:00"),
        ("January 13th, 2024", "2024-01-13T12:00:00"),
        ("13 января 2024 г.", "2024-01-13T12:00:00"),
        ("45304,75", "2024-01-13T18:00:00"),
    ],
)
def test_each_form_of_a_date(cell, moment):
    assert dates.parse(cell).isoformat() == moment


@pytest.mark.parametrize(
    "cell", ["", "Jan 2024", "13 Jan 20:30", "13-01-24", "1970-12-31", "2201-01-01", "31.02.2024"]
)
def test_what_is_no_whole_date_is_refused(cell):
    assert not dates.is_date(cell)


def test_a_day_and_a_month_that_could_be_swapped_are_never_guessed():
    assert dates.could_be_swapped("01/12/2024")
    assert not dates.could_be_swapped("01/13/2024")
    assert not dates.could_be_swapped("01/01/2024")
    with pytest.raises(dates.AmbiguousDate):
        dates.parse("12/01/2024")
    assert dates.parse("01/12/2024", day_first=True).month == 12
    assert dates.parse("01/12/2024", day_first=False).month == 1


@pytest.mark.parametrize(
    ("cells", "day_first"),
    [
        (["01/02/2024", "31/12/2024"], True),
        (["12/13/2024", "2024-01-13"], False),
        (["12/01/2024", "32/01/2024"], None),
        (["13/01/2024", "01/13/2024"], None),
    ],
)
def test_a_files_other_dates_settle_the_order_if_they_agree(cells, day_first):
    assert dates.detect_day_first(cells) is day_first


def test_the_small_hours_belong_to_the_evening_before():
    assert dates.evening_date(datetime(2024, 1, 14, 5, 59)) == date(2024, 1, 13)
    assert dates.evening_date(datetime(2024, 1, 14, 6, 0)) == date(2024, 1, 14)
