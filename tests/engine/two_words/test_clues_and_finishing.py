"""A given clue stays with its go, and a game can be counted after a whole level."""

import folders
import pytest

from engine import history, stats, two_words
from engine.errors import IllegalMove
from engine.evenings import milestones
from engine.play import starred_clue
from engine.play.journal import Rename, Star, Undo
from engine.storage import journal_file, store
from engine.two_words import Guessed, Left, Missed, Skipped, WrongGuess
from engine.two_words.fixes import FixClue, FixGo, FixSetter, Settle
from engine.two_words.moves import DISCARDED, STANDS, Finished, GaveClue, Setting
from engine.two_words.story import chapters

THREE = ["Ann", "Bo", "Cy"]
BOMBS, PILES = GaveClue("Ann", "hidden bombs|Minesweeper"), GaveClue("Bo", "brick piles|Tetris")
LEVEL = [BOMBS, Guessed("Ann", "Cy"), PILES, Missed("Bo"), Guessed("Cy", "Ann")]


def played(games, players, *moves):
    journal = games.start(two_words.Game.new(players))
    for move in moves:
        games.play(journal.id, move)
    return games.open(journal.id)


def said(journal):
    return [(go.setter, go.clue, go.quest) for go in journal.game.goes]


@pytest.mark.parametrize(
    "instead", [[Setting("Bo")], [Setting(), Setting("Bo")], [Left("Ann")], []]
)
def test_a_clue_never_passes_to_another_go(games, instead):
    journal = played(games, THREE, BOMBS, *instead, Missed("Bo"))
    assert (said(journal), journal.game.clue) == ([("Bo", "", "")], "")


def test_a_clue_outlasts_a_wrong_attempt_and_is_the_only_one(games):
    journal = played(games, THREE[:2], BOMBS, WrongGuess("Ann"))
    assert journal.game.clue == "hidden bombs"
    assert "Minesweeper" not in repr(journal.game)
    for move in (PILES, Skipped("Ann")):
        with pytest.raises(IllegalMove):
            journal.game.play(move)
    assert journal.game.play(WrongGuess("Ann")).goes[0].quest == "Minesweeper"


def test_fixes_leave_each_clue_with_its_go(games):
    journal = played(games, THREE, *LEVEL, FixSetter(0, "Bo"), FixClue(1, ""))
    assert said(journal)[:2] == [("Bo", "hidden bombs", "Minesweeper"), ("Ann", "", "")]


def test_gave_no_clue_and_back_loses_neither_clue_nor_star(games, home):
    journal = played(games, THREE, *LEVEL, Finished(), Star(0, "hidden bombs"), FixGo(0, "skipped"))
    assert (said(journal)[0], starred_clue.best_clue(journal)) == (("Ann", "", ""), None)
    games.play(journal.id, FixGo(0, "guessed", "Cy"))
    assert starred_clue.best_clue(games.open(journal.id)).answer == "Minesweeper"
    assert "hidden bombs" in set(history.load(home)["best_clue"])


def test_a_clue_that_is_written_again_keeps_its_quest(games):
    journal = played(games, THREE, BOMBS, GaveClue("Ann", "hidden booms"), Missed("Ann"))
    assert said(journal) == [("Ann", "hidden booms", "Minesweeper")]


def test_a_clue_that_is_erased_takes_its_quest_with_it(games):
    journal = played(games, THREE, BOMBS, GaveClue("Ann", ""), Skipped("Ann"))
    assert journal.game.goes[0].clue_and_quest == ""


def test_discarded_cards_leave_both_piles_and_can_be_given_back(games, home):
    journal = played(games, THREE, *LEVEL, Finished(), Settle(0, DISCARDED), Rename("Cy", "Cyd"))
    assert journal.game.piles == {"Ann": 1, "Bo": 0, "Cyd": 1}
    assert journal.game.discarded == 4
    assert said(journal)[0] == ("Ann", "hidden bombs", "Minesweeper")
    assert history.load(home)["score"].tolist() == [1, 0, 1]
    assert history.moves(home).loc[0, ["event", "guesser"]].tolist() == ["missed", ""]
    assert games.play(journal.id, Settle(0, STANDS)).game.piles == {"Ann": 2, "Bo": 0, "Cyd": 2}


@pytest.mark.parametrize(
    ("decision", "fix", "afterwards"),
    [
        (STANDS, FixClue(0, "other words"), ""),
        (DISCARDED, FixClue(0, "other words"), DISCARDED),
        (DISCARDED, FixSetter(0, "Cy"), DISCARDED),
        (DISCARDED, FixGo(0, "guessed", "Bo"), ""),
    ],
)
def test_what_a_later_fix_does_to_a_decision(games, decision, fix, afterwards):
    journal = played(games, THREE, *LEVEL, Settle(0, decision), fix)
    assert journal.game.goes[0].decision == afterwards


@pytest.mark.parametrize("fix", [Settle(1, DISCARDED), Settle(0, "shrug"), Settle(9, STANDS)])
def test_only_a_guessed_go_can_be_settled_and_only_in_two_ways(games, fix):
    with pytest.raises(IllegalMove):
        played(games, THREE, *LEVEL, fix)


@pytest.mark.parametrize("moves", [[], LEVEL[:2]])
def test_a_game_is_finished_early_only_after_a_whole_level(games, moves):
    with pytest.raises(IllegalMove, match="whole level"):
        played(games, THREE, *moves, Finished())


@pytest.mark.parametrize("later", [[PILES], [Guessed("Bo", "Cy"), Guessed("Cy", "Bo"), BOMBS]])
def test_in_the_middle_of_a_level_the_game_counts_as_of_the_last_whole_one(games, later):
    journal = played(games, THREE, *LEVEL, *later, Finished())
    assert journal.game == played(games, THREE, *LEVEL, Finished()).game
    story = chapters([journal.start, *(step.after for step in journal.steps)])
    assert [chapter.level for chapter in story] == [1, 1, 1]
    assert games.play(journal.id, Undo()).game == played(games, THREE, *LEVEL, *later).game


def test_averages_allow_for_the_levels_not_played(games, home):
    party = played(games, THREE, *LEVEL, Finished())
    pair = played(games, THREE[:2], Guessed("Ann", "Bo"), Missed("Bo"), Finished())
    assert (party.game.winners, pair.game.tier, pair.game.winners) == (("Ann", "Cy"), None, ())
    rows = history.load(home)
    assert set(rows["levels"]) == {"1"}
    assert rows[rows["game_id"] == pair.id]["won"].isna().all()
    assert stats.points(rows)["setting"].tolist() == [3, 0, 3]
    assert stats.cooperative_scores(rows)["score"].tolist() == [6]
    assert stats.tiers(rows).empty
    assert set(history.moves(home)["quest"]) >= {"Minesweeper", "Tetris"}
    games.play(party.id, Undo())
    assert games.open(party.id).game.players_with_cards == tuple(THREE)


def test_a_result_has_one_true_line(games, home):
    def line(winner):
        others = [name for name in THREE if name != winner]
        goes = [Missed(winner), *(Guessed(other, winner) for other in others), Finished()]
        game_id = played(games, THREE, *goes).id
        return milestones.describe_milestone(store.read(home), game_id)

    assert [line(winner) for winner in ("Ann", "Ann", "Bo", "Ann")] == [
        "A first win at Two Words for Ann",
        "Ann: 2 wins in a row",
        "A first win at Two Words for Bo",
        "Best at guessing: Ann, with 2 quests",
    ]


def test_a_journal_of_format_4_opens():
    path = folders.FIXTURES / "format-4" / "two_words.csv"
    journal = journal_file.read("stored", path.read_bytes())
    assert said(journal)[0] == ("Ann", "hidden bombs", "Minesweeper")
    assert (journal.game.level, journal.game.winners) == (1, ("Ann", "Cy"))
