"""Fitting a card's word into a cell of the grid, and a name onto its button."""

from functools import lru_cache
from itertools import pairwise

# Longer names lose their middle or their end, and never what tells two apart.
LONGEST_NAME = 26
_LONGEST_PIECE = 9
_VOWELS = "aeiouyаеёиоуыэюя"


@lru_cache(maxsize=512)
def ems(card: str) -> float:
    """About how wide the card's longest word is, in ems."""

    def width(letter: str) -> float:
        wide = 1.4 if letter.lower() in "mwжмфшщыю" else 1
        return 1 if letter > "\u2e7f" else wide * (0.66 if letter.isupper() else 0.55)

    return round(max(sum(map(width, word)) for word in card.split() or ["_"]), 2)


@lru_cache(maxsize=512)
def name_ems(name: str) -> float:
    """The width that a name needs on two lines at most."""
    words = name.split()
    lines = (("_".join(words[:cut]), "_".join(words[cut:])) for cut in range(len(words)))
    return min(ems(" ".join(two)) for two in lines)


@lru_cache(maxsize=512)
def pieces(card: str) -> list[str]:
    """A long word in even pieces that end on vowels, for the browser to break between.

    Browsers cannot be relied on to hyphenate: Chromium downloads its dictionaries.
    """
    parts = -(-len(card) // _LONGEST_PIECE)
    places = [
        at
        for at in range(3, len(card) - 2)
        if card[at - 1].lower() in _VOWELS and card[at].lower() not in _VOWELS + "йьъ"
    ]
    if " " in card or not places:
        return [card]
    cuts = {min(places, key=lambda at: abs(at - len(card) * n / parts)) for n in range(1, parts)}
    return [card[start:end] for start, end in pairwise([0, *sorted(cuts), len(card)])]


@lru_cache(maxsize=512)
def piece_ems(card: str) -> float:
    """About how wide the widest part is that must stay on one line, with its hyphen."""
    return ems("- ".join(pieces(card)))
