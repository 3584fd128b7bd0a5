"""Clues, cards and quests as people type them, cut into words that remember their place."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from .numbers import count_in_figures, count_in_words, is_unlimited
from .spelling import fold
from .verdict import Span

LONGEST_TEXT = 200
LONGEST_WORD = 45
LONGEST_LIST = 1500

_COUNTED = re.compile("words?|cards?|agents?|слов[оа]?|карт(а|ы|очк[аи]|очек)?|агент(а|ов)?")
_LINKS = ("for", "на", "x", "х")
# Marks that stand inside one word: AC/DC, 24/7, 3.14, 40,000, col·legi.
_INNER_MARK = re.compile(
    r"\b[A-ZА-Я\d]{1,3}/[A-ZА-Я\d]{1,3}\b|\b\w\w?/\w\w?\b|\d\.\d|\d,\d{3}\b|(?i:l·l)"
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
    joined = _INNER_MARK.sub(lambda match: re.sub("[/.,·]", "'", match[0]), text)
    shape = "".join(map(_shape, joined))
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
    is_mark = unicodedata.category(char) in ("Mn", "Mc") or char in "\xad\u200c\u200d"
    return "m" if is_mark else " "


def _piece(text: str, start: int, end: int, offset: int = 0) -> Piece:
    return Piece(text[start:end], fold(text[start:end]), (offset + start, offset + end))


def parts_of(word: Piece) -> list[Piece]:
    """What is checked for roots: each part between hyphens or digits, then the whole word."""
    if word.typed.isalpha() and "ʼ" not in word.typed:
        return [word]
    parts = []
    # The 'n' of rock'n'roll divides as a hyphen does.
    divided = re.sub(r"(?i)(?<=\w)['’ʼ]n['’ʼ](?=\w)", "---", word.typed)
    for match in re.finditer(r"\d+(?:[.,]\d+)?|[^-‐‑–&/\d]+", divided):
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
    """The words of a Duet clue, and the number typed after or before them.

    “Unlimited” is a number too, and like a missing one it sets no count.
    """
    words = words_of(text)
    is_among_signs = len(words) == 1 and text.strip().strip('"“”«»') != words[0].typed
    if is_among_signs and (_count(words[0]) is not None or is_unlimited(words[0].folded)):
        return [], _count(words[0])  # “?! 2” has a number and no word
    if len(words) > 2 and _COUNTED.fullmatch(words[-1].folded) and _count(words[-2]) is not None:
        words.pop()  # “wood, three cards”
    if len(words) > 1:
        if (number := count_in_figures(words[-1].folded)) is not None:
            return _without_link(words[:-1]), number
        if (number := count_in_figures(words[0].folded)) is not None:
            return words[1:], number
        if (number := count_in_words(words[-1].folded)) is not None:
            return _without_link(words[:-1]), number
    for length in (1, 2):
        if len(words) > length and is_unlimited(" ".join(w.folded for w in words[-length:])):
            return _without_link(words[:-length]), None
    if words and (glued := re.fullmatch(r"(\D{3,}?)[-‐‑–]?(\d)", words[-1].typed)):
        start = words[-1].span[0]
        if (word := _piece(text, start, start + len(glued[1]))).folded:
            return [*words[:-1], word], int(glued[2])
    return words, None


def _count(word: Piece) -> int | None:
    figures = count_in_figures(word.folded)
    return count_in_words(word.folded) if figures is None else figures


def _without_link(words: list[Piece]) -> list[Piece]:
    """Drop what joins a clue to its number in “wood for three” or “wood x 3”."""
    return words[:-1] if len(words) > 1 and words[-1].folded in _LINKS else words


def split_clue(text: str) -> tuple[str, int | None]:
    """“wood 3” and “wood, three” give ("wood", 3); “wood” gives ("wood", None)."""
    words, number = clue_and_number(text)
    return (text[words[0].span[0] : words[-1].span[1]] if words else ""), number


def split_cards(text: str) -> list[str]:
    """Table words as typed or pasted. Single spaces divide them only if nothing else does."""
    text = text.strip()
    chunks = re.split(r"[\r\n,;\t|/•،؛]|(?<![lL])·|·(?![lL])|\s{2,}", text)
    if len(chunks) == 1:
        numbered = re.split(r"(?:^|\s)\d{1,2}[.)]\s", text)
        chunks = numbered if len(numbered) > 1 else text.split()
    cards = (without_bullet(chunk).strip(" \"'“”«»[]") for chunk in chunks)
    return [card for card in cards if any(map(str.isalnum, card))]


def without_bullet(line: str) -> str:
    return re.sub(_BULLET, "", line.strip())


def cards_of(words: str | Iterable[str]) -> list[str]:
    if isinstance(words, str):
        return split_cards(words)
    return [card.strip() for card in words if any(map(str.isalnum, card))]
