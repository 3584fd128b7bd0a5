"""The clue sheet follows from a game's moves."""

import folders
import pytest
from playing import PAIR, stored

from engine import IllegalMove, duet
from engine.duet import Agent, Bystander, Clue, Stop, clue_sheet
from engine.duet.fixes import EditClue
from engine.duet.moves import StillOpen
from engine.duet.turn_edits import EditTurn
from engine.play import starred_clue
from engine.play.journal import Undo
from engine.storage import journal_file
from engine.storage.journals import Journals
from engine.storage.upgrades.old_events import Credit, FixTurn
from scripts.scenes import WORDS

RAILWAY = [Clue("Ann", "railway", 2), Agent("Bo", 0), Bystander("Bo", 1)]
COLD = [Clue("Bo", "cold", 1), Agent("Ann", 2), Stop("Ann")]
SEA = [Clue("Ann", "sea", 1), Agent("Bo", 3), Agent("Bo", 4)]


@pytest.fixture
def sheet(games, home):
    def sheet(*moves, **options):
        game_id = stored(games, duet.Game.new(PAIR, **options), *moves)
        return clue_sheet.list_clues(Journals(home).open(game_id).steps)

    return sheet


def read(entries):
    return [(entry.clue.word, entry.found, entry.agents_left) for entry in entries]


def test_an_agent_beyond_its_clue_counts_for_the_sides_oldest_open_one(sheet):
    entries = sheet(*RAILWAY, *COLD, *SEA)
    assert read(entries) == [("railway", [0], 0), ("cold", [2], 0), ("sea", [3, 4], 0)]
    assert [entry.giver for entry in entries] == [0, 1, 0]
    assert read(sheet(*RAILWAY, *COLD, *SEA, Agent("Bo", 5)))[2] == ("sea", [3, 4, 5], 0)


def test_the_clues_to_star_list_the_words_of_their_own_turns(games):
    moves = duet.Words(WORDS), *RAILWAY, *COLD, *SEA, duet.Assassin("Bo")
    journal = games.open(stored(games, duet.Game.new(PAIR), *moves))
    answers = [clue.answer for clue in starred_clue.given_clues(journal)]
    assert answers == ["lantern", "ice cream", "walrus, compass"]


def test_a_turn_with_two_clues_lists_each_word_once(sheet):
    entries = sheet(*RAILWAY[:2], Clue("Ann", "sea", 1), Agent("Bo", 3), Agent("Bo", 4))
    assert read(entries) == [("railway", [0], 0), ("sea", [3, 4], 0)]


def test_a_refereed_turn_and_sudden_death_have_their_own_agents(games):
    key = duet.Key.deal("sheet")
    first, second = [card for card, role in enumerate(key.a) if role == "agent"][:2]
    moves = duet.Guess("Bo", first), Stop("Bo"), duet.Guess("Bo", second)
    journal = games.open(stored(games, duet.Game.new(PAIR, 1, key=key), *moves))
    assert clue_sheet.agents_by_turn(journal.steps) == {0: [first], 1: [second]}


def test_the_oldest_open_clue_is_served_first_and_never_the_other_sides(sheet):
    missed = [Clue("Ann", "a", 1), Bystander("Bo"), Clue("Bo", "b", 1), Bystander("Ann")] * 2
    entries = sheet(*missed, Clue("Ann", "zero", 0), Agent("Bo"))
    assert [entry.agents_left for entry in entries] == [0, 1, 1, 1, 0]


@pytest.mark.parametrize("clue", [[], [Clue("Ann", "sea")]])
def test_no_agent_is_beyond_a_number_that_was_not_typed(sheet, clue):
    assert sheet(*RAILWAY, *COLD, *clue, Agent("Bo"), Agent("Bo"))[0].agents_left == 1


def test_an_agent_of_sudden_death_counts_for_the_oldest_open_clue(sheet):
    assert read(sheet(*RAILWAY, Agent("Bo"), turns=1)) == [("railway", [0], 0)]
    assert sheet(*RAILWAY, Agent("Ann"), turns=1)[0].agents_left == 1


def test_a_count_that_was_set_holds_and_later_agents_count_from_it(sheet):
    moves = *RAILWAY, *COLD, *SEA, StillOpen("0", 2)
    assert [entry.agents_left for entry in sheet(*moves)] == [2, 0, 0]
    assert sheet(*moves, Agent("Bo"))[0].agents_left == 1
    assert sheet(*moves, Undo())[0].agents_left == 0
    assert sheet(*RAILWAY, StillOpen("0", 0), turns=1)[0].agents_left == 0


@pytest.mark.parametrize(
    ("fix", "counts"),
    [
        (EditClue(0, "0||"), {"sea": 1}),
        (EditClue(1, "0|cold|3"), {"railway": 2, "cold": 2, "sea": 1}),
        (EditClue(2, "0||"), {"railway": 2}),
        (EditClue(2, "0|ocean|2"), {"railway": 2, "ocean": 1}),
        (EditTurn(0, "split 0"), {"railway": 2, "sea": 1}),
    ],
)
def test_a_count_stays_with_its_clue_through_fixes(sheet, fix, counts):
    moves = *RAILWAY, *COLD[1:], *SEA, StillOpen("0", 2), StillOpen("1", 1)
    assert {entry.clue.word: entry.agents_left for entry in sheet(*moves, fix)} == counts


def test_a_clue_is_corrected_in_a_refereed_game_that_is_over(sheet):
    key = duet.Key.deal("sheet")
    moves = duet.Guess("Bo", key.a.index("assassin")), EditClue(0, "0|oops|2")
    assert read(sheet(*moves, key=key)) == [("oops", [], 2)]


@pytest.mark.parametrize(
    "move",
    [
        EditClue(1, "0|sea|1"),
        EditClue(0, "1|sea|1"),
        EditClue(0, "sea"),
        StillOpen("1", 1),
        StillOpen("0", -1),
    ],
)
def test_only_a_clue_that_is_there_can_be_changed(sheet, move):
    with pytest.raises(IllegalMove):
        sheet(*RAILWAY, move)


def test_no_clues_make_no_sheet(sheet):
    assert sheet(Agent("Bo"), Stop("Bo")) == []


def test_a_clue_written_late_has_its_turns_agents_and_no_others(sheet):
    entries = sheet(Agent("Bo"), Clue("Ann", "sea", 3), Stop("Bo"), Agent("Ann"))
    assert read(entries) == [("sea", [None], 2)]


def test_nothing_is_open_without_a_number_or_on_a_finished_side(sheet):
    assert read(sheet(Clue("Ann", "sea"))) == [("sea", [], 0)]
    assert sheet(Clue("Ann", "sea", 10), *[Agent("Bo")] * 9)[0].agents_left == 0


def test_a_refereed_guess_counts_if_it_met_an_agent(sheet):
    key = duet.Key.deal("sheet")
    agent, bystander = key.a.index("agent"), key.a.index("bystander")
    moves = Clue("Ann", "sea", 2), duet.Guess("Bo", agent), duet.Guess("Bo", bystander)
    assert read(sheet(*moves, key=key)) == [("sea", [agent], 1)]


def test_a_stored_credit_comes_before_our_guess(sheet):
    moves = *RAILWAY, *COLD, *SEA, Credit("railway", 3)
    assert read(sheet(*moves)) == [("railway", [0], 0), ("cold", [2], 0), ("sea", [3, 4], 0)]
    assert read(sheet(*moves, EditClue(0, "0|rail|2")))[0] == ("rail", [0], 0)
    needed = sheet(*RAILWAY, *COLD, *SEA[:-1], Credit("railway", 3))
    assert read(needed) == [("railway", [0], 0), ("cold", [2], 0), ("sea", [3], 1)]
    late = sheet(*RAILWAY, Agent("Bo"), Credit("railway"), turns=1)
    assert read(late) == [("railway", [0], 0)]


def test_a_credit_lapses_with_its_agent(sheet):
    entries = sheet(*RAILWAY, *COLD, *SEA, Credit("railway", 3), FixTurn(2, "remove_agent 3"))
    assert read(entries) == [("railway", [0], 1), ("cold", [2], 0), ("sea", [4], 0)]


def test_the_stored_journal_of_format_4_opens():
    file = folders.FIXTURES / "format-4" / "duet-sheet.csv"
    journal = journal_file.read("sheet", file.read_bytes())
    assert read(clue_sheet.list_clues(journal.steps)) == [("weather", [None], 2), ("sea", [4], 0)]
    board = journal.game.board
    assert {card: board.words[card] for card in board.agents} == {4: "compass", 11: ""}
