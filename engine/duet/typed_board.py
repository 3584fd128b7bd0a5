"""The board's words, from however they were typed or pasted, whole or so far."""

import re
from statistics import median

_ROW = 5
_MOST_WORDS_ON_A_CARD = 3
_BLANK = re.compile(r"[?_؟]+")
# A dot between letters is part of the word, as in Catalan's col·legi.
_DIVIDER = re.compile(r"[,;\t|/•▪◦،؛，、]|(?<!\S)·|·(?!\S)|(?<!\S)\(?\d{1,2}[.)](?=\s|[^\W\d])")
_WIDE_GAP = re.compile(r"\s{2,}")
# Direction marks, soft hyphens and the like come along unseen when text is pasted.
_UNSEEN = re.compile("[\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_WRAPPING = " \"'“”«»[]*–—-"


def split_board(text: str) -> list[str]:
    """A card for each word, and "" for each “?”. Spaces part cards only where nothing else does."""
    lines = [line.strip() for line in _UNSEEN.sub("", text).splitlines() if line.strip()]
    parts = [[part.strip() for part in _DIVIDER.split(line) if part.strip()] for line in lines]
    pieces = [piece for line in parts for piece in line]
    is_divided = len(pieces) > 1 or any(map(_DIVIDER.search, lines))
    if is_divided and pieces and median(map(_word_count, pieces)) < _MOST_WORDS_ON_A_CARD:
        cards = [card for piece in pieces for card in _as_one_card(piece)]
    else:
        cards = [card for piece in pieces for card in _by_spaces(piece)]
    bare = (" ".join(card.split()).strip(_WRAPPING) for card in cards)
    return [
        "" if _BLANK.fullmatch(card) else card
        for card in bare
        if _BLANK.fullmatch(card) or any(map(str.isalnum, card))
    ]


def _word_count(piece: str) -> int:
    return sum(bool(word.strip(_WRAPPING)) for word in piece.split())


def _as_one_card(piece: str) -> list[str]:
    return [piece] if _word_count(piece) <= _MOST_WORDS_ON_A_CARD else _by_spaces(piece)


def _by_spaces(piece: str) -> list[str]:
    """Wide gaps part the cards where they are the habit. A stray one is just a space."""
    words, spaced = piece.split(), _WIDE_GAP.split(piece)
    is_habit = len(spaced) > len(words) / 2 + 1 or (len(spaced) == _ROW and len(words) < 3 * _ROW)
    return spaced if is_habit else words
