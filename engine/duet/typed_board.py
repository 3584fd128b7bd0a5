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
    """Split a typed or pasted board into its cards' words. A “?” gives "", for an unknown word."""
    words = []
    for typed_card in _split_into_cards(_UNSEEN.sub("", text)):
        word = " ".join(typed_card.split()).strip(_WRAPPING)
        if _BLANK.fullmatch(word):
            words.append("")
        elif any(map(str.isalnum, word)):
            words.append(word)
    return words


def _split_into_cards(text: str) -> list[str]:
    """Split a typed board into the text of each card.

    It is first cut into pieces at line breaks, commas and the like. If most pieces are short, each
    is one card, such as "ice cream". A long piece is a row of cards, and is split at its spaces.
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
    wide_gaps = len(between_gaps) - 1
    are_most_gaps_wide = wide_gaps > len(words) / 2
    # Five pieces of a few words each are most likely one row of the 5×5 board.
    is_one_row = len(between_gaps) == ROW and len(words) < _MOST_WORDS_ON_A_CARD * ROW
    return between_gaps if are_most_gaps_wide or is_one_row else words
