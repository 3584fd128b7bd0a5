"""Comparing text as a person does, to whom "ПОКЕМОН" is "покемон" and "Pokémon" is "pokemon".

To *fold* a text is to bring it into the form in which it is compared.
"""

import unicodedata
from collections.abc import Iterable
from functools import cache
from itertools import groupby
from typing import NamedTuple

_EQUIVALENTS = {"ё": "е", "’": "'", "‘": "'", "ʼ": "'"}


class TextSpan(NamedTuple):
    """A stretch of a text, and whether the search matches it."""

    text: str
    is_match: bool


def folded(text: str) -> str:
    """Return a text in lower case, with е for ё, plain apostrophes, and no accents on Latin."""
    if text.isascii():
        return text.lower()
    return "".join(map(_fold_letter, unicodedata.normalize("NFC", text)))


# Measured: 10,000 Russian letters take 0.6 ms with this cache, and 2.3 ms without.
@cache
def _fold_letter(letter: str) -> str:
    """Fold one letter. It may become several, as "ß" becomes "ss". The Russian "й" stays "й"."""
    lower = letter.casefold()
    decomposed = unicodedata.normalize("NFD", lower)
    base = decomposed[0]
    accents = decomposed[1:]
    is_accented_latin = base.isascii() and accents and all(map(unicodedata.combining, accents))
    if is_accented_latin:
        return base
    return _EQUIVALENTS.get(lower, lower)


def split_at_matches(text: str, wanted: Iterable[str]) -> list[TextSpan]:
    """Cut a text into the spans that match one of the folded words in `wanted`, and those between.

    With "poke" wanted, "Pokémon" is cut into "Poké", which matches, and "mon".
    """
    text = unicodedata.normalize("NFC", text)
    matching = _find_matching_places(text, wanted)
    # A space between two matches is marked too, so that a phrase shows as one.
    for place, letter in enumerate(text):
        if letter == " " and {place - 1, place + 1} <= matching:
            matching.add(place)
    spans = []
    for is_match, places in groupby(range(len(text)), key=lambda place: place in matching):
        spans.append(TextSpan("".join(text[place] for place in places), is_match))
    return spans


def _find_matching_places(text: str, wanted: Iterable[str]) -> set[int]:
    """Return the index of each letter of `text` that is part of a match with a folded word."""
    folded_text = folded(text)
    # Folding may lengthen a text. For each folded letter, this has the index that it came from.
    origins = [place for place, letter in enumerate(text) for _ in _fold_letter(letter)]
    matching = set()
    for word in wanted:
        start = folded_text.find(word)
        while start >= 0:
            matching.update(origins[start : start + len(word)])
            start = folded_text.find(word, start + 1)
    return matching
