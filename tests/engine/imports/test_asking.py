"""What a file does not settle is asked about, or left unknown and said so."""

import io
import json
import zipfile

import openpyxl
import pytest
from test_log_shapes import BO_WON, PAIR_LOST, PAIR_UNKNOWN, PAIR_WON, games, read

from engine import history, stats
from engine.imports import formats
from engine.imports.options import ImportOptions


def asked_about(log):
    """The settings that the import waits for, and the columns that a bad outcome points to."""
    parsed = read(log)
    return {
        *parsed.questions,
        *(f"column:{name}" for name in parsed.log_mappings[0].suspect_columns),
    }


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
    assert any(said in sentence for sentence in read(log).warnings)
    assert games(log, {f"result:{said.lower()}": "lost"}) == [PAIR_LOST]


def test_a_note_gives_no_result_until_the_user_says_that_it_holds_them():
    log = "Date,Game,Players,Notes // D1,Duet,Ann+Bo,Easy win // D2,Duet,Ann+Bo,lost"
    assert games(log) == [PAIR_UNKNOWN] * 2
    assert read(log).log_mappings[0].settings["column:Notes"].is_unresolved
    assert games(log, {"column:Notes": "result"}) == [PAIR_WON, PAIR_LOST]


def test_a_score_that_its_note_speaks_against_is_no_win():
    log = "Date,Game,Players,Score,Notes // D1,Duet,Ann+Bo,7,"
    assert read(log + "we lost to the assassin").games[0].rows[0]["won"] is None
    assert read(log + "with cake").games[0].rows[0]["won"] is True


@pytest.mark.parametrize(
    ("log", "answers"),
    [
        *(
            (f"Date,Game,{h},Ann,Bo,Cy // D1,Two Words,9,4,7,3", {f"column:{h}": "left_out"})
            for h in ("Zahl der Fragen", "Cups of tea", "Cards drawn", "Beverages")
        ),
        (
            "Date,Game,Players,Winner,Score // D1,Two Words,Ann Bo Cy,Bo,4 7 3",
            {"parted_by": "spaces"},
        ),
        (
            "Soirée,Boîte,Bande,Points // D1,Two Words,Ann & Bo & Cy,4-7-3",
            {"column:Bande": "players"},
        ),
        (
            "Date,Game,Name,Haul // D1,Two Words,Ann,4 // D1,Two Words,Bo,7 // D1,Two Words,Cy,3",
            {"column:Haul": "score"},
        ),
    ],
)
def test_what_may_be_a_player_or_a_result_is_asked_about(log, answers):
    assert asked_about(log) >= answers.keys()
    assert games(log, answers) == [BO_WON]


@pytest.mark.parametrize(
    ("rows", "how", "right"),
    [
        ("Ann,1 Ann,0 Bo,1 Bo,0", "turns", [PAIR_WON, PAIR_LOST]),
        ("Ann,1 Bo,1 Cy,0 Di,0", "piles", [PAIR_WON, "Cy, Di: Lost"]),
    ],
)
def test_rows_that_make_no_game_are_asked_about(rows, how, right):
    log = " // ".join(["Date,Game,Player,Won", *(f"D1,Duet,{row}" for row in rows.split())])
    assert list(read(log).questions) == ["parted_by"]
    assert games(log, parted_by=how) == right


def test_a_player_with_the_name_of_a_heading_is_asked_about():
    log = "Date,Game,Max,Min,=Di // D1,Two Words,6,4,2"
    assert list(read(log).questions) == ["column:Min"]
    assert games(log, {"column:Min": "one_player"}) == ["Max 6, Min 4, =Di 2: Max won"]


def test_a_player_is_offered_for_a_misspelt_winner():
    log = "Date,Game,Players,Winner,Score // D1,Two Words,Ann+Bo+Cy,Bob,4-7-3"
    assert (games(log), str(read(log).skipped[0])) == ([], "Row 2: “Bob” is not among its players.")
    assert next(iter(read(log).log_mappings[0].settings["winner:bob"].options)) == "Bo"
    assert games(log, {"winner:bob": "Bo"}) == [BO_WON]


def test_a_name_that_is_nearly_another_is_flagged(bring, home):
    log = "Date,Game,Players,Result\n2024-01-1{},Duet,{},won"
    bring(log.format(1, "Priya+Ann+Anna"))
    assert "Pryia may be Priya" in str(report := bring(log.format(2, "Pryia+Anna")))
    assert [name.name for name in report.name_questions] == ["Pryia"]


def test_a_game_that_has_lost_a_row_crowns_nobody():
    log = "Date,Game,Player,Score // D1,Two Wrods,Ann,7 // D1,Two Words,Bo,5 // D1,Two Words,Cy,4"
    assert (games(log), len(read(log).skipped)) == ([], 3)


def test_one_winner_of_two_is_asked_about():
    log = "Date,Game,Player 1,Player 2,Winner // D1,Two Words,Ann,Bo,Bo"
    assert list(read(log).questions) == ["other_of_two"]
    assert games(log, other_of_two="lost") == ["Ann, Bo: Bo won"]
    assert games(log, other_of_two="won") == [PAIR_WON]


@pytest.mark.parametrize(
    ("log", "column"),
    [
        ("Date,Game,Opponents,Result // D1,Two Words,Bo & Cy,won", "Opponents"),
        ("Date,Game,Winner,Second // D1,Two Words,Ann,Bo // D2,Two Words,Bo,Cy", "Second"),
        ("Date,Game,Ann,Bo,Cy,Min // D1,Two Words,6,6,4,8", "Min"),
        ("Date,Game,Player,Game 1 // D1,Two Words,Ann,8 // D1,Two Words,Bo,6", "Game 1"),
        ("Date,Game,Player,Pile,Points // D1,Two Words,Ann,8,1 // D1,Two Words,Bo,8,2", "Pile"),
    ],
)
def test_a_column_that_could_change_the_winner_is_asked_about(log, column):
    assert f"column:{column}" in asked_about(log)


@pytest.mark.parametrize(
    ("log", "right"),
    [
        (
            "Date,Game,Player,Score // D1,Two Words,Ann,4 // ,,Bo,7 // ,,Cy,3 // ,,Total,14",
            [BO_WON],
        ),
        ("Date,Game,Ann,Bo // D1,Duet,+,+ // D2,Duet,-,-", [PAIR_WON, PAIR_LOST]),
        (
            "Date,Game,Ann,Bo,Cy // D1,Two Words,🥈,🥇,🥉 // D2,Two Words,🥉,🥇,🥈",
            ["Ann, Bo, Cy: Bo won"] * 2,
        ),
        ("Date,Game,Players,Winner // D1,Two Words,Ann+Bo+2 guests,Bo", ["Ann, Bo: Bo won"]),
    ],
)
def test_totals_signs_medals_and_guests_are_no_players(log, right):
    assert games(log) == right


def test_a_regular_who_has_not_played_is_no_question_the_second_time(bring):
    log = "Date,Game,Ann,Bo,Cy,Di\n2024-01-13,Two Words,8,6,4,"
    assert bring(log).added == bring(log).known


@pytest.mark.parametrize(("seated", "winner"), [("Robert", "Bob"), ("Bob", "Robert")])
def test_after_a_merge_a_winner_may_have_either_spelling(bring, home, seated, winner):
    row = "Date,Game,Players,Winner\n2024-01-1{},Two Words,{}+Ann+Cy,{}"
    bring(row.format(1, "Bob", "Ann")), bring(row.format(2, "Robert", "Ann"))
    history.rename("Bob", "Robert", home)
    assert len(bring(row.format(3, seated, winner)).added) == 1
    assert history.load(home).query("won")["player"].tolist() == ["Ann", "Ann", "Robert"]


def test_a_city_is_read_in_russian():
    log = "Дата,Игра,Миссия // D1,Дуэт,Прага // D2,Дуэт,берлин // D3,Дуэт,9-9"
    assert [game.rows[0]["mission"] for game in read(log).games] == ["Prague", "Berlin", "Prague"]


@pytest.mark.parametrize(
    "log",
    [
        "Date,Game,Ann,Bo,Cy // D1,Two Words,2,1,3 // D2,Two Words,2,4,3",
        "Date,Game,Player,Result // D1,Two Words,Ann,2 // D1,Two Words,Bo,1 // D1,Two Words,Cy,3",
    ],
)
def test_places_or_scores(log):
    assert list(read(log).questions) == ["numbers"]
    assert games(log, numbers="places")[0] == "Ann, Bo, Cy: Bo won"
    assert games(log, numbers="scores")[0] == "Ann 2, Bo 1, Cy 3: Cy won"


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
    assert games(log, {"title:Spies": "duet"}) == [PAIR_WON, PAIR_LOST]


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
    [row] = formats.parse_file(json.dumps(file).encode(), ImportOptions()).games[0].rows
    assert (row["score"], row["won"], row["mission"], row["note"]) == right


def test_the_user_settles_an_encoding(bring, home):
    log = 'Date,Game,Players,Note\n2024-01-13,Duet,José+Bo,"à deux, à midi"'.encode("cp1252")
    for wrong, why in (("utf-8", "not utf-8 text"), ("runes", "knows no encoding")):
        with pytest.raises(ValueError, match=why):
            bring(log, encoding=wrong)
    assert "The file is read as cp1252." in bring(log, encoding="cp1252").assumed
    assert set(history.load(home)["player"]) == {"José", "Bo"}


def test_a_year_of_two_digits_and_a_date_against_the_given_order(bring, home):
    report = bring("Date,Game\n13/01/99,Duet\n01/02/24,Duet", day_first=False)
    assert sorted(history.load(home)["played_at"].dt.strftime("%F")) == ["1999-01-13", "2024-01-02"]
    assert any("other way round" in line and "Row 2" in line for line in report.assumed)
