import csv
import io
import random
import shutil
from datetime import datetime

import folders
import pandas as pd
import pytest
from playing import AWKWARD, party_game, won_duet

from engine import history
from engine.play.journal import Undo
from engine.sheets import cells, dates
from engine.storage.journals import Journals
from engine.who_plays import players

FORMAT_1 = folders.FIXTURES / "format-1"


def rows_in(home):
    return list(csv.reader(io.StringIO((home / "history.csv").read_text("utf-8-sig"))))


def save(home, rows, separator=",", encoding="utf-8"):
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(rows)
    (home / "history.csv").write_bytes(out.getvalue().encode(encoding))


def test_a_finished_game_has_a_row_for_each_player(games, home):
    party_game(games)
    frame = history.load(home)
    assert frame[["player", "score", "won", "set_points", "guesser_2"]].values.tolist() == [
        ["Ann", 6, True, 3, "Cy"],
        ["Bo", 3, False, 3, "Ann"],
        ["Cy", 3, False, 0, ""],
    ]
    assert datetime.fromisoformat(rows_in(home)[1][1]).utcoffset() is not None


def test_an_empty_history_has_its_columns_and_makes_no_folder(home):
    assert {"game_id", "played_at", "game", "player", "score", "won"} < set(history.load(home))
    assert not home.exists()


@pytest.mark.parametrize("name", AWKWARD)
def test_a_name_comes_back_as_typed_and_is_no_formula(games, home, name):
    won_duet(games, [name, "Bo"])
    assert history.load(home)["player"][0] == name
    assert name in players.regulars(home)
    assert not rows_in(home)[1][4].startswith(("=", "+", "-", "@", "0"))


def test_guarding_any_text_can_be_undone():
    chance = random.Random(3)
    for _ in range(3000):
        text = "".join(chance.choices("'=\"-0a1 May", k=chance.randint(1, 6))).strip()
        assert cells.parse_text(cells.guard(text)) == text


@pytest.mark.parametrize(
    ("separator", "encoding", "name"),
    [(";", "cp1251", "Юля"), (";", "cp1252", "Zoë"), ("\t", "utf-16", "李"), (",", "utf-8", "Юля")],
)
def test_a_spreadsheets_save_opens_and_the_users_column_survives(
    games, home, separator, encoding, name
):
    won_duet(games, [name, "Bo"])
    header, *rows = rows_in(home)
    played = datetime.fromisoformat(rows[0][1])
    for row in rows:
        row[1], row[6] = f"{played:%m/%d/%Y %I:%M %p}", "TRUE"
    rows = [["=A1*2", *row] for row in rows]
    save(
        home,
        [["Our games"], [], ["Snacks", *map(str.title, header)], *rows, [""] * 5],
        separator,
        encoding,
    )

    games.play(party_game(games), Undo())
    party_game(games, ["Ёж", "Zoë", "李"])
    frame = history.load(home)
    assert frame["player"].tolist() == [name, "Bo", "Ёж", "Zoë", "李"]
    assert frame["Snacks"].tolist() == ["=A1*2"] * 2 + [""] * 3
    assert frame["played_at"][0] == played.replace(tzinfo=None)
    assert frame["won"][0]


@pytest.mark.parametrize(
    "bad", ["x,someday,duet,,Ann", 'x,"2024-01-01,duet,,Ann', "x,2024-01-01,duet,,Ann,many"]
)
def test_an_unreadable_row_is_reported_and_kept(games, home, bad):
    first = won_duet(games)
    with (home / "history.csv").open("a") as file:
        file.write(bad)
    second = won_duet(games, ["a,b", "Bo"])
    games.play(first, Undo())
    with pytest.warns(UserWarning, match="Row 4: Its (played_at|score) is"):
        assert history.load(home)["game_id"].tolist() == [second] * 2
    assert rows_in(home)[-1][: bad.count(",") + 1] == bad.split(",")


def test_columns_that_the_user_deleted_come_back(games, home):
    won_duet(games)
    save(home, [row[:3] + row[4:7] for row in rows_in(home)])
    party_game(games)
    frame = history.load(home)
    assert frame["mode"].tolist() == ["cooperative"] * 2 + ["competitive"] * 3
    assert frame["set_points"].tolist() == [pd.NA, pd.NA, 3, 3, 0]
    assert frame["turns"].tolist()[:2] == [9, 9]


def test_the_id_settles_a_date_that_a_spreadsheet_made_ambiguous(home):
    home.mkdir()
    save(
        home,
        [
            ["game_id", "played_at", "game", "player"],
            ["2024-02-01-abcdefghij", "01/02/2024", "duet", "Ann"],
        ],
    )
    assert history.load(home)["played_at"][0] == datetime(2024, 2, 1, 12)


def test_a_newer_format_is_named(games, home):
    won_duet(games)
    header, first, second = rows_in(home)
    save(home, [header, first, [*second[:-2], "2"]])
    with pytest.warns(UserWarning, match="upgrade"):
        history.load(home)


@pytest.mark.parametrize(
    ("cell", "moment"),
    [
        ("2024-03-01T00:20:00+09:00", "2024-03-01T00:20:00+09:00"),
        ("2024-03-01 23:50:00 UTC", "2024-03-01T23:50:00+00:00"),
        ("2024/3/1 9:05 PM", "2024-03-01T21:05:00"),
        ("01.03.2024 0:20", "2024-03-01T00:20:00"),
        ("3/25/24", "2024-03-25T12:00:00"),
        ("Fri, March 1st, 2024", "2024-03-01T12:00:00"),
        ("1-Mar-24", "2024-03-01T12:00:00"),
        ("1 марта 2024 г.", "2024-03-01T12:00:00"),
        ("45352.75", "2024-03-01T18:00:00"),
    ],
)
def test_date_spellings(cell, moment):
    assert dates.parse(cell).isoformat() == moment


@pytest.mark.parametrize(
    "cell", ["March 2024", "1 March", "24-03-01", "2024-02-30", "0000-00-00", "7"]
)
def test_a_partial_or_impossible_date_is_never_guessed(cell):
    with pytest.raises(ValueError, match="a date"):
        dates.parse(cell)


def test_files_of_format_1_open_whole(home):
    shutil.copytree(FORMAT_1, home)
    frame, games = history.load(home), Journals(home)
    assert frame.drop_duplicates("game_id")["score"].fillna(-1).tolist() == [3, 12, 2, 23, -1, -1]
    for game_id in games.ids("played"):
        assert set(games.open(game_id).game.players) == set(
            frame["player"][frame["game_id"] == game_id]
        )
    running, troubles = games.settle_and_list_running()
    assert troubles == []
    assert sorted(journal.position for journal in running) == [1, 3, 4, 12, 16, 17]
    assert [games.open(game_id).abandoned for game_id in games.ids("abandoned")] == [True]


@pytest.mark.parametrize(("cell", "number"), [("3E+00", 3), ("1,2E+01", 12), ("-1.00e0", -1)])
def test_a_whole_number_in_scientific_format(cell, number):
    assert cells.parse_whole_number(cell) == number
    with pytest.raises(ValueError, match="whole number"):
        cells.parse_whole_number("1.25E+01")
