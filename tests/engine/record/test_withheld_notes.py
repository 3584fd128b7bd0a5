"""A backup leaves out a note that was removed or replaced."""

import io
import json
import shutil
import zipfile

import folders
import pytest

from engine import history
from engine.play.journal import Note

RELEASE = folders.FIXTURES / "release-0017b4f"
LOG = "Date,Game,Players,Winner,Notes\n2025-01-02,Two Words,Ann+Bo+Cy,Bo,Bo cheated\n"


def text_in(backup):
    with zipfile.ZipFile(io.BytesIO(backup)) as archive:
        return b"".join(map(archive.read, archive.namelist())).decode()


def noted(copy):
    return copy.tap(copy.duet(), Note("Bo cheated"))


@pytest.mark.parametrize("add", [noted, lambda copy: copy.imports(LOG).added[0]])
@pytest.mark.parametrize(
    "remove",
    [
        lambda copy, game: copy.correct(game, note=""),
        lambda copy, game: (copy.correct(game, note="Bo won"), copy.delete(game)),
        lambda copy, game: copy.undo(),
    ],
)
def test_its_text_reaches_no_friend(desk, other, add, remove):
    game = add(desk)
    assert "cheated" in text_in(desk.backup())
    remove(desk, game)
    assert "cheated" not in text_in(desk.backup())
    other.takes(desk), desk.takes(other)
    assert other.rows() == desk.rows() and b"cheated" in desk.files()["record.csv"]


def test_nor_does_a_report_that_quoted_it(desk):
    game = noted(desk)
    history.export_csv(path := desk.home.with_name("export.csv"), desk.home)
    desk.correct(game, note=""), desk.delete(desk.duet())
    another = b"1,2024-01-01,duet,,Zed\r\n"
    assert "cheated" in str(desk.imports(path.read_bytes() + another))
    assert "cheated" not in text_in(desk.backup())


def test_nor_does_a_journal_of_format_3(desk, other):
    shutil.copytree(RELEASE / "home", desk.home)
    game = json.loads((RELEASE / "scenes.json").read_text("utf-8"))["remembered"]
    assert "Bo sang" in text_in(desk.backup())
    desk.correct(game, note="")
    assert "Bo sang" not in text_in(desk.backup())
    desk.exchanges(other)
    assert history.moves(other.home).equals(history.moves(desk.home))


def test_a_later_backup_fills_in_a_note_that_an_undo_revived(desk, other):
    game = noted(desk)
    desk.correct(game, note=""), other.takes(desk), other.undo(1)
    assert other.column(game, "note") == ["", ""]
    desk.takes(other)
    assert "note: Bo cheated" in str(other.takes(desk))
    desk.rows()  # Another home is read, so that the next reading is from the file.
    assert other.column(game, "note") == desk.column(game, "note") == ["Bo cheated"] * 2
