import os
import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from playing import AWKWARD, PAIR, party_game, stored, won_duet

from engine import IllegalMove, duet, history, two_words
from engine.duet import Agent, Bystander, Stop
from engine.errors import StaleTap, UnknownGame
from engine.play import narration
from engine.play.journal import Abandon, Redo, Undo
from engine.samples import simulation
from engine.storage import disk, journal_file
from engine.storage.journals import Journals
from scripts.scenes import WORDS


@pytest.fixture
def running(games):
    return games.start(duet.Game.new(PAIR)).id


def test_a_restart_resumes_the_game_with_its_redo(games, home, running):
    for action in (Agent("Bo"), Stop("Bo"), Undo()):
        games.play(running, action)
    journal = Journals(home).open(running)
    assert (journal.game.agents_found, journal.game.tokens) == (1, 9)
    assert narration.describe_redo(journal) == "Bo ended the turn"


def test_a_journal_replays_to_the_same_game():
    for journal in simulation.simulate_games(60, seed=7):
        assert journal_file.read(journal.id, journal_file.write(journal)) == journal


@pytest.mark.parametrize("seed", range(8))
def test_awkward_text_and_any_undoing_survive_the_file(games, home, seed):
    chance = random.Random(seed)
    a, b, c = chance.sample(AWKWARD, 3)
    game_id = games.start(duet.Game.new([[a, c], b], 7, 3, two_clues=True), "Cairo").id
    for _ in range(40):
        who, card = chance.choice([a, b, c]), chance.randrange(25)
        clue, words = duet.Clue(who, chance.choice(AWKWARD), 0), duet.Words(["=x", *WORDS[1:]])
        with suppress(IllegalMove):
            actions = [Agent(who, card), Bystander(who), Stop(who), clue, words, Undo(), Redo()]
            games.play(game_id, chance.choice(actions))
    assert games.open(game_id).position > 10
    assert Journals(home).open(game_id) == games.open(game_id)


def test_a_new_move_ends_the_chance_to_redo(games, running):
    for action in (Agent("Bo"), Undo(), Bystander("Bo")):
        games.play(running, action)
    with pytest.raises(IllegalMove, match="nothing to redo"):
        games.play(running, Redo())


def test_undoing_the_end_takes_the_record_back_and_finishing_twice_records_once(games, home):
    party_game(games)
    game_id = won_duet(games)
    games.play(game_id, Undo())
    assert set(history.load(home)["game"]) == {"two_words"}
    assert [journal.id for journal in games.settle_and_list_running()[0]] == [game_id]
    games.play(game_id, Redo())
    assert history.load(home)["game_id"].tolist().count(game_id) == 2


def test_an_abandoned_game_stays_out_of_the_history_until_undone(games, home, running):
    games.play(running, Abandon())
    assert history.load(home).empty
    assert games.settle_and_list_running() == ([], [])
    with pytest.raises(IllegalMove, match="abandoned"):
        games.play(running, Agent("Bo"))
    assert games.play(running, Undo()).running


def test_quick_taps_on_agent_all_count_and_a_stop_may_follow(games, running):
    for tap, move in enumerate([Agent("Bo")] * 3 + [Stop("Bo")]):
        game = games.play(running, move, 0, "tablet", f"t{tap}").game
    assert (game.agents_found, game.tokens) == (3, 8)


@pytest.mark.parametrize(
    ("game", "move"),
    [
        (duet.Game.new(PAIR), duet.InvalidClue("Ann")),
        (two_words.Game.new(PAIR), two_words.WrongGuess("Ann")),
    ],
)
def test_the_same_move_twice_from_one_screen_counts_twice(games, game, move):
    game_id = games.start(game).id
    games.play(game_id, move, 0, "tablet", "first")
    assert games.play(game_id, move, 0, "tablet", "second").game == game.play(move).play(move)


def test_a_tap_from_an_ended_turn_gets_no_new_meaning(games):
    game_id = games.start(duet.Game.new(PAIR, 1)).id
    games.play(game_id, Bystander("Bo"), 0, "tablet", "first")
    with pytest.raises(StaleTap, match="moved on"):
        games.play(game_id, Agent("Bo"), 0, "tablet", "second")


def test_a_resent_tap_counts_once_even_after_a_restart(games, home, running):
    games.play(running, Agent("Bo"), 0, "tablet", "tap")
    assert Journals(home).play(running, Agent("Bo"), 0, "tablet", "tap").game.agents_found == 1


def test_two_taps_at_the_same_moment_score_once(home, running):
    def tap(device):
        try:
            return bool(Journals(home).play(running, Agent("Bo"), 0, device, device))
        except StaleTap:
            return False

    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(tap, "abcdefgh")) == 1
    assert Journals(home).open(running).game.agents_found == 1


@pytest.mark.parametrize("game_id", ["nothing", "../history", "", "A" * 300, "a\0"])
def test_an_unknown_id_is_named(games, game_id):
    won_duet(games)
    with pytest.raises(UnknownGame, match="no game with the id"):
        games.open(game_id)


def test_a_journal_that_a_spreadsheet_saved_plays_on(games, home):
    game_id = stored(games, duet.Game.new(["Юля", "Боря"]), Agent("Юля"))
    path = games.path("playing", game_id)
    path.write_bytes(path.read_text("utf-8-sig").replace(",", ";").encode("cp1251"))
    games.play(game_id, Agent("Юля"))
    assert Journals(home).open(game_id).game.found_by_side == (2, 0)


def test_watching_opens_one_journal_however_many_are_unfinished(games, home, monkeypatch):
    game_ids = [games.start(duet.Game.new(PAIR)).id for _game in range(30)]
    os.utime(games.path("playing", game_ids[7]), (2e9, 2e9))
    games, opened, read = Journals(home), [], journal_file.read
    monkeypatch.setattr(journal_file, "read", lambda *file: opened.append(file[0]) or read(*file))
    assert games.latest_id() == game_ids[7]
    monkeypatch.setattr(disk, "list_folder", None)
    assert (games.latest_id(), opened) == (game_ids[7], [game_ids[7]])
