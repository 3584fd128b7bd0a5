"""Cutting typed text into words that remember their place, so that a verdict can mark them."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from .spelling import normalise
from .verdict import Span

# In characters. Longer input is not checked.
LONGEST_TEXT = 200
LONGEST_WORD = 45
LONGEST_LIST = 1500

# Marks that stand inside one word: AC/DC, 24/7, 3.14, 40,000, col·legi.
_WORD_WITH_INNER_MARK = re.compile(
    r"\b[A-ZА-Я\d]{1,3}/[A-ZА-Я\d]{1,3}\b|\b\w\w?/\w\w?\b|\d\.\d|\d,\d{3}\b|(?i:l·l)"
)
# A word, in the classes of `_character_class`: dotted initials, or letters and their joiners.
_WORD_BY_CLASSES = re.compile(r"(?:w\.){2,}(?:w(?![wm]))?|w[wm]*(?:[-'&]w[wm]*)*")
# A number, or a run of letters between hyphens, slashes and digits.
_PART = re.compile(r"\d+(?:[.,]\d+)?|[^-‐‑–&/\d]+")
# The 'n' of rock'n'roll.
_SHORT_AND = re.compile(r"(?i)(?<=\w)['’ʼ]n['’ʼ](?=\w)")
# The 's of Ann's, or the n't of don't. Can't and won't stay whole.
_CONTRACTION = re.compile(r"(?i)(?<=\w)(['’‘ʼ`´](s|ll|re|ve|d|m)|(?<!\bca)(?<!\bwo)n['’ʼ]t)$")
# The d' of d'Artagnan.
_ELIDED_ARTICLE = re.compile(r"(?i)[dlo]['’ʼ](?=\w{3})")
_BULLET = re.compile(r"^(?:\(?\d{1,2}[.)](?!\d)|[-–—*•·▪◦]+)\s*")


class TypedWord(NamedTuple):
    """A word, or one part of a hyphenated word: as typed, normalised, and where it was typed."""

    typed: str
    normalised: str
    span: Span


def slice_word(text: str, start: int, end: int, offset: int = 0) -> TypedWord:
    """Make a word of `text[start:end]`. `offset` is where `text` begins in all that was typed."""
    typed = text[start:end]
    return TypedWord(typed, normalise(typed), (offset + start, offset + end))


def split_words(text: str) -> list[TypedWord]:
    """Cut a text into words. “web-slinging”, “don't” and “S.T.A.L.K.E.R.” are one word each."""
    # An apostrophe joins letters, so it stands in for the other marks that are inside a word.
    joined = _WORD_WITH_INNER_MARK.sub(lambda match: re.sub("[/.,·]", "'", match[0]), text)
    # With one code for each character, a match among the codes has the word's place in `text`.
    classes = "".join(map(_character_class, joined))
    words = (slice_word(text, *match.span()) for match in _WORD_BY_CLASSES.finditer(classes))
    return [word for word in words if word.normalised]


def _character_class(char: str) -> str:
    """Return a code for the role of `char` in a word, so that a simple regex can find words.

    “w” is a letter or digit, “m” an accent or invisible joiner, and a space is whatever divides
    words. The marks ' - . & stand for themselves and their typographic variants.
    """
    if char in "'’‘ʼ`´":
        return "'"
    if char.isalnum():
        return "w"
    if char in "-‐‑–":
        return "-"
    if char in ".&":
        return char
    is_mark = unicodedata.category(char) in ("Mn", "Mc") or char in "\xad\u200c\u200d"
    return "m" if is_mark else " "


def parts_and_whole(word: TypedWord) -> list[TypedWord]:
    """Return all that is checked for roots in a word: its parts, and then the whole word.

    “Spider-Man's” gives “Spider”, “Man” and “Spider-Man's”. A plain word gives only itself.
    """
    # Unicode counts the apostrophe ʼ as a letter.
    if word.typed.isalpha() and "ʼ" not in word.typed:
        return [word]
    parts = []
    offset = word.span[0]
    # The 'n' of rock'n'roll divides parts too. Three hyphens in its place keep the offsets right.
    hyphenated = _SHORT_AND.sub("---", word.typed)
    for match in _PART.finditer(hyphenated):
        letters = _CONTRACTION.sub("", match[0])
        start = match.start()
        end = start + len(letters)
        parts.append(slice_word(word.typed, start, end, offset))
        # “l'amour” gives “amour” too.
        article = _ELIDED_ARTICLE.match(letters)
        if article:
            parts.append(slice_word(word.typed, start + article.end(), end, offset))
    distinct = dict.fromkeys([*parts, word])
    return [part for part in distinct if part.normalised]


def split_parts(word: TypedWord) -> list[TypedWord]:
    """Return the parts of a hyphenated word, or a plain word alone: “Half-Life” is Half, Life.

    It drops the last item of `parts_and_whole`, which is the whole word.
    """
    return parts_and_whole(word)[:-1] or [word]


def is_too_long(text: str) -> bool:
    """Return whether a clue or title, or any word of it, is too long to be checked.

    The clue check then asks for a shorter one.
    """
    text = text.strip()
    if len(text) > LONGEST_TEXT:
        return True
    return any(len(word.normalised) > LONGEST_WORD for word in split_words(text))


def is_list_too_long(titles: list[str]) -> bool:
    """Return whether a list of cards or quests, or any one of them, is too long to be checked.

    The clue check then asks for a shorter list.
    """
    return sum(map(len, titles)) > LONGEST_LIST or any(map(is_too_long, titles))


def strip_bullet(line: str) -> str:
    """Remove the bullet or number before an item of a pasted list: “2. Halo” gives “Halo”."""
    return _BULLET.sub("", line.strip())


def drop_blank_titles(titles: Iterable[str]) -> list[str]:
    """Return the cards or quests that have a letter or digit, without surrounding spaces."""
    return [title.strip() for title in titles if any(map(str.isalnum, title))]
