"""How two words are related, in any language. English and Russian go to their own packages.

Each of those is imported on first use, so an English game never loads the Russian dictionary.
All words here are normalised: see `spelling.normalise`.
"""

from .kinship import Kinship
from .numbers import are_same_number
from .spelling import (
    alphabet_name,
    common_prefix_length,
    comparison_key,
    is_english,
    is_russian,
    phonetic_key,
)

# How many letters two words must share for spelling alone to count.
_SHORTEST_SHARED_STEM = 3
_SHORTEST_SHARED_START = 5
_SHORTEST_WORD_INSIDE_ANOTHER = 4


def kinship(a: str, b: str) -> Kinship:
    """Return how closely two normalised words are related, whatever their languages."""
    if comparison_key(a) == comparison_key(b):
        return Kinship.SAME
    if are_same_number(a, b):
        return Kinship.SAME_NUMBER
    if not (a[0].isalpha() and b[0].isalpha()):
        return Kinship.NONE
    if is_english(a) and is_english(b):
        from . import english

        return english.kinship(a, b)
    if is_russian(a) and is_russian(b):
        from . import russian

        return russian.kinship(a, b)
    if alphabet_name(a[0]) != alphabet_name(b[0]):
        return Kinship.SOUNDS_ALIKE if _sound_alike(a, b) else Kinship.NONE
    return Kinship.LIKELY if _look_related(a, b) else Kinship.NONE


def _look_related(a: str, b: str) -> bool:
    """Guess from spelling whether two words share a root, in a language with no dictionary here.

    They may if one is inside the other, or if they begin with several letters in common.
    """
    if any(char.isdigit() for char in a + b):
        return False
    shorter, longer = sorted((a, b), key=len)
    if len(shorter) >= _SHORTEST_WORD_INSIDE_ANOTHER and shorter in longer:
        return True
    return common_prefix_length(a, b) >= _SHORTEST_SHARED_START


def _sound_alike(a: str, b: str) -> bool:
    """Return whether two words are one name in two alphabets, endings aside: танковые, tanks.

    If so, one is doubtful as a clue for the other.
    """
    shorter, longer = sorted((phonetic_key(a), phonetic_key(b)), key=len)
    if longer.startswith(shorter) and len(shorter) >= _SHORTEST_SHARED_START:
        return True
    shared_stems = _phonetic_stems(a) & _phonetic_stems(b)
    return any(len(stem) >= _SHORTEST_SHARED_STEM for stem in shared_stems)


def _phonetic_stems(word: str) -> set[str]:
    """Return rough Latin spellings of a word's sound, with and without its ending: tanks, tank.

    They let a Russian word be matched with an English one, whatever their endings.
    """
    if is_russian(word):
        from . import russian

        stems = russian.possible_stems(word)
    else:
        stems = {word, word.removesuffix("s"), word.removesuffix("ing")}
    return {phonetic_key(stem) for stem in stems}


def is_in_dictionary(word: str) -> bool:
    """Return whether the English or the Russian dictionary has a normalised word, in any form."""
    if is_english(word):
        from . import english

        return english.is_in_dictionary(word)
    from . import russian

    return is_russian(word) and russian.is_in_dictionary(word)


def warm_up() -> None:
    """Load the word data now, so that the first check does not wait. Safe from any thread."""
    kinship("colourful", "earthquakes")
    kinship("водопроводный", "самолетом")
