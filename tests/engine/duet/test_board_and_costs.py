"""Covers that follow their words, and what a bystander costs."""

import random

import pytest
from at_the_table import text_of

from engine import IllegalMove, duet
from engine.duet import Agent, Bystander, Clue, Guess
from engine.duet.board import Board, turned_grid
from engine.duet.moves import LastingWords, MovedWords
from engine.duet.turn_edits import EditTurn
from engine.storage import journal_file
from scripts.scenes import WORDS

SKIPPED = [*WORDS[:3], *WORDS[4:], ""]


def lying(game):
    words = game.board.words
    return {words[n] for n in game.board.agents}, {words[n] for n, _side in game.board.marks}


def test_covers_and_marks_stay_on_their_words_when_a_skipped_one_is_put_back(table):
    moves = Agent("Bo", 1), Agent("Bo", 5), Bystander("Bo", 9), EditTurn(0, "word 5 6")
    device, journal = table(LastingWords(SKIPPED), *moves)
    before = journal().game
    device.send(do="words", words=WORDS)
    assert lying(journal().game) == lying(before) == ({WORDS[1], WORDS[7]}, {WORDS[10]})
    assert journal_file.read(journal().id, journal_file.write(journal())).game == journal().game
    device.tap("undo")
    assert lying(journal().game) == ({WORDS[1], WORDS[6]}, {WORDS[10]})
    device.tap("redo")
    device.tap("words")
    assert journal().game == before


def test_each_word_keeps_its_square_of_the_key_through_any_rearrangement(table):
    key = duet.Key.deal("moved")
    device, journal = table(LastingWords(WORDS), Guess("Bo", key.a.index("agent")), key=key)
    for seed in range(3):
        device.send(do="words", words=random.Random(seed).sample(WORDS, 25))
        game = journal().game
        squares = zip(game.board.words, game.key.a, game.key.b, strict=True)
        assert set(squares) == set(zip(WORDS, key.a, key.b, strict=True))
        assert lying(game)[0] == {WORDS[key.a.index("agent")]}


@pytest.mark.parametrize("blank", [0, 4, 12])
def test_a_blank_or_respelt_card_moves_with_its_neighbours(blank):
    true = ["" if n == blank else word for n, word in enumerate(WORDS)]
    typed = ["slip" if word == WORDS[20] else word for word in [*true[:3], *true[4:], ""]]
    assert Board(tuple(typed)).places_after_correction(true) == (0, 1, 2, *range(4, 25), 3)


def test_any_two_boards_give_each_card_one_place():
    chance = random.Random(0)
    for _ in range(300):
        old = [chance.choice([word, word, ""]) for word in WORDS]
        new = chance.choice([chance.choices([*old, "new"], k=25), turned_grid(old, 1)])
        assert sorted(Board(tuple(old)).places_after_correction(new)) == list(range(25))
    with pytest.raises(IllegalMove):
        MovedWords([*WORDS, *"0" * 25])


def test_blank_cards_are_covered_in_one_tap_and_one_undo(table):
    photo = ["" if n in (2, 9) else word for n, word in enumerate(WORDS)]
    device, journal = table(Agent("Bo"), LastingWords(photo))
    assert "blank card" not in device.text
    device.tap("agent")
    assert "Cover 2 blank cards" in device.text
    device.tap("blanks")
    assert (journal().game.board.agents, journal().game.agents_found) == ({2, 9}, 2)
    device.send(do="words", words=photo[::-1])
    assert journal().game.board.agents == {22, 15}
    device.tap("undo")
    assert journal().game.unplaced == 2


def test_a_bystander_says_what_it_costs_once_the_mistakes_are_used_up(table):
    device, _journal = table(turns=4, mistakes=1)
    assert "cost" not in device.text
    device.tap("bystander")
    assert "Bystander costs 2 tokens" in device.text
    device.tap("bystander")
    assert "Bystander loses the game" in device.text
    device.tap("bystander")
    assert (
        "1. Bo met a bystander 2. Ann met a bystander cost 2 tokens "
        "3. Bo met a bystander lost the game"
    ) in device.text


def test_a_second_clue_corrects_the_first_unless_a_stop_may_be_missing(table):
    device, journal = table(Clue("Ann", "wether", 2))
    device.send(do="clue", word="weather", number=2)
    device.tap("agent")
    device.send(do="clue", word="Weather", number=3)
    assert journal().game.turn.clues == (Clue("Ann", "Weather", 3),)
    device.send(do="clue", word="sea", number=1)
    device.send(do="write", turn=0, place=0, texts=["rain", "2"])
    assert journal().game.turn.clues == (Clue("Ann", "rain", 2), Clue("Ann", "sea", 1))
    device.send(do="write", turn=0, place=1, texts=[" ", "1"])
    assert journal().game.turn.clues == (Clue("Ann", "rain", 2),)


def test_the_referee_says_what_a_bystander_will_cost(table):
    key = duet.Key.deal("costs")
    device, _journal = table(turns=4, mistakes=1, key=key)
    assert "A bystander costs 1 token" in device.text
    device.send(do="guess", choice=0, card=key.a.index("bystander"))
    assert "A bystander costs 2 tokens" in device.text
    device.send(do="guess", choice=1, card=key.b.index("bystander"))
    assert "A bystander loses the game" in device.text


def test_the_key_code_is_shown_only_when_it_is_asked_for(table):
    key = duet.Key.deal("hush")
    device, _journal = table(Guess("Bo", key.a.index("assassin")), key=key)
    device.look(dialog="key")
    assert "hush" not in device.html
    device.look(dialog="key/1")
    assert "Key code: hush" in text_of(device.html)
