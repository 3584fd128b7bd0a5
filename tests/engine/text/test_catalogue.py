"""Every language has every message, with the placeholders that the code fills in."""

import ast
from string import Formatter

import pytest
from babel.messages import Catalog

from engine import clues
from engine.text import catalogue
from scripts import messages

LANGUAGES = catalogue.languages()[1:]
CALLS = {"_", "N_", "ngettext", "pgettext", "plural_forms"}


@pytest.fixture(scope="module")
def said():
    return messages.extract_messages()


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(text) if name is not None}


def faults(said, translated):
    for message in filter(lambda message: message.id, said):
        english = forms(message.id)
        found = translated.get(english[0], message.context)
        wanted = translated.num_plurals if message.pluralizable else 1
        if not found or found.fuzzy or sum(map(bool, forms(found.string))) != wanted:
            yield "missing", english[0]
        elif any(placeholders(form) != placeholders(english[-1]) for form in forms(found.string)):
            yield "placeholders", english[0]


@pytest.mark.parametrize("code", LANGUAGES)
def test_nothing_is_missing_and_nothing_is_left_over(said, code):
    translated = messages.read(code)
    assert list(faults(said, translated)) == [], "python -m scripts.messages adds new messages"
    assert len(translated) == len(said) > 1000


def test_each_kind_of_fault_is_found():
    said, translated = Catalog(), Catalog("ru")
    for text in ("absent", "empty", "fuzzy", "{name} lost", "{name} right", ("{n} a", "{n} as")):
        said.add(text)
    translated.add("empty", "")
    translated.add("fuzzy", "смутно", flags=["fuzzy"])
    translated.add("{name} lost", "{имя}")
    translated.add("{name} right", "верно: {name}")
    translated.add(("{n} a", "{n} as"), ("{n} а", "{n} ы", ""))
    found = [text for _, text in faults(said, translated)]
    assert found == ["absent", "empty", "fuzzy", "{name} lost", "{n} a"]


def test_no_message_hides_from_babel_in_an_f_string():
    hidden = [
        f"{path.name}: {ast.unparse(call)}"
        for path in messages.source_paths()
        if path.suffix == ".py"
        for string in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(string, ast.JoinedStr)
        for call in ast.walk(string)
        if isinstance(call, ast.Call) and getattr(call.func, "id", "") in CALLS
    ]
    assert hidden == []


def test_russian_counts_in_three_forms_and_the_library_stays_english():
    with catalogue.using_language("ru"):
        counted = [catalogue.ngettext("{n} token", "{n} tokens", n) for n in (1, 2, 5, 11, 21)]
    assert counted == ["1 жетон", "2 жетона", "5 жетонов", "11 жетонов", "21 жетон"]
    assert "same root" in clues.compare("лесник", "лесной").reasons[0]
