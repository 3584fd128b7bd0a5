"""What a file does not settle is asked about, or left unknown and said so."""

import io
import json
import zipfile

import openpyxl
import pytest
from test_log_shapes import BO_WON, PAIR_LOST, PAIR_UNKNOWN, PAIR_WON, games, read

from engine import history, stats
from engine.imports import formats
from engine.imports.log_terms import Meaning, Numbers, Role
from engine.imports.logs.layout import NumbersNeeded
from engine.imports.reading import Choices


@pytest.fixture
def bring(tmp_path, home):
    def bring(content, **choices):
        (tmp_path / "file").write_bytes(content.encode() if isinstance(content, str) else content)
        return history.import_file(tmp_path / "file", home, **choices)

    return bring


@pytest.mark.parametrize(
    "said", ["got beaten", "should have won", "Ann lost her keys", "close to winning", "won, lost"]
)
def test_an_unknown_phrase_is_asked_about(said):
    log = f'Date,Game,Players,Result // D1,Duet,Ann+Bo,"{said}"'
    assert games(log) == [PAIR_UNKNOWN]
    [value] = read(log).logs[0].values
    assert value.is_open
    assert any(said in sentence for sentence in read(log).assumed)
    assert games(log, meanings={value.key: Meaning.LOST}) == [PAIR_LOST]


def test_a_note_gives_no_result_until_the_user_says_that_it_holds_them():
    log = "Date,Game,Players,Notes // D1,Duet,Ann+Bo,Easy win // D2,Duet,Ann+Bo,lost"
    assert games(log) == [PAIR_UNKNOWN] * 2
    assert [column.name for column in read(log).logs[0].columns if column.is_open] == ["Notes"]
    assert games(log, columns={"result": "Notes"}) == [PAIR_WON, PAIR_LOST]


def test_a_score_that_its_note_speaks_against_is_no_win():
    log = "Date,Game,Players,Score,Notes // D1,Duet,Ann+Bo,7,"
    assert read(log + "we lost to the assassin").games[0].rows[0]["won"] is None
    assert read(log + "with cake").games[0].rows[0]["won"] is True


@pytest.mark.parametrize("heading", ["Zahl der Fragen", "Cups of tea", "Runden", "Cards drawn"])
def test_a_heading_that_is_no_name_is_asked_about(heading):
    log = f"Date,Game,{heading},Ann,Bo,Cy // D1,Two Words,9,4,7,3"
    assert games(log) == [BO_WON]
    assert any(heading in sentence for sentence in read(log).assumed)
    assert not read(log, roles={("", 2): Role.LEFT_OUT}).assumed


@pytest.mark.parametrize(
    "log",
    [
        "Date,Game,Ann,Bo,Cy // D1,Two Words,2,1,3 // D2,Two Words,2,4,3",
        "Date,Game,Player,Result // D1,Two Words,Ann,2 // D1,Two Words,Bo,1 // D1,Two Words,Cy,3",
    ],
)
def test_places_or_scores(log):
    with pytest.raises(NumbersNeeded):
        read(log)
    assert games(log, numbers={"": Numbers.PLACES})[0] == "Ann, Bo, Cy: Won by Bo"
    assert games(log, numbers={"": Numbers.SCORES})[0] == "Ann 2, Bo 1, Cy 3: Won by Cy"


def test_the_library_names_the_argument_that_settles_the_numbers(bring):
    log = "Date,Game,Ann,Bo,Cy\n2024-01-13,Two Words,2,1,3"
    for numbers in (None, "ranks"):
        with pytest.raises(ValueError, match=r'numbers.*"places"'):
            bring(log, numbers=numbers)
    assert len(bring(log, numbers="places").added) == 1


@pytest.mark.parametrize(
    ("heading", "numbers", "sizes"),
    [
        ("#", "1 1 1 2 2 2", [3, 3]),
        ("Round", "1 1 1 2 2 2", [3, 3]),
        ("№", "1 . . 2 . .", [3, 3]),
        ("#", "1 2 3 4 5 6", [6]),
        ("Note", ". . . gap . . .", [3, 3]),
        ("Note", ". gap . . . . .", [6]),
        ("Note", ". . gap . . . .", [6]),
        ("Note", ". gap . gap . gap . gap . gap .", [6]),
    ],
)
def test_what_parts_two_games_of_one_day(heading, numbers, sizes):
    seats = iter(["Ann,8", "Bo,4", "Cy,6", "Di,3", "Ed,9", "Flo,2"])
    rows = [
        "" if number == "gap" else f"{number.strip('.')},D1,Two Words,{next(seats)}"
        for number in numbers.split()
    ]
    found = read(" // ".join([f"{heading},Date,Game,Player,Score", *rows])).games
    assert [len(game.rows) for game in found] == sizes


def test_an_empty_row_is_a_stray_one_where_other_games_have_none():
    rows = [f"D{day},Two Words,{name}" for day in (1, 2) for name in "ABCDEF"]
    rows.insert(3, "")
    assert len(read(" // ".join(["Date,Game,Player", *rows])).games) == 2


@pytest.mark.parametrize("winners", ["Bo & Cy", "Tie: Bo & Cy"])
def test_two_winners_are_a_tie(bring, home, winners):
    bring(f"Date,Game,Winner\n2024-01-13,Two Words,{winners}")
    assert stats.games(history.load(home))["result"].tolist() == ["Bo & Cy won"]
    assert set(history.load(home)["mode"]) == {"competitive"}


def test_any_title_can_be_one_of_our_games():
    log = "Date,Game,Players,Result // D1,Коднеймс Дуэт,Ann+Bo,won // D2,Spies,Ann+Bo,lost"
    assert (games(log), read(log).other_titles) == ([PAIR_WON], {"Spies": 1})
    assert games(log, titles={"Spies": "duet"}) == [PAIR_WON, PAIR_LOST]


def workbook():
    book, out = openpyxl.Workbook(), io.BytesIO()
    for sheet in (book.active, book.create_sheet("Template")):
        sheet.append(["Our games"])
        sheet.append(["Date", "Game", "Players"])
        sheet.append(["2024-01-13", "Duet", "Ann_x000D_\nBo"])
        sheet.append([None, None, "Cy+Di"])
        for merged in ("A1:C1", "A3:A4", "B3:B4"):
            sheet.merge_cells(merged)
    sheet.sheet_state = "hidden"
    book.save(out)
    return out.getvalue()


def test_a_workbook_is_read_as_it_looks(bring, home):
    report = bring(workbook())
    assert sorted(history.load(home)["player"]) == ["Ann", "Bo", "Cy", "Di"]
    assert list(map(str, report.skipped)) == ["Sheet “Template”: It is hidden."]


def test_a_strict_workbook_is_read(bring):
    usual, strict = zipfile.ZipFile(io.BytesIO(workbook())), io.BytesIO()
    spaces = (
        b"schemas.openxmlformats.org/officeDocument/2006",
        b"purl.oclc.org/ooxml/officeDocument",
    )
    with zipfile.ZipFile(strict, "w") as archive:
        for name in usual.namelist():
            archive.writestr(name, usual.read(name).replace(*spaces))
    assert len(bring(strict.getvalue()).added) == 2


@pytest.mark.parametrize(
    ("winner", "board", "right"),
    [(True, "Prague", (6, True, "Prague", "Attic")), (False, "XL", (6, None, None, "Attic; XL"))],
)
def test_what_bg_stats_keeps(winner, board, right):
    play = {"gameRefId": 1, "playDate": "2024-01-13", "locationRefId": 1, "board": board}
    file = {
        "games": [{"id": 1, "name": "Duet"}],
        "locations": [{"id": 1, "name": "Attic"}],
        "plays": [play | {"playerScores": [{"score": "3*2", "winner": winner}]}],
    }
    [row] = formats.read(json.dumps(file).encode(), Choices()).games[0].rows
    assert (row["score"], row["won"], row["mission"], row["note"]) == right


def test_the_user_settles_an_encoding(bring, home):
    log = 'Date,Game,Players,Note\n2024-01-13,Duet,José+Bo,"à deux, à midi"'.encode("cp1252")
    for wrong, why in (("utf-8", "not utf-8 text"), ("runes", "not an encoding")):
        with pytest.raises(ValueError, match=why):
            bring(log, encoding=wrong)
    assert "The file is read as cp1252." in bring(log, encoding="cp1252").assumed
    assert set(history.load(home)["player"]) == {"José", "Bo"}


def test_a_year_of_two_digits_and_a_date_against_the_given_order(bring, home):
    report = bring("Date,Game\n13/01/99,Duet\n01/02/24,Duet", day_first=False)
    assert sorted(history.load(home)["played_at"].dt.strftime("%F")) == ["1999-01-13", "2024-01-02"]
    assert any("other way round" in line and "Row 2" in line for line in report.assumed)
