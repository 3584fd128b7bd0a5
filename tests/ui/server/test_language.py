from functools import partial

import asking
import pytest

from engine.text import catalogue
from ui.server import language

ask = partial(asking.ask, language.LanguageNegotiation)


@pytest.fixture(autouse=True)
def three_languages(monkeypatch):
    monkeypatch.setattr(catalogue, "languages", lambda: ("en", "pt_BR", "ru"))


@pytest.mark.parametrize(
    ("header", "spoken"),
    [
        ("ru-RU,ru;q=0.9,en;q=0.8", "ru"),
        ("en-GB,ru;q=0.9", "en"),
        ("uk, RU ; q=0.8, en;q=0.5", "ru"),
        ("en;q=0.2,ru;q=0.7", "ru"),
        ("ru;q=0,de", "en"),
        ("pt-BR", "pt_BR"),
        ("ru;q=much,,;*", "en"),
        ("", "en"),
    ],
)
def test_a_request_is_answered_in_the_browsers_language(header, spoken):
    assert ask(accept_language=header).language == spoken


def test_a_choice_is_remembered_and_outweighs_the_browser():
    chosen = ask("/play?game=x&lang=ru")
    assert chosen.headers["location"] == "/play?game=x"
    assert ask(cookie=chosen.cookie, accept_language="en").language == "ru"


def test_a_language_that_we_lack_is_passed_over():
    answer = ask("/?lang=../x", cookie=f"{language.COOKIE}=de", accept_language="ru")
    assert (answer.cookie, answer.language) == ("", "ru")


@pytest.mark.parametrize(
    ("variables", "spoken"),
    [
        ({"LANG": "ru_RU.UTF-8"}, "ru"),
        ({"LANG": "ru_RU.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "en_US.UTF-8", "LANGUAGE": "uk:ru"}, "ru"),
    ],
)
def test_the_terminal_follows_the_locale(monkeypatch, variables, spoken):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert language.terminal_language() == spoken
