"""Comparing text as a person does, to whom "ПОКЕМОН" is "покемон" and "Pokémon" is "pokemon"."""

import unicodedata
from collections.abc import Iterable
from functools import cache
from itertools import groupby
from typing import NamedTuple

_ALIKE = {"ё": "е", "’": "'", "‘": "'", "ʼ": "'"}


class Piece(NamedTuple):
    """A stretch of a text."""

    text: str
    is_match: bool


def folded(text: str) -> str:
    """The text in lower case, with е for ё, and with no accents on Latin letters."""
    if text.isascii():
        return text.lower()
    return "".join(map(_folded_letter, unicodedata.normalize("NFC", text)))


@cache
def _folded_letter(letter: str) -> str:
    """It may be more than one letter, as "ss" is for "ß"."""
    lower = letter.casefold()
    parts = unicodedata.normalize("NFD", lower)
    plain, accents = parts[0], parts[1:]
    if plain.isascii() and accents and all(map(unicodedata.combining, accents)):
        return plain
    return _ALIKE.get(lower, lower)


def marked(text: str, wanted: Iterable[str]) -> list[Piece]:
    """Cut a text into the stretches that match one of the folded `wanted`, and those between."""
    text = unicodedata.normalize("NFC", text)
    # For each letter of the folded text, the place of the letter that it comes from.
    places = [place for place, letter in enumerate(text) for _ in _folded_letter(letter)]
    searched = folded(text)
    matching = set()
    for word in wanted:
        start = searched.find(word)
        while start >= 0:
            matching.update(places[start : start + len(word)])
            start = searched.find(word, start + 1)
    # The words of a phrase are marked as one.
    for place, letter in enumerate(text):
        if letter == " " and {place - 1, place + 1} <= matching:
            matching.add(place)
    stretches = groupby(range(len(text)), key=matching.__contains__)
    return [Piece("".join(text[at] for at in run), is_match) for is_match, run in stretches]
