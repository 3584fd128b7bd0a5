import shutil
from datetime import datetime

import pytest
from playing import DUET_WIN, PAIR, after, party_game, stored, won_duet

from engine import duet, history, two_words
from engine.duet import Agent, Assassin, Bystander, Clue, Guess, InvalidClue, Stop, Words
from engine.editing import edits, renames
from engine.moves import cache, loading
from engine.play.journal import Abandon, Redo, Rename, Undo
from engine.record.result_rows import Seat, UntrackedGame
from engine.two_words.moves import Guessed, Joined, Left, Missed, Setting


@pytest.fixture(autouse=True)
def always_cached(monkeypatch):
    monkeypatch.setattr(loading, "WORTH_CACHING", 1)


def listed(*columns):
    chosen = history.moves()[list(columns)].astype(object)
    return list(chosen.where(chosen.notna(), None).itertuples(index=False, name=None))


def journals_read():
    totals = [0]
    history.moves(progress=lambda done, total: totals.append(total))
    return totals[-1]


def on_paper(won):
    seats = [Seat(name, won=won) for name in PAIR]
    return UntrackedGame("x", "entered", datetime(2024, 1, 5, 20), "duet", seats)


def test_an_empty_home_has_the_same_columns_and_stays_absent(home):
    empty = history.moves()
    assert empty.empty and not home.exists()
    assert empty.dtypes.to_dict() == history.sample_moves().dtypes.to_dict()


def test_a_duet_move_knows_its_turn_and_clue(games):
    played = [
        Clue("Ann", "sea", 2),
        Agent("bo"),
        Assassin("Bo"),
        Undo(),
        Agent("Bo"),
        Undo(),
        Redo(),
    ]
    played += [Stop("Bo"), InvalidClue("Bo"), Bystander("Ann"), Agent("Bo"), Assassin("Ann")]
    stored(games, duet.Game.new(PAIR, 3), *played)
    assert listed("event", "player", "giver", "turn", "guess", "clue_number", "tokens") == [
        ("clue", "Ann", "Ann", 1, None, 2, 3),
        ("agent", "Bo", "Ann", 1, 1, 2, 3),
        ("agent", "Bo", "Ann", 1, 2, 2, 3),
        ("stop", "Bo", "Ann", 1, None, 2, 3),
        ("invalid_clue", "Bo", "Bo", 2, None, None, 2),
        ("bystander", "Ann", "Bo", 2, 1, None, 1),
        ("agent", "Bo", "Ann", None, None, None, 0),
        ("assassin", "Ann", "Bo", None, None, None, 0),
    ]
    assert history.moves()["sudden_death"].tolist() == [False] * 6 + [True] * 2


def test_a_refereed_guess_appears_as_what_it_met(games):
    key, words = duet.Key.deal("test"), [f"w{letter}" for letter in "abcdefghijklmnopqrstuvwxy"]
    agent, assassin = key.a.index("agent"), key.a.index("assassin")
    game = duet.Game.new(PAIR, key=key)
    stored(games, game, Words(words), Guess("Bo", agent), Guess("Bo", assassin))
    assert [(e, c, w.lower()) for e, c, w in listed("event", "card", "word")] == [
        ("words", None, ""),
        ("agent", agent, words[agent]),
        ("assassin", assassin, words[assassin]),
    ]


def test_a_go_has_its_setter_guesser_and_level(games):
    party_game(games)
    level = [("guessed", "Ann", "Cy"), ("guessed", "Bo", "Ann"), ("missed", "Cy", "")]
    expected = [(*go, number) for number in (1, 2, 3) for go in level]
    assert listed("event", "player", "guesser", "level") == expected


def test_only_finished_tracked_games_have_moves(games, home):
    stored(games, duet.Game.new(PAIR), Agent("Bo"))
    stored(games, duet.Game.new(PAIR), Agent("Bo"), Abandon())
    edits.enter(home, on_paper(won=True))
    won = won_duet(games)
    assert listed("game_id", "move") == [(won, move) for move in range(1, 16)]


def test_a_reopened_game_leaves_and_returns_with_its_new_end(games):
    game_id = won_duet(games)
    assert len(history.moves()) == 15
    games.play(game_id, Undo())
    assert history.moves().empty
    games.play(game_id, Assassin("Ann"))
    assert listed("event", "corrected") == [("agent", False)] * 14 + [("assassin", False)]


def test_deleting_renaming_and_correcting_show_at_once(games, home):
    gone, kept = won_duet(games), won_duet(games)
    assert len(history.moves()) == 30
    edits.delete(home, gone)
    renames.rename(home, "Bo", "Jo")
    assert set(listed("game_id", "player", "giver", "corrected")) == {
        (kept, "Jo", "Ann", False),
        (kept, "Ann", "Jo", False),
    }
    renames.rename(home, "Jo", "Bo")
    edits.correct(home, kept, on_paper(won=False))
    assert set(listed("played_at", "corrected")) == {(datetime(2024, 1, 5, 20), True)}


def test_a_deleted_game_has_no_moves(games, home):
    won_duet(games)
    party = party_game(games)
    assert len(history.moves()) == 24
    history.delete(party)
    assert len(history.moves()) == 15


def test_one_more_game_reads_one_more_journal(games):
    won_duet(games), party_game(games)
    assert [journals_read(), journals_read()] == [2, 0]
    won_duet(games)
    assert journals_read() == 1


@pytest.mark.parametrize("harm", ["deleted", "emptied", "cut", "garbled", "in the way"])
def test_the_cache_is_never_needed(games, home, harm):
    won_duet(games), party_game(games)
    whole, path = history.moves(), home / cache.FILE
    data = path.read_bytes()
    shutil.rmtree(path.parent)
    if harm == "in the way":
        path.parent.write_text("a file")
    elif harm != "deleted":
        path.parent.mkdir()
        harmed = {"emptied": b"", "cut": data[:-20], "garbled": data.replace(b"Ann", b"Eve", 1)}
        path.write_bytes(harmed[harm])
    assert history.moves().equals(whole)


def test_an_interrupted_reading_is_kept(games, monkeypatch):
    monkeypatch.setattr(loading, "_JOURNALS_A_BATCH", 1)
    won_duet(games), won_duet(games), won_duet(games)

    def leave(done, total):
        if done == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        history.moves(progress=leave)
    assert journals_read() == 1 and len(history.moves()) == 45


def test_a_damaged_journal_is_named_and_the_rest_are_read(games):
    damaged, _ = won_duet(games), party_game(games)
    history.moves()
    games.path("played", damaged).write_text("nonsense")
    with pytest.warns(UserWarning, match=damaged):
        assert len(history.moves()) == 9


def test_a_tracked_game_comes_back_as_its_value(games, home):
    assert history.game(won_duet(games), home) == after(duet.Game.new(PAIR), *DUET_WIN)
    assert history.game(party_game(games)).piles == {"Ann": 6, "Bo": 3, "Cy": 3}
    assert history.game(stored(games, two_words.Game.new(PAIR))) == two_words.Game.new(PAIR)
    assert history.game(history.sample()["game_id"][0]).over


def test_a_game_without_moves_says_why(games, home):
    edits.enter(home, on_paper(won=True))
    untracked, deleted = history.load()["game_id"][0], won_duet(games)
    edits.delete(home, deleted)
    for game_id, why in ((untracked, "no moves"), (deleted, "deleted"), ("../history", "no game")):
        with pytest.raises(ValueError, match=why):
            history.game(game_id)


def test_guests_and_new_names_are_worked_in_and_choices_left_out(games):
    goes = [Missed("Ann"), Missed("Bo"), Missed("Di")]
    played = [Setting("Cy"), Guessed("Cy", "Bo"), Joined("Di"), Left("Cy"), *goes * 2]
    stored(games, two_words.Game.new([*PAIR, "Cy"]), *played, Rename("Cy", "Sy"), *goes)
    assert listed("event", "player", "level", "corrected")[:4] == [
        ("guessed", "Sy", 1, False),
        ("joined", "Di", 1, False),
        ("left", "Sy", 1, False),
        ("missed", "Ann", 1, False),
    ]
    assert history.moves()["move"].tolist() == list(range(1, 13))
    assert "level 1<" in history.game(history.load()["game_id"][0])._repr_html_()
