"""Every way in which spelling allows an English word to be built on shorter words.

“warden” splits as ward + en, and as war + den. A split is only a guess: `ancestry.py` and
`compounds.py` decide how far to believe it.

The dictionary is an argument here, because `scripts/build_word_data.py` uses these functions while
it builds the dictionary that the app reads.
"""

import re
from collections.abc import Callable, Iterator
from enum import IntEnum, auto
from typing import NamedTuple

from .word_rules import Formation, Suffix, word_rules

# Lengths of a part of a word, in letters. The longer it is, the less often it fits by accident.
SHORTEST_PART = 3
SOLID_PART = 4
TELLING_PART = 5
UNMISTAKABLE_PART = 6

# One syllable that ends in one vowel and one consonant: tap, stop.
_SHORT_CLOSED_SYLLABLE = re.compile("[^aeiou]*[aeiou][^aeiouwxy]")
# Each ending of a tense or comparison, with the word class that takes it.
_INFLECTIONS = (("ed", "v"), ("ing", "v"), ("er", "a"), ("est", "a"))

# Returns a word's classes as letters of "nvar", or "" if it is not a word.
ClassLookup = Callable[[str], str]


class WordSplit(NamedTuple):
    """One way to cut a word: into a shorter word and an affix, or into two shorter words."""

    bases: tuple[str, ...]
    formation: Formation
    # How many of the word's letters the first base accounts for.
    base_length: int


class Certainty(IntEnum):
    """How well it is shown that a word is built on a shorter one."""

    GUESS = auto()  # The spelling allows it: war + den.
    SPELLING = auto()  # The spelling convinces, and nothing else speaks for it: hem + lock.
    CONFIRMED = auto()  # More than spelling speaks for it: wood + louse.


def undo_inflection(word: str, classes: ClassLookup) -> Iterator[str]:
    """Yield the dictionary words of which a word is a regular plural, tense or comparison.

    `classes` gives a word's parts of speech as letters ("nv"), or "" if it is no word.
    """
    if word.endswith("men") and "n" in classes(word[:-3] + "man"):
        yield word[:-3] + "man"
    for stem in _stems_before_s(word):
        if len(stem) > 1 and classes(stem):
            yield stem
    # The noun “seed” is not the past of see.
    if word.endswith("eed") and "n" in classes(word):
        return
    for ending, word_class in _INFLECTIONS:
        if not word.endswith(ending):
            continue
        for base in _base_spellings(word.removesuffix(ending), ending):
            if word_class in classes(base):
                yield base
                break


def _stems_before_s(word: str) -> list[str]:
    """Return what a word may be without a final -s, -es or -ies: “flies” gives flie and fly."""
    if not word.endswith("s") or word.endswith("ss"):
        return []
    stems = [word[:-1]]
    if re.search("([sxzo]|[cs]h)es$", word):
        stems.append(word[:-2])
    if word.endswith("ies"):
        stems.append(word[:-3] + "y")
    return stems


def _base_spellings(stem: str, suffix: str) -> Iterator[str]:
    """Yield how a stem may have been spelt before the suffix was added, likeliest first.

    “tapp” before -ed gives tapp, tappe and tap. The caller finds out which is a word.
    """
    if not re.search("[aeiouy]", stem):
        return
    if suffix[0] not in "aeiouy":
        yield stem
        if stem.endswith(("u", "dg")):
            yield stem + "e"  # tru-ly, judg-ment
    else:
        # “taped” is from tape: tap would have doubled its last letter.
        if not _SHORT_CLOSED_SYLLABLE.fullmatch(stem) or len(stem) < SHORTEST_PART:
            yield stem
        yield stem + "e"
        if stem[-2:-1] == stem[-1] or stem.endswith("ick"):
            yield stem[:-1]  # tapp-ed, panick-ed
    if stem.endswith("i"):
        yield stem[:-1] + "y"  # happi-ness


def find_splits(word: str, classes: ClassLookup) -> Iterator[WordSplit]:
    """Yield each way to cut a word in two: word and suffix, prefix and word, or two words.

    “warden” gives ward + en and war + den. Only spelling is asked, so most splits are wrong.
    `classes` gives a word's parts of speech as letters ("nv"), or "" if it is no word.
    """
    rules = word_rules()
    for cut in range(2, len(word)):
        front = word[:cut]
        back = word[cut:]
        for suffix in rules.suffixes.get(back, ()):
            yield from _suffix_splits(front, back, suffix, classes)
        if len(back) == 1:
            continue
        if front in rules.prefixes and _can_be_part(back, classes):
            yield WordSplit((back,), rules.prefixes[front], len(back))
        if not _can_be_part(front, classes):
            continue
        # A letter may link the halves of a compound: speed-o-meter, states-man.
        may_have_link = back[0] in "so" and len(back) > SHORTEST_PART
        if _can_be_part(back, classes):
            yield WordSplit((front, back), Formation.COMPOUND, cut)
        elif may_have_link and _can_be_part(back[1:], classes):
            yield WordSplit((front, back[1:]), Formation.COMPOUND, cut)


def _suffix_splits(
    stem: str, ending: str, suffix: Suffix, classes: ClassLookup
) -> Iterator[WordSplit]:
    """Yield the splits of `stem + ending` in which the ending is this suffix on a real word.

    That word is the base. For musc + ular, the suffix replaces “le”, and the base is muscle.
    `classes` gives a word's parts of speech, which must be ones that take the suffix.
    """
    for replaced in suffix.replaced_endings:
        if replaced and suffix.formation is Formation.WEAK_AFFIX and len(stem) < SHORTEST_PART:
            continue  # dr-ive is not built on dr-um
        spellings = [stem + replaced] if replaced else _base_spellings(stem, ending)
        for base in spellings:
            if len(base) < SHORTEST_PART or set(classes(base)).isdisjoint(suffix.base_classes):
                continue
            if base != stem + ending:
                base_length = len(stem) if replaced else len(base)
                yield WordSplit((base,), suffix.formation, base_length)
            break


def _can_be_part(letters: str, classes: ClassLookup) -> bool:
    """Return whether some letters are a word that can be half of a compound or take a prefix.

    `classes` gives a word's parts of speech as letters ("nv"), or "" if it is no word.
    """
    rules = word_rules()
    if letters in rules.short_parts or letters in rules.combining_forms:
        return True
    if len(letters) < SHORTEST_PART or letters in rules.never_parts:
        return False
    if classes(letters) or letters in rules.small_words:
        return True
    # “maker” and “keeping” are listed; “sports” and “headed” need their ending removed.
    if len(letters) == SHORTEST_PART:
        return False
    return any(len(base) >= SHORTEST_PART for base in undo_inflection(letters, classes))
