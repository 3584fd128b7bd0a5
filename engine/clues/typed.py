"""Clues, cards and quests as people type them, cut into words that remember their place."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from .spelling import fold
from .verdict import Span

LONGEST_TEXT = 200
LONGEST_WORD = 45
LONGEST_LIST = 1500

_NUMBER_NAMES = (
    "zero ноль нуль",
    "one один одна одно",
    "two два две",
    "three три",
    "four четыре",
    "five пять",
    "six шесть",
    "seven семь",
    "eight восемь",
    "nine девять",
    "ten десять",
)
_NUMBERS = {name: value for value, names in enumerate(_NUMBER_NAMES) for name in names.split()}
_SMALL_WORDS = frozenset(
    ("a", "an", "the", "of", "to", "in", "on", "and", "for", "и", "в", "на", "с")
)
_CONTRACTION = r"(?i)(?<=\w)(['’‘ʼ`´](s|ll|re|ve|d|m)|(?<!\bca)(?<!\bwo)n['’ʼ]t)$"
_BULLET = r"^(?:\(?\d{1,2}[.)](?!\d)|[-–—*•·▪◦]+)\s*"


class Piece(NamedTuple):
    """A word, or one part of a hyphenated word."""

    typed: str
    folded: str
    span: Span


def words_of(text: str) -> list[Piece]:
    """The words of a text. “web-slinging”, “don't” and “S.T.A.L.K.E.R.” are one word each."""
    shape = "".join(map(_shape, text))
    found = re.finditer(r"(?:w\.){2,}(?:w(?![wm]))?|w[wm]*(?:[-'&]w[wm]*)*", shape)
    pieces = (_piece(text, *match.span()) for match in found)
    return [piece for piece in pieces if piece.folded]


def _shape(char: str) -> str:
    if char in "'’‘ʼ`´":
        return "'"
    if char.isalnum():
        return "w"
    if char in "-‐‑–":
        return "-"
    if char in ".&":
        return char
    return "m" if unicodedata.category(char) in ("Mn", "Mc") or char in "\xad\u200d" else " "


def _piece(text: str, start: int, end: int, offset: int = 0) -> Piece:
    return Piece(text[start:end], fold(text[start:end]), (offset + start, offset + end))


def parts_of(word: Piece) -> list[Piece]:
    """What is checked for roots: each part between hyphens or digits, then the whole word."""
    if word.typed.isalpha() and "ʼ" not in word.typed:
        return [word]
    parts = []
    for match in re.finditer(r"\d+|[^-‐‑–&\d]+", word.typed):
        bare = re.sub(_CONTRACTION, "", match[0])
        # An elided article, as in d'Artagnan, hides the word after it.
        elision = re.match(r"(?i)[dlo]['’ʼ](?=\w{3})", bare)
        for skip in (0, elision.end()) if elision else (0,):
            start = match.start()
            parts.append(_piece(word.typed, start + skip, start + len(bare), word.span[0]))
    return [part for part in dict.fromkeys([*parts, word]) if part.folded]


def is_too_long(text: str) -> bool:
    return len(text.strip()) > LONGEST_TEXT or any(
        len(word.folded) > LONGEST_WORD for word in words_of(text.strip())
    )


def are_too_long(texts: list[str]) -> bool:
    return sum(map(len, texts)) > LONGEST_LIST or any(map(is_too_long, texts))


def clue_and_number(text: str) -> tuple[list[Piece], int | None]:
    """The words of a Duet clue, and the number typed after or before them."""
    words = words_of(text)
    if len(words) > 1:
        last, first = words[-1].folded, words[0].folded
        if _is_count(last):
            return _without_link(words[:-1]), int(last)
        if _is_count(first):
            return words[1:], int(first)
        if last in _NUMBERS:
            return _without_link(words[:-1]), _NUMBERS[last]
    if words and (glued := re.fullmatch(r"(\D{3,}?)[-‐‑–]?(\d)", words[-1].typed)):
        start = words[-1].span[0]
        return [*words[:-1], _piece(text, start, start + len(glued[1]))], int(glued[2])
    return words, None


def _is_count(word: str) -> bool:
    return word.isdecimal() and len(word) <= 2


def _without_link(words: list[Piece]) -> list[Piece]:
    """Drop what joins a clue to its number in “wood for three”."""
    return words[:-1] if len(words) > 1 and words[-1].folded in ("for", "на") else words


def split_clue(text: str) -> tuple[str, int | None]:
    """“wood 3” and “wood, three” give ("wood", 3); “wood” gives ("wood", None)."""
    words, number = clue_and_number(text)
    return (text[words[0].span[0] : words[-1].span[1]] if words else ""), number


def split_cards(text: str) -> list[str]:
    """Table words as typed or pasted. Single spaces divide them only if nothing else does."""
    text = text.strip()
    chunks = re.split(r"[\r\n,;\t|/•·]|\s{2,}", text)
    if len(chunks) == 1:
        numbered = re.split(r"(?:^|\s)\d{1,2}[.)]\s", text)
        chunks = numbered if len(numbered) > 1 else text.split()
    cards = (re.sub(_BULLET, "", chunk.strip()).strip(" \"'“”«»[]") for chunk in chunks)
    return [card for card in cards if any(map(str.isalnum, card))]


def cards_of(words: str | Iterable[str]) -> list[str]:
    if isinstance(words, str):
        return split_cards(words)
    return [card.strip() for card in words if any(map(str.isalnum, card))]


def other_quests(others: str | Iterable[str], expected: int) -> list[str]:
    """The quests that the setter did not pick, each a title or a bare letter."""
    if not isinstance(others, str):
        titles = cards_of(others)
        if len(titles) != 1:
            return titles
        others = titles[0]
    # “Papers, Please” is one title, so commas divide only where the count calls for it.
    for separator in (r"[\r\n;\t|]", r"[\r\n;\t|,/]|\s{2,}"):
        titles = cards_of(
            re.sub(_BULLET, "", chunk.strip()) for chunk in re.split(separator, others)
        )
        letters = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", " ".join(titles)))
        if all(len(letter) == 1 for letter in letters) and len(letters) <= expected + 2:
            return letters
        if len(titles) == expected:
            return titles
    if len(titles) != 1:
        return titles
    words = words_of(titles[0])
    if len(words) == 1 and len(words[0].folded) <= expected:
        return list(words[0].folded)
    is_one_title = any(word.folded in _SMALL_WORDS or word.folded.isdigit() for word in words)
    return titles if is_one_title or len(words) != expected else [word.typed for word in words]
