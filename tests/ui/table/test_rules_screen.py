"""The lessons and the full rules. Their examples must hold in every language."""

import re

import pytest
from at_the_table import Device, asked, text_of
from playing import PAIR, party_game, stored, won_duet

from engine import clues, duet, two_words
from engine.play.games import GAMES
from engine.text import catalogue
from ui.table.games import screens_for
from ui.table.games.duet import lesson as duet_lesson
from ui.table.games.two_words import lesson as two_words_lesson


@pytest.fixture(params=catalogue.languages())
def language(request):
    with catalogue.using_language(request.param):
        yield request.param


def title(device):
    return text_of(re.search("<article>(.*?)</h2>", device.html, re.S)[1])


def piles(device):
    return re.findall(r'class="pile" role="img" aria-label="([^"]*)"', device.html)


def test_each_quest_has_a_legal_clue_and_one_for_each_fault(language):
    hand = two_words_lesson.example_hand()
    assert len({quest.title[0] for quest in hand}) == 4
    for quest in hand:
        others = [other.title for other in hand if other is not quest]
        legal, *faulty = (clues.check_two_words(c, quest.title, others) for c in quest.clues)
        assert legal.ruling == "legal"
        assert [verdict.ruling for verdict in faulty] == ["illegal"] * 3
        too_long, wrong_letter, same_root = quest.clues[1:]
        letters = {other[0].lower() for other in others}
        assert len(too_long.split()) == 3
        assert not letters >= {word[0].lower() for word in wrong_letter.split()}
        assert clues.check_two_words(same_root, "xylophone", others).reasons != faulty[2].reasons


def test_cheat_codes_clue_is_legal_only_in_cheat_code(language):
    quest, *others = (quest.title for quest in two_words_lesson.example_hand())
    clue = two_words_lesson.cheat_code_clue()
    assert clues.check_two_words(clue, quest, others[:1], cheat_code=True).ruling == "legal"
    assert clues.check_two_words(clue, quest, others).ruling == "illegal"


def test_duets_examples_are_ruled_as_the_lesson_says(language):
    game = duet_lesson.game_near_the_end()
    rulings = [clues.check_duet(c, game.board.visible).ruling for c in duet_lesson.example_clues()]
    assert rulings == ["legal", "illegal", "illegal", "illegal"]
    course = []
    for clue, move in duet_lesson.guided_moves(game):
        if clue:
            assert clues.check_duet(f"{clue.word} 1", game.board.visible).ruling == "legal"
            assert game.givers == (game.side_of(clue.giver),)
        game = game.play(move)
        course.append((game.agents_found, game.tokens, game.finished_side, game.sudden_death))
    assert course == [
        (11, 3, None, False),
        (12, 3, None, False),
        (12, 2, None, False),
        (13, 2, None, False),
        (13, 1, None, False),
        (14, 0, 0, True),
        (15, 0, 0, True),
    ]
    assert game.score == 7


def test_the_key_shows_an_agent_that_is_an_assassin_on_the_other_side():
    device = Device("rules?of=duet&page=key")
    assert "On Ann's clue, HARBOUR is: agent" in device.text
    assert "On Bo's clue, HARBOUR is: assassin" in device.text
    device.tap("try", value=str(duet_lesson.CROWN))
    assert device.text.count("CROWN is: agent") == 2


def test_a_picked_quest_leaves_the_other_letters_and_meets_the_real_check():
    device = Device("rules?page=hand")
    assert "Your letters T B C" in device.text
    device.tap("try", name="quest", value="1")
    assert "Your letters A B C" in device.text
    device.open("rules?page=clue")
    assert "✓ Legal colourful blocks" in device.text
    device.send(do="try", name="Tetris", value="<b>zany</b> blocks")
    assert "✕ Illegal" in device.text and "<b>zany" not in device.html


def test_the_cards_go_where_the_game_sends_them():
    device = Device("rules?page=cards")
    assert piles(device) == ["Ann: 1 card", "Bo: 1 card", "Cy: 0 cards", "Discards: 0 cards"]
    device.open("rules?page=cards&players=2")
    assert piles(device) == ["Shared pile: 2 cards", "Discards: 0 cards"]
    device.tap("try", value="missed")
    assert piles(device) == ["Shared pile: 0 cards", "Discards: 2 cards"]


def test_a_stray_guess_is_judged_and_can_be_taken_back():
    device = Device("rules?of=duet&page=sudden_death")
    device.tap("try", value=f"6,{duet_lesson.SMALL_BOARD[0]}")
    assert "KETTLE is a bystander, and in sudden death any miss loses" in device.text
    device.tap("try", value="6")
    device.tap("try", value="7")
    assert "ICICLE is the fifteenth agent" in device.text


@pytest.mark.parametrize("name", GAMES)
def test_no_page_or_tap_touches_the_home_folder_or_fails(name, language, home):
    for page in (*screens_for(name).lesson.page_titles(), "questions", "nonsense"):
        for players in (2, 3):
            device = Device(f"rules?of={name}&page={page}&players={players}")
            assert "**" not in device.text and "{" not in device.text
            for value in ("", "99", "-1,-1", "3,3", "2,x", "0,99"):
                for field in (page, "quest", "outcome"):
                    device.send(do="try", name=field, value=value)
    assert "html" in asked(f"rules?of={name}", whole=True, kept={"rules": [1]})
    assert not list(home.rglob("*.csv"))


@pytest.mark.parametrize(
    ("game", "moves", "page", "said"),
    [
        (two_words.Game.new(["Ann", "Bo", "Cy"]), [], "Your hand", "draws two cards"),
        (two_words.Game.new(PAIR), [], "A turn", "two attempts"),
        (two_words.Game.new(PAIR, cheat_code=True), [], "Cheat Code", "one card"),
        (duet.Game.new(PAIR), [], "A turn", "take turns"),
        (duet.Game.new(PAIR, 9, 2), [], "Missions", "two tokens"),
        (duet.Game.new(PAIR, 1), [duet.Bystander("Bo")], "Sudden death", "no more clues"),
        (duet.Game.new(PAIR), [duet.Assassin("Bo")], "Scoring", "3 for each token"),
    ],
)
def test_from_a_game_the_rules_open_at_what_applies_now(games, game, moves, page, said):
    device = Device(f"rules?game={stored(games, game, *moves)}")
    assert title(device) == page
    assert said in device.text


def test_the_tiers_are_those_that_the_game_uses():
    for page in ("end", "questions"):
        text = Device(f"rules?page={page}&players=2").text
        assert "12 100, COMPLETION 8–11 RARE ACHIEVEMENT 4–7 " in text
        assert "0–3 GAME OVER" in text


def test_a_lesson_is_offered_until_its_game_has_been_played(games):
    def offered():
        return re.findall(r'data-go="rules\?of=(\w+)', Device().html)

    stored(games, duet.Game.new(PAIR))
    assert offered() == ["two_words", "duet"]
    party_game(games)
    assert offered() == ["duet"]
    won_duet(games)
    assert offered() == []
