import folders
import pytest

from engine import duet
from engine.duet.typed_board import split_board

WORDS = [f"word{letter}" for letter in "abcdefghijklmnopqrstuvwxy"]
CARDS = [*WORDS[:7], "ice cream", *WORDS[8:20], "Joan of Arc", *WORDS[21:]]
SHARED = folders.SHARED / "clues"


def in_rows(cards, between):
    return "\n".join(between.join(cards[start : start + 5]) for start in range(0, 25, 5))


@pytest.mark.parametrize("between", [", ", ";", "\t", " | ", "  ", " · ", "، ", " / ", "\n"])
def test_a_card_keeps_its_spaces_where_something_else_parts_the_cards(between):
    assert split_board(between.join(CARDS)) == CARDS
    assert split_board(in_rows(CARDS, between)) == CARDS


@pytest.mark.parametrize("text", [" ".join(WORDS), in_rows(WORDS, " ")])
def test_a_stray_double_space_changes_nothing_wherever_it_falls(text):
    for gap in (index for index, char in enumerate(text) if char == " "):
        assert split_board(text[:gap] + " " + text[gap:]) == WORDS


@pytest.mark.parametrize("between", [" ", ", "])
def test_finished_words_stay_where_they_are_as_typing_goes_on(between):
    text = in_rows(WORDS, between)
    for end in range(len(text)):
        finished = split_board(text[:end])[:-1]
        assert finished == WORDS[: len(finished)]


def test_only_one_row_needs_commas_for_its_card_of_two_words():
    assert split_board("a b c d e\nf, ice cream, h, i, j\nk l m n o") == [
        *"abcdef",
        "ice cream",
        *"hijklmno",
    ]


@pytest.mark.parametrize("pattern", ["{n}. {card}\n", "{n}) {card} ", "- {card}\n", '"{card}", '])
def test_numbers_bullets_and_quotes_are_dropped(pattern):
    text = "".join(pattern.format(n=n, card=card) for n, card in enumerate(CARDS, 1))
    assert split_board(text) == CARDS


def test_a_question_mark_is_a_blank_card():
    assert split_board("sun ? moon _") == ["sun", "", "moon", ""]
    assert split_board("sun, ?, ice cream,") == ["sun", "", "ice cream"]


def test_marks_inside_a_word_are_kept_and_unseen_ones_round_it_are_not():
    assert split_board("\ufeffil·lusió\nمی\u200cرود\u200f") == ["il·lusió", "می\u200cرود"]


@pytest.mark.skipif(not SHARED.exists(), reason="needs the boards in other languages")
@pytest.mark.parametrize("name", ["board_catalan.txt", "board_persian.txt"])
def test_boards_in_other_languages_are_accepted(name):
    text = (SHARED / name).read_text(encoding="utf-8")
    game = duet.Game.new(["Ann", "Bo"]).play(duet.Words(split_board(text)))
    assert list(game.board.words) == text.split()


def test_a_space_separates_cards_where_nothing_else_does():
    assert split_board("ice cream") == ["ice", "cream"]
    assert split_board("ice cream,") == ["ice cream"]
