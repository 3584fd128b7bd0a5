"""history.csv among spreadsheets."""

import csv
import io
import os
import shutil
import subprocess
import sys
from datetime import UTC, datetime, timedelta, timezone
from pathlib import Path

import folders
import pytest
from copies import LOG, correct, held_open, undo_latest
from playing import AWKWARD, party_game, won_duet

from engine import history
from engine.editing import edits
from engine.play import journal
from engine.play.journal import Rename, Undo
from engine.storage import journals, store
from engine.two_words import Missed

SHARED = folders.SHARED / "history"


def noted(games, home, note):
    correct(home, party_game(games, ["Юля", "a,b", "Cy"]), note=note)


def in_another_zone(cell):
    return datetime.fromisoformat(cell).astimezone(timezone(timedelta(hours=5.5))).isoformat()


def test_an_edit_on_one_row_is_the_whole_games_and_can_be_undone_and_made_again(desk):
    game, _other = desk.whole(), desk.duet()
    before = desk.rows()
    for _twice in range(2):
        first, second, *rest = desk.sheet()
        edited = {"note": "close", "played_at": "13.01.2024 19:30", "Snacks": "tea"}
        desk.save([first, second | edited, *rest], separator=";")
        desk.games.catch_up()
        assert {(r["note"], f"{r['played_at']:%F %R}") for r in desk.rows()[game]} == {
            ("close", "2024-01-13 19:30")
        }
        assert [row["Snacks"] for row in desk.sheet()] == ["", "tea", "", "", ""]
        assert desk.changes()["what"][0].startswith("Edited in a spreadsheet")
        desk.undo()
        assert desk.rows() == before
    assert list(desk.sheet()[0])[-2:] == ["Snacks", "digest"]
    assert list(history.load(desk.home))[-2:] == ["format", "Snacks"]


@pytest.mark.parametrize(
    ("scores", "won", "why"),
    [
        ("363", "FTF", ""),
        ("364", "FTF", "cannot add up to 13"),
        ("363", "TFF", "Ann cannot have won with a smaller pile"),
        ("36x", "FTF", "Row 4: Its score is “x”"),
    ],
)
def test_a_result_is_taken_if_a_game_can_give_it(desk, scores, won, why):
    game = desk.whole()
    edited = zip(desk.sheet(), scores, won, strict=True)
    desk.save([row | {"score": score, "won": mark} for row, score, mark in edited])
    assert desk.column(game) == ([9, 6, 3] if why else [3, 6, 3])
    assert why in desk.warnings() and bool(why) == bool(desk.warnings())


def test_a_game_can_be_typed_in(desk):
    desk.duet()
    typed = {"game_id": "1", "played_at": "5 May 2024", "game": "Duet", "won": "yes"}
    desk.save([*desk.sheet(), typed | {"player": "Cy"}, typed | {"player": "di"}])
    desk.games.catch_up()
    assert desk.column("1", "mode") == ["cooperative"] * 2 and len(desk.sheet()) == 4
    desk.undo()
    assert "1" not in desk.rows()


@pytest.mark.parametrize(
    "accident",
    [
        lambda rows: sorted(rows, key=lambda row: row["player"]),
        lambda rows: rows + rows[:2],
        lambda rows: [row | {"played_at": row["played_at"][:16].replace("T", " ")} for row in rows],
        lambda rows: [{c: row[c].upper() if c == "won" else row[c] for c in row} for row in rows],
        lambda rows: [{c: row[c] for c in list(row)[:7]} for row in rows],
        lambda rows: [{c: row[c] for c in row if c not in ("note", "played_at")} for row in rows],
        lambda rows: [row | {"played_at": in_another_zone(row["played_at"])} for row in rows],
        lambda rows: [dict(reversed(row.items())) for row in rows],
    ],
)
@pytest.mark.parametrize("is_stale", [False, True])
def test_an_accident_changes_nothing(desk, accident, is_stale):
    game, _other = desk.whole(), desk.imports(LOG)
    desk.correct(game, note="fun")
    rows = desk.sheet()
    if is_stale:
        desk.rename("Ann", "Anna"), desk.correct(game, [3, 6, 3], note="later")
    before, listed = desk.rows(), len(desk.changes())
    desk.save(accident(rows))
    assert (desk.rows(), len(desk.changes()), desk.warnings()) == (before, listed, "")
    assert store.missing_games(desk.home) == []


def test_an_edit_that_is_undone_while_the_file_is_held_stays_undone(desk):
    game = desk.whole()
    desk.save([row | {"note": "typed"} for row in desk.sheet()])
    with held_open():
        desk.undo(), desk.duet()
        assert desk.column(game, "note") == [""] * 3 and store.missing_games(desk.home) == []
    desk.games.catch_up()
    assert {row["note"] for row in desk.sheet()} == {""} and len(desk.sheet()) == 5


@pytest.mark.parametrize("lose", [Path.unlink, lambda path: path.write_bytes(b"")])
def test_missing_games_stand_and_are_told_until_somebody_answers(desk, lose):
    game = desk.duet()
    lose(desk.home / "history.csv")
    later = desk.duet()
    assert list(desk.rows()) == [game, later] and store.missing_games(desk.home) == [game]
    store.dismiss_notices(desk.home)
    assert len(desk.sheet()) == 4 and store.missing_games(desk.home) == []


def test_an_unreadable_row_of_an_unknown_game_stays_in_the_file_and_in_exports(desk, tmp_path):
    desk.duet()
    typed = {"game_id": "1", "played_at": "someday", "game": "duet", "player": "Cy"}
    desk.save([*desk.sheet(), typed])
    desk.duet()
    assert "Row 6: Its played_at is “someday”" in desk.warnings()
    history.export_csv(tmp_path / "out.csv", desk.home)
    exported = (tmp_path / "out.csv").read_text("utf-8")
    assert "someday" in exported and "digest" not in exported
    desk.save(
        [
            row | {"played_at": "2024-05-05"} if row == desk.sheet()[-1] else row
            for row in desk.sheet()
        ]
    )
    assert desk.column("1", "player") == ["Cy"] and not desk.warnings()


def test_a_file_with_no_header_is_left_alone_until_somebody_answers(desk):
    desk.home.mkdir()
    (desk.home / "history.csv").write_text("shopping,list\neggs,6\n")
    game = desk.duet()
    assert list(desk.rows()) == [game] and "no “game_id” column" in desk.warnings()
    assert desk.sheet() == [{"shopping": "eggs", "list": "6"}]
    store.dismiss_notices(desk.home)
    assert len(desk.sheet()) == 2 and b"shopping,list\neggs,6\n" in desk.files().values()


def test_own_cells_follow_a_player_through_a_sort_a_reopening_and_a_rename(desk):
    game = desk.whole(("Cy", "Ann", "Bo"))
    rows = [row | {"drink": row["player"]} for row in desk.sheet()]
    desk.save(sorted(rows, key=lambda row: row["player"]))
    desk.tap(game, Undo(), Rename("Cy", "Cyril"), Missed("Bo"))
    assert [(row["player"], row["drink"]) for row in desk.sheet()] == [
        *(("Cyril", "Cy"), ("Ann", "Ann"), ("Bo", "Bo"))
    ]


@pytest.mark.parametrize("own", [[], ["tea"], ["tea, hot", "2"]])
@pytest.mark.parametrize("note", ["close", "close; very", "close;very", "a; b, c"])
def test_a_history_that_was_saved_as_one_column_opens_whole(games, home, own, note):
    won_duet(games), noted(games, home, note)
    before, path = history.load(home), home / "history.csv"
    header, *rows = csv.reader(io.StringIO(path.read_text("utf-8-sig")), delimiter=";")
    width = max(map(len, rows))
    rows = [row + [""] * (width - len(row)) + own for row in rows]
    out = io.StringIO()
    header += [""] * (width - 1) + ["Snacks", "Cups"][: len(own)]
    csv.writer(out, delimiter=";").writerows([header, *rows])
    path.write_bytes(out.getvalue().encode("utf-8-sig"))

    won_duet(games)
    after = history.load(home)
    assert after[list(before)][: len(before)].equals(before)
    assert after.iloc[3, len(before.columns) :].tolist() == own


@pytest.mark.filterwarnings("ignore:Left out")
def test_a_history_cut_anywhere_stands_whole(games, home):
    won_duet(games)
    start = len((home / "history.csv").read_bytes())
    party_game(games, ["Ann", "Юля", "Cy"])
    whole, before = (home / "history.csv").read_bytes(), history.load(home)
    between_rows = whole.index(b"\r\n", start)
    for end in [*range(start, len(whole) - len("\r\n"), 11), between_rows, between_rows + 2]:
        (home / "history.csv").write_bytes(whole[:end])
        assert history.load(home).equals(before), whole[start:end]
        won_duet(games), games.play(games.last_touched, Undo())
        assert not store.read_snapshot(home).problems and history.load(home).equals(before)


@pytest.mark.skipif(not SHARED.is_dir(), reason="the outside sample files are not here")
@pytest.mark.parametrize("name", ["one_column", "one_column_and_own", "cut_short", "windows_1250"])
def test_the_outside_samples(games, home, name, recwarn):
    home.mkdir()
    shutil.copy(SHARED / f"{name}.csv", home / "history.csv")
    for _before_and_after_a_rewrite in range(2):
        found = history.load(home)
        found = found[found["game"] == "two_words"]
        if name == "cut_short":
            assert found["player"].tolist() == ["Юля", "Боря"]
            assert "cut short" in str(recwarn.pop().message)
        else:
            assert found["score"].tolist() == [12, 12, 6, 3, 3, 12]
            assert found["player"].tolist()[2:] == ["Ann", "Bo", "Cy", "Diana"]
        if name == "one_column_and_own":
            assert set(found["Snacks"]) == {"tea"}
        won_duet(games)
    originals = [path.read_bytes() for path in (home / "originals").iterdir()]
    assert (SHARED / f"{name}.csv").read_bytes() in originals


@pytest.mark.ci
@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
@pytest.mark.parametrize(
    ("locale", "opened_with", "saved_with"), [(1033, 44, 44), (1049, 44, 59), (1049, 59, 59)]
)
def test_the_history_comes_back_whole_from_libreoffice(
    games, home, tmp_path_factory, locale, opened_with, saved_with
):
    """The filter takes a separator, a quote, UTF-8, the locale, and "detect special numbers"."""
    for first, second in zip(AWKWARD[::2], AWKWARD[1::2], strict=True):
        won_duet(games, [first, second], "Cairo")
    noted(games, home, "=1+2, да")
    before, out = history.load(home), tmp_path_factory.mktemp("saved")
    profile = (tmp_path_factory.getbasetemp() / f"libreoffice-{locale}").as_uri()
    spoken = {1033: "en_US.UTF-8", 1049: "ru_RU.UTF-8"}[locale]
    command = ["soffice", f"-env:UserInstallation={profile}", "--headless"]
    command += [f"--infilter=CSV:{opened_with},34,76,1,,{locale},false,true", "--convert-to"]
    command += [f"csv:Text - txt - csv (StarCalc):{saved_with},34,76,1,,{locale},false,true,true"]
    command += ["--outdir", out, home / "history.csv"]
    subprocess.run(command, check=True, capture_output=True, env=os.environ | {"LC_ALL": spoken})
    assert (out / "history.csv").read_bytes() != (home / "history.csv").read_bytes()
    shutil.copy(out / "history.csv", home)
    assert history.load(home).equals(before)
    undo_latest(home)
    assert set(history.load(home)["note"]) == {""}


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege there")
def test_writing_goes_through_a_symbolic_link(games, home, tmp_path):
    first = won_duet(games)
    real = shutil.move(home / "history.csv", tmp_path / "synced.csv")
    (home / "history.csv").symlink_to(real)
    second = won_duet(games)
    edits.delete(home, first)
    assert (home / "history.csv").is_symlink()
    assert (first in real.read_text(), second in real.read_text()) == (False, True)


def test_a_game_played_with_the_clock_at_1970_is_in_the_history(games, home, monkeypatch):
    for module in (journal, journals):
        monkeypatch.setattr(module, "now", lambda: datetime(1970, 1, 1, 0, 5, tzinfo=UTC))
    game_id = won_duet(games)
    assert history.load(home)["played_at"][0] == datetime(1970, 1, 1, 0, 5)
    assert edits.read_game_rows(home, game_id)[0]["won"]
