"""Games on their way from a pocket to the computer, and back."""

import io
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from playing import won_duet
from two_homes import Device

from engine.errors import BadFile, IllegalMove
from engine.imports import carrying, limits
from engine.play.journal import Abandon, Undo
from engine.storage import campaign, paper_wins, player_edits, players
from engine.two_words import Joined
from engine.two_words.fixes import FixGo

ROOT = Path(__file__).resolve().parents[2]
LOG = b"Date,Game,Players,Winner\n2024-03-01,Two Words,Ann+Bo+Cy,Bo\n"
NOTHING = "There is nothing new in this file."


@pytest.fixture
def app(tmp_path):
    return Device(tmp_path / "app")


@pytest.fixture(params=["played at home", "played away"])
def shared(request, desk, pocket):
    """A finished game that both have."""
    if request.param == "played at home":
        game_id = desk.whole()
        pocket.takes(desk.backup())
    else:
        game_id = pocket.whole()
        desk.imports(pocket.parcel())
    return game_id


def test_games_go_home_whole(desk, pocket):
    finished, begun = pocket.whole(), pocket.begin()
    before = pocket.files()
    parcel = carrying.to_send(pocket.home)
    assert pocket.files() == before
    assert parcel.name.startswith(f"tableside-pocket-{finished[:4]}")
    assert desk.imports(parcel.data).added == (finished,)
    assert desk.rows() == pocket.rows()
    assert desk.games.open(begun) == pocket.games.open(begun)
    assert not (desk.home / "pocket.csv").exists()


def test_the_count_of_games_only_here(desk, pocket):
    from_home = desk.begin()
    desk.whole()
    pocket.takes(desk.backup())
    pocket.begin(moves=0)
    pocket.tap(pocket.begin(moves=0), Abandon())
    pocket.delete(pocket.whole())
    assert pocket.only_here() == 0
    pocket.whole()
    pocket.play(from_home)
    parcel = carrying.to_send(pocket.home)
    assert pocket.only_here() == 2
    pocket.play(from_home)
    carrying.mark_sent(pocket.home, parcel.mark)
    assert pocket.only_here() == 1
    pocket.parcel()
    sent = pocket.files()
    carrying.mark_sent(pocket.home, parcel.mark)
    assert (pocket.only_here(), pocket.files()) == (0, sent)
    player_edits.rename(desk.home, "Ann", "Anna")
    pocket.takes(desk.backup())
    assert pocket.only_here() == 0


def test_a_game_is_finished_in_the_other_place(desk, pocket):
    ours, theirs = desk.begin(), pocket.begin()
    desk.imports(pocket.parcel())
    pocket.takes(desk.backup())
    pocket.finish(ours)
    desk.finish(theirs)
    assert pocket.takes(desk.backup()) == [
        "Brought 1 game up to date.",
        "1 game was played further here, and stays.",
    ]
    assert not desk.imports(pocket.parcel()).differing
    assert desk.rows() == pocket.rows()
    assert set(desk.rows()) == {ours, theirs}


def test_a_later_fix_goes_home_and_keeps_the_note(desk, pocket, shared):
    desk.correct(shared, note="fun")
    before = desk.column(shared)
    pocket.tap(shared, FixGo(0, "missed"))
    assert not desk.imports(pocket.parcel()).differing
    assert desk.column(shared) == pocket.column(shared) != before
    assert set(desk.column(shared, "note")) == {"fun"}


def test_a_note_outlasts_a_game_that_came_home_reopened(desk, pocket, shared):
    desk.correct(shared, note="fun")
    pocket.tap(shared, Undo())
    desk.imports(pocket.parcel())
    assert not desk.rows()
    pocket.finish(shared, guessed=False)
    desk.imports(pocket.parcel())
    assert set(desk.column(shared, "note")) == {"fun"}


@pytest.mark.parametrize(
    "deed",
    [
        Device.delete,
        lambda desk, game_id: desk.correct(game_id, (1, 6, 7)),
        lambda desk, game_id: desk.correct(game_id, note="fun"),
        lambda desk, game_id: desk.tap(game_id, Undo()),
        lambda desk, _game_id: player_edits.rename(desk.home, "Ann", "Anna"),
    ],
)
def test_what_was_done_at_home_stays_and_comes_along(desk, pocket, shared, deed):
    deed(desk, shared)
    before = desk.files()
    assert not desk.imports(pocket.parcel()).differing
    assert desk.files() == before
    pocket.takes(desk.backup())
    assert (pocket.rows(), pocket.only_here()) == (desk.rows(), 0)
    if desk.games.shelf_of(shared) == "playing":
        desk.finish(shared)
    else:
        desk.undo()
    assert not desk.imports(pocket.parcel()).differing
    pocket.takes(desk.backup())
    assert pocket.rows() == desk.rows() != {}


def test_later_moves_of_a_deleted_game_stay_in_the_pocket(desk, pocket, shared):
    desk.delete(shared)
    pocket.tap(shared, FixGo(0, "missed"))
    report = desk.imports(pocket.parcel())
    assert (desk.rows(), report.differing) == ({}, ())
    assert "It stays deleted" in report.doubts[0]
    assert "1 game was played further here, and stays." in pocket.takes(desk.backup())
    assert shared in pocket.rows()


def test_a_correction_outranks_a_later_fix(desk, pocket, shared):
    desk.correct(shared, (1, 6, 7))
    pocket.tap(shared, FixGo(0, "missed"))
    fixed = pocket.column(shared)
    assert [d.taken for d in desk.imports(pocket.parcel()).differing] == [False]
    pocket.takes(desk.backup())
    assert [pocket.column(game_id) for game_id in pocket.rows()] == [[1, 6, 7], fixed]
    assert desk.column(shared) == [1, 6, 7]


@pytest.mark.parametrize("reads_a_backup_first", [False, True])
def test_games_played_under_an_old_name_get_the_new_one(desk, pocket, reads_a_backup_first):
    begun = desk.begin()
    desk.whole(("Dee", "Bo", "Cy"))
    pocket.takes(desk.backup())
    player_edits.rename(desk.home, "Ann", "Anna")
    player_edits.rename(desk.home, "Dee", "Di")
    pocket.tap(begun, Joined("Dee"))
    pocket.finish(begun)
    new = pocket.whole()
    paper_wins.mark(pocket.home, ["Ann", "Bo"], "Prague")
    if reads_a_backup_first:
        pocket.takes(desk.backup())
        assert pocket.column(new, "player") == ["Anna", "Bo", "Cy"]
    report = desk.imports(pocket.parcel())
    assert not report.differing
    assert ("Ann is called Anna here." in report.doubts) != reads_a_backup_first
    assert set(players.in_order(desk.home)) == {"Anna", "Bo", "Cy", "Di"}
    assert set(desk.games.open(begun).game.players) == {"Anna", "Bo", "Cy", "Di"}
    assert desk.games.open(new).game.players == ("Anna", "Bo", "Cy")
    assert desk.paper() == {("Prague", "Anna", "Bo")}


def test_a_name_that_the_pocket_knows_to_be_free_is_another_player(desk, pocket):
    desk.whole()
    player_edits.rename(desk.home, "Ann", "Anna")
    pocket.takes(desk.backup())
    new = pocket.whole()
    desk.imports(pocket.parcel())
    assert desk.column(new, "player") == ["Ann", "Bo", "Cy"]


def test_a_game_that_was_deleted_during_a_rename_still_gets_it(desk, pocket):
    desk.whole()
    pocket.delete(trial := pocket.whole())
    player_edits.rename(desk.home, "Ann", "Anna")
    pocket.takes(desk.backup())
    pocket.bring_back(trial)
    desk.imports(pocket.parcel())
    assert desk.column(trial, "player") == ["Anna", "Bo", "Cy"]


def test_an_import_that_was_undone_at_home_stays_undone(desk, pocket):
    desk.imports(LOG)
    pocket.takes(desk.backup())
    desk.undo()
    assert not desk.imports(pocket.parcel()).differing
    assert (len(desk.rows()), len(pocket.rows())) == (0, 1)
    assert pocket.takes(desk.backup()) == ["Removed 1 game that is gone at home."]


def test_a_sent_file_whose_import_was_undone_is_as_if_never_read(desk, pocket):
    game_id = pocket.whole()
    desk.imports(pocket.parcel())
    pocket.takes(desk.backup())
    desk.undo()
    pocket.takes(desk.backup())
    assert pocket.only_here() == 1
    assert desk.imports(pocket.parcel()).added == (game_id,)


def test_a_sent_file_fills_a_new_computer(desk, pocket, app):
    desk.whole()
    desk.imports(LOG)
    pocket.takes(desk.backup())
    app.whole()
    app.imports(pocket.parcel())
    assert desk.rows().items() < app.rows().items()


def test_a_trial_that_was_deleted_before_sending_never_arrives(desk, pocket):
    pocket.delete(trial := pocket.whole())
    assert not desk.imports(pocket.parcel()).differing
    assert desk.files() == {}
    pocket.bring_back(trial)
    assert desk.imports(pocket.parcel()).added == (trial,)


def test_home_is_asked_about_a_game_that_the_pocket_deleted(desk, pocket, shared):
    pocket.delete(shared)
    (asked,) = desk.imports(pocket.parcel()).differing
    assert (asked.in_file, asked.taken, list(desk.rows())) == ("Deleted", False, [shared])
    assert "1 game that you deleted here is still at home." in pocket.takes(desk.backup())
    assert not pocket.rows()
    desk.imports(pocket.parcel(), choosing=[shared])
    assert (desk.rows(), desk.games.shelf_of(shared)) == ({}, "deleted")


@pytest.fixture
def two_ways(desk, pocket):
    game_id = desk.begin()
    pocket.takes(desk.backup())
    desk.finish(game_id)
    pocket.finish(game_id, guessed=False)
    return game_id


def test_the_pocket_keeps_both_ways_and_import_chooses(desk, pocket, two_ways):
    ours, theirs = desk.column(two_ways), pocket.column(two_ways)
    assert "went two ways. Both are kept" in pocket.takes(desk.backup())[-1]
    assert [pocket.column(game_id) for game_id in pocket.rows()] == [ours, theirs]
    assert pocket.only_here() == 1
    (asked,) = desk.imports(pocket.parcel()).differing
    assert [desk.column(game_id) for game_id in desk.rows()] == [ours]
    desk.imports(pocket.parcel(), choosing=[asked.id])
    assert [desk.column(game_id) for game_id in desk.rows()] == [theirs]
    assert not desk.imports(pocket.parcel()).differing
    assert pocket.takes(desk.backup()) == ["Brought 1 game up to date."]
    assert pocket.rows() == desk.rows()


def test_deleting_the_second_version_ends_the_question(desk, pocket, two_ways):
    pocket.takes(desk.backup())
    (second,) = set(pocket.rows()) - {two_ways}
    pocket.delete(second)
    assert not desk.imports(pocket.parcel()).differing
    assert pocket.takes(desk.backup()) == [NOTHING]


def test_abandoning_the_second_version_ends_the_question(desk, pocket):
    begun = desk.begin()
    pocket.takes(desk.backup())
    desk.play(begun)
    pocket.play(begun, guessed=False)
    pocket.takes(desk.backup())
    (second,) = set(pocket.games.ids("playing")) - {begun}
    pocket.tap(second, Abandon())
    assert not desk.imports(pocket.parcel()).differing


def test_an_older_backup_takes_nothing_back(desk, pocket):
    kept, gone = desk.whole(), desk.whole()
    older = desk.backup()
    desk.correct(kept, (1, 6, 7))
    desk.delete(gone)
    player_edits.rename(desk.home, "Ann", "Anna")
    pocket.takes(desk.backup())
    assert "older than the last one" in pocket.takes(older)[-1]
    assert pocket.rows() == desk.rows()


def test_colours_and_the_campaign_come_along(desk, pocket):
    pocket.whole(("Cy", "Dee", "Bo"))
    won_duet(desk.games, mission="Prague")
    desk.whole()
    paper_wins.mark(desk.home, ["Ann", "Bo"], "Berlin")
    pocket.takes(desk.backup())
    table, pair = ["Ann", "Bo", "Cy"], ["Ann", "Bo"]
    assert players.colours_of(pocket.home, table) == players.colours_of(desk.home, table)
    assert campaign.attempts(pocket.home, pair) == campaign.attempts(desk.home, pair)
    assert len(campaign.attempts(pocket.home, pair)) == 2


@pytest.mark.parametrize("marked_by", [["desk"], ["pocket"], ["pocket", "desk"]])
def test_a_paper_win_that_was_unmarked_at_home_stays_so(desk, pocket, marked_by):
    for device in marked_by:
        paper_wins.mark({"desk": desk, "pocket": pocket}[device].home, ["Ann", "Bo"], "Prague")
    desk.imports(pocket.parcel())
    pocket.takes(desk.backup())
    assert desk.paper() == pocket.paper() == {("Prague", "Ann", "Bo")}
    paper_wins.mark(desk.home, ["Ann", "Bo"], "Prague", won=False)
    desk.whole()
    player_edits.rename(desk.home, "Ann", "Anna")
    desk.imports(pocket.parcel())
    pocket.takes(desk.backup())
    assert desk.paper() == pocket.paper() == set()
    paper_wins.mark(pocket.home, ["Anna", "Bo"], "Prague")
    desk.imports(pocket.parcel())
    assert desk.paper() == {("Prague", "Anna", "Bo")}


def test_games_move_from_the_browser_to_the_app(desk, pocket, app):
    desk.whole()
    pocket.takes(desk.backup())
    pocket.whole()
    begun = pocket.begin()
    pocket.delete(pocket.whole())
    assert app.takes(pocket.parcel()) == ["Added 3 games."]
    assert (app.rows(), app.only_here()) == (pocket.rows(), 2)
    app.finish(begun)
    pocket.finish(begun, guessed=False)
    assert "went two ways" in app.takes(pocket.parcel())[-1]
    report = desk.imports(app.parcel())
    assert (len(report.added), len(report.differing)) == (2, 1)


def test_a_take_is_undone_whole(desk, pocket, two_ways):
    assert desk.whole() not in (before := pocket.rows())
    paper_wins.mark(desk.home, ["Ann", "Bo"], "Prague")
    player_edits.rename(desk.home, "Ann", "Anna")
    pocket.takes(desk.backup())
    assert carrying.can_undo_take(pocket.home)
    for _ in range(2):
        carrying.undo_take(pocket.home)
        assert (pocket.rows(), pocket.paper(), pocket.only_here()) == (before, set(), 1)
        assert not carrying.can_undo_take(pocket.home)


def test_a_take_that_was_played_on_cannot_be_undone(desk, pocket):
    begun = desk.begin()
    pocket.takes(desk.backup())
    pocket.play(begun)
    assert not carrying.can_undo_take(pocket.home)
    with pytest.raises(IllegalMove, match="played on"):
        carrying.undo_take(pocket.home)


def zipped(files):
    with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return out.getvalue()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (lambda: b"", "is empty"),
        (lambda: LOG, "neither a whole backup"),
        (lambda: zipped({"[Content_Types].xml": ""}), "neither a whole backup"),
        (lambda: zipped({"history.csv": ""})[:-9], "damaged"),
        (lambda: zipped({"history.csv": "", "pocket.csv": "note\nformat,,2"}), "newer Tableside"),
        (lambda: bytes(limits.MOST_BYTES + 1), "larger than 50 MB"),
    ],
)
def test_other_files_are_refused(pocket, data, cause):
    with pytest.raises(BadFile, match=cause):
        carrying.take(data(), "file", pocket.home)
    assert pocket.files() == {}


def test_a_stored_pocket_opens(desk, pocket):
    shutil.copytree(ROOT / "tests/fixtures/pocket-1", pocket.home)
    assert (len(pocket.rows()), pocket.only_here()) == (3, 1)
    report = desk.imports(pocket.parcel())
    assert (len(report.added), len(report.differing)) == (2, 1)
    marks = b"city,marked_at,player_1,player_2\nPrague,2020-01-01T12:00:00+00:00,Ann,Bo\n"
    assert pocket.takes(zipped({"history.csv": "", "paper_wins.csv": marks}))[0] == NOTHING


def test_it_needs_nothing_that_a_browser_lacks(desk, pocket):
    won_duet(desk.games)
    player_edits.rename(desk.home, "Ann", "Anna")
    pocket.whole()
    program = """
import sys, threading
from pathlib import Path
sys.modules |= dict.fromkeys(["pandas", "numpy", "pyarrow", "openpyxl", "defusedxml"])
threading.Thread.start = None
from engine.imports import carrying
home = Path(sys.argv[1])
print(*carrying.take(sys.stdin.buffer.read(), "backup.zip", home), carrying.only_here(home))
parcel = carrying.to_send(home)
carrying.mark_sent(home, parcel.mark)
print(*carrying.take(parcel.data, parcel.name, home / "app"), carrying.can_undo_take(home))
carrying.undo_take(home)
"""
    command = [sys.executable, "-c", program, pocket.home]
    ran = subprocess.run(command, input=desk.backup(), capture_output=True, cwd=ROOT, check=False)
    assert ran.stdout.decode().splitlines() == [
        "Added 1 game. Brought 1 game up to date. 1",
        "Added 2 games. True",
    ], ran.stderr
    assert ran.returncode == 0
