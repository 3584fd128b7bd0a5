"""A hand that holds the quest under another name, and what the guessers may see of a verdict."""

import re
from itertools import product

import pytest

from engine import clues
from engine.clues.two_words.rules import two_words_findings
from engine.clues.verdict import combine, hide_secrets


def rulings(quest, hand):
    """For a Cheat Code clue on the F of Fallout, and for one on the quest's own T."""
    both = ("falling rows", "tumbling rows")
    return [clues.check_two_words(clue, quest, hand, cheat_code=True).ruling for clue in both]


@pytest.mark.parametrize(
    ("quest", "hand"),
    [
        ("Tekken", "Tekken 7, Fallout"),
        ("Tekken", "Fallout; Tekken 7;"),
        ("Tekken", ["Tekken 7", "Fallout"]),
        ("Tekken 7", "Tekken, Fallout"),
        ("Terarria", "Terraria, Fallout"),
        ("Тетрис", "Tetris, Fallout"),
        ("Witcher", "The Witcher 3: Wild Hunt, Fallout"),
        ("Tom", "Tom and Jerry, Fallout"),
        ("Tekken", "Tekken 7; Fallout, New Vegas"),
    ],
)
def test_a_quest_typed_short_or_with_a_slip_gives_no_letter(quest, hand):
    assert rulings(quest, hand) == ["legal", "illegal"]


@pytest.mark.parametrize(
    ("quest", "hand"),
    [
        ("Tekken", "Tekken 7"),
        ("Tekken", "Tekken 7 and Fallout"),
        ("Tekken", "Tekken 7 Fallout"),
        ("TF2", "Team Fortress 2, Fallout"),
    ],
)
def test_where_the_quest_cannot_be_told_apart_the_letters_are_doubtful(quest, hand):
    assert rulings(quest, hand) == ["doubtful", "doubtful"]


def test_a_hand_with_only_a_space_in_it_faults_no_clue_that_one_title_would_allow():
    assert rulings("Tetris", "Tetris Fallout") == ["legal", "doubtful"]


def test_the_quest_typed_in_full_leaves_its_sequel_a_letter():
    assert rulings("Tekken", "Tekken, Tekken 7") == ["illegal", "legal"]


@pytest.mark.parametrize(
    ("clue", "hand", "expected"),
    [
        ("falling blocks", "Tekken 7, Fallout, Bang, Klondike", "legal"),
        ("tumbling blocks", "Tekken 7, Fallout, Bang, Klondike", "illegal"),
        ("falling blocks", "Tekken 7, Fallout, Bang", "legal"),
        ("tumbling blocks", "Tekken 7, Fallout, Bang", "doubtful"),
        ("kicking blocks", "Tekken 7, Fallout, Bang", "doubtful"),
    ],
)
def test_a_hand_of_four_with_the_quest_typed_short(clue, hand, expected):
    assert clues.check_two_words(clue, "Tekken", hand).ruling == expected


def test_the_public_wording_keeps_the_ruling_and_has_no_title_letter_or_mark_of_the_hand():
    said = ("white hunter", "hidden pits", "zany zebras", "witch hunt", "TW three", "белый волк")
    hands = (
        *("The Witcher 3, Halo, Portal", "The Witcher 3, Halo, Portal, The Wolf Among Us"),
        *("The Witcher 3", "Halo", "Halo, Witcher and Clank and Portal", "W H P Q", "7 Wonders"),
    )
    for clue, quest, hand, cheat_code in product(
        said, ("Witcher", "The Witcher 3", ""), hands, (False, True)
    ):
        findings = two_words_findings(clue, quest, hand, cheat_code)
        public = combine(map(hide_secrets, findings))
        assert (public.ruling, public.marks) == (combine(findings).ruling, ())
        told = re.findall(r"(?i:witch|halo|portal|wolf|wonder)|\d|\b[B-Z]\b", str(public.reasons))
        assert told == [], public.reasons
