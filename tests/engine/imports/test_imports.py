import io
import json
import random
import time
import zipfile
from datetime import date, datetime

import openpyxl
import pytest
from playing import AWKWARD, party_game, stored, won_duet

from engine import duet, history, stats
from engine.editing import renames
from engine.exports import workbook_export
from engine.storage.journals import Journals

HEADER = "Date,Game,Players,Winner,Score\n"


@pytest.fixture
def bring(tmp_path, home):
    def bring(content, **choices):
        path = tmp_path / "file"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return history.import_file(path, home, **choices)

    return bring


def results(home):
    return stats.games(history.load(home))["result"].tolist()[::-1]


def bgg(attributes='date="2023-05-06"', players=""):
    item = '<item name="?" objectid="224037"/>'
    return f'<plays><play id="1" {attributes}>{item}<players>{players}</players></play></plays>'


def bgstats(*scores, when="2024-03-01 00:20:00"):
    return json.dumps(
        {
            "games": [{"id": 1, "name": "Кодовые имена: Дуэт"}],
            "players": [
                {"id": 1, "name": "Ann"},
                {"id": 2, "name": "Ann"},
                {"id": 3, "name": "?", "isAnonymous": True},
            ],
            "plays": [
                {"uuid": "U", "gameRefId": 1, "playDate": when, "playerScores": list(scores)}
            ],
        }
    )


def zipped(files):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return out.getvalue()


@pytest.mark.parametrize(
    ("name", "expected", "skipped"),
    [
        (
            "bgstats.json",
            ["Won, score 7", "Lost", "Lost", "Won, score 5"],
            ["ignored", "another game"],
        ),
        ("bgg_plays.xml", ["Won", "Lost", *["Unknown"] * 3], ["incomplete", "another game"]),
        ("homemade.csv", ["Won, score 6", "Lost", "Lost", "Bo & Cy won"], ["Chess"]),
    ],
)
def test_the_outside_samples(shared_imports, home, name, expected, skipped):
    report = history.import_file(shared_imports / name, home)
    assert results(home) == expected
    assert all(why in str(skip) for why, skip in zip(skipped, report.skipped, strict=True))
    again = history.import_file(shared_imports / name, home)
    assert (again.added, again.known) == ((), report.added)


def test_the_outside_error_page(shared_imports, home):
    with pytest.raises(ValueError, match="error page"):
        history.import_file(shared_imports / "bgg_error.xml", home)


def test_two_like_games_both_count_and_a_longer_log_adds_only_the_new(bring):
    row = "2024-01-13,Duet,Ann + Bo,-,\n"
    assert len(bring(HEADER + row * 2).added) == 2
    report = bring(HEADER + row * 3)
    assert (len(report.added), len(report.known)) == (1, 2)


def test_a_log_is_still_known_after_a_rename(bring, home):
    log = HEADER + "2024-01-13,Duet,Ann + Bo,both,\n"
    bring(log)
    renames.rename(home, "Ann", "Anna")
    assert bring(log).added == ()


@pytest.mark.parametrize(
    ("log", "result"),
    [
        (HEADER + '2024-01-13,Two Words,"Ann, Bo, Cy",,"5, 7, 2"', "Bo won"),
        (HEADER + "2024-01-13,Two Words,Ann; Bo; Cy,,Cy 9; Ann 1; Bo 2", "Cy won"),
        (HEADER + "2024-01-13,Two Words,Ann & Bo & Cy,,", "Unknown"),
        (HEADER + "2024-01-13,Two Words,Ann & Bo,,10", "RARE ACHIEVEMENT (10 cards)"),
        (HEADER + "2024-01-13,Duet,Ann & Bo,?,", "Unknown"),
        (HEADER + "2024-01-13,Duet,Ann & Bo,the game,", "Lost"),
        (HEADER + "2024-01-13,Duet,Ann & Bo,neither,", "Lost"),
        (HEADER + "2024-01-13,Duet,Ann & Bo,,\n2024-01-13,Go,Ann & Bo,Bo,", "Unknown"),
        (HEADER + "2024-01-13,Duet,Ann & Bo,,6", "Won, score 6"),
        (HEADER + "2024-01-13,Ｄｕｅｔ,Ann & Bo,both,", "Won"),
        (
            "When,Title,Player 1,Player 2,Outcome\n13 Jan 2024,Duet,Ann,Bo,Won in sudden death",
            "Won",
        ),
        ("Date,Game,Ann,Bo,Cy,Di\n2024-01-13,Two Words,5,7,,4", "Bo won"),
        ("Date,Game,Ann,Bo,Cy\n2024-01-13,Two Words,8,,8", "RARE ACHIEVEMENT (8 cards)"),
        ("Date,Game,Players\n2024-01-13,Duet,Ann and Bo", "Unknown"),
        (
            "Дата;Игра;Игроки;Итог\n13.01.2024;Кодовые имена. Дуэт;Юля, Боря;победа".encode(
                "cp1251"
            ),
            "Won",
        ),
    ],
)
def test_home_made_logs(bring, home, log, result):
    bring(log)
    assert results(home) == [result]
    assert history.load(home)["played_at"][0].date() == date(2024, 1, 13)


def test_bad_rows_are_skipped_with_their_reason(bring):
    rows = ["soon,Duet,Ann & Bo,,", "2024-01-13,Duet,Ann & Bo,Cy,", "2024-01-13,Duet,Ann,Bo,Ann,4"]
    assert [str(skip)[:28] for skip in bring(HEADER + "\n".join(rows)).skipped] == [
        "Row 2: “soon” is not a whole",
        "Row 3: “Cy” is not among its",
        "Row 4: It has more cells tha",
    ]


def test_names_take_the_spelling_that_the_history_has(bring, games, home):
    won_duet(games)
    bring(HEADER + "2024-01-13,Duet,ANN & bo,,")
    assert set(history.load(home)["player"]) == {"Ann", "Bo"}


def test_unusual_columns_can_be_mapped(bring, home):
    log = "Soirée,Gang,How\n2024-01-13,Ann+Bo,won\n"
    with pytest.raises(ValueError, match=r"which game.*“Soirée”"):
        bring(log)
    bring(log, columns={"date": "Soirée", "players": "Gang", "result": "How"}, game="duet")
    assert results(home) == ["Won"]


def test_day_and_month_are_never_guessed(bring, home):
    log = HEADER + "01/02/2024,Duet,Ann & Bo,,\n"
    with pytest.raises(ValueError, match="01/02/2024"):
        bring(log)
    bring(log, day_first=False)
    bring(log + "25/02/2024,Chess,Ann & Bo,,\n")
    assert history.load(home)["played_at"].dt.strftime("%d %b").unique().tolist() == [
        "02 Jan",
        "01 Feb",
    ]


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="the zone cannot be changed here")
@pytest.mark.parametrize("zone", ["AAA-14", "BBB+11"])
def test_a_date_never_shifts_through_a_time_zone(bring, home, monkeypatch, zone):
    try:
        with monkeypatch.context() as patch:
            patch.setenv("TZ", zone)
            time.tzset()
            bring(bgstats())
            bring(HEADER + "2024-03-01T23:50:00-08:00,Duet,Ann & Bo,,")
    finally:
        time.tzset()
    assert set(history.load(home)["played_at"]) == {
        datetime(2024, 3, 1, 0, 20),
        datetime(2024, 3, 1, 23, 50),
    }


def test_bgstats_sums_namesakes_and_anonymous_players(bring, home):
    bring(bgstats(*({"playerRefId": n, "score": "4+3", "winner": True} for n in (1, 2, 3))))
    assert history.load(home)[["player", "score"]].values.tolist() == [["Ann", 7], ["Ann (2)", 7]]


def test_a_bgstats_play_is_known_after_its_date_was_edited(bring):
    bring(bgstats())
    assert bring(bgstats(when="2024-03-09 20:00:00")).added == ()


def test_bgg_plays_with_no_date_or_no_result(bring, home):
    assert bring(bgg('date="0000-00-00"')).skipped[0].why == "It has no date."
    bring(bgg('date="2023-05-06" nowinstats="1"', '<player username="ann" win="0"/>'))
    assert (results(home), history.load(home)["player"][0]) == (["Unknown"], "ann")


def test_a_workbook_with_a_title_a_cover_and_a_sheet_for_each_year(bring, home):
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Our games"])
    for year in (2023, 2024):
        sheet = book.create_sheet(str(year))
        for row in (
            [year],
            [],
            HEADER.strip().split(","),
            [date(year, 2, 1), "Duet", "Ann & Bo", "us", 6.0],
        ):
            sheet.append(row)
    book.save(out)
    assert "Sheet" in str(bring(out.getvalue()).skipped[0])
    assert results(home) == ["Won, score 6"] * 2


def test_typed_ids_of_two_files_do_not_collide(bring):
    own = "game_id,played_at,game,player\n1,2024-01-{},duet,Ann\n"
    assert [len(bring(own.format(day)).added) for day in (13, 14, 14, 13)] == [1, 1, 0, 0]


@pytest.mark.parametrize(
    ("content", "why"),
    [
        ("", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "this kind of file"),
        ("[" * 100_000, "JSON is damaged"),
        ('{"plays": [', "cut short"),
        ('{"name": "x"}', "not from BG Stats"),
        ("<a>" * 1000 + "</a>" * 1000, "not BoardGameGeek's plays"),
        ('<!DOCTYPE p [<!ENTITY a "aaaa">]><plays>&a;</plays>', "entities"),
        ("<errors><error><message>Slow down</message></error></errors>", "error page"),
        (b"PK\x03\x04 not really", "damaged"),
        (zipped({"[Content_Types].xml": "x"}), "workbook is damaged"),
        (zipped({"photo.jpg": "x"}), "not a Tableside backup"),
        (b" " * (50 * 2**20 + 1), "larger than 50 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "file",
)
def test_a_file_that_cannot_be_used_is_refused_and_changes_nothing(
    bring, games, home, content, why
):
    won_duet(games)
    before = {path: path.read_bytes() for path in home.rglob("*.csv")}
    with pytest.raises(ValueError, match=why):
        bring(content)
    assert {path: path.read_bytes() for path in home.rglob("*.csv")} == before


def test_a_backup_writes_nothing_outside_the_home(bring, home):
    bring(zipped({"history.csv": "", "../out.csv": "x", "games/played/../../../out.csv": "x"}))
    assert not list(home.parent.rglob("out.csv"))


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("export", [history.export_csv, history.backup])
def test_export_then_import_gives_the_same_history(bring, games, home, tmp_path, seed, export):
    chance = random.Random(seed)
    for _ in range(3):
        won_duet(games, chance.sample(AWKWARD, 2), "Prague")
        party_game(games, chance.sample(AWKWARD, 3))
    bring(bgg())
    bring("game_id,played_at,game,player,Snacks,Cost\n007,2024-01-13,duet,Ann,=crisps,-4.5")
    export(tmp_path / "out", home)
    history.import_file(tmp_path / "out", tmp_path / "elsewhere")
    assert history.load(tmp_path / "elsewhere").equals(history.load(home))
    assert history.import_file(tmp_path / "out", home).added == ()


def test_a_backup_brings_journals_and_journals_in_progress(games, home, tmp_path):
    finished = won_duet(games)
    running = stored(games, duet.Game.new(["Юля", "Bo"]), duet.Agent("Bo"))
    history.backup(tmp_path / "backup.zip", home)
    there = Journals(tmp_path / "elsewhere")
    party_game(there)
    history.import_file(tmp_path / "backup.zip", there.home)
    assert [there.open(finished), there.open(running)] == [
        games.open(finished),
        games.open(running),
    ]
    assert history.load(there.home)["game_id"].nunique() == 2


def test_a_play_with_too_great_a_quantity_is_skipped(bring):
    report = bring(bgg('date="2023-05-06" quantity="101"'))
    assert [skipped.why for skipped in report.skipped] == [
        "It says it was played 101 times, and the limit is 100."
    ]


OURS = "game_id,played_at,game,player"


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (lambda: zipped({"history.csv": OURS + "\n" * 3_000_000}), "500,000 rows"),
        (lambda: zipped({"history.csv": "", "games/playing/a.csv": "\n" * 30_000}), "20,000 rows"),
        (lambda: zipped({"history.csv": OURS + "," * 25_000_000}), "a line of more than"),
        (lambda: zipped({"history.csv": OURS + (";" * 1000 + "\n") * 25_000}), "cells"),
        (lambda: zipped({"history.csv": "", "record.csv": ("," * 1000 + "\n") * 25_000}), "cells"),
        (lambda: "[" + "{}," * 600_000 + "{}]", "entries"),
        (lambda: f"<plays>{'<a/>' * 500_000}</plays>", "entries"),
        (lambda: "Date,Game" + ",Ann" * 6000 + "\n2024-01-13,Duet" + ",1" * 6000, "200 columns"),
        (lambda: OURS + "".join(f",c{n}" for n in range(6000)), "200 columns"),
        (lambda: "Date,Game,Times\n" + "2024-01-13,Duet,100\n" * 300, "repeated plays"),
        (lambda: OURS + "".join(f"\nx{n}" for n in range(21_000)), "One of them: Row .*played_at"),
        (lambda: "Player,2024-01-13,2024-01-14,2024-01-15\nAnn,1,2,3", "first row holds a date"),
        (lambda: "Unauthorized. See the terms of the API.", "token"),
        (lambda: "<!DOCTYPE html><html><body>Sign in<br></body></html>", "web page"),
    ],
)
def test_a_file_past_a_limit_or_of_the_wrong_kind_is_refused_by_its_cause(bring, content, why):
    with pytest.raises(ValueError, match=why):
        bring(content())


@pytest.mark.parametrize(
    "content",
    [
        bgg(players="".join(f'<player name="P{n}"/>' for n in range(400))),
        bgstats(*[{"playerRefId": 1}] * 400),
        HEADER + "2024-01-13,Duet," + "+".join(f"P{n}" for n in range(400)),
        "Date,Game,Players\n2024-01-13,Duet,400",
        OURS + "".join(f"\n1,2024-01-13,duet,P{n}" for n in range(400)),
    ],
    ids=["bgg", "bgstats", "log", "head count", "ours"],
)
def test_a_play_of_400_is_skipped(bring, content):
    report = bring(content)
    assert (report.added, report.skipped[0].why) == ((), "It has more than 20 players.")


def test_one_page_of_several_is_said_to_be_so(bring):
    report = bring(bgg().replace("<plays>", '<plays total="250" page="2">'))
    assert "1 of the 250 plays" in report.assumed[0]
    assert "page 2 of 3" in report.assumed[1]


def test_pages_may_be_joined_and_a_file_with_no_win_has_no_results(bring, home):
    page = '<?xml version="1.0"?>' + bgg(players='<player name="Ann" win="0"/>')
    report = bring(page + page + page.replace('id="1"', 'id="2"'))
    assert results(home) == ["Unknown"] * 2
    assert report.skipped[0].why == "It is in the file twice."


def workbook_of(**sheets):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title.replace("_", " "))
        for row in rows:
            sheet.append(row.split(","))
    book.save(out)
    return out.getvalue()


def test_a_skipped_row_is_named_by_its_own_sheet_and_row(bring):
    head, good = "Date,Game,Players", "2024-01-13,Duet,Ann+Bo"
    report = bring(workbook_of(Old=[head, good], New=["Title", "", head, good, "soon,Duet,Ann"]))
    assert [skipped.where for skipped in report.skipped] == ["Sheet “New”, row 5"]


def test_each_game_may_have_its_own_sheet_and_a_summary_is_not_counted_again(bring, home):
    report = bring(
        workbook_of(
            Duet=["Date,Players,Result", "2024-01-13,Ann+Bo,won"],
            Two_Words=["Date,Ann,Bo,Cy", "2024-01-14,4,7,3"],
            Latest=["Date,Game", "2024-01-13,Duet"],
        ),
        answers={"sheet:Latest": "skip"},
    )
    assert results(home) == ["Won", "Bo won"]
    assert [skipped.where for skipped in report.skipped] == ["Sheet “Latest”"]


def test_our_workbook_to_read_is_not_imported_as_a_log(bring, games, home):
    won_duet(games)
    with pytest.raises(ValueError, match="import the CSV or the whole backup"):
        bring(workbook_export.export_workbook_file(home))


def test_our_own_csv_takes_what_a_history_can_hold_and_it_stays_text(bring, home, tmp_path):
    rows = [f'{OURS},=2+2,"two\nlines"', f"1,2024-01-13,duet,{'A' * 61},=1,x", "2,soon,duet,Bo,,"]
    assert [skipped.where for skipped in bring("\n".join(rows)).skipped] == ["Row 3"]
    assert history.load(home)[["player", "=2+2", "two\nlines"]].values.tolist() == [
        ["A" * 61, "=1", "x"]
    ]
    history.export_csv(tmp_path / "out.csv", home)
    assert ",=" not in (tmp_path / "out.csv").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("players", "page"),
    [("Łukasz+Jiří", "1250"), ("Michał+Bo", "1250"), ("Søren+Zoë", "1252"), ("Юля+Боря", "1251")],
)
def test_a_guessed_encoding_is_named(bring, home, players, page):
    report = bring(f"{HEADER}2024-01-13,Duet,{players},us,".encode(f"cp{page}"))
    assert "+".join(history.load(home)["player"]) == players
    assert f"Windows-{page}" in report.assumed[0]


def test_a_skipped_row_of_our_own_file_is_named_once(desk):
    rows = "game_id,played_at,game,player\n1,someday,duet,Ann\n2,2024-05-05,duet,Ann\n"
    report = desk.imports(rows.encode())
    assert len(report.skipped) == 1 and str(report).count("Row 2") == 1
