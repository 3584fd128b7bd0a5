"""What the releases before the record stored opens whole."""

import json
import shutil
from itertools import count

import pytest
from copies import Copy, held_open
from folders import FIXTURES
from troubles import KILL, Killed, trouble

from engine import history
from engine.copies import questions
from engine.play.journal import Redo

RELEASE = FIXTURES / "release-0017b4f"
IDS = json.loads((RELEASE / "scenes.json").read_text(encoding="utf-8"))


@pytest.fixture
def old_home(desk):
    shutil.copytree(RELEASE / "home", desk.home)
    return desk


@pytest.fixture
def old_pocket(pocket):
    shutil.copytree(RELEASE / "pocket", pocket.home)
    return pocket


def as_text(frame):
    return frame.to_csv(index=False, lineterminator="\n")


def assert_is_the_home(copy):
    assert as_text(history.load(copy.home)) == (RELEASE / "home-load.csv").read_text("utf-8")
    assert as_text(history.moves(copy.home)) == (RELEASE / "home-moves.csv").read_text("utf-8")
    assert copy.paper() == {("Berlin", "Ann", "Boris")}


def test_a_home_opens_unchanged_and_migrates_beside_its_old_files(old_home):
    before = old_home.files()
    assert_is_the_home(old_home)
    assert old_home.files() == before
    old_home.games.catch_up()
    assert_is_the_home(old_home)
    after = old_home.files()
    assert [name for name in before if after[name] != before[name]] == ["history.csv"]
    assert [after[name] for name in after if "originals/" in name] == [before["history.csv"]]


def test_its_backup_restores_the_same(desk):
    assert not desk.imports((RELEASE / "backup.zip").read_bytes()).skipped
    assert_is_the_home(desk)


@pytest.mark.parametrize("is_restored", [False, True])
def test_its_deleted_reopened_and_imported_games_are_known(desk, is_restored):
    if is_restored:
        desk.imports((RELEASE / "backup.zip").read_bytes())
    else:
        shutil.copytree(RELEASE / "home", desk.home)
    assert desk.imports((RELEASE / "log.csv").read_bytes()).added == ()
    assert desk.imports((RELEASE / "plays.bgsplay").read_bytes()).known == (IDS["from_bgstats"],)
    history.export_bgstats(path := desk.home.with_name("plays"), desk.home)
    assert b"0A0B0C0D-1111" in path.read_bytes()

    deletions = desk.changes().query("what.str.startswith('Deleted')")["change_id"]
    for change_id in deletions:
        history.undo(change_id, desk.home)
    assert desk.column(IDS["deleted"], "note") == ["a trial"] * 3
    assert desk.column(IDS["logged_and_deleted"], "player") == ["Ann", "Boris", "Cy", "Di"]
    assert history.game(IDS["deleted"], desk.home).players == ("Ann", "Boris", "Di")

    desk.tap(IDS["reopened"], Redo())
    first = desk.rows()[IDS["reopened"]][0]
    assert (first["note"], f"{first['played_at']:%F}") == ("kept while open", "2026-03-01")
    assert desk.games.open(IDS["remembered"]).star.text == "hidden bombs"


def test_a_migration_that_is_killed_at_any_write_can_be_run_again(tmp_path):
    for nth in count():
        copy = Copy(shutil.copytree(RELEASE / "home", tmp_path / f"try{nth}"))
        before = copy.files()
        try:
            with trouble(KILL, nth):
                copy.games.catch_up()
            break
        except Killed:
            assert set(before.values()) <= set(copy.files().values())
            copy.games.catch_up()
            assert_is_the_home(copy)
    assert nth > 5


def test_a_history_that_is_held_through_the_migration_takes_nothing_back(old_home):
    with held_open():
        old_home.rename("Ann", "Anna"), old_home.correct(IDS["corrected"], [6, 3, 3], note="again")
        old_home.delete(IDS["entered"])
        changed = old_home.rows()
    old_home.games.catch_up()
    assert old_home.rows() == changed and "Ann" not in old_home.players()
    assert old_home.column(IDS["corrected"]) == [6, 3, 3] and len(old_home.changes()) == 5


def test_a_pocket_opens_whole_and_its_second_version_is_a_question(old_pocket):
    (question,) = questions.list_open_questions(old_pocket.home)
    questions.record_answer(old_pocket.home, question.game_id, questions.COUNT_BOTH)
    for found, name in ((history.load, "pocket-load.csv"), (history.moves, "pocket-moves.csv")):
        assert as_text(found(old_pocket.home)) == (RELEASE / name).read_text("utf-8")
    assert {city for city, *_team in old_pocket.paper()} == {"Berlin", "Cairo", "Moscow"}
    assert {j.id for j in old_pocket.games.settle_and_list_running()[0]} == {
        IDS["running_away"],
        IDS["two_ways"],
    }


@pytest.mark.parametrize("way", ["sent file", "updated pocket"])
def test_a_pockets_later_moves_notes_and_stars_arrive_and_overwrite_nothing(
    old_home, old_pocket, way
):
    before = old_home.rows()
    if way == "sent file":
        report = old_home.takes_in((RELEASE / "sent.zip").read_bytes(), Bo=True)
    else:
        report = old_pocket.takes_in(old_home.backup(), Bo=True)
        old_home.exchanges(old_pocket)
    assert report.name_questions == (("Bo", "Boris", True),)
    after, noted = old_home.rows(), IDS["noted_away"]
    (question,) = questions.list_open_questions(old_home.home)  # Its finished way counts meanwhile.
    assert after.keys() - before.keys() == {
        IDS["finished_away"],
        IDS["only_away"],
        question.game_id,
    }
    assert [game for game in before if after[game] != before[game]] == [noted]
    assert (after[noted][0]["note"], after[noted][0]["best_clue"]) == (
        "at the lake",
        "hidden bombs",
    )
    assert "Bo" not in old_home.players()
    # Home took back Boris's mark of Cairo. The pocket's is Bo's, and a merge loses nobody's win.
    assert old_home.paper() == {(city, "Ann", "Boris") for city in ("Berlin", "Cairo", "Moscow")}
    assert old_home.games.open(IDS["running_away"]).game.players == ("Ann", "Boris", "Cy")


def test_an_earlier_backup_overwrites_nothing(old_home):
    old_home.correct(IDS["remembered"], [3, 6, 3], note="later"), old_home.undo(1)
    old_home.delete(IDS["mission"]), old_home.mark("Berlin", ["Ann", "Boris"], won=False)
    before = old_home.rows()
    old_home.imports((RELEASE / "backup.zip").read_bytes())
    assert old_home.rows() == before and old_home.paper() == set()


@pytest.mark.parametrize("folder", ["release-07cafa9/home", "release-8413183/home", "format-2"])
def test_the_deleted_game_of_an_older_home_comes_back(desk, folder):
    shutil.copytree(FIXTURES / folder, desk.home)
    (deleted,) = desk.games.ids("deleted")
    with pytest.raises(ValueError, match="deleted"):
        history.game(deleted, desk.home)
    desk.undo()
    assert desk.column(deleted, "player") == list(history.game(deleted, desk.home).players)


def test_the_first_pocket_opens(desk):
    shutil.copytree(FIXTURES / "pocket-1", desk.home)
    assert (len(desk.rows()), len(questions.list_open_questions(desk.home)), desk.paper()) == (
        2,
        1,
        set(),
    )


def test_only_a_real_deletion_migrates_as_one(old_home):
    lost = {IDS["mission"], IDS["logged"]}
    old_home.save([row for row in old_home.sheet() if row["game_id"] not in lost][:-1])
    assert IDS["mission"] in old_home.rows()
    assert old_home.imports((RELEASE / "log.csv").read_bytes()).added == (IDS["logged"],)


def test_differing_notes_of_one_game_are_joined(old_home):
    rows = old_home.sheet()
    old_home.save([r | {"note": r["player"]} if r["game_id"] == "1" else r for r in rows])
    assert old_home.column("1", "note") == ["Ann; Cy"] * 2


def test_paper_wins_that_a_spreadsheet_saved_migrate(desk):
    desk.home.mkdir()
    lines = "City;Marked at;player_1;player_2\nrio de janeiro;1.2.26;Юля;Ann\nAtlantis;;Ann;Bo\n"
    (desk.home / "paper_wins.csv").write_bytes(lines.encode("utf-16"))
    assert desk.paper() == {("Rio de Janeiro", "Юля", "Ann")}
