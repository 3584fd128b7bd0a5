import pytest

from engine import clues


def ruling(clue, others, quest="Tetris", **options):
    return clues.check_two_words(clue, quest, others, **options).ruling


def test_the_rulebook_example_is_legal():
    verdict = clues.check_two_words("Дракула кругом", "Алукард", ["Г", "Д", "К"])
    assert verdict == clues.Verdict(clues.Ruling.LEGAL)


def test_prepositions_count_and_every_broken_rule_is_reported():
    verdict = clues.check_two_words("Mines in Windows", "Minesweeper", "M W I")
    assert verdict.reasons == (
        "A clue is exactly two words, and this one has 3. Prepositions and conjunctions count.",
        "“Mines” has the same root as “Minesweeper”.",
    )
    assert verdict.marks == ((0, 5), (9, 16))


@pytest.mark.parametrize(
    ("clue", "quest", "reason"),
    [
        ("mafia showdown", "Mafia", "“mafia” is a word of the quest."),
        ("of soldiers", "Call of Duty", "“of” is a word of the quest."),
        (
            "neighbourly troubles",
            "How to Get Rid of Your Neighbour",
            "“neighbourly” has the same root as “Neighbour”.",
        ),
        ("web-man swinging", "Spider-Man", "“man” is part of “Spider-Man”."),
    ],
)
def test_no_word_or_root_of_the_quest(clue, quest, reason):
    verdict = clues.check_two_words(clue, quest, [*(word[0] for word in clue.split()), "Zork"])
    assert (verdict.ruling, verdict.reasons) == ("illegal", (reason,))


def test_the_letters_serve_in_either_order():
    assert ruling("falling blocks", "B K F") == "legal"


def test_a_letter_serves_twice_only_if_two_quests_begin_with_it():
    assert ruling("falling figures", "F F K") == "legal"
    verdict = clues.check_two_words("falling figures", "Tetris", "F D K")
    assert (verdict.ruling, verdict.marks) == ("illegal", ((8, 9),))


def test_a_letter_that_is_not_on_offer_is_illegal():
    assert clues.check_two_words("falling blocks", "Tetris", "F D K").reasons == (
        "“blocks” must begin with the first letter of another quest: F, D or K.",
    )


def test_yo_counts_as_ye_and_short_i_as_i():
    assert ruling("ёлка йога", "Е И К") == "legal"
    assert ruling("ель ива", "Ё Й К") == "legal"


def test_cheat_code_fixes_one_letter_and_frees_the_other():
    assert ruling("falling blocks", "B", cheat_code=True) == "legal"
    assert ruling("big blocks", "Baldur's Gate", cheat_code=True) == "legal"
    assert ruling("falling blocks", "K", cheat_code=True) == "illegal"


def test_letters_in_another_alphabet_are_doubtful():
    assert ruling("Дракула кругом", "G D K", quest="Алукард") == "doubtful"


def test_a_title_that_begins_with_a_number_is_left_to_the_table():
    assert ruling("seven blocks", ["7 Wonders", "Bang", "Doom"]) == "doubtful"


def test_an_ampersand_may_be_a_third_word():
    assert ruling("blocks & figures", "B F K") == "doubtful"


@pytest.mark.parametrize(
    "others",
    [
        "F B K",
        "fbk",
        "F, B, K.",
        "F-B-K",
        ["F B K"],
        ("Fallout", "Bang!", "King of Tokyo"),
        "Fallout Bang Klondike",
        "Fallout, Bang!, King of Tokyo",
        "1. Fallout\n2. «Bang!»\n3. Papers, Please",
        "Fallout; Tetris; Bang; King of Tokyo",
    ],
)
def test_the_other_quests_as_people_type_them(others):
    assert ruling("falling blocks", others) == "legal"
    assert ruling("falling tiles", others) == "illegal"


@pytest.mark.parametrize("others", ["", [], "Call of Duty", "F B K D"])
def test_too_few_or_too_many_quests_never_give_legal(others):
    assert ruling("falling blocks", others) == "doubtful"


def test_without_the_quest_the_other_rules_still_apply():
    assert ruling("falling blocks", "F B K", quest=" ") == "doubtful"
    assert ruling("falling tiles", "F B K", quest="") == "illegal"
