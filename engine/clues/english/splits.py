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
SHORTEST_PART_LENGTH = 3
MEDIUM_PART_LENGTH = 4
LONG_PART_LENGTH = 5
VERY_LONG_PART_LENGTH = 6

# One syllable that ends in one vowel and one consonant: tap, stop.
_SHORT_CLOSED_SYLLABLE = re.compile("[^aeiou]*[aeiou][^aeiouwxy]")
# Each ending of a tense or comparison, with the word class that takes it.
_INFLECTIONS = (("ed", "v"), ("ing", "v"), ("er", "a"), ("est", "a"))

# Returns a word's parts of speech as letters of "nvar", or "" if it is not a word.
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


def undo_inflection(word: str, parts_of_speech: ClassLookup) -> Iterator[str]:
    """Yield the dictionary words of which a word is a regular plural, tense or comparison.

    “tapped” gives tap, so the clue check takes the two for one word. `parts_of_speech` is the
    dictionary: it gives "nv" for a noun and verb, or "" for no word.
    """
    if word.endswith("men") and "n" in parts_of_speech(word[:-3] + "man"):
        yield word[:-3] + "man"
    for stem in _stems_before_s(word):
        if len(stem) > 1 and parts_of_speech(stem):
            yield stem
    # The noun “seed” is not the past of see.
    if word.endswith("eed") and "n" in parts_of_speech(word):
        return
    for ending, word_class in _INFLECTIONS:
        if not word.endswith(ending):
            continue
        for base in _base_spellings(word.removesuffix(ending), ending):
            if word_class in parts_of_speech(base):
                yield base
                break


def _stems_before_s(word: str) -> list[str]:
    """Return what a word may be without a final -s, -es or -ies: “flies” gives flie and fly.

    These are candidates for a plural's singular. The caller finds out which are words.
    """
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
        if not _SHORT_CLOSED_SYLLABLE.fullmatch(stem) or len(stem) < SHORTEST_PART_LENGTH:
            yield stem
        yield stem + "e"
        if stem[-2:-1] == stem[-1] or stem.endswith("ick"):
            yield stem[:-1]  # tapp-ed, panick-ed
    if stem.endswith("i"):
        yield stem[:-1] + "y"  # happi-ness


def find_splits(word: str, parts_of_speech: ClassLookup) -> Iterator[WordSplit]:
    """Yield each way to cut a word in two: word and suffix, prefix and word, or two words.

    “warden” gives ward + en and war + den. Only spelling is asked, so most splits are wrong.
    `parts_of_speech` gives a word's parts of speech as letters ("nv"), or "" if it is no word.
    """
    rules = word_rules()
    for cut in range(2, len(word)):
        front = word[:cut]
        back = word[cut:]
        for suffix in rules.suffixes.get(back, ()):
            yield from _suffix_splits(front, back, suffix, parts_of_speech)
        if len(back) == 1:
            continue
        if front in rules.prefixes and _can_be_part(back, parts_of_speech):
            yield WordSplit((back,), rules.prefixes[front], len(back))
        if not _can_be_part(front, parts_of_speech):
            continue
        # A letter may link the halves of a compound: speed-o-meter, states-man.
        may_have_link = back[0] in "so" and len(back) > SHORTEST_PART_LENGTH
        if _can_be_part(back, parts_of_speech):
            yield WordSplit((front, back), Formation.COMPOUND, cut)
        elif may_have_link and _can_be_part(back[1:], parts_of_speech):
            yield WordSplit((front, back[1:]), Formation.COMPOUND, cut)


def _suffix_splits(
    stem: str, ending: str, suffix: Suffix, parts_of_speech: ClassLookup
) -> Iterator[WordSplit]:
    """Yield each word that becomes `stem + ending` by taking this suffix, as a split.

    For kind + ness that word, the base, is kind. For musc + ular the suffix replaces “le”, and the
    base is muscle. The clue check then weighs whether the base is a real root. The base must be a
    part of speech that takes the suffix, by the dictionary `parts_of_speech`.
    """
    for replaced in suffix.replaced_endings:
        if (
            replaced
            and suffix.formation is Formation.WEAK_AFFIX
            and len(stem) < SHORTEST_PART_LENGTH
        ):
            continue  # dr-ive is not built on dr-um
        spellings = [stem + replaced] if replaced else _base_spellings(stem, ending)
        for base in spellings:
            if len(base) < SHORTEST_PART_LENGTH or set(parts_of_speech(base)).isdisjoint(
                suffix.base_classes
            ):
                continue
            if base != stem + ending:
                base_length = len(stem) if replaced else len(base)
                yield WordSplit((base,), suffix.formation, base_length)
            break


def _can_be_part(letters: str, parts_of_speech: ClassLookup) -> bool:
    """Return whether some letters are a word that can be half of a compound or take a prefix.

    Only then is a longer word cut there in the search for its roots. `parts_of_speech` is the
    dictionary: it gives "nv" for a noun and verb, or "" for no word.
    """
    rules = word_rules()
    if letters in rules.two_letter_parts or letters in rules.combining_forms:
        return True
    if len(letters) < SHORTEST_PART_LENGTH or letters in rules.never_parts:
        return False
    if parts_of_speech(letters) or letters in rules.grammar_words:
        return True
    # The dictionary lacks forms such as “sports” and “headed”, so their endings are taken off.
    # Three letters are too few to be a part with an ending.
    if len(letters) == SHORTEST_PART_LENGTH:
        return False
    return any(
        len(base) >= SHORTEST_PART_LENGTH for base in undo_inflection(letters, parts_of_speech)
    )
