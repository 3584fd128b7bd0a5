"""Parsing a board's words from text, however it was typed or pasted, whole or so far.

"ice cream, ?, moon" is three cards, of which the second is unknown. "ice cream moon" is three
cards too, because spaces separate cards where nothing else does.
"""

import re
from statistics import median

from .board import ROW

_MOST_WORDS_ON_A_CARD = 3
# What people type for a card whose word they do not know.
_BLANK = re.compile(r"[?_؟]+")
# Punctuation, bullets and list numbers such as "12." separate cards.
# A dot between letters is part of the word, as in Catalan's col·legi.
_DIVIDER = re.compile(r"[,;\t|/•▪◦،؛，、]|(?<!\S)·|·(?!\S)|(?<!\S)\(?\d{1,2}[.)](?=\s|[^\W\d])")
_WIDE_GAP = re.compile(r"\s{2,}")
# Direction marks, soft hyphens and the like come along unseen when text is pasted.
_UNSEEN = re.compile("[\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
# Quotes, brackets and dashes around a word are no part of it.
_WRAPPING = " \"'“”«»[]*–—-"


def split_board(text: str) -> list[str]:
    """Return the cards in a text, in order: each card's word, or "" where it has a “?”."""
    words = []
    for typed_card in _split_into_cards(_UNSEEN.sub("", text)):
        word = " ".join(typed_card.split()).strip(_WRAPPING)
        if _BLANK.fullmatch(word):
            words.append("")
        elif any(map(str.isalnum, word)):
            words.append(word)
    return words


def _split_into_cards(text: str) -> list[str]:
    """Split a text at line breaks and dividers, and then at spaces where pieces are too long.

    If most pieces are short, each is one card, such as "ice cream". If most are long, they are
    rows of cards.
    """
    lines = [line.strip() for line in text.splitlines()]
    pieces = [piece.strip() for line in lines for piece in _DIVIDER.split(line) if piece.strip()]
    if not pieces:
        return []
    is_divided = len(pieces) > 1 or any(map(_DIVIDER.search, lines))
    are_pieces_cards = is_divided and median(map(_count_words, pieces)) < _MOST_WORDS_ON_A_CARD
    cards = []
    for piece in pieces:
        if are_pieces_cards and _count_words(piece) <= _MOST_WORDS_ON_A_CARD:
            cards.append(piece)
        else:
            cards += _split_at_spaces(piece)
    return cards


def _count_words(piece: str) -> int:
    """Count the words in a piece of text. A dash or a quote by itself is none."""
    return sum(bool(word.strip(_WRAPPING)) for word in piece.split())


def _split_at_spaces(piece: str) -> list[str]:
    """Split a row of cards at its wide gaps if those separate its cards, or else at every space.

    Wide gaps let "ice cream  moon  bank" keep its first card whole. A stray one is just a space.
    """
    words = piece.split()
    between_gaps = _WIDE_GAP.split(piece)
    are_most_gaps_wide = len(between_gaps) > len(words) / 2 + 1
    is_one_row = len(between_gaps) == ROW and len(words) < _MOST_WORDS_ON_A_CARD * ROW
    return between_gaps if are_most_gaps_wide or is_one_row else words
