"""record.csv when it is torn, damaged, saved by a spreadsheet, or newer than we are."""

import csv
import errno
import os
import shutil

import pytest
from copies import LOG, without_stamps
from folders import FIXTURES
from playing import AWKWARD

from engine import history
from engine.errors import BadFile, DiskTrouble
from engine.play.journal import Note

STORED = FIXTURES / "record-1"


def test_a_last_change_torn_at_any_byte_does_not_count_and_the_next_one_does(desk):
    game, path = desk.duet(), desk.home / "record.csv"
    before, sheet = path.read_bytes(), desk.sheet()
    desk.correct(game, note='лес, "да"')
    whole = path.read_bytes()
    for end in range(len(before), len(whole)):
        for padding in (b"", b"\0" * 40):
            path.unlink(), path.write_bytes(whole[:end] + padding), desk.save(sheet)
            is_whole = end >= len(whole) - len("\r\n")
            assert desk.column(game, "note")[0] == ('лес, "да"' if is_whole else ""), whole[:end]
            desk.rename("Ann", "Anna")
            assert desk.players() == {"Anna", "Bo"} and not desk.warnings(), whole[:end]


@pytest.mark.parametrize("damage", [b"", b"\0\0\0", b'"', b"\xff\xfe", b"\r\nstray\r\n"])
def test_a_damaged_change_is_named_and_the_rest_opens(desk, damage):
    game, path = desk.duet(), desk.home / "record.csv"
    row = path.read_bytes().count(b"\n") + 1
    desk.correct(game, note="lost with it"), desk.rename("Ann", "Anna")
    path.write_bytes(path.read_bytes().replace(b"with", damage))
    for _before_and_after_a_write in range(2):
        assert f"row {row} of record.csv is damaged" in desk.warnings()
        assert desk.column(game, "player") == ["Anna", "Bo"]
        desk.duet("Cy", "Di")
    assert b"lost " in path.read_bytes()


def test_a_game_whose_change_is_damaged_comes_back_from_its_journal(desk):
    game, path = desk.whole(), desk.home / "record.csv"
    desk.duet()
    path.write_bytes(path.read_bytes().replace(b"Cy", b"C", 1))
    (desk.home / "history.csv").unlink()
    desk.games.catch_up()
    assert desk.column(game) == [9, 6, 3]


def test_a_lost_record_is_made_again_from_the_history_and_the_journals(desk):
    desk.imports(LOG), desk.correct(desk.whole(), [3, 6, 3], note="recounted")
    before = desk.rows()
    (desk.home / "record.csv").unlink()
    desk.games.catch_up()
    assert desk.rows() == before


def test_a_record_of_a_newer_format_is_refused_and_left_alone(desk):
    game, path = desk.duet(), desk.home / "record.csv"
    path.write_bytes(path.read_bytes().replace(b"format,2", b"format,3"))
    before = desk.files()
    for call in (desk.changes, desk.backup, lambda: desk.delete(game), desk.warnings):
        with pytest.raises(BadFile, match="newer Tableside wrote record"):
            call()
    assert "upgrade" in desk.games.settle(desk.duet())
    assert desk.files().items() > before.items()


def test_a_record_with_a_column_of_a_newer_release_is_refused(desk):
    desk.duet()
    path = desk.home / "record.csv"
    path.write_bytes(path.read_bytes().replace(b",ending,", b",ending,weather,"))
    with pytest.raises(BadFile, match="newer Tableside wrote record"):
        desk.rows()


def test_no_file_is_called_what_onedrive_refuses(desk):
    desk.home.mkdir(), (desk.home / ".lock").touch()
    desk.duet()
    assert not (desk.home / ".lock").exists()


def test_a_full_disk_refuses_the_change_and_loses_nothing(desk, monkeypatch):
    game, before = desk.duet(), desk.files()

    def full(_handle):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        with pytest.raises(DiskTrouble, match="disk is full"):
            desk.delete(game)
    assert desk.files() == before and list(desk.rows()) == [game]


@pytest.mark.parametrize(("separator", "encoding"), [(";", "utf-8"), ("\t", "utf-16")])
def test_a_record_that_a_spreadsheet_saved_opens_and_grows(desk, separator, encoding):
    for first, second in zip(AWKWARD[::2], AWKWARD[1::2], strict=True):
        desk.tap(desk.duet(first, second), Note(second))
    before, path = desk.rows(), desk.home / "record.csv"
    rows = list(csv.reader(path.read_text("utf-8-sig").splitlines()))
    assert not [cell for row in rows for cell in row if cell.startswith(("=", "+", "@"))]
    with path.open("w", encoding=encoding, newline="") as file:
        padded = (
            [c.replace("False", "FALSE") for c in row] + [""] * (30 - len(row)) for row in rows
        )
        csv.writer(file, delimiter=separator).writerows(padded)
    game = desk.duet()
    assert desk.rows() == before | {game: desk.rows()[game]} and not desk.warnings()


def test_reading_writes_nothing(desk):
    game = desk.duet()
    desk.save([row | {"note": "edited"} for row in desk.sheet()])
    before = desk.files()
    history.load(desk.home), history.moves(desk.home), history.game(game, desk.home)
    assert desk.changes()["what"][0].startswith("Edited in a spreadsheet")
    assert desk.files() == before


def test_the_stored_record_opens_whole(desk):
    shutil.copytree(STORED / "home", desk.home)
    assert history.load(desk.home).to_csv(index=False) == (STORED / "load.csv").read_text("utf-8")
    assert desk.paper() == {("Berlin", "Ann", "Boris"), ("Moscow", "Ann", "Boris")}
    desk.games.catch_up()
    stored = {name: (STORED / "home" / name).read_bytes() for name in desk.files()}
    assert without_stamps(desk.files()) == without_stamps(stored)


def test_the_stored_record_of_format_2_and_its_journals_of_format_5_open_whole(desk):
    shutil.copytree(FIXTURES / "record-2" / "home", desk.home)
    before = desk.files()
    desk.games.catch_up()
    loaded = history.load(desk.home).to_csv(index=False, lineterminator="\n")
    assert loaded == (FIXTURES / "record-2" / "load.csv").read_text("utf-8")
    assert desk.files() == before and desk.paper() == {("Berlin", "Anna", "Bo")}
    (running,) = desk.games.ids("playing")
    assert desk.games.open(running).game.players == ("Anna", "Ann", "Bo")
    desk.undo(list(desk.changes()["what"].str.startswith("Merged")).index(True))
    assert desk.players() == {"Anna", "Ann", "Bo", "Bob", "Cy", "Di"}
