"""What the check answers. The browser tests cover the typing."""

import re
import subprocess
import sys
from html import unescape

import pytest
from at_the_table import asked

from engine import duet, two_words
from scripts.rig import ROOT
from scripts.scenes import WORDS

PAIR = ["Ann", "Bo"]
# A shown field's name, and what stands beside it.
FIELD = r'"check-field">.*?data-field="(\w+)".*?"check-beside">(.*?)<'


@pytest.fixture
def ask(games):
    def ask(game, *moves, choice="", **typed):
        game_id = games.start(game).id
        for move in moves:
            games.play(game_id, move)
        html = asked(f"check?game={game_id}", typed=typed | {"choice": str(choice)})["html"]
        form, banner, moves = re.split('<div class="check-(?:ruling|moves)"', html)
        return {
            "ruling": re.search(r'data-ruling="(\w+)"', banner)[1],
            "banner": banner,
            "moves": moves.removeprefix(">").rpartition("</div>")[0],
            "fields": dict(re.findall(FIELD, form, re.DOTALL)),
        }

    return ask


def test_a_game_brings_its_own_variant(ask):
    game = two_words.Game.new(PAIR, cheat_code=True)
    answer = ask(game, clue="falling blocks", others="Bang", quest="Tetris")
    assert (answer["ruling"], answer["fields"]["others"]) == ("legal", "Read as B")


def test_blank_cards_are_owned_up_to_and_can_be_typed(ask):
    words = duet.Words(["", "", *WORDS[2:]])
    answer = ask(duet.Game.new(PAIR), words, clue="zebra 2")
    assert answer["ruling"] == "partial"
    assert "2 cards have no word on the board" in answer["banner"]
    assert ask(duet.Game.new(PAIR), words, clue="zebra 2", words="zebras")["ruling"] == "illegal"


def test_an_agent_without_its_card_does_not_excuse_a_blank_one(ask):
    moves = duet.Words(["", *WORDS[1:]]), duet.Agent("Bo")
    answer = ask(duet.Game.new(PAIR), *moves, clue="zebra 2")
    assert answer["ruling"] == "partial"
    assert "1 card has no word on the board, and was not checked." in answer["banner"]


def test_illegal_says_what_the_table_does_next(ask):
    game, trio = duet.Game.new(PAIR), two_words.Game.new([*PAIR, "Cy"])
    assert "costs one token" in ask(game, clue="wood 2", words="wood")["banner"]
    assert "costs one token" not in ask(game, clue="sea 2", words="wood")["banner"]
    assert "pick another quest" in ask(trio, clue="blocks")["banner"]


@pytest.mark.parametrize(
    ("others", "offered"),
    [
        ("F B K", []),
        ("Doom, Tetris, Bang", ["Doom, Bang;"]),
        ("Big Bang", ["Big; Bang;"]),
        (
            "Doom, Ratchet and Clank, Big Bang",
            [
                "Doom, Ratchet and Clank; Big Bang;",
                "Doom; Ratchet; Clank; Big Bang;",
                "Doom; Ratchet and Clank, Big Bang;",
            ],
        ),
    ],
)
def test_the_hand_offers_each_join_and_parting(ask, others, offered):
    answer = ask(two_words.Game.new([*PAIR, "Cy"]), others=others, quest="Tetris")
    assert re.findall('data-text="(.*?)"', answer["moves"]) == offered


def test_a_whole_board_ignores_words_typed_before_it(ask):
    answer = ask(duet.Game.new(PAIR), duet.Words(WORDS), clue="zebra 2", words="zebra")
    assert (answer["ruling"], list(answer["fields"])) == ("legal", ["clue"])


def test_an_agent_without_its_card_may_have_covered_the_word(ask):
    answer = ask(duet.Game.new(PAIR), duet.Words(WORDS), duet.Agent("Bo"), clue="wood 2")
    assert "A covered word does not count." in answer["banner"]


def test_the_referee_asks_whose_clue_it_is(ask):
    game = duet.Game.new(PAIR, key=duet.Key.deal("abc"))
    assert "data-sends" not in ask(game, clue="sea 2")["moves"]
    assert "Bo gave it" in ask(game, clue="sea 2", choice=1)["moves"]


def test_a_side_that_cannot_be_the_giver_is_not_offered(ask):
    moves = ask(duet.Game.new(PAIR), duet.Agent("Bo"), clue="sea 2", choice=1)["moves"]
    assert "Ann gave it" in moves


def test_a_sentence_can_be_penalised_but_not_recorded(ask):
    moves = ask(duet.Game.new(PAIR), clue="far too many words " * 3)["moves"]
    assert '"do": "penalty"' in unescape(moves)
    assert '"do": "clue"' not in unescape(moves)


def test_sudden_death_has_nothing_to_record(ask):
    assert ask(duet.Game.new(PAIR, 1), duet.Bystander("Bo"), clue="sea 2")["moves"] == ""


def test_typed_text_stays_text(ask):
    answer = ask(duet.Game.new(["<u>Ann", "Bo"]), clue="a'><b>wood \ud83d", words="<b>wood")
    assert answer["ruling"] == "illegal"
    assert not any(tag in answer["banner"] + answer["moves"] for tag in ("<b>", "<u>"))


@pytest.mark.parametrize("address", ["check", "check?game=gone"])
def test_a_question_about_no_game_gets_a_sentence(address):
    assert list(asked(address, typed={"kind": "chess"})) == ["trouble"]


def test_a_tracker_does_not_pay_for_the_check(games):
    script = f"""
import sys
from at_the_table import asked
answer = asked("play?game={games.start(duet.Game.new(PAIR)).id}", whole=True)
assert "clue-check" in answer["frame"]["html"]
assert "engine.clues.english" not in sys.modules and "pymorphy3" not in sys.modules
"""
    program = f"import sys; sys.path.append('tests')\n{script}"
    subprocess.run([sys.executable, "-c", program], cwd=ROOT, check=True)
