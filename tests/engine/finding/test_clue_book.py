"""What the clue book holds, and what it never does."""

from dataclasses import replace

import pytest
from playing import stored

from engine import duet, two_words
from engine.duet import Agent, Assassin, Bystander, Clue, Stop
from engine.duet.fixes import EditClue
from engine.editing import edits
from engine.errors import DiskTrouble
from engine.finding import clue_book
from engine.finding.clue_book import ClueBook
from engine.finding.clue_index import get_index
from engine.finding.search import Search
from engine.play.journal import Abandon, Rename, Star, Undo
from engine.storage import store
from engine.two_words import Guessed, Missed
from engine.two_words.fixes import FixClue, FixGo, FixSetter, Settle
from engine.two_words.moves import DISCARDED, Finished, GaveClue
from scripts.scenes import WORDS

FIRST_LEVEL = [
    Guessed("Ann", "Bo", clue_and_quest="hidden bombs|Minesweeper"),
    Missed("Bo", clue_and_quest="falling bricks|Tetris"),
    Missed("Cy"),
]
NO_CLUES = [Missed("Ann"), Missed("Bo"), Missed("Cy")]


def party(games, *moves):
    return stored(games, two_words.Game.new(["Ann", "Bo", "Cy"]), *moves)


def whole_party(games):
    last_go = Guessed("Cy", "Ann", clue_and_quest="wooden sheep|Catan")
    return party(games, *FIRST_LEVEL, *NO_CLUES, *NO_CLUES[:2], last_go)


def book_in(home):
    record = store.read(home)
    return ClueBook(record, get_index(home).fetch(record.ids_by_start_time))


def entries(home, giver=""):
    book = book_in(home)
    return list(map(book.with_todays_names, book.entries(book.record.ids_by_start_time, giver)))


def lines(home, giver=""):
    return [
        f"{'*' * is_starred}{'+'.join(clue.givers)}: {clue.text} = {'+'.join(clue.answers)}"
        for _game_id, clue, is_starred in entries(home, giver)
    ]


def found(home, words):
    book = book_in(home)
    return Search(book, words).games(book.record.ids_by_start_time)


def test_a_clue_of_two_words_has_its_giver_quest_guesser_and_category(games, home):
    whole_party(games)
    assert lines(home) == [
        "Ann: hidden bombs = Minesweeper",
        "Bo: falling bricks = Tetris",
        "Cy: wooden sheep = Catan",
    ]
    first, second, last = (entry.clue for entry in entries(home))
    assert (first.guessers, second.guessers) == (["Bo"], [])
    assert (first.details["category"], last.details["category"]) == ("Video Games", "Board Games")


def test_a_clue_of_duet_hides_its_turns_words_among_others_that_lay_open(games, home):
    stored(
        games,
        duet.Game.new([["Ann", "Cy"], "Bo"]),
        duet.Words(WORDS),
        *(Clue("Ann", "sea", 2), Agent("Bo", 1), Agent("Bo", 15), Stop("Bo")),
        *(Clue("Bo", "cold", 3), Agent("Ann", 7), Agent("Ann"), Bystander("Ann", 3)),
        *(Clue("Ann", "music", 1), Assassin("Bo", 10)),
    )
    assert lines(home) == [
        "Ann+Cy: sea 2 = harbour+lighthouse",
        "Bo: cold 3 = glacier",
        "Ann+Cy: music 1 = ",
    ]
    cold = entries(home)[1].clue.details
    assert (len(cold["choices"]), cold["agents"]) == (9, 2)
    assert "glacier" in cold["choices"] and not {"harbour", "lighthouse"} & set(cold["choices"])
    assert cold["choices"] == sorted(cold["choices"], key=WORDS.index)
    assert len(lines(home, "Cy")) == 2


def test_a_starred_clue_comes_first_and_once(games, home):
    whole_party(games)
    games.play(whole_party(games), Star(8, "wooden sheep"))
    assert lines(home)[0] == "*Cy: wooden sheep = Catan"
    assert [entry.is_starred for entry in entries(home)] == [True, *[False] * 5]


def test_of_two_clues_with_one_text_only_the_starred_one_has_the_star(games, home):
    turns = [Clue("Ann", "sea", 1), Bystander("Bo"), Clue("Bo", "sea", 1), Assassin("Ann")]
    games.play(stored(games, duet.Game.new(["Ann", "Bo"]), *turns), Star(1, "sea 1"))
    assert lines(home) == ["*Bo: sea 1 = ", "Ann: sea 1 = "]


def test_a_star_that_came_without_its_journal_counts(desk, other):
    desk.tap(whole_party(desk.games), Star(0, "hidden bombs"))
    other.imports((desk.home / "history.csv").read_text(encoding="utf-8-sig"))
    assert lines(other.home) == lines(other.home, "Ann") == ["*Ann: hidden bombs = Minesweeper"]
    assert lines(other.home, "Bo") == []
    assert len(found(other.home, "MINESWEEPER")) == 1


def test_a_best_clue_that_a_spreadsheet_adds_to_a_tracked_game_counts(desk):
    whole_party(desk.games)
    rows = [row | {"best_clue": "", "best_clue_for": ""} for row in desk.sheet()]
    rows[1] |= {"best_clue": "pink vacuum", "best_clue_for": "Kirby"}
    desk.save(rows)
    assert lines(desk.home, "Bo") == ["*Bo: pink vacuum = Kirby", "Bo: falling bricks = Tetris"]


def test_a_running_or_abandoned_game_gives_nothing_away(games, home):
    game_id = party(games, *FIRST_LEVEL, GaveClue("Ann", "jumping plumber|Mario"))
    assert lines(home) == found(home, "mario") == []
    games.play(game_id, Abandon())
    assert lines(home) == found(home, "mario") == []


def test_finishing_early_leaves_out_the_go_in_play(games, home):
    party(games, *FIRST_LEVEL, GaveClue("Ann", "jumping plumber|Mario"), Finished())
    assert len(lines(home)) == 2
    assert found(home, "mario") == found(home, "plumber") == []


def test_finishing_early_keeps_the_clues_of_goes_that_were_over(games, home):
    party(games, *FIRST_LEVEL, Guessed("Ann", "Cy", clue_and_quest="green tunic|Link"), Finished())
    assert lines(home)[-1] == "Ann: green tunic = Link"
    assert len(found(home, "link")) == 1


@pytest.mark.parametrize("record_is_writable", [True, False])
def test_undo_takes_a_quest_out_again_even_if_it_was_starred(
    games, home, monkeypatch, record_is_writable
):
    game_id = whole_party(games)
    games.play(game_id, Star(8, "wooden sheep"))
    assert found(home, "catan") == [game_id]

    def refuse(*_arguments):
        raise DiskTrouble("The disk is full.")

    if not record_is_writable:
        monkeypatch.setattr(store, "write", refuse)
    games.play(game_id, Undo())
    assert (game_id in store.read(home).games) != record_is_writable
    assert lines(home) == found(home, "catan") == []


def test_a_star_does_not_bring_back_a_go_that_was_undone(desk):
    game_id = desk.tap(whole_party(desk.games), Star(8, "wooden sheep"), Star(0, "hidden bombs"))
    desk.tap(game_id, Undo(), GaveClue("Cy", "wooden sheep|Catan"), Finished())
    desk.undo()  # The second star goes, and the record has the first again.
    assert desk.column(game_id, "best_clue_for")[2] == "Catan"
    assert len(lines(desk.home)) == 2
    assert found(desk.home, "catan") == []


def test_fixes_after_the_end_show_at_once(games, home):
    game_id = whole_party(games)
    games.play(game_id, Star(0, "hidden bombs"))
    assert found(home, "minesweeper") == [game_id]
    games.play(game_id, FixClue(0, "buried bombs|Сапёр"))
    games.play(game_id, FixGo(8, "skipped"))
    games.play(game_id, FixSetter(1, "Cy"))
    assert lines(home) == ["*Ann: buried bombs = Сапёр", "Cy: falling bricks = Tetris"]
    assert found(home, "minesweeper") == found(home, "catan") == []


def test_a_clue_that_only_a_fix_wrote_is_there(games, home):
    party(games, *NO_CLUES * 3, FixClue(1, "pink vacuum|Kirby"))
    stored(games, duet.Game.new(["Ann", "Bo"]), Assassin("Bo"), EditClue(0, "0|sea|2"))
    assert sorted(lines(home)) == ["Ann: sea 2 = ", "Bo: pink vacuum = Kirby"]


def test_a_discarded_clue_has_no_guesser(games, home):
    games.play(whole_party(games), Settle(0, DISCARDED))
    clue = entries(home)[0].clue
    assert (clue.guessers, clue.details["outcome"]) == ([], "discarded")


def test_a_quest_with_no_clue_is_found_but_has_no_card(games, home):
    game_id = party(games, Missed("Ann", clue_and_quest="|Portal"), *NO_CLUES[1:], Finished())
    assert (lines(home), found(home, "portal")) == ([], [game_id])


def test_a_deleted_game_is_out_until_it_is_brought_back(desk):
    game_id = whole_party(desk.games)
    assert len(lines(desk.home)) == 3
    desk.delete(game_id)
    assert lines(desk.home) == found(desk.home, "catan") == []
    edits.undelete(desk.home, game_id)
    assert len(lines(desk.home)) == 3


def test_renames_and_merges_show_at_once(desk):
    game_id = whole_party(desk.games)
    desk.duet("Annie", "Di")
    assert lines(desk.home, "Ann") == ["Ann: hidden bombs = Minesweeper"]
    desk.rename("Ann", "Annie")
    desk.rename("Bo", "Robert")
    desk.tap(game_id, Rename("Cy", "Eve"))
    assert sorted(lines(desk.home, "Annie")) == [
        "Annie: harbour 2 = ",
        "Annie: hidden bombs = Minesweeper",
    ]
    assert lines(desk.home, "Eve") == ["Eve: wooden sheep = Catan"]
    assert ["Robert"] in [entry.clue.guessers for entry in entries(desk.home)]


def test_a_player_whom_a_correction_puts_in_a_seat_has_its_clues(desk):
    game_id = whole_party(desk.games)
    play = edits.read_editable_game(desk.home, game_id)
    seats = [play.seats[0], replace(play.seats[1], name="Di"), play.seats[2]]
    edits.correct(desk.home, game_id, replace(play, seats=seats))
    assert lines(desk.home, "Di") == ["Di: falling bricks = Tetris"]


def test_a_star_leaves_with_a_player_whom_a_correction_removes(desk):
    four = two_words.Game.new(["Ann", "Bo", "Cy", "Di"])
    game_id = stored(
        desk.games, four, *NO_CLUES, Missed("Di", clue_and_quest="red cap|Mario"), Finished()
    )
    desk.tap(game_id, Star(3, "red cap"))
    assert lines(desk.home) == ["*Di: red cap = Mario"]
    play = edits.read_editable_game(desk.home, game_id)
    edits.correct(desk.home, game_id, replace(play, seats=play.seats[:3]))
    assert lines(desk.home) == ["Di: red cap = Mario"]


def test_a_shuffle_has_each_playable_clue_once_in_the_order_of_its_seed(desk):
    whole_party(desk.games)
    whole_party(desk.games)
    desk.duet()
    every = entries(desk.home)
    orders = [[entry.clue.text for entry in clue_book.shuffled(every, seed)] for seed in range(9)]
    for order in orders:
        assert sorted(order) == ["falling bricks", "hidden bombs", "wooden sheep"]
    assert len(set(map(tuple, orders))) > 1
    assert clue_book.shuffled(every, 3) == clue_book.shuffled(every, 3)
