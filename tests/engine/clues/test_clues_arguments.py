"""The kinds of clue that tables argue about, in cases of our own (model-labelled)."""

import pytest

from engine import clues
from engine.clues.duet.parsing import split_cards, split_clue
from engine.clues.two_words.rules import read_quest_letters, two_words_findings
from engine.clues.verdict import combine_so_far


def pairs(text):
    return [tuple(pair.split("/")) for pair in text.split()]


def ruling(clue, others, quest="Tetris", **options):
    return clues.check_two_words(clue, quest, others, **options).ruling


@pytest.mark.parametrize(
    ("others", "letters"),
    [
        ("Марио, Лара Крофт и Соник", "млс"),
        ("Марио Линк и Соник", "млс"),
        ("М, Л и С", "млс"),
        ("м л и с", "млс"),
        ("М и Л и С", "млс"),
        ("М, И и С", "мис"),
        ("М, Л, И", "мли"),
        ("М И С", "мис"),
        ("М и С", "мс"),
        ("F, B and K", "fbk"),
        ("Fallout, Bang, and Klondike", "fbk"),
        ("Fallout and Bang and Klondike", "fbk"),
        ("Fallout, Bang & Klondike", "fbk"),
        ("Fallout, Ratchet and Clank, Klondike", "frk"),
        ("Fallout, Klondike, Ratchet and Clank", "fkr"),
        ("Ratchet and Clank, Fallout and Klondike", "rfk"),
        ("Меч и магия; Fallout; Papers, Please", "мfp"),
        ("Fallout, Tetris, Bang and Klondike", "fbk"),
        ("Fallout. Bang. King of Tokyo", "fbk"),
        ("Fallout - Half-Life - Klondike", "fhk"),
        ("1. Fallout 2. Bang 3. Klondike", "fbk"),
        ("Warhammer 40,000, Bang, Klondike", "wbk"),
        ("Uno", "u"),
    ],
)
def test_the_letters_of_a_list_as_people_type_it(others, letters):
    read = read_quest_letters(others, "Tetris", cheat_code=False)[0]
    assert "".join(letter.first for letter in read) == letters


def test_cheat_code_keeps_a_title_with_and_whole():
    assert ruling("red blocks", "Ratchet and Clank", cheat_code=True) == "legal"
    assert ruling("cold blocks", "Ratchet and Clank", cheat_code=True) == "illegal"


def test_a_list_that_reads_two_ways_is_judged_only_where_they_agree():
    others = "Fallout, Ratchet and Clank and Klondike"
    assert ruling("falling rows", others) == "legal"
    assert ruling("falling cubes", others) == "doubtful"
    assert ruling("falling zigzags", others) == "illegal"


@pytest.mark.parametrize(
    ("quest", "hand"),
    [
        ("Tetris", "Tetris, Fallout"),
        ("Tetris", "Fallout and tetris"),
        ("Tetris", "Tetris / Fallout"),
        ("Tetris", "Tetris; Fallout"),
        ("Tetris", ["Tetris", "Fallout"]),
        ("The Talos Principle", "Talos Principle, Fallout"),
        ("Tom and Jerry", "Tom & Jerry and Fallout"),
        ("Trine, Enchanted", "Trine, Enchanted, Fallout, New Vegas"),
    ],
)
def test_the_quest_in_a_cheat_code_hand_gives_no_letter(quest, hand):
    assert ruling("falling rows", hand, quest, cheat_code=True) == "legal"
    assert ruling("tumbling rows", hand, quest, cheat_code=True) == "illegal"


@pytest.mark.parametrize(("quest", "hand"), [("", "Tetris, Fallout"), ("Tetris", "Tetris 99")])
@pytest.mark.parametrize("clue", ["falling rows", "tumbling rows"])
def test_a_cheat_code_hand_that_may_be_one_title_is_doubtful(clue, quest, hand):
    findings = two_words_findings(clue, quest, hand, cheat_code=True)
    assert combine_so_far(findings).verdict.ruling == "doubtful"


@pytest.mark.parametrize("hand", ["Tetris, Fallout, Bang", "Tetris Fallout Bang", "Tetris"])
def test_the_quest_does_not_make_up_a_short_hand(hand):
    assert ruling("tumbling blocks", hand) == "doubtful"


def test_a_comma_may_be_inside_a_title_unless_semicolons_say_otherwise():
    assert ruling("doomed kings", "Hey, Pikmin, Doom and Klondike") == "doubtful"
    assert ruling("doomed kings", "Hey, Pikmin; Doom; Klondike") == "legal"
    assert ruling("doomed kings", "Hey; Pikmin; Doom and Klondike") == "illegal"
    assert len(read_quest_letters("Hey, Pikmin; Doom;", "Tetris", cheat_code=False)[0]) == 2


@pytest.mark.parametrize(
    ("word", "quest", "expected"),
    [
        ("WoW", "World of Warcraft", "doubtful"),
        ("nfs", "Need for Speed: Most Wanted", "doubtful"),
        ("LotR", "The Lord of the Rings", "doubtful"),
        ("HL", "Half-Life 2", "doubtful"),
        ("R.D.R.", "Red Dead Redemption 2", "doubtful"),
        ("РДР", "Red Dead Redemption", "doubtful"),
        ("КР", "Космические рейнджеры", "doubtful"),
        ("wowed", "World of Warcraft", "legal"),
        ("a", "Azul", "legal"),
    ],
)
def test_the_initials_of_the_quest(word, quest, expected):
    assert ruling(f"{word} {word}", word[0], quest, cheat_code=True) == expected


@pytest.mark.parametrize(
    ("a", "b"),
    pairs(
        """
        огонь/огнемёт огонь/огнеупорный ветер/ветромер камень/камнерезный
        air/airborne frost/frostbitten cow/cowboy war/warhead
        """
    ),
)
def test_a_part_of_a_compound_in_another_shape_is_still_that_root(a, b):
    assert clues.compare(a, b).ruling == "illegal"


def test_a_wrong_letter_is_illegal_only_when_all_the_other_quests_were_read():
    verdict = clues.check_two_words("falling tiles", "Tetris", "Fallout, Bang")
    assert (verdict.ruling, verdict.marks) == ("doubtful", ((8, 9),))
    assert "were read: F and B." in verdict.reasons[0]
    assert ruling("falling figures", "Fallout, Bang") == "doubtful"
    assert ruling("falling blocks", "Fallout, Bang") == "legal"


def test_the_letter_after_an_article_is_doubtful():
    others = "Fallout, The Sims, Klondike"
    assert ruling("falling tiles", others) == "legal"
    assert ruling("falling shapes", others) == "doubtful"
    assert ruling("tumbling shapes", others) == "illegal"
    assert ruling("falling shapes", "The Sims", cheat_code=True) == "doubtful"


@pytest.mark.parametrize(
    ("clue", "quest", "expected"),
    [
        ("four zombies", "Left 4 Dead", "doubtful"),
        ("second gun", "Portal 2", "doubtful"),
        ("seventh sword", "Final Fantasy VII", "doubtful"),
        ("seventy-seven implants", "Cyberpunk 2077", "doubtful"),
        ("третья охота", "Ведьмак 3", "doubtful"),
        ("пятеро вождей", "Цивилизация V", "doubtful"),
        ("five zombies", "Left 4 Dead", "legal"),
        ("семья строителей", "7 чудес", "legal"),
    ],
)
def test_a_number_of_the_quest_spelt_out(clue, quest, expected):
    assert ruling(clue, [word[0] for word in clue.split()] + [clue[0]], quest) == expected


@pytest.mark.parametrize(
    ("text", "number"),
    [
        *((f"sea {name}", None) for name in ("unlimited", "∞", "Infinity", "no limit")),
        *((f"sea, {name}", None) for name in ("бесконечно", "без ограничений")),
        *((f"sea {name}", 4) for name in ("x4", "×4", "х4", "4x", "x 4", "(4)", "four cards")),
        ("sea twelve", 12),
    ],
)
def test_a_duet_number_in_any_form(text, number):
    assert split_clue(text) == ("sea", number)
    assert clues.check_duet(text, ["PIANO"]).ruling == "legal"


def test_a_name_for_a_number_may_be_the_clue_itself():
    assert split_clue("infinity 2") == ("infinity", 2)
    assert split_clue("infinity") == ("infinity", None)


@pytest.mark.parametrize(
    ("clue", "expected"),
    [
        ("TCP/IP 2", "legal"),
        ("3.14 1", "legal"),
        ("sea/sky 2", "illegal"),
        ("fish'n'chips", "illegal"),
    ],
)
def test_marks_inside_a_word(clue, expected):
    assert clues.check_duet(clue, ["PIANO", "FISH"]).ruling == expected


def test_letters_of_other_languages_do_not_divide_a_card():
    assert split_cards("al·lot · mar") == ["al·lot", "mar"]
    assert clues.check_duet("می\u200cرود", ["دریا"]).ruling == "doubtful"


@pytest.mark.parametrize(
    ("a", "b"),
    pairs(
        """
        кот/Котельнич чех/чеховский мир/Владимир вор/Суворов мах/Машенька
        гонка/Пентагон сумка/сумо дать/дантист
        кит/скит прут/спрут точка/тачанка пила/Пилат кал/калитка пара/парашют лава/облава
        сон/Джонсон мост/Мостар рыба/Рыбинск hem/anthem drum/drive
        bar/barrack bar/barometer port/portray отец/отцепить son/sonnet ten/marten war/wardens
        отец/отцепка отец/отчеканить
        """
    ),
)
def test_a_guessed_cut_is_never_illegal(a, b):
    assert clues.compare(a, b).ruling != "illegal"


@pytest.mark.parametrize(
    ("a", "b"),
    pairs(
        """
        полчаса/полгода супермен/суперзвезда телескоп/телеграмма автомат/автобус газ/газон
        карта/картина мафия/мафиози счастье/часть охота/хотеть
        крафтить/Craft порталы/Portal сталкерский/Stalker
        """
    ),
)
def test_distant_kin_is_flagged(a, b):
    assert clues.compare(a, b).ruling != "legal"
    assert clues.compare(b, a).ruling != "legal"


def test_a_dispute_about_letters_needs_no_quest():
    fair = combine_so_far(two_words_findings("falling blocks", "", "F B K", cheat_code=False))
    assert fair.verdict == clues.Verdict(clues.Ruling.LEGAL)
    assert fair.unchecked == ("Type the quest to check the clue for its words and roots.",)
    foul = combine_so_far(two_words_findings("falling tiles", "", "F B K", cheat_code=False))
    assert (foul.verdict.ruling, foul.unchecked) == ("illegal", fair.unchecked)


def test_a_verdict_draws_its_banner_with_typed_text_as_text():
    html = clues.check_duet("wood", ["<b>wood</b>"])._repr_html_()
    assert "✕ Illegal" in html
    assert "&lt;b&gt;wood&lt;/b&gt;" in html
    assert "<b>" not in html
