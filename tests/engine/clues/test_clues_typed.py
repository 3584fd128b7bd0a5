import random

import pytest
from sizes import sized

from engine import clues
from engine.clues.duet.parsing import split_cards, split_clue


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("wood 3", ("wood", 3)),
        ("  Wood, three! ", ("Wood", 3)),
        ("wood for 2", ("wood", 2)),
        ("wood-3", ("wood", 3)),
        ("wood0", ("wood", 0)),
        ("лес три", ("лес", 3)),
        ("seven 2", ("seven", 2)),
        ("2 seven", ("seven", 2)),
        ("007 1", ("007", 1)),
        ("three", ("three", None)),
        ("R2D2", ("R2D2", None)),
        ("ice cream 2", ("ice cream", 2)),
        ("?!", ("", None)),
    ],
)
def test_a_clue_and_its_number(text, expected):
    assert split_clue(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Wood, ICE CREAM, лес",
        "Wood\r\nICE CREAM\r\n\r\nлес\n",
        "Wood\tICE CREAM | лес",
        "Wood   ICE CREAM / лес;",
        "1. Wood\n2) ICE CREAM\n- лес",
        "1. Wood 2. ICE CREAM 3. лес",
        "• Wood • ICE CREAM • лес",
    ],
)
def test_two_word_cards_stay_whole(text):
    assert split_cards(text) == ["Wood", "ICE CREAM", "лес"]


def test_single_spaces_divide_cards_when_nothing_else_does():
    assert split_cards(" wood piano лес ") == ["wood", "piano", "лес"]


@pytest.mark.parametrize("text", ["", "  ", "?!…", "a" * 100, "word " * 10_000])
def test_empty_or_very_long_input_gets_one_plain_request(text):
    for verdict in (
        clues.compare(text, "wood"),
        clues.compare("wood", text),
        clues.check_duet(text, ["WOOD"]),
        clues.check_duet("wood", [text]),
        clues.check_two_words(text, "Mafia", "M S T"),
        clues.check_two_words("mob shootout", text, "M S T"),
        clues.check_two_words("mob shootout", "Mafia", [text] * 3),
    ):
        assert verdict.ruling == "doubtful"
        assert len(verdict.reasons) == 1
        assert verdict.marks == ()


def test_marks_count_the_characters_as_typed():
    clue = "  «Poke\N{COMBINING ACUTE ACCENT}mon» battles"
    ((start, end),) = clues.check_two_words(clue, "Pokemon", "P B A").marks
    assert clue[start:end] == "Poke\N{COMBINING ACUTE ACCENT}mon"


def test_nothing_typed_raises_and_marks_stay_in_order():
    scraps = [
        *("wood", "ing", "s", "un", "over", "men", "ICE", "пере", "вод", "ход", "ся", "ть"),
        *("日本", "हिं", "{}", "{0}", *"ъьЁйßİﬁ½²٣3🙂"),
        *"   -–'’ʼ.,;&/\n\t\x00\u0301\u200d\xad\ud800",
        *(" and ", " и ", "the ", "x", "7", "'n'", "unlimited"),
        "n't",
        "'s",
        "d'",
    ]
    dice = random.Random(1)

    def text():
        return "".join(dice.choices(scraps, k=dice.randrange(8)))

    for _ in range(sized(300, in_ci=1500)):
        clue = text()
        split_clue(clue)
        for verdict in (
            clues.compare(clue, text()),
            clues.check_duet(clue, dice.choice([text(), [text(), text()]])),
            clues.check_two_words(clue, text(), text(), cheat_code=dice.random() < 0.5),
        ):
            assert verdict.reasons or verdict.ruling == "legal"
            edges = [0, *(edge for mark in verdict.marks for edge in mark), len(clue)]
            assert edges == sorted(edges)
            assert all(start < end for start, end in verdict.marks)
