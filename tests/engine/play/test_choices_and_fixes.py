import folders
import pytest
from playing import PAIR, stored

from engine import IllegalMove, duet, two_words
from engine.duet import Agent, Assassin, Bystander, Guess, Stop
from engine.duet.moves import Giving, LastingWords
from engine.play import narration
from engine.play.journal import Entry, Journal, Redo, Rename, Undo, now
from engine.storage import journal_file
from engine.storage.upgrades.old_events import FixTurn
from engine.two_words import Guessed, Joined, Missed, WrongGuess
from engine.two_words.fixes import FixGo
from engine.two_words.moves import Setting
from scripts.scenes import WORDS

THREE = two_words.Game.new(["Ann", "Bo", "Cy"])
REFEREED = duet.Game.new(PAIR, key=duet.Key.deal("test1"))


def played(game, *actions):
    """Every journal here also goes through its file."""
    journal = Journal.begin(game)
    for action in actions:
        journal = journal.add(Entry(action, now()))
    assert journal_file.read(journal.id, journal_file.write(journal)) == journal
    return journal


def test_the_referee_never_assumes_a_giver():
    assert REFEREED.giver is None
    assert played(REFEREED, Giving("Bo")).game.giver == 1
    miss = Guess("Bo", REFEREED.key.a.index("bystander"))
    assert duet.Game.new(PAIR, 1, key=REFEREED.key).play(miss).giver is None
    assert duet.Game.new(PAIR, key=REFEREED.key, two_clues=True).play(miss).giver is None
    assert REFEREED.play(miss).giver == 1


def test_undo_returns_to_the_choice_that_stood_before_the_move():
    assert played(REFEREED, Giving("Bo"), Guess("Ann", 10), Undo()).game.giver == 1
    journal = played(THREE, Setting("Bo"), Guessed("Bo", "Cy"), Undo())
    assert (journal.game.setter, narration.describe_undo(journal)) == ("Bo", "Bo is setting")


def test_choosing_what_is_chosen_leaves_nothing_to_undo():
    assert len(played(THREE, Setting("Bo"), Setting("Bo")).done) == 1
    assert not played(duet.Game.new(PAIR), Giving("Ann")).done


def test_a_go_is_fixed_under_later_ones_and_the_fix_is_undone():
    goes = [Guessed("Ann", "Bo"), Missed("Bo"), Guessed("Cy", "Ann"), Guessed("Bo", "Ann")]
    fix = FixGo(0, "guessed", "Cy")
    assert played(THREE, *goes, fix).game.piles == {"Ann": 3, "Bo": 1, "Cy": 2}
    assert played(THREE, *goes, fix, Undo()).game == played(THREE, *goes).game
    assert played(THREE, *goes, fix, Undo(), Redo()).game.piles["Cy"] == 2
    assert narration.describe_undo(played(THREE, *goes, fix)) == "Fixed the quest of Ann"


@pytest.mark.parametrize("outcome", ["guessed", "missed", "skipped", "wrong"])
@pytest.mark.parametrize("attempts", [0, 1])
def test_a_pairs_go_takes_any_outcome(outcome, attempts):
    moves = [*[WrongGuess("Ann")] * attempts, Missed("Ann"), WrongGuess("Bo")]
    game = played(two_words.Game.new(PAIR), *moves, FixGo(0, outcome, "Bo")).game
    assert ([go.outcome for go in game.goes], game.setter_awaiting_retry) == ([outcome], "Bo")


def test_a_go_cannot_be_given_to_someone_who_had_not_come():
    with pytest.raises(IllegalMove, match="Di is not in this game"):
        played(THREE, Missed("Ann"), Joined("Di"), FixGo(0, "guessed", "Di"))


def test_a_turns_agents_ending_and_bystander_are_fixed():
    moves = [Agent("Bo", 3), Agent("Bo", 4), Stop("Bo"), Agent("Ann")]
    fixes = [FixTurn(0, "remove_agent 3"), FixTurn(0, "bystander"), FixTurn(1, "add_agent")]
    game = played(duet.Game.new(PAIR, 9, 0), *moves, *fixes, FixTurn(0, "bystander 7")).game
    assert (game.found_by_side, game.tokens) == ((2, 1), 7)
    assert (game.board.agents, game.board.marks) == ({4}, {(7, 1)})


def test_a_lost_game_goes_on_when_its_assassin_was_a_bystander():
    game = played(duet.Game.new(PAIR), Assassin("Bo", 2), FixTurn(0, "bystander")).game
    assert (game.over, game.board.marks) == (False, {(2, 1)})


@pytest.mark.parametrize(
    ("fix", "named"),
    [
        ("assassin", "“Ann found an agent” illegal. The game is over"),
        ("remove_agent", "“Bo ended the turn” illegal. Bo must guess"),
    ],
)
def test_a_fix_that_spoils_a_later_move_names_it(fix, named):
    with pytest.raises(IllegalMove, match=named):
        played(duet.Game.new(PAIR), Agent("Bo"), Stop("Bo"), Agent("Ann"), FixTurn(0, fix))


def test_what_the_referee_revealed_stays():
    with pytest.raises(IllegalMove, match="Tableside has revealed"):
        played(REFEREED, Guess("Ann", 10), FixTurn(0, "remove_agent 10"))


def test_typed_words_outlast_an_undo_of_the_moves_before_them():
    journal = played(
        duet.Game.new(PAIR), Agent("Bo"), LastingWords(WORDS), Undo(), Bystander("Bo", 3)
    )
    assert (journal.game.agents_found, journal.game.board.visible) == (0, WORDS)


def test_new_words_outlast_an_undo_of_words_from_format_1():
    new = ["", *WORDS[1:]]
    moves = [Agent("Bo"), duet.Words(WORDS), LastingWords(new), Undo()]
    assert played(duet.Game.new(PAIR), *moves).game.board.visible == WORDS[1:]


def test_a_new_name_holds_from_the_start_and_is_undone():
    moves = [Guessed("Ann", "Bo"), Joined("Di"), Rename("Bo", "Bob"), Rename("Di", "Bo")]
    assert played(THREE, *moves).game.piles == {"Ann": 1, "Bob": 1, "Cy": 0, "Bo": 0}
    assert played(THREE, *moves, Undo(), Undo()).game.players == ("Ann", "Bo", "Cy", "Di")
    assert played(REFEREED, Giving("Bo"), Rename("Bo", "Bob")).game.side_name(1) == "Bob"
    with pytest.raises(IllegalMove, match="Cy is at the table already"):
        played(THREE, Rename("Bo", "cy"))


def test_a_go_that_is_undone_and_entered_again_offline_counts(games):
    game_id = stored(games, THREE, Missed("Ann"), Missed("Bo"))
    for tap, action in enumerate([Guessed("Cy", "Bo"), Undo(), Guessed("Cy", "Bo")]):
        journal = games.play(game_id, action, 2, "tablet", f"t{tap}")
    assert (journal.game.level, journal.game.piles["Bo"]) == (2, 1)


def test_a_format_1_journal_is_only_appended_to_and_says_when_it_became_format_2():
    folder = folders.FIXTURES / "format-1" / "games" / "playing"
    for path in folder.iterdir():
        data = path.read_bytes()
        journal = journal_file.read(path.stem, data)
        for name in ("Zed", "Zoe"):
            journal = journal.add(Entry(Rename(journal.game.players[0], name), now()))
            data += journal_file.last_entry_bytes(journal)
        assert data == journal_file.write(journal)
        assert data.count(b"\nformat,,,2,") == 1
        assert journal_file.read(path.stem, data).game.players[0] == "Zoe"


def test_a_tap_with_the_clock_at_1970_can_be_read_again():
    journal = played(THREE).add(Entry(Missed("Ann"), now().replace(1970, 1, 1)))
    assert journal_file.read(journal.id, journal_file.write(journal)) == journal


@pytest.mark.parametrize("time", ["2026-12-25 20:15", "2026-12-25T20:15", "25.12.2026 20:15"])
def test_a_whole_last_row_with_a_retyped_time_is_not_torn(time):
    data = journal_file.write(played(THREE)) + f"missed,Ann,,,,,,{time}\r\n".encode()
    assert len(journal_file.read("x", data).game.goes) == 1
