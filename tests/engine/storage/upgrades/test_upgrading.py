"""Homes, pockets and backups of release 5185faf, and two copies that upgrade and then meet."""

import json
import re
import shutil
import subprocess
import sys
from itertools import count

import pytest
from copies import Copy, without_stamps
from folders import ROOT
from troubles import KILL, Killed, trouble

from engine import history
from engine.copies import questions
from engine.play.journal import Redo, Undo
from engine.storage import store
from engine.two_words import Joined
from engine.who_plays import duet_campaign

RELEASE = ROOT / "tests" / "fixtures" / "release-5185faf"
TWO_HOMES = ROOT / "tests" / "fixtures" / "two-homes-0017b4f"
IDS = json.loads((RELEASE / "scenes.json").read_text(encoding="utf-8"))


@pytest.fixture
def old_home(desk):
    shutil.copytree(RELEASE / "home", desk.home)
    return desk


def assert_shows_what_the_release_did(copy, name):
    for found, ending in ((history.load, "load"), (history.moves, "moves")):
        as_text = found(copy.home).to_csv(index=False, lineterminator="\n")
        assert as_text == (RELEASE / f"{name}-{ending}.csv").read_text("utf-8")


def in_todays_words(changes):
    """The release worded a result in a way of its own. Today it is the scorecard's headline."""
    changes = re.sub(r"Won by (\w+)", r"\1 won", changes)
    return changes.replace("Won, score 8", "RARE ACHIEVEMENT (8 cards)")


@pytest.mark.parametrize("name", ["home", "pocket"])
def test_it_opens_whole_and_only_the_stamps_are_written_again(desk, name):
    shutil.copytree(RELEASE / name, desk.home)
    before = desk.files()
    desk.games.catch_up()
    assert_shows_what_the_release_did(desk, name)
    listed = desk.changes().drop(columns="at").to_csv(index=False, lineterminator="\n")
    assert listed == in_todays_words((RELEASE / f"{name}-changes.csv").read_text("utf-8"))
    assert without_stamps(desk.files()) == without_stamps(before) and not desk.warnings()


@pytest.mark.parametrize("name", ["home", "pocket"])
def test_its_backup_restores_the_same_and_so_does_the_next(desk, other, name):
    assert not desk.imports((RELEASE / f"{name}.zip").read_bytes()).skipped
    other.takes(desk)
    for copy in (desk, other):
        assert_shows_what_the_release_did(copy, name)


def test_its_campaign_imports_and_running_game_go_on(old_home):
    assert old_home.imports((RELEASE / "log.csv").read_bytes()).added == ()
    old_home.rename("Boris", "Bob"), old_home.tap(IDS["running"], Joined("Zed"))
    (only,) = duet_campaign.load_campaigns(old_home.home)
    assert (only.founders, only.share_won) == (("Ann", "Bob"), "3 of 26")
    old_home.finish(IDS["running"])
    assert old_home.column(IDS["running"], "player") == ["Ann", "Bob", "Cy", "Bo", "Zed"]
    assert b"format,,,5" in old_home.games.path("played", IDS["running"]).read_bytes()


def test_its_correction_holds_through_undo_and_redo(old_home):
    old_home.tap(IDS["corrected"], Undo(), Redo())
    assert old_home.column(IDS["corrected"]) == [3, 6, 3]


def test_its_renames_can_still_be_undone(old_home):
    listed = old_home.changes()
    old_home.rename("Ann", "Annie")
    for start in ("Renamed Bo to", "Merged Anne", "Undone: Renamed Cy", "Renamed Cy to Di"):
        history.undo(
            listed["change_id"][listed["what"].str.startswith(start)].iloc[0], old_home.home
        )
    assert old_home.column(IDS["slip"], "player") == ["Anne", "Bo", "Cyril"]
    assert old_home.column(IDS["renamed_here"], "player") == ["Annie", "Bo", "Cy"]


def test_an_edit_that_waited_in_its_history_counts(old_home):
    old_home.save([row | {"note": ""} for row in old_home.sheet()])
    assert set(history.load(old_home.home)["note"]) == {""}


def test_our_rename_reaches_what_a_pocket_of_that_release_goes_on_to_play(old_home):
    old_home.rename("Ann", "Annie"), old_home.takes_in((RELEASE / "pocket.zip").read_bytes())
    report = old_home.takes_in((RELEASE / "pocket-later.zip").read_bytes())
    assert "Ed becomes Eddie." in report.assumed
    assert old_home.column(IDS["running_away"], "player") == ["Annie", "Eddie", "Cy"]


def test_a_rename_of_that_release_reaches_only_the_games_that_it_lists(pocket):
    shutil.copytree(RELEASE / "pocket", pocket.home)
    report = pocket.takes_in((RELEASE / "home.zip").read_bytes())
    assert pocket.column(IDS["plain"], "player") == ["Ann", "Boris", "Cy"]
    assert pocket.column(IDS["only_away"], "player") == ["Ann", "Bo", "Ed"]
    # Boris and a new Bo sit in the running game, so they cannot be one.
    assert report.name_questions == () and "Bo becomes Boris in 9 games." in report.assumed


def test_an_upgrade_that_is_killed_at_any_write_can_be_run_again(tmp_path):
    for nth in count():
        copy = Copy(shutil.copytree(RELEASE / "home", tmp_path / f"try{nth}"))
        try:
            with trouble(KILL, nth):
                copy.mark("Tokyo", ["Ann", "Boris"])
            break
        except Killed:
            assert_shows_what_the_release_did(copy, "home")
            copy.mark("Tokyo", ["Ann", "Boris"]), copy.games.catch_up()
            assert_shows_what_the_release_did(copy, "home")
            assert copy.files()["record.csv"].splitlines()[1] == b"format,2"
    assert nth > 3


REFUSES = """
import sys
from engine import history
home, backup, empty = sys.argv[1:]
for call in (lambda: history.load(home), lambda: history.import_file(backup, empty)):
    try:
        call()
    except ValueError as refusal:
        print(refusal)
"""


def test_that_release_refuses_what_we_write(old_home, tmp_path):
    command = ["git", "archive", "--output", tmp_path / "release.tar", "5185faf", "engine", "data"]
    if subprocess.run(command, cwd=ROOT, capture_output=True).returncode:
        pytest.skip("the git history is not here")
    shutil.unpack_archive(tmp_path / "release.tar", tmp_path / "release")
    old_home.rename("Ann", "Annie"), history.backup(tmp_path / "backup.zip", old_home.home)
    paths = [old_home.home, tmp_path / "backup.zip", tmp_path / "empty"]
    command = [sys.executable, "-c", REFUSES, *paths]
    refusals = subprocess.check_output(command, cwd=tmp_path / "release", text=True)
    assert refusals.count("A newer Tableside wrote record.csv") == 2


WITH_A_NEW_COLUMN = """
import json, sys
from dataclasses import replace
from pathlib import Path
from engine.rules.results import HistoryColumn, CellType
from engine.two_words import kind

usual = kind.KIND
columns = (HistoryColumn("goes"), HistoryColumn("Snacks", CellType.TEXT), *usual.results.columns)

def result(game, player):
    return usual.tracking.result(game, player) | {"goes": len(game.goes)}

kind.KIND = replace(
    usual,
    results=replace(usual.results, columns=columns),
    tracking=replace(usual.tracking, result=result),
)

from copies import Copy
from engine import history
from engine.play.journal import Redo, Undo

fixtures, todays_home, upgraded_home = map(Path, sys.argv[1:])
release = fixtures / "release-5185faf"
ids = json.loads((release / "scenes.json").read_text())
home = Copy(upgraded_home)
loaded = history.load(home.home).drop(columns=["goes", "Snacks"])
loaded = loaded.rename(columns={"Snacks (own)": "Snacks"})
as_text = loaded.to_csv(index=False, lineterminator="\\n")
assert as_text == (release / "home-load.csv").read_text("utf-8")
listed = len(home.changes())
home.tap(ids["corrected"], Undo(), Redo())
assert home.column(ids["corrected"]) == [3, 6, 3] and len(home.changes()) == listed
new_game = home.whole()
for backup in [release / "pocket-later.zip", *fixtures.glob("release-*/backup.zip")]:
    assert not home.imports(backup.read_bytes()).skipped

today = Copy(todays_home)
(corrected,) = today.rows()
today.tap(corrected, Undo(), Redo())
today.exchanges(home)
assert today.column(corrected) == [3, 6, 3] and today.column(new_game, "goes") == [9] * 3
assert not today.warnings() and not home.warnings()
"""


def test_a_game_can_be_given_a_new_column(desk, other):
    shutil.copytree(RELEASE / "home", other.home)
    other.games.catch_up()
    desk.correct(desk.whole(), [3, 6, 3])
    program = f"import sys; sys.path.append('tests')\n{WITH_A_NEW_COLUMN}"
    paths = [RELEASE.parent, desk.home, other.home]
    subprocess.run([sys.executable, "-c", program, *paths], cwd=ROOT, check=True)


def unzipped(name, tmp_path):
    shutil.unpack_archive(TWO_HOMES / f"{name}.zip", tmp_path / name)
    return Copy(tmp_path / name)


def piles_by_day(copy):
    games = copy.rows().values()
    return {rows[0]["played_at"].day: [row["score"] for row in rows] for rows in games}


# Under 0017b4f the laptop deleted the game of day 1, corrected day 3 and renamed Ann, gave a backup
# to the desktop and the pocket, and undid all three. Then it corrected days 2 and 4, while the
# desktop corrected day 4 otherwise and deleted day 5.
AS_ENTERED = [6, 4, 2]
ON_THE_LAPTOP = {1: AS_ENTERED, 2: [2, 3, 5], 3: AS_ENTERED, 4: [2, 3, 5], 5: AS_ENTERED}


@pytest.mark.parametrize("laptop_opened", ["", "-opened-by-5185faf"])
@pytest.mark.parametrize("desktop_opened", ["", "-opened-by-5185faf"])
def test_two_upgraded_homes_keep_corrections_and_undos_and_ask_about_the_rest(
    tmp_path, laptop_opened, desktop_opened
):
    laptop = unzipped(f"laptop{laptop_opened}", tmp_path)
    desktop = unzipped(f"desktop{desktop_opened}", tmp_path)
    assert "two versions of this game" in str(laptop.takes(desktop))
    desktop.exchanges(laptop)
    (question,) = questions.list_open_questions(desktop.home)
    assert len(question.answers) == 2
    chosen = next(answer for answer, label in question.answers.items() if "Bo 6" in label)
    questions.record_answer(desktop.home, question.game_id, chosen)
    laptop.takes(desktop)
    assert piles_by_day(laptop) == {1: AS_ENTERED, 2: [2, 3, 5], 3: AS_ENTERED, 4: [3, 6, 3]}
    assert (
        laptop.players() == {"Ann", "Bo", "Cy"} and questions.list_open_questions(laptop.home) == []
    )


@pytest.mark.parametrize("opened", ["", "-opened-by-5185faf"])
def test_its_own_older_backup_takes_nothing_back(tmp_path, opened):
    laptop = unzipped(f"laptop{opened}", tmp_path)
    laptop.imports((TWO_HOMES / "before.zip").read_bytes())
    assert piles_by_day(laptop) == ON_THE_LAPTOP and laptop.players() == {"Ann", "Bo", "Cy"}
    assert questions.list_open_questions(laptop.home) == []


def test_a_restored_correction_outlasts_a_pocket_that_never_had_it(desk, tmp_path):
    desk.imports((TWO_HOMES / "after.zip").read_bytes())
    desk.exchanges(unzipped("pocket", tmp_path))
    assert piles_by_day(desk) == ON_THE_LAPTOP and questions.list_open_questions(desk.home) == []


def test_two_notes_of_which_neither_is_known_to_be_later_are_a_question(desk, other):
    for copy, note in ((desk, "at the lake"), (other, "in the rain")):
        copy.home.mkdir()
        row = {"game_id": "1", "played_at": "2024-01-13", "game": "duet", "note": note}
        copy.save([row | {"player": "Ann"}, row | {"player": "Bo"}])
    desk.exchanges(other)
    (question,) = questions.list_open_questions(other.home)
    labels = {label.rpartition("Note: ")[2]: answer for answer, label in question.answers.items()}
    assert labels.keys() == {"at the lake", "in the rain"}
    for note, answer in labels.items():
        questions.record_answer(other.home, "1", answer)
        assert (
            other.column("1", "note") == [note] * 2
            and questions.list_open_questions(other.home) == []
        )
        other.undo()
    assert len(store.read(other.home).games) == 1
