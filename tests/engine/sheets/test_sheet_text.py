"""From a file's bytes to its header and rows."""

import pytest

from engine.errors import BadFile
from engine.sheets import csv_sheet, encoding


def count_known(row):
    return sum(csv_sheet.label(cell) in ("date", "player") for cell in row)


@pytest.mark.parametrize(
    "codec", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_unicode_needs_no_guess(codec):
    data = "date,player\n2024-01-13,Юля\n".encode(codec)
    assert encoding.decode(data) == "date,player\n2024-01-13,Юля\n"
    assert encoding.guessed_code_page(data) is None


@pytest.mark.parametrize(("name", "page"), [("Юля", 1251), ("Łukasz", 1250), ("José", 1252)])
def test_a_windows_code_page_is_guessed_from_the_names(name, page):
    data = f"player\n{name}\n".encode(f"cp{page}")
    assert encoding.decode(data) == f"player\n{name}\n"
    assert encoding.guessed_code_page(data) == f"Windows-{page}"


def test_one_pasted_line_does_not_garble_the_others():
    assert encoding.decode("Юля\n".encode() + "Оля\n".encode("cp1251")) == "Юля\nОля\n"


def test_damaged_utf16_is_refused():
    with pytest.raises(BadFile, match="UTF-16"):
        encoding.decode("player".encode("utf-16")[:-1])


@pytest.mark.parametrize("separator", csv_sheet.SEPARATORS)
def test_the_header_is_found_below_a_title_with_any_separator(separator):
    rows = [["Our games"], ["Date", "PLAYER"], ["2024-01-13", "Ann"], ["2024-01-14"]]
    text = csv_sheet.write(rows, separator)
    sheet = csv_sheet.read(text, count_known)
    assert sheet.column("player") == ["Ann", ""]
    assert sheet.row_number(0) == 3
    assert sheet.text() == text


def test_with_no_known_heading_the_first_full_row_is_the_header():
    sheet = csv_sheet.read("Our games,2024\na,b,c\n1,2,3,4\n", count_known)
    assert sheet.header == ["a", "b", "c"]


def test_a_stray_quote_spoils_only_its_own_line():
    rows = list(csv_sheet.split('a,"two\nlines"\nb,"open\nc,d\n', ","))
    assert rows == [["a", "two\nlines"], ["b", '"open'], ["c", "d"]]


def test_an_empty_row_and_a_repeated_header_are_filler():
    sheet = csv_sheet.Sheet(["Date", "Player"])
    rows = [["", " "], ["date", "player"], ["date", "Ann"]]
    assert [sheet.is_filler(row) for row in rows] == [True, True, False]


@pytest.mark.parametrize(("title_lines", "is_found"), [(59, True), (60, False)])
def test_the_header_is_looked_for_in_the_first_sixty_lines(title_lines, is_found):
    title = "\n".join(["Our games"] * title_lines)
    sheet = csv_sheet.read(csv_sheet.write([[title], ["Date", "Player"]]), count_known)
    assert (sheet.header == ["Date", "Player"]) is is_found


@pytest.mark.parametrize(("stray_quotes", "last_row"), [(2, ["two\nlines"]), (3, ['lines"'])])
def test_too_many_stray_quotes_end_the_search_for_closing_ones(monkeypatch, stray_quotes, last_row):
    # Two of them have the text's five lines read exactly once more, which is all that is allowed.
    monkeypatch.setattr(csv_sheet, "_MOST_REREADINGS", 1)
    text = "\nplain\n".join(['"open'] * stray_quotes) + '\n"two\nlines"\n'
    assert list(csv_sheet.split(text, ","))[-1] == last_row
