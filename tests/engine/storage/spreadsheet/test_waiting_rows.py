"""An edit in history.csv counts or waits. It is never dropped, and takes nothing back unasked."""

import shutil

import pytest
from copies import LOG, Copy, held_open

from engine import history, stats
from engine.copies import conflict_copies
from engine.errors import DiskTrouble
from engine.play.journal import Undo
from engine.storage import store


def waiting(copy):
    return store.read_snapshot(copy.home).findings.waiting


def answer(copy, take):
    ids = [one.id for one in waiting(copy)]
    store.answer_waiting(copy.home, ids if take else [], [] if take else ids)


def with_cells(rows, game, **cells):
    return [row | cells if row["game_id"] == game else row for row in rows]


def typed_duet(day="2025-01-02", players=("Ed", "Flo"), won=("yes", "yes"), **cells):
    game = {"game_id": "1", "played_at": day, "game": "duet"} | cells
    return [game | {"player": name, "won": mark} for name, mark in zip(players, won, strict=True)]


def saves(copy, rows):
    """Save a sheet, and then open History."""
    copy.save(rows)
    copy.games.catch_up()


def test_each_save_of_an_open_sheet_counts(desk):
    game = desk.whole()
    rows = desk.sheet()
    for note in ("first", "second", "first"):
        saves(desk, with_cells(rows, game, note=note))
        assert desk.column(game, "note") == [note] * 3 and not desk.warnings()


@pytest.mark.parametrize("take", [False, True])
def test_a_note_that_is_moved_to_the_right_game_waits_to_leave_the_wrong_one(desk, take):
    wrong, right = desk.whole(), desk.whole()
    rows = desk.sheet()
    saves(desk, with_cells(rows, wrong, note="birthday"))
    saves(desk, with_cells(rows, right, note="birthday"))
    assert desk.column(right, "note") == desk.column(wrong, "note") == ["birthday"] * 3
    assert "Row 2: A cell is back to what it was" in desk.warnings()
    answer(desk, take)
    assert desk.column(wrong, "note") == ["" if take else "birthday"] * 3
    assert not desk.warnings()


def test_an_old_sheet_does_not_take_back_another_sheets_edit(desk, other):
    game = desk.whole()
    rows = desk.sheet()
    other.takes(desk)
    saves(other, with_cells(other.sheet(), game, note="from the laptop"))
    desk.takes(other)
    saves(desk, with_cells(rows, game, minutes="45"))
    assert desk.column(game, "note") == ["from the laptop"] * 3 and len(waiting(desk)) == 1


@pytest.mark.parametrize("take", [False, True])
def test_an_edit_in_a_sheet_that_was_open_during_a_correction_waits(desk, take):
    game = desk.whole()
    rows = desk.sheet()
    desk.correct(game, [2, 3, 5])
    saves(desk, with_cells(rows, game, minutes="45"))
    desk.duet()
    assert desk.column(game) == [2, 3, 5] and "There you edited: minutes." in desk.warnings()
    assert [row["minutes"] for row in desk.sheet()] == ["45", "45", "45", "0", "0"]

    users_file = desk.files()["history.csv"]
    answer(desk, take)
    assert desk.column(game) == ([9, 6, 3] if take else [2, 3, 5]) and not desk.warnings()
    assert [row["score"] for row in desk.sheet()[:3]] == list(map(str, desk.column(game)))
    assert users_file in desk.files().values()
    if take:
        desk.undo()
        assert desk.column(game) == [2, 3, 5] and not desk.warnings()


def test_an_edit_in_a_sheet_that_was_open_during_a_rename_counts_under_the_new_name(desk):
    game = desk.whole()
    first, *rest = desk.sheet()
    desk.rename("Ann", "Anna"), desk.rename("Bo", "Ann")
    saves(desk, [first | {"Snacks": "tea"}, *rest])
    assert desk.column(game, "player") == ["Anna", "Ann", "Cy"] and not desk.warnings()
    assert desk.column(game, "Snacks") == ["tea", "", ""]


def test_an_edit_of_a_game_that_was_deleted_meanwhile_waits(desk):
    game = desk.whole()
    rows = desk.sheet()
    desk.delete(game)
    saves(desk, rows)
    assert not desk.rows() and not desk.warnings()
    saves(desk, with_cells(rows, game, note="keep this"))
    assert not desk.rows() and "taken out of the history" in desk.warnings()
    answer(desk, take=True)
    assert desk.column(game, "note") == ["keep this"] * 3


def test_an_edit_of_a_game_that_was_reopened_meanwhile_waits_and_cannot_be_taken(desk):
    game = desk.whole()
    rows = desk.sheet()
    desk.tap(game, Undo())
    saves(desk, with_cells(rows, game, note="keep this"))
    (edit,) = waiting(desk)
    assert "taken out of the history" in edit.why and edit.edit is None
    answer(desk, take=True)
    assert not desk.rows() and desk.games.open(game).running


def test_an_old_sheet_may_hold_a_corrected_game_whose_import_was_undone(desk):
    game, _other = desk.imports(LOG).added
    desk.correct(game, [2, 3, 5])
    rows = desk.sheet()
    desk.undo(back=1)
    saves(desk, rows)
    assert not desk.rows() and not desk.warnings()
    saves(desk, with_cells(rows, game, note="keep this"))
    answer(desk, take=True)
    assert list(desk.rows()) == [game] and desk.column(game) == [2, 3, 5]


@pytest.mark.parametrize("is_loaded_after_it", [False, True])
def test_a_notebooks_edit_takes_no_correction_back(desk, is_loaded_after_it):
    game = desk.whole()
    games = history.load(desk.home)
    desk.correct(game, [2, 3, 5])
    if is_loaded_after_it:
        games = history.load(desk.home)
    games.assign(note="from a notebook").to_csv(desk.home / "history.csv", index=False)
    assert desk.column(game) == [2, 3, 5]
    assert desk.column(game, "note") == ["from a notebook" if is_loaded_after_it else ""] * 3
    assert len(waiting(desk)) == (0 if is_loaded_after_it else 1)


def test_an_answer_to_an_earlier_save_changes_nothing(desk):
    game = desk.whole()
    rows = desk.sheet()
    desk.correct(game, [2, 3, 5])
    saves(desk, with_cells(rows, game, minutes="45"))
    (asked,) = waiting(desk)
    saves(desk, with_cells(rows, game, minutes="50"))
    store.answer_waiting(desk.home, [asked.id], [])
    assert desk.column(game) == [2, 3, 5] and len(waiting(desk)) == 1


def test_no_answer_is_taken_while_the_file_is_held_open(desk):
    game = desk.whole()
    rows = desk.sheet()
    desk.correct(game, [2, 3, 5])
    saves(desk, with_cells(rows, game, minutes="45"))
    with held_open(), pytest.raises(DiskTrouble):
        answer(desk, take=True)
    assert desk.column(game) == [2, 3, 5] and len(waiting(desk)) == 1


def test_an_export_shows_the_history_and_not_the_edit_that_waits(desk, tmp_path):
    game = desk.whole()
    rows = desk.sheet()
    desk.correct(game, [2, 3, 5])
    saves(desk, with_cells(rows, game, note="waits"))
    history.export_csv(tmp_path / "out.csv", desk.home)
    assert "waits" not in (tmp_path / "out.csv").read_text("utf-8")


TWO_WORDS = {"game_id": "1", "played_at": "2025-01-02", "game": "two_words"}
IMPOSSIBLE = {
    "Partners win or lose together": typed_duet(won=("yes", "no")),
    "15 agents": typed_duet(won=("no", "no"), agents="15"),
    "2062 has not come yet": typed_duet(day="2062-01-02"),
    "Ed is in the game twice": [
        TWO_WORDS | {"player": name, "score": score, "won": won}
        for name, score, won in [("Ed", 1, "yes"), ("Flo", 99, "no"), ("Ed", 3, "no")]
    ],
}


@pytest.mark.parametrize("why", IMPOSSIBLE)
def test_a_typed_game_that_cannot_have_been_played_waits_and_cannot_be_taken(desk, why):
    desk.duet()
    saves(desk, desk.sheet() + IMPOSSIBLE[why])
    assert "1" not in desk.rows() and why in desk.warnings() and "Row 4" in desk.warnings()
    assert [one.edit for one in waiting(desk)] == [None]


@pytest.mark.parametrize(
    ("first", "both", "why"),
    [
        ({"won": "True"}, {}, "Partners win or lose together"),
        ({}, {"agents": "15"}, "15 agents"),
        ({"played_at": "2062-01-02"}, {}, "2062 has not come yet"),
    ],
)
def test_an_edit_that_makes_a_game_impossible_waits(desk, first, both, why):
    desk.duet()
    before, (one, partner) = desk.rows(), desk.sheet()
    saves(desk, [one | both | first, partner | both])
    assert desk.rows() == before and why in desk.warnings()


def test_an_odd_imported_game_can_still_get_a_note(desk):
    rows = "".join(f"2025-01-02,Two Words,{seat}\n" for seat in ("Ann,4", "Bo,4", "Cy,5"))
    (game,) = desk.imports(f"Date,Game,Player,Score\n{rows}").added
    saves(desk, with_cells(desk.sheet(), game, note="odd piles"))
    assert desk.column(game, "note") == ["odd piles"] * 3 and not desk.warnings()


def test_a_name_that_is_mended_in_one_column_keeps_its_guesses(desk):
    game = desk.whole()
    before = stats.who_guesses_whom(history.load(desk.home)).to_csv()
    first, *rest = desk.sheet()
    saves(desk, [first | {"player": "Anna"}, *rest])
    assert desk.column(game, "player") == ["Anna", "Bo", "Cy"]
    assert stats.who_guesses_whom(history.load(desk.home)).to_csv() == before.replace("Ann", "Anna")


def test_rows_that_are_copied_as_a_template_are_another_game(desk):
    game = desk.duet()
    before, rows = desk.rows()[game], desk.sheet()
    for _twice in range(2):
        saves(desk, rows + with_cells(rows, game, played_at="2025-03-04"))
        assert desk.rows()[game] == before and len(desk.rows()) == 2 and not desk.warnings()


def test_a_typed_id_that_is_used_again_is_another_game(desk):
    desk.duet()
    saves(desk, desk.sheet() + typed_duet())
    saves(desk, desk.sheet() + typed_duet("2025-02-09", ("Gus", "Hal"), ("no", "no")))
    tables = [[row["player"] for row in rows] for rows in desk.rows().values()]
    assert tables == [["Ann", "Bo"], ["Ed", "Flo"], ["Gus", "Hal"]] and not desk.warnings()


def test_a_typed_game_with_a_mended_date_is_known_in_an_export(desk, tmp_path):
    desk.duet()
    saves(desk, desk.sheet() + typed_duet())
    saves(desk, [row | {"played_at": "2025-01-03"} for row in desk.sheet()])
    history.export_csv(tmp_path / "out.csv", desk.home)
    assert desk.imports((tmp_path / "out.csv").read_bytes()).added == ()


def test_a_record_that_was_cut_is_mended_from_the_history(desk):
    game = desk.whole()
    record = desk.home / "record.csv"
    size = record.stat().st_size
    desk.correct(game, [2, 3, 5], note="best night"), desk.rename("Ann", "Annie")
    later = desk.duet()
    before = desk.rows()
    record.write_bytes(record.read_bytes()[: size + 30])
    desk.games.catch_up()
    assert later in desk.rows() and "that the history does not know" in desk.warnings()
    assert desk.sheet()[0]["note"] == "best night"
    answer(desk, take=True)
    assert desk.rows()[game] == before[game] and not desk.warnings()


def test_a_record_that_a_spreadsheet_damaged_is_mended_by_a_backup(desk):
    game = desk.whole()
    desk.correct(game, [2, 3, 5], note="ура")
    before, backup, record = desk.rows(), desk.backup(), desk.home / "record.csv"
    record.write_bytes(record.read_text("utf-8-sig").encode("cp1252", "replace"))
    desk.games.catch_up()
    assert desk.sheet()[0]["note"] == "ура" and desk.warnings()
    desk.imports(backup)
    assert desk.rows() == before and not desk.warnings()


def test_a_home_with_only_a_copied_games_folder_misses_nothing(desk, tmp_path):
    games = [desk.whole(), desk.duet()]
    shutil.copytree(desk.home / "games", tmp_path / "new" / "games")
    new = Copy(tmp_path / "new")
    for _before_and_after_it_is_written in range(2):
        assert sorted(new.rows()) == sorted(games) and store.missing_games(new.home) == []
        new.games.catch_up()


def test_the_history_under_another_letter_case_is_no_conflict_copy(desk):
    """A link stands in for a file system that ignores case."""
    desk.imports(LOG)
    (desk.home / "History.csv").hardlink_to(desk.home / "history.csv")
    assert conflict_copies.find_conflict_copies(desk.home) == []


@pytest.mark.parametrize("own_cells", [{}, {"Snacks": "crisps"}], ids=["plain", "own column"])
@pytest.mark.parametrize("is_old", [False, True], ids=["current", "from before a rename"])
def test_a_sheet_cut_near_the_end_of_a_row_changes_nothing(desk, own_cells, is_old):
    desk.imports("Date,Game,Players,Winner\n2025-01-02,Two Words,Ann+Bo+Cy,Bo\n")
    desk.save([row | own_cells for row in desk.sheet()])
    desk.games.catch_up()
    path = desk.home / "history.csv"
    whole = path.read_bytes()
    if is_old:
        desk.rename("Ann", "Annie")
    before = desk.rows()
    for row in whole.splitlines(keepends=True)[1:]:
        end_of_row = whole.index(row) + len(row)
        for end in range(end_of_row - 40, end_of_row + 1):
            path.unlink()
            path.write_bytes(whole[:end])
            assert desk.rows() == before, whole[:end].splitlines()[-1]
