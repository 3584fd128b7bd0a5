import pytest

from engine import clues
from engine.clues.duet.rules import duet_findings
from engine.clues.verdict import combine_so_far


@pytest.mark.parametrize(
    ("clue", "card", "ruling"),
    [
        ("wood", "WOOD", "illegal"),
        ("wood", "WOODLOUSE", "illegal"),
        ("earth", "EARTHQUAKE", "illegal"),
        ("ear", "EARTHQUAKE", "doubtful"),
        ("hid", "HIDE", "illegal"),
        ("hideous", "HIDE", "legal"),
        ("art", "CARTOON", "doubtful"),
        ("creamy", "ICE CREAM", "illegal"),
        ("icecream", "ICE CREAM", "illegal"),
        ("лесник", "ЛЕС", "illegal"),
        ("рот", "КРОТ", "doubtful"),
    ],
)
def test_a_clue_beside_a_visible_card(clue, card, ruling):
    assert clues.check_duet(clue, ["PIANO", card]).ruling == ruling


@pytest.mark.parametrize("clue", ["forest", "forest 3", "Forest, three!", "forest 0", "2 forest"])
def test_the_number_is_not_a_second_word(clue):
    assert clues.check_duet(clue, ["PIANO"]) == clues.Verdict(clues.Ruling.LEGAL)


@pytest.mark.parametrize(
    "clue", ["?! 3", ",3", "🙂 two", "3 :)", "___ 1", "… unlimited", "∞ 2", "?"]
)
def test_a_word_with_no_letter_or_digit_is_never_legal(clue):
    assert combine_so_far(duet_findings(clue, ["PIANO"])).verdict.ruling == "doubtful"


@pytest.mark.parametrize("clue", ["007 2", "42", "“seven”", "7, 2", "#metoo 1"])
def test_a_number_may_be_the_word(clue):
    assert clues.check_duet(clue, ["PIANO"]).ruling == "legal"


def test_every_broken_rule_is_reported_gravest_first():
    verdict = clues.check_duet(" ear  ice 2", "EARTHQUAKE, ICE CREAM\nPIANO")
    assert verdict.ruling == "illegal"
    assert verdict.reasons == (
        "A clue is one word and a number, and this one has 2 words.",
        "“ice” is visible on the card “ICE CREAM”.",
        "“ear” is only a run of letters in “EARTHQUAKE”: the publisher allows that, "
        "and some tables do not. The table decides.",
    )
    assert verdict.marks == ((1, 4), (6, 9))


def test_a_root_in_one_word_does_not_hide_a_run_of_letters_in_another():
    verdict = clues.check_duet("earth ear", ["EARTHQUAKE"])
    assert len(verdict.reasons) == 3


def test_only_the_offending_half_of_a_hyphenated_clue_is_marked():
    assert clues.check_duet("well-fed 2", ["FEED"]).marks == ((5, 8),)


def test_without_table_words_only_the_count_is_judged():
    assert clues.check_duet("two words 2", []).ruling == "illegal"
    assert clues.check_duet("wood 2", "") == clues.Verdict(
        clues.Ruling.DOUBTFUL, ("Type the visible words to check the clue against them.",)
    )
