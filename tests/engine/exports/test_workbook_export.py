from datetime import datetime, time

import openpyxl
import pytest
from playing import AWKWARD, won_duet

from engine import history

HISTORY = """game_id,played_at,game,player,score,won,tier,note,Snacks
a,2024-01-05T20:00:00,two_words,Ann,6,True,,close,crisps
a,2024-01-05T20:00:00,two_words,Bo,6,True,,close,tea
a,2024-01-05T20:00:00,two_words,Cy,2,False,,close,
b,2024-01-06T01:00:00,two_words,Ann,3,False,,,
b,2024-01-06T01:00:00,two_words,Bo,7,True,,,
b,2024-01-06T01:00:00,two_words,Cy,4,False,,,
c,2024-02-01,duet,Bo,9,True,,,
c,2024-02-01,duet,Ann,9,True,,,
d,2024-02-02,duet,Ann,,False,,,
d,2024-02-02,duet,Bo,,False,,,
e,2024-02-03,duet,Ann,,,,,
f,someday,duet,Ann,,,,,
"""


@pytest.fixture
def export(home, tmp_path):
    def export(text=None):
        if text:
            home.mkdir()
            (home / "history.csv").write_text(text, encoding="utf-8")
        history.export_workbook(tmp_path / "games.xlsx")
        return openpyxl.load_workbook(tmp_path / "games.xlsx")

    return export


def lines(worksheet):
    headings, *rest = worksheet.values
    return [{h: v for h, v in zip(headings, line, strict=True) if v is not None} for line in rest]


def test_a_game_is_one_line_with_a_real_date(export):
    book = export(HISTORY)
    unknown, lost, won, late, tied = lines(book["Games"])
    assert tied == {
        "Evening": datetime(2024, 1, 5),
        "Started": time(20),
        "Game": "Two Words",
        "Players": "Ann, Bo & Cy",
        "Result": "Ann & Bo won",
        "Piles": "Ann 6, Bo 6, Cy 2",
        "Note": "close",
        "Snacks": "crisps; tea",
    }
    assert (late["Evening"], late["Started"]) == (datetime(2024, 1, 5), time(1))
    assert won["Team score"] == 9 and "Started" not in won
    assert (lost["Result"], unknown["Result"]) == ("Lost", "Result unknown")
    assert "someday" in book["Left out"]["A2"].value


def test_standings_count_rivals_and_teams(export):
    assert list(export(HISTORY)["Standings"].values)[1:] == [
        ("Two Words", "Competitive", "Bo", 2, 2, 1, 1, 7),
        ("Two Words", "Competitive", "Ann", 2, 1, 1, 0.5, 6),
        ("Two Words", "Competitive", "Cy", 2, 0, 0, 0, 4),
        ("Duet", "Cooperative", "Ann & Bo", 2, 1, None, 0.5, 9),
    ]


def test_names_stay_text(export, games):
    for name in AWKWARD:
        won_duet(games, [name, "яя"])
    cells = [line[3] for line in export()["Games"].iter_rows(min_row=2)]
    assert {(c.value, c.data_type) for c in cells} == {(f"{name} & яя", "s") for name in AWKWARD}


def test_odd_notes_and_headings_stay_text(export):
    book = export("game_id,played_at,game,player,note,=A1\na,2024-01-05,duet,Ann,#REF!,x\x07y\n")
    cells = [cell for line in book["Games"]["M1:N2"] for cell in line]
    assert [(c.value, c.data_type) for c in cells] == [
        (text, "s") for text in ("Note", "=A1", "#REF!", "x y")
    ]


def test_an_empty_history_gives_headings(export):
    assert [(sheet.title, sheet.max_row) for sheet in export()] == [("Games", 1), ("Standings", 1)]


def test_importing_it_is_refused_rather_than_doubling_every_game(export, games, tmp_path):
    won_duet(games)
    export()
    with pytest.raises(ValueError, match="backup"):
        history.import_file(tmp_path / "games.xlsx")
