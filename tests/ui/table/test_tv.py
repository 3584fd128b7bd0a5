"""What the TV says at each moment of an evening."""

import math
import re
from dataclasses import replace

import pytest
from at_the_table import asked, text_of
from playing import stored
from tv_scenes import FIVE, party_won_by

from engine import duet, two_words
from engine.duet import Agent, Assassin, Bystander, Clue, Stop
from engine.editing import edits
from engine.play.journal import Abandon, Undo
from engine.record import result_rows
from engine.record.result_rows import Seat
from engine.storage.journals import get_journals
from engine.two_words import Guessed, Left, Missed, WrongGuess
from engine.two_words.fixes import Settle
from engine.two_words.moves import DISCARDED, GaveClue, Setting
from scripts.scenes import LONG_NAMES, WORDS
from ui.table.check import shown_ruling
from ui.table.check.shown_ruling import ShownRuling
from ui.table.tv import screens

PAIR = ["Ann", "Boris"]


def tv(game_id=""):
    return asked(f"watch?game={game_id}")["html"]


def rows(html, pattern):
    """The text of each row, with a star in place of the leader's mark."""
    starred = re.sub(r'<svg class="leader-mark".*?</svg>', "★", html)
    return [text_of(row) for row in re.findall(pattern, starred, re.DOTALL)]


def piles(html):
    return rows(html, r"<li .*?</li>")


def standings(html):
    return rows(html, r'<div class="line .*?(?=<div class="line |</section>)')


def test_it_waits_for_the_first_game_and_then_follows_the_latest(games):
    assert "The next game that is started will show here" in tv()
    stored(games, two_words.Game.new(FIVE))
    assert "Who sets the quest?" in tv()


def test_a_screen_is_sent_only_when_it_has_changed(games):
    game_id = stored(games, two_words.Game.new(FIVE))
    version = asked("watch")["version"]
    assert asked("watch", known=version) == {"version": version}
    games.play(game_id, Setting("Eve"))
    assert "Eve is setting" in asked("watch", known=version)["html"]


def test_piles_stand_in_order_and_every_leader_is_marked(games):
    game_id = stored(games, two_words.Game.new(FIVE[:3]))
    assert piles(tv(game_id)) == ["Ann 0", "Boris 0", "Clara 0"]
    games.play(game_id, Guessed("Clara", "Boris"))
    assert piles(tv(game_id)) == ["★ Boris 1", "★ Clara 1", "Ann 0"]
    games.play(game_id, Guessed("Ann", "Clara"))
    assert piles(tv(game_id)) == ["★ Clara 2", "Ann 1", "Boris 1"]


def test_one_who_left_keeps_their_pile_and_is_not_awaited(games):
    html = tv(stored(games, two_words.Game.new(FIVE[:4]), Guessed("Ann", "Clara"), Left("Clara")))
    assert piles(html)[:2] == ["★ Ann 1", "★ Clara has left 1"]
    assert "Still to play: Boris & Дарья" in text_of(html)


def test_a_quest_shows_from_the_end_of_its_go_until_the_next_clue(games):
    game_id = stored(games, two_words.Game.new(FIVE), GaveClue("Ann", "hidden bombs|Minesweeper"))
    assert "Ann is setting hidden bombs" in text_of(tv(game_id))
    assert "Minesweeper" not in tv(game_id)
    games.play(game_id, Guessed("Ann", "Eve"))
    assert "Eve guessed Ann's quest hidden bombs → Minesweeper" in text_of(tv(game_id))
    games.play(game_id, GaveClue("Boris", "wooden sheep|Catan"))
    assert "wooden sheep" in tv(game_id)
    assert not re.search("Minesweeper|Catan", tv(game_id))


def test_a_discarded_quest_is_told_as_such_and_wins_no_cards(games):
    game_id = stored(games, two_words.Game.new(FIVE[:3]), Guessed("Ann", "Clara"))
    games.play(game_id, Settle(0, DISCARDED))
    assert "The cards of Ann's quest were discarded" in text_of(tv(game_id))
    assert piles(tv(game_id)) == ["Ann 0", "Boris 0", "Clara 0"]


def test_undo_hides_a_quest_again(games):
    revealed = Missed("Ann", clue_and_quest="hidden bombs|Minesweeper")
    assert "Minesweeper" not in tv(stored(games, two_words.Game.new(FIVE), revealed, Undo()))


def test_a_pair_sees_its_pile_its_tier_and_its_attempts(games):
    goes = Guessed("Ann", "Boris"), Guessed("Boris", "Ann"), Missed("Ann"), WrongGuess("Boris")
    text = text_of(tv(stored(games, two_words.Game.new(PAIR), *goes)))
    assert "Boris is setting One attempt left" in text
    assert "4 Shared pile · 3 quests left" in text
    assert "NORMAL DIFFICULTY reached RARE ACHIEVEMENT best in reach" in text


def test_duet_shows_the_turn_and_its_clue_until_the_turn_ends(games):
    game_id = stored(games, duet.Game.new(PAIR), Clue("Ann", "harvest", 2), Agent("Boris"))
    text = text_of(tv(game_id))
    assert "Turn 1 Ann gives the clue harvest 2 Boris is guessing 9 tokens 1 of 15 agents" in text
    games.play(game_id, Stop("Boris"))
    assert "Turn 2 Boris gives the clue Ann will guess 8 tokens" in text_of(tv(game_id))


def test_a_shared_side_is_spoken_of_in_the_plural(games):
    text = text_of(tv(stored(games, duet.Game.new([PAIR, ["Cy", "Di"]]), Agent("Cy"))))
    assert "Ann & Boris give the clue Cy & Di are guessing" in text


def test_sudden_death_counts_the_agents_that_are_left(games):
    moves = Clue("Ann", "harvest", 2), Agent("Boris"), Bystander("Boris")
    text = text_of(tv(stored(games, duet.Game.new(PAIR, 1), *moves)))
    assert text.startswith("SUDDEN DEATH")
    assert "14 agents left to find" in text
    assert "Open clues: harvest" in text


def test_the_screen_is_the_same_whatever_the_key(games):
    one, other = (
        tv(stored(games, duet.Game.new(PAIR, key=duet.Key.deal(code)), duet.Words(WORDS)))
        for code in ("first", "second")
    )
    assert "walrus" in one
    assert one == other


def test_a_result_lists_everyone_who_played_that_evening(games):
    stored(
        games, two_words.Game.new(["Ann", "Clara", "Eve"]), *party_won_by(["Clara", "Ann", "Eve"])
    )
    html = tv(stored(games, duet.Game.new(PAIR), Assassin("Boris")))
    assert "MISSION FAILED" in html
    assert "Clara leads tonight" in html
    assert standings(html) == ["★ Clara 1 6", "2 Ann 0 3 0 of 1", "2 Eve 0 3", "Boris 0 of 1"]


def test_a_later_game_shows_its_own_piles_beside_the_evening(games):
    three = FIVE[:3]
    first = stored(games, two_words.Game.new(three), *party_won_by(three))
    assert piles(tv(first)) == []
    html = tv(stored(games, two_words.Game.new(three), *party_won_by(three[::-1])))
    assert piles(html) == ["★ Clara 6", "Ann 3", "Boris 3"]
    assert standings(html) == ["★ Ann 1 9", "★ Clara 1 9", "3 Boris 0 6"]


def test_undo_after_the_end_brings_the_game_back(games):
    game_id = stored(games, duet.Game.new(PAIR), Assassin("Boris"))
    assert standings(tv(game_id)) == ["Ann 0 of 1", "Boris 0 of 1"]
    games.play(game_id, Undo())
    assert standings(tv(game_id)) == []
    assert "Ann gives the clue" in tv(game_id)


def test_a_corrected_result_says_so_and_the_standings_follow_the_history(games, home):
    game_id = stored(games, duet.Game.new(PAIR), Assassin("Boris"))
    assert "corrected" not in tv(game_id)
    lost = result_rows.untracked_game_from_rows(edits.read_game_rows(home, game_id))
    edits.correct(home, game_id, replace(lost, seats=[Seat(name, 7, True) for name in PAIR]))
    assert "This result was corrected in the history" in tv(game_id)
    assert standings(tv(game_id)) == ["Ann 1 of 1", "Boris 1 of 1"]


def test_an_abandoned_game_adds_nobody_to_the_evening(games):
    game_id = stored(games, two_words.Game.new(FIVE), Abandon())
    assert "Abandoned" in tv(game_id)
    assert standings(tv(game_id)) == []
    stored(games, duet.Game.new(PAIR), Assassin("Boris"))
    assert standings(tv(game_id)) == ["Ann 0 of 1", "Boris 0 of 1"]


def test_long_names_that_look_alike_stay_apart(games):
    shown = piles(tv(stored(games, two_words.Game.new(LONG_NAMES))))
    assert len(set(shown)) == len(LONG_NAMES)


def test_names_and_clues_stay_text(games):
    html = tv(
        stored(games, two_words.Game.new(["<u>Ann", "{0}", "A&B"]), GaveClue("<u>Ann", "<u> {x}"))
    )
    assert "<u>" not in html
    assert "<u>Ann is setting <u> {x}" in text_of(html)
    assert piles(html) == ["<u>Ann 0", "{0} 0", "A&B 0"]


@pytest.mark.parametrize("has_game", [True, False])
def test_a_shown_ruling_gives_the_clue_the_verdict_and_the_reasons(games, home, has_game):
    journal = games.open(stored(games, duet.Game.new(PAIR))) if has_game else None
    ruling = ShownRuling("<u>mafia", "illegal", "Illegal", ("One reason.", "Another."))
    html = screens.draw(journal, home, ruling)
    assert text_of(html).endswith("<u>mafia Illegal One reason. Another.")
    assert "shown-ruling" not in screens.draw(journal, home)


def test_after_a_restart_it_still_shows_tonights_last_result(games):
    stored(games, two_words.Game.new(FIVE), *party_won_by(FIVE))
    before = tv()
    get_journals.cache_clear()
    assert tv() == before


def test_a_ruling_is_shown_while_its_device_shows_it_and_keeps_the_quest_secret(games, monkeypatch):
    game_id, other_id = (stored(games, two_words.Game.new(FIVE)) for _ in range(2))
    typed = {"clue": "hidden mines", "others": "H M P", "quest": "Minesweeper"}
    asked(f"check?game={game_id}", typed=typed)
    assert "hidden mines" not in tv(game_id)
    asked(f"check?game={game_id}", typed=typed | {"shown": "yes"})
    assert "hidden mines Illegal The clue uses a word or a root" in text_of(tv(game_id))
    assert "Minesweeper" not in tv(game_id)
    assert "hidden mines" not in tv(other_id)
    monkeypatch.setattr(shown_ruling, "monotonic", lambda: math.inf)
    assert "hidden mines" not in tv(game_id)
