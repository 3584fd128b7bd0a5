"""What the check's route answers. The browser tests cover the typing."""

import asyncio
import json
import subprocess
import sys
from html import unescape
from pathlib import Path

import pytest
from starlette.requests import Request

from engine import duet, two_words
from scripts.scenes import WORDS
from ui.pad.panels import check

PAIR = ["Ann", "Bo"]


def post(body):
    async def receive():
        return {"type": "http.request", "body": body}

    response = asyncio.run(check.ROUTES[0].endpoint(Request({"type": "http"}, receive)))
    return response.status_code, json.loads(response.body)


@pytest.fixture
def ask(games):
    def ask(game, *moves, choice=None, **typed):
        game_id = games.start(game).id
        for move in moves:
            games.play(game_id, move)
        question = {"kind": "", "game": game_id, "typed": typed, "choice": choice}
        return post(json.dumps(question).encode())[1]

    return ask


def test_a_game_brings_its_own_variant(ask):
    game = two_words.Game.new(PAIR, cheat_code=True)
    answer = ask(game, clue="falling blocks", others="Bang", quest="Tetris")
    assert (answer["ruling"], answer["fields"]["others"]["beside"]) == ("legal", "Read as B")


def test_blank_cards_are_owned_up_to_and_can_be_typed(ask):
    words = duet.Words(["", "", *WORDS[2:]])
    answer = ask(duet.Game.new(PAIR), words, clue="zebra 2")
    assert answer["ruling"] == "partial"
    assert "2 cards have no word on the board" in answer["banner"]
    assert ask(duet.Game.new(PAIR), words, clue="zebra 2", words="zebras")["ruling"] == "illegal"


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


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"", 400),
        (b"[]", 400),
        (b'{"kind": "duet", "typed": {"clue": 3}}', 400),
        (b'{"kind": "chess", "typed": {}}', 409),
        (b'{"kind": "duet", "game": "gone", "typed": {}}', 409),
        (b" " * 100_000, 413),
    ],
    ids=["empty", "a list", "not text", "no such kind", "no such game", "too long"],
)
def test_a_bad_question_gets_a_sentence(body, status):
    code, answer = post(body)
    assert (code, list(answer)) == (status, ["trouble"])


def test_a_tracker_does_not_pay_for_the_check():
    script = """
import sys
from engine import duet, journal
from ui.pad.panels import check
check.shell(journal.Journal.begin(duet.Game.new(["Ann", "Bo"])))
assert "engine.clues.english" not in sys.modules and "pymorphy3" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[2], check=True)
