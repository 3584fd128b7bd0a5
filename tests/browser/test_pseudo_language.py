"""Every screen, with the whole catalogue spelt in Greek letters. What stays Latin has escaped."""

import re
import string
import sys

import pytest
from babel.messages import Catalog

from engine.duet import Key
from engine.samples import phrases
from scripts import messages, rig, scenes, tour

GREEK = str.maketrans(
    string.ascii_letters, "αβςδεφγηιξκλμνοπθρστυβωχψζ" + "ΑΒΣΔΕΦΓΗΙΞΚΛΜΝΟΠΘΡΣΤΥΒΩΧΨΖ"
)
# Placeholders, tags, the colours and icons of Streamlit's Markdown, and commands.
NOT_WORDS = re.compile(r"(\{[^}]*\}|<[^>]*>|:[a-z_/]+[:\[]|`[^`]*`)")
# What the tour's players typed, and the names of things.
NOT_OURS = f"""
{" ".join([*scenes.SEVEN, *scenes.LONG_NAMES, *scenes.WORDS])} {Key.deal("scenes").code}
Heron Wren Magpie Puffin Robin Kestrel sea cold music tea hidden mines Minesweeper wood red cars
log csv zzz Tableside EN RU EL
Raft Catan Portal breakfast farm railway thunderstorm winter bombs wooden sheep
"""
# What the simulated players typed, as whole phrases, so that their small words excuse nothing else.
PHRASES = [
    *phrases.NOTES,
    *(text for level in phrases.QUESTS for quest in level.items() for text in quest),
    *(text for clue, answers in phrases.THEMES.items() for text in (clue, *answers)),
]
MADE_UP = re.compile(
    rf"\b({'|'.join(map(re.escape, sorted(PHRASES, key=len, reverse=True)))})(?!\w)"
)
READABLE = """() => {
  const texts = [document.title];
  const read = (root) => {
    for (const node of root.querySelectorAll("*")) {
      if (node.shadowRoot) read(node.shadowRoot);
      if (node.closest("style, script, code, textarea, [translate=no]") || !node.checkVisibility()) continue;
      if (node.getBoundingClientRect().width > 1) {
        texts.push(...[...node.childNodes].filter((child) => child.nodeType === 3).map((child) => child.data));
      }
      // Streamlit labels its own parts for screen readers, in English.
      const labels = root === document ? ["placeholder"] : ["placeholder", "aria-label", "title"];
      texts.push(...labels.map((label) => node.getAttribute(label) ?? ""));
    }
  };
  read(document);
  return texts;
}"""  # noqa: E501


def in_greek_letters(text):
    parts = NOT_WORDS.split(text)
    return "".join(part if n % 2 else part.translate(GREEK) for n, part in enumerate(parts))


def write_catalogue(path):
    pseudo = Catalog(path.stem, fuzzy=False)
    for message in filter(lambda message: message.id, messages.extract_messages()):
        spell = in_greek_letters
        spelt = tuple(map(spell, message.id)) if message.pluralizable else spell(message.id)
        pseudo.add(message.id, spelt, context=message.context)
    messages.write(pseudo, path)


def words(text):
    return set(re.findall(r"[a-z]{2,}", text.lower()))


@pytest.mark.ci
def test_no_sentence_escapes_the_catalogue(device, home, tmp_path):
    write_catalogue(tmp_path / "el.po")
    program = f"""
import pathlib, launcher
launcher.catalogue.FOLDER = pathlib.Path({str(tmp_path)!r})
launcher.main()
"""
    ids, page, escaped, seen = tour.prepare_tour_home(home, 60), device(locale="el"), {}, 0
    allowed = words(f"{NOT_OURS} {home}")
    with rig.Server(home, [sys.executable, "-c", program, "--port"]) as server:
        for screen in tour.Tour(page, server.url, ids).screens():
            texts, seen = page.evaluate(READABLE), seen + 1
            assert re.search("[α-ω]{3}", " ".join(texts[1:])), f"{screen} is empty"
            # The log's own cells, and the formats that Streamlit shows in an empty field.
            also = words(tour.LOG) if screen == "import-log" else words("yyyy mm dd hh")
            for text in texts:
                if words(MADE_UP.sub("", text)) - allowed - also:
                    escaped[text] = screen
    assert escaped == {}
    assert seen > 60
    assert "Traceback" not in server.log.read_text(encoding="utf-8")
