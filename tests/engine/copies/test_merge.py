"""Taking in another copy: a backup, a pocket's file, or what a sync tool has left."""

import shutil
import sys
from datetime import UTC, datetime, timedelta
from itertools import count, permutations

import pytest
from copies import LOG, Copy, held_open
from troubles import FULL, KILL, Killed, trouble

from engine import history
from engine.copies import conflict_copies, questions, unsaved
from engine.errors import DiskTrouble
from engine.imports import backups, formats, importer
from engine.imports.options import ImportOptions
from engine.imports.report import PreviewDecisions
from engine.play.journal import Abandon, Note, Redo, Rename, Undo
from engine.record import changes
from engine.storage.journal_folders import FOLDERS
from engine.two_words import Missed, Skipped


def test_the_preview_names_all_that_will_change_and_writes_nothing(desk, pocket):
    corrected, deleted, both_ways = desk.whole(), desk.duet(), desk.begin()
    pocket.takes(desk)
    pocket.correct(corrected, [3, 6, 3]), pocket.delete(deleted), pocket.rename("Cy", "Cyril")
    pocket.finish(both_ways), desk.finish(both_ways, guessed=False)
    new, _running = pocket.duet("Di", "Ed"), pocket.begin(["Di", "Ed", "Flo"])
    pocket.mark("Berlin")
    reading, before = formats.parse_file(pocket.backup(), ImportOptions()), desk.files()
    report = importer.plan_import(reading, desk.home, PreviewDecisions()).report
    assert (report.added, report.deleted, desk.files()) == ((new,), (deleted,), before)
    said = "\n".join(report.assumed)
    for words in (
        "Cy becomes Cyril.",
        "It was: Ann 9, Bo 6, Cyril 3 · Ann won. It becomes: Ann 3, Bo 6, Cyril 3 · Bo won.",
        "This game is deleted",
        "carried on in two places",
        "can be resumed",
        "Berlin is marked as won on paper by Ann & Bo.",
    ):
        assert words in said


def test_a_copy_with_no_games_makes_a_file_too(desk, pocket):
    assert desk.takes(pocket).added == () and desk.files() == {}
    pocket.mark("Berlin"), desk.takes(pocket)
    desk.mark("Berlin", won=False), pocket.takes(desk), desk.takes(pocket)
    assert desk.paper() == pocket.paper() == set()


def test_a_game_is_played_on_and_reopened_in_the_other_place(desk, pocket):
    game = desk.begin()
    pocket.takes(desk), pocket.finish(game), pocket.tap(game, Note("at the lake"))
    assert desk.takes(pocket).added == (game,) and desk.games.settle_and_list_running() == ([], [])
    desk.tap(game, Undo())
    assert pocket.takes(desk).deleted == (game,)
    pocket.tap(game, Missed("Cy")), desk.exchanges(pocket)
    assert (desk.column(game), desk.column(game, "note")[0]) == ([8, 6, 2], "at the lake")


def test_a_friends_rename_never_takes_our_sam(desk, other):
    desk.duet("Sam"), other.duet("Sam"), other.rename("Sam", "Samuel")
    desk.exchanges(other)
    assert desk.players() == {"Sam", "Samuel", "Bo"}


def test_a_name_that_the_pocket_knows_to_be_free_is_another_player(desk, pocket):
    desk.duet("Sam"), desk.rename("Sam", "Samantha"), pocket.takes(desk), pocket.duet("Sam")
    desk.exchanges(pocket)
    assert desk.players() == {"Sam", "Samantha", "Bo"}


def test_one_rename_on_two_copies_counts_once(desk, pocket):
    desk.duet(), pocket.takes(desk), desk.rename("Ann", "Anna"), pocket.rename("Ann", "Anna")
    desk.exchanges(pocket)
    assert desk.players() == {"Anna", "Bo"}


def test_one_log_on_two_copies_overwrites_nothing(desk, other):
    game, _second = desk.imports(LOG).added
    desk.correct(game, [6, 3, 3]), other.imports(LOG), desk.exchanges(other)
    assert len(desk.rows()) == 2 and other.column(game) == [6, 3, 3]


def test_two_games_that_were_typed_with_one_id_stay_two(desk, other):
    for copy, day in ((desk, "2024-01-13"), (other, "2024-02-14")):
        copy.home.mkdir()
        copy.save([{"game_id": "1", "played_at": day, "game": "duet", "player": "Ann"}])
        copy.correct("1", note=day)
    desk.exchanges(other)
    assert {rows[0]["note"] for rows in desk.rows().values()} == {"2024-01-13", "2024-02-14"}


@pytest.mark.parametrize(
    "answer", [questions.COUNT_ORIGINAL, questions.COUNT_BRANCH, questions.COUNT_BOTH]
)
def test_a_game_played_on_in_two_places_counts_once_until_somebody_chooses(desk, pocket, answer):
    game = desk.begin()
    pocket.takes(desk), desk.finish(game), pocket.finish(game, guessed=False)
    desk.rename("Cy", "Cyril"), desk.correct(game, [3, 6, 3])
    desk.exchanges(pocket)
    assert list(desk.rows()) == [game]
    (question,) = questions.list_open_questions(pocket.home)
    questions.record_answer(pocket.home, question.game_id, answer)
    desk.exchanges(pocket)
    counting = {questions.COUNT_ORIGINAL: [game], questions.COUNT_BRANCH: [question.game_id]}
    assert set(desk.rows()) == set(counting.get(answer, [game, question.game_id]))
    assert questions.list_open_questions(desk.home) == [] and desk.players() == {
        "Ann",
        "Bo",
        "Cyril",
    }
    if answer == questions.COUNT_BOTH:
        assert sorted(map(desk.column, desk.rows())) == [[1, 1, 0], [3, 6, 3]]


def test_two_differing_answers_never_delete_both_ways(desk, pocket):
    game = desk.begin()
    (
        pocket.takes(desk),
        desk.finish(game),
        pocket.finish(game, guessed=False),
        desk.exchanges(pocket),
    )
    for copy, answer in ((desk, questions.COUNT_ORIGINAL), (pocket, questions.COUNT_BRANCH)):
        questions.record_answer(
            copy.home, questions.list_open_questions(copy.home)[0].game_id, answer
        )
    desk.exchanges(pocket)
    assert len(desk.rows()) == 1


def test_three_ways_get_the_same_ids_in_any_order(desk, pocket, other, tmp_path):
    game = desk.begin()
    pocket.takes(desk), pocket.play(game), other.takes(pocket)
    desk.tap(game, Missed("Bo"), Abandon()), pocket.tap(game, Skipped("Cy")), other.finish(game)
    ends = []
    for n, order in enumerate(permutations([desk, pocket, other])):
        fresh = Copy(tmp_path / f"fresh{n}")
        for copy in order:
            fresh.takes(copy)
        ends.append((fresh.rows(), {n: d for n, d in fresh.files().items() if "games/" in n}))
    assert len(ends[0][1]) == 3 and ends == ends[:1] * 6


def test_a_merge_is_taken_back_whole_and_that_does_not_travel(desk, pocket):
    running, deleted = desk.begin(), desk.duet()
    pocket.takes(desk), pocket.finish(running), pocket.delete(deleted), pocket.imports(LOG)
    desk.correct(deleted, note="kept")
    before, theirs = desk.files(), pocket.rows()
    desk.takes(pocket), desk.undo()
    assert desk.changes()["undone"].tolist() == [False, True, False]
    assert {n: data for n, data in desk.files().items() if n != "merges.csv"} == before
    pocket.takes(desk)
    assert pocket.rows() == theirs
    assert len(desk.takes(pocket).added) == 3


@pytest.mark.parametrize("later", [Copy.duet, Copy.begin, lambda desk: desk.mark("Berlin")])
def test_a_merge_is_not_taken_back_over_anything_later(desk, pocket, later):
    pocket.duet(), desk.takes(pocket)
    merge = desk.changes()["change_id"][0]
    later(desk)
    with pytest.raises(ValueError, match="cannot be taken back"):
        history.undo(merge, desk.home)


def test_a_held_history_refuses_only_the_taking_back(desk, pocket):
    desk.duet(), pocket.duet()
    with held_open():
        desk.takes(pocket)
        with pytest.raises(DiskTrouble, match="spreadsheet"):
            desk.undo()
    assert len(desk.rows()) == 2


@pytest.mark.parametrize("kind", [FULL, KILL])
def test_a_merge_that_is_stopped_at_any_write_can_be_run_again(desk, pocket, tmp_path, kind):
    continued, both_ways = desk.begin(), desk.begin()
    pocket.takes(desk), pocket.finish(continued), pocket.finish(both_ways), pocket.duet()
    desk.finish(both_ways, guessed=False), desk.rename("Ann", "Anna")
    data, ends = pocket.backup(), []
    for nth in count():
        copy = Copy(shutil.copytree(desk.home, tmp_path / f"try{nth}"))
        try:
            with trouble(kind, nth):
                copy.takes_in(data)
            break
        except (Killed, DiskTrouble):
            copy.games.catch_up(), copy.imports(data), copy.games.catch_up()
            ends.append((copy.rows(), sorted(n for n in copy.files() if "games/" in n)))
    whole = copy.rows(), sorted(name for name in copy.files() if "games/" in name)
    assert len(ends) > 10 and ends == [whole] * len(ends)


def test_the_games_that_no_backup_has_are_counted(desk, pocket):
    desk.duet(), pocket.takes(desk), pocket.begin(moves=0)
    assert unsaved.find_unsaved(pocket.home) == ([], 0, [])
    games = [pocket.duet(), pocket.begin()]
    waiting = unsaved.find_unsaved(pocket.home)
    assert waiting.games == games
    unsaved.mark_as_saved(pocket.home, waiting.item_ids)
    pocket.play(games[1])
    assert unsaved.find_unsaved(pocket.home).games == games[1:]


@pytest.mark.parametrize(
    "change",
    [
        lambda copy, finished, running: copy.delete(finished),
        lambda copy, finished, running: copy.mark("Berlin"),
        lambda copy, finished, running: copy.rename("Ann", "Annie"),
        lambda copy, finished, running: copy.tap(running, Abandon()),
        lambda copy, finished, running: copy.undo(1),
    ],
)
def test_a_change_that_leaves_no_game_waits_for_a_backup_too(desk, pocket, change):
    finished, running = desk.duet(), desk.begin()
    desk.rename("Bo", "Bob"), pocket.takes(desk)
    change(pocket, finished, running)
    waiting = unsaved.find_unsaved(pocket.home)
    assert (waiting.games, waiting.other_changes) == ([], 1)
    unsaved.mark_as_saved(pocket.home, waiting.item_ids)
    assert unsaved.find_unsaved(pocket.home) == ([], 0, [])


def test_both_ways_have_their_own_note_and_date_once_both_are_chosen(desk, pocket):
    game = desk.begin()
    pocket.takes(desk), desk.finish(game), pocket.finish(game, guessed=False)
    desk.correct(game, note="of the one game"), desk.takes(pocket)
    (question,) = questions.list_open_questions(desk.home)
    questions.record_answer(desk.home, question.game_id, questions.COUNT_BOTH)
    second = desk.rows()[question.game_id]
    desk.correct(game, note="only the first", played_at=datetime(2026, 1, 1, 20, tzinfo=UTC))
    assert desk.rows()[question.game_id] == second and second[0]["note"] == "of the one game"


# A tap's letters decide which way keeps the id, so each story is played several times.
@pytest.mark.parametrize("_time", range(4))
@pytest.mark.parametrize("at_home", [[], [Undo(), Abandon()], [Undo(), Redo()]])
def test_a_game_that_one_copy_only_abandoned_goes_on_in_the_other(desk, pocket, at_home, _time):
    game = desk.begin()
    pocket.takes(desk), desk.tap(game, Abandon(), *at_home), pocket.finish(game)
    desk.takes(pocket), pocket.takes(desk)
    for copy in (desk, pocket):
        assert copy.column(game) == [9, 6, 3] and questions.list_open_questions(copy.home) == []
        assert [file.id for file in copy.games.files(*FOLDERS)] == [game]


@pytest.mark.parametrize("_time", range(6))
@pytest.mark.parametrize("ending", [[], [Abandon()]])
def test_a_finished_way_counts_beside_one_that_has_no_result(desk, pocket, ending, _time):
    game = desk.begin()
    pocket.takes(desk), desk.tap(game, Missed("Bo"), *ending), pocket.finish(game)
    desk.exchanges(pocket)
    assert list(map(desk.column, desk.rows())) == [[9, 6, 3]]
    assert len(questions.list_open_questions(desk.home)) == (0 if ending else 1)


def test_abandoning_and_renaming_an_unfinished_game_are_changes(desk, pocket):
    abandoned, renamed = desk.begin(), desk.begin(["Di", "Ed", "Flo"])
    desk.duet("Di", "Ed"), pocket.takes(desk)
    pocket.tap(abandoned, Abandon()), pocket.tap(renamed, Rename("Di", "Dora"))
    pocket.rename("Flo", "Florence")
    first, second, third = desk.takes(pocket).changes
    assert first.startswith("This game is abandoned: ") and "Ann, Bo, Cy" in first
    assert second.startswith("Di becomes Dora in this game: ") and "Di, Ed, Flo" in second
    assert third == "Flo becomes Florence."


def test_deletions_are_told_first_and_nothing_is_left_untold(desk, pocket):
    games = [desk.duet() for _game in range(15)]
    pocket.takes(desk), pocket.rename("Ann", "Annie")
    for game in games[:-1]:
        pocket.correct(game, note="later")
    pocket.delete(games[-1])
    changes = desk.takes(pocket).changes
    assert len(changes) == 16 and changes[0].startswith("This game is deleted")
    pocket.rename("Bo", "Bob"), pocket.undo()
    assert desk.takes(pocket).changes == (
        "The file has new changes, but your results stay the same.",
    )


@pytest.mark.parametrize("kind", [FULL, KILL])
def test_taking_a_merge_back_that_is_stopped_at_any_write_can_be_run_again(
    desk, pocket, tmp_path, kind
):
    continued = desk.begin()
    desk.duet(), pocket.takes(desk), pocket.finish(continued), pocket.duet("X"), pocket.begin()
    before = desk.rows(), desk.games.files(*FOLDERS)
    desk.takes(pocket)
    merge = desk.changes()["change_id"][0]
    for nth in count():
        copy = Copy(shutil.copytree(desk.home, tmp_path / f"try{nth}"))
        try:
            with trouble(kind, nth):
                history.undo(merge, copy.home)
            break
        except (Killed, DiskTrouble):
            copy.games.catch_up(), history.undo(merge, copy.home)
            assert (copy.rows(), copy.games.files(*FOLDERS)) == before
    assert nth > 10


@pytest.mark.skipif(sys.platform == "win32", reason="a file's size has no limit there")
def test_a_disk_with_no_room_for_the_record_leaves_a_merge_whole(desk, pocket):
    import resource

    desk.whole(), desk.whole(), desk.whole()
    room = len(desk.files()["record.csv"]) - 100
    pocket.whole(["X", "Y", "Z"]), pocket.begin(["X", "Y", "Z"]), desk.takes(pocket)
    merged, usual = desk.files(), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, usual[1]))
    try:
        with pytest.raises(DiskTrouble, match=r"record\.csv"):
            desk.undo()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert desk.files() == merged
    desk.undo()
    assert desk.players() == {"Ann", "Bo", "Cy"}


def test_a_clock_that_was_wrong_once_dates_no_later_change(desk, pocket, monkeypatch):
    game = desk.duet()
    with monkeypatch.context() as patch:
        patch.setattr(changes, "read_clock", lambda: datetime(2999, 12, 31, 23, 59, tzinfo=UTC))
        pocket.correct(pocket.duet(), note="from the future")
    desk.exchanges(pocket)
    desk.correct(game, note="now"), desk.mark("Berlin"), desk.rename("Ann", "Annie")
    pocket.takes(desk)
    listed = pocket.changes()
    assert (abs(listed["at"][:4] - datetime.now()) < timedelta(minutes=5)).all()
    assert listed["what"][1].startswith("Renamed") and pocket.players() == {"Annie", "Bo"}


def take_in(copy, name):
    assert conflict_copies.find_conflict_copies(copy.home) == [name]
    other = conflict_copies.read(copy.home, name)
    report = backups.CopyImport.carry_out(copy.home, other, name, PreviewDecisions())
    assert conflict_copies.find_conflict_copies(copy.home) == []
    return report


@pytest.mark.parametrize("name", ["record (conflicted copy).csv", "history.sync-conflict-A.csv"])
def test_a_conflict_copy_of_the_record_or_the_history_is_taken_in(desk, other, name):
    game = desk.duet()
    shutil.copytree(desk.home, other.home)
    new, ours = other.duet("Cy"), desk.duet("Di")
    other.save([row | {"note": "theirs"} for row in other.sheet()])
    if name.startswith("record"):
        other.games.catch_up()
    data = other.files()["record.csv" if name.startswith("record") else "history.csv"]
    (desk.home / name).write_bytes(data)
    (desk.home / "history of art.csv").write_text("painter,year\nGiotto,1305\n")
    assert new not in desk.rows()
    assert take_in(desk, name).added == (new,)
    assert set(desk.rows()) == {game, new, ours} and desk.column(game, "note")[0] == "theirs"
    assert data in desk.files().values()
    desk.undo()
    assert conflict_copies.find_conflict_copies(desk.home) == [name] and new not in desk.rows()


@pytest.mark.parametrize("name", ["{} (1)", "{}-laptop", "{}.sync-conflict-2026-A", "Copy of {}"])
@pytest.mark.parametrize("went_on_here", [False, True])
def test_a_conflict_copy_of_a_journal_is_taken_in(desk, other, name, went_on_here):
    game = desk.begin()
    shutil.copytree(desk.home, other.home)
    other.finish(game), desk.play(game, went_on_here)
    name = f"games/playing/{name.format(game)}.csv"
    shutil.copy(other.games.path("played", game), desk.home / name)
    assert desk.games.ids("playing") == [game]
    take_in(desk, name)
    assert len(questions.list_open_questions(desk.home)) == went_on_here
    assert (
        len(desk.games.ids("played")) == 1
        and len(desk.games.settle_and_list_running()[0]) == went_on_here
    )


def test_an_older_journal_in_a_second_folder_does_not_count(desk):
    game = desk.begin()
    older = desk.games.path("playing", game).read_bytes()
    desk.finish(game)
    desk.games.path("playing", game).write_bytes(older)
    assert Copy(desk.home).games.settle_and_list_running() == ([], []) and list(desk.rows()) == [
        game
    ]
    desk.tap(game, Undo())
    take_in(desk, f"games/playing/{game} (1).csv")
    assert older in desk.files().values() and len(desk.games.open(game).moves) == 8


def test_a_journal_that_arrives_before_or_after_its_change_keeps_a_correction(desk, other):
    game = desk.begin()
    shutil.copytree(desk.home, other.home)
    other.correct(other.finish(game), [3, 6, 3])
    shutil.copy(other.home / "record.csv", desk.home)
    desk.games.catch_up()
    assert desk.column(game) == [3, 6, 3]
    shutil.copytree(other.home / "games", desk.home / "games", dirs_exist_ok=True)
    desk.games.catch_up()
    assert desk.rows() == other.rows() and desk.games.settle_and_list_running() == ([], [])
