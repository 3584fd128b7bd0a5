from itertools import permutations

import pytest
from copies import LOG, Copy

from engine import IllegalMove, history, two_words
from engine.play.journal import Note, Redo, Rename, Undo
from engine.two_words import Guessed, Joined


def test_changes_are_listed_newest_first_with_their_undos(desk):
    assert list(desk.changes()) == ["change_id", "at", "what", "undone"] and desk.changes().empty
    game = desk.whole()
    desk.imports(LOG, "log.csv"), desk.correct(game, [3, 6, 3]), desk.rename("Cy", "Cyril")
    desk.mark("Berlin"), desk.delete(game)
    desk.undo(2), desk.undo()
    listed = desk.changes()
    assert [what.split(":")[0] for what in listed["what"]] == [
        *("Redone", "Undone", "Deleted a game", "Marked a city as won on paper"),
        *("Renamed Cy to Cyril", "Corrected a game", "Imported log.csv"),
    ]
    assert listed["undone"].tolist() == [False, True, *[False] * 5]
    assert listed["at"].is_monotonic_decreasing
    assert "Ann 3, Bo 6, Cyril 3" in listed["what"][2] and "3 games" in listed["what"][4]


@pytest.mark.parametrize("order", list(permutations(range(4)))[::3])
def test_changes_are_undone_and_redone_in_any_order(desk, order):
    game = desk.whole()
    first = desk.rows()
    desk.rename("Cy", "Cyril"), desk.correct(game, [3, 6, 3], note="close")
    desk.rename("Cyril", "Sid"), desk.tap(game, Note("closer"))
    last, made = desk.rows(), desk.changes()["change_id"].tolist()
    for at in order:
        history.undo(made[at], desk.home), history.undo(made[at], desk.home)
    assert desk.rows() == first
    for undo in desk.changes()["change_id"][:4]:
        history.undo(undo, desk.home)
    assert desk.rows() == last


def test_redo_takes_back_the_undos_of_two_copies(desk, pocket):
    desk.delete(game := desk.duet())
    pocket.takes(desk)
    desk.undo(), pocket.undo(1), desk.takes(pocket), desk.undo(1)
    assert game not in desk.rows()


@pytest.mark.parametrize(
    ("call", "why"),
    [
        (lambda home: history.undo("nothing", home), "no change with the id"),
        (lambda home: history.delete("nothing", home), "no longer in the history"),
        (lambda home: history.rename("Zed", "Zoe", home), "No game has a player called Zed"),
        (lambda home: history.rename("Ann", "", home), "cannot be empty"),
        (lambda home: history.rename("Ann", "Ann", home), "has that name already"),
        (lambda home: history.rename("Ann", "bo", home), "sat in the same game"),
        (lambda home: history.rename("Di", "Ed", home), "both in an unfinished game"),
    ],
)
def test_what_cannot_be_done_is_refused_with_its_cause(desk, call, why):
    desk.duet(), desk.begin(["Di", "Ed", "Flo"])
    before = desk.files()
    with pytest.raises(ValueError, match=why):
        call(desk.home)
    assert desk.files() == before


def test_a_rename_reaches_running_and_deleted_games_and_paper_wins_and_no_journals_file(desk):
    finished, running, deleted = desk.whole(), desk.begin(), desk.duet()
    desk.mark("Berlin"), desk.delete(deleted)
    journals = {name: data for name, data in desk.files().items() if name.startswith("games/")}
    assert desk.rename("Bo", "Boris") == 2
    assert desk.files().items() > journals.items()
    desk.undo(1), desk.finish(running)
    assert desk.players() == {"Ann", "Boris", "Cy"} and desk.paper() == {("Berlin", "Ann", "Boris")}
    assert desk.column(finished, "guesser_1") == ["Boris", "Ann", "Ann"]
    moves = history.moves(desk.home)
    assert "Bo" not in {*moves["player"], *moves["guesser"]} and not moves["corrected"].any()
    desk.undo(1)
    assert desk.players() == {"Ann", "Bo", "Cy"} == set(history.game(running, desk.home).players)


def test_a_newcomer_may_have_the_name_that_a_rename_has_freed(desk):
    game = desk.begin(["Sam", "Bo", "Cy"])
    desk.rename("Sam", "Samantha")
    desk.tap(game, Joined("Sam"), Undo(), Joined("Sam"), Guessed("Sam", "Samantha"))
    desk.finish(game, guessed=False)
    assert desk.column(game, "player") == ["Samantha", "Bo", "Cy", "Sam"]
    assert desk.column(game) == [2, 1, 0, 1]
    assert Copy(desk.home).games.open(game).game.piles["Samantha"] == 2
    desk.undo()
    assert len(desk.players()) == 4 and desk.column(game, "player")[0] == "Sam"


def test_a_correction_may_bring_in_the_freed_name(desk):
    game = desk.duet("Sam")
    desk.rename("Sam", "Samantha")
    first, second = desk.sheet()
    desk.save([first, second | {"player": "Sam"}])
    assert desk.column(game, "player") == ["Samantha", "Sam"]


def test_two_who_sat_in_a_deleted_game_stay_two_in_it(desk):
    desk.duet("Annie"), desk.duet("Ann")
    desk.delete(both := desk.duet("Annie", "Ann"))
    desk.rename("Annie", "ann")
    desk.undo(1)
    assert desk.column(both, "player") == ["Annie", "Ann"] and len(desk.players()) == 3


def test_a_name_is_respelt_everywhere(desk):
    desk.duet("ann"), desk.whole(["ann", "Bo", "Cy"])
    desk.rename("ann", "Ann")
    assert desk.players() == {"Ann", "Bo", "Cy"}


def test_a_rename_in_the_tracker_is_a_change_to_that_game_and_undo_passes_over_it(desk):
    earlier, game = desk.whole(), desk.whole()
    desk.correct(game, [1, 6, 7])
    desk.tap(game, Rename("Cy", "Cyril"), Undo(), Redo())
    assert (desk.column(game, "player")[2], desk.column(game)) == ("Cyril", [1, 6, 7])
    assert desk.column(earlier, "player")[2] == "Cy"
    with pytest.raises(IllegalMove, match="at the table already"):
        desk.tap(game, Rename("Bo", "cyril"))
    desk.undo()
    assert desk.games.open(game).game.players == two_words.Game.new(["Ann", "Bo", "Cy"]).players


def test_an_undone_import_can_be_made_again(desk):
    first, second = desk.imports(LOG).added
    desk.delete(second), desk.undo(1)
    assert desk.rows() == {}
    assert desk.imports(LOG).added == tuple(desk.rows()) == (first, second)
