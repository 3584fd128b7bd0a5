"""Every way to read an English word as built on shorter words. The rules are in `data/words/`.

A split is only a guess from spelling. `english.py` decides how far to believe it.
"""

import re
from collections.abc import Callable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from .word_data import once, read_yaml

SHORTEST_PART = 3
_SHORT_CLOSED_SYLLABLE = re.compile("[^aeiou]*[aeiou][^aeiouwxy]")


class Trust(Enum):
    """What the spelling alone proves."""

    SURE = auto()
    LIKELY = auto()
    WEAK = auto()
    COMPOUND = auto()


class Split(NamedTuple):
    bases: tuple[str, ...]
    trust: Trust
    # How many of the word's letters the first base accounts for.
    overlap: int


class Suffix(NamedTuple):
    restores: tuple[str, ...]
    classes: str
    trust: Trust


class Rules(NamedTuple):
    suffixes: dict[str, list[Suffix]]
    prefixes: dict[str, Trust]
    spellings: list[tuple[re.Pattern[str], str]]
    short_parts: frozenset[str]
    never_parts: frozenset[str]
    seldom_tails: frozenset[str]
    small_words: frozenset[str]
    combining: frozenset[str]
    whole: frozenset[str]
    families: dict[str, list[str]]
    forms: dict[str, str]


# The word classes of a word, as letters of "nvar"; empty if it is not a word.
Classes = Callable[[str], str]


@once
def rules() -> Rules:
    data = read_yaml("english_rules.yaml")
    suffixes: dict[str, list[Suffix]] = {}
    for trust, by_class in data["suffixes"].items():
        for classes, row in by_class.items():
            for entry in row.split():
                endings, _, restores = entry.partition(">")
                for ending in endings.split(","):
                    suffix = Suffix(tuple(restores.split(",")), classes, Trust[trust.upper()])
                    suffixes.setdefault(ending, []).append(suffix)
    families: dict[str, list[str]] = {}
    for base, *kin in (family.split("/") for family in data["families"].split()):
        for word in kin:
            families.setdefault(word, []).append(base)
    forms = (row.split("/") for row in data["forms"].split())
    prefixes = data["prefixes"].items()
    return Rules(
        suffixes,
        {prefix: Trust[trust.upper()] for trust, row in prefixes for prefix in row.split()},
        [(re.compile(british), american) for british, american in data["spellings"].items()],
        frozenset(data["short_parts"].split()),
        frozenset(data["never_parts"].split()),
        frozenset(data["seldom_tails"].split()),
        frozenset(data["small_words"].split()),
        frozenset(data["combining"].split()),
        frozenset(data["whole"].split()),
        families,
        {form: lemma for lemma, *others in forms for form in others},
    )


def inflected_from(word: str, classes: Classes) -> Iterator[str]:
    """The dictionary words of which this is a regular plural, tense or comparison."""
    if word.endswith("men") and "n" in classes(word[:-3] + "man"):
        yield word[:-3] + "man"
    if word.endswith("s") and not word.endswith("ss"):
        stems = [word[:-1]]
        if re.search("([sxzo]|[cs]h)es$", word):
            stems.append(word[:-2])
        if word.endswith("ies"):
            stems.append(word[:-3] + "y")
        yield from (stem for stem in stems if len(stem) > 1 and classes(stem))
    for ending, wanted in (("ed", "v"), ("ing", "v"), ("er", "a"), ("est", "a")):
        if word.endswith(ending) and not (word.endswith("eed") and "n" in classes(word)):
            stems = list(_stems(word.removesuffix(ending), ending))
            yield from [stem for stem in stems if wanted in classes(stem)][:1]


def _stems(stem: str, ending: str) -> Iterator[str]:
    """How a base may have been spelt before the ending was added, likeliest first."""
    if not re.search("[aeiouy]", stem):
        return
    if ending[0] not in "aeiouy":
        yield stem
        if stem.endswith(("u", "dg")):
            yield stem + "e"
    else:
        # “taped” is from tape: tap would have doubled its last letter.
        if not _SHORT_CLOSED_SYLLABLE.fullmatch(stem) or len(stem) < 3:
            yield stem
        yield stem + "e"
        if stem[-2:-1] == stem[-1] or stem.endswith("ick"):
            yield stem[:-1]
    if stem.endswith("i"):
        yield stem[:-1] + "y"


def splits(word: str, classes: Classes) -> Iterator[Split]:
    known = rules()
    for cut in range(2, len(word)):
        head, tail = word[:cut], word[cut:]
        for suffix in known.suffixes.get(tail, ()):
            for restored in suffix.restores:
                if restored and suffix.trust is Trust.WEAK and cut < SHORTEST_PART:
                    continue  # dr-ive is not built on dr-um
                bases = [head + restored] if restored else list(_stems(head, tail))
                fitting = (b for b in bases if len(b) > 2 and set(classes(b)) & set(suffix.classes))
                if (base := next(fitting, word)) != word:
                    yield Split((base,), suffix.trust, cut if restored else len(base))
        if head in known.prefixes and len(tail) > 1 and _is_part(tail, classes):
            yield Split((tail,), known.prefixes[head], len(tail))
        if len(tail) > 1 and _is_part(head, classes):
            if _is_part(tail, classes):
                yield Split((head, tail), Trust.COMPOUND, cut)
            elif tail[0] in "so" and len(tail) > 3 and _is_part(tail[1:], classes):
                yield Split((head, tail[1:]), Trust.COMPOUND, cut)


def _is_part(word: str, classes: Classes) -> bool:
    known = rules()
    if word in known.short_parts or word in known.combining:
        return True
    if len(word) < 3 or word in known.never_parts:
        return False
    if classes(word) or word in known.small_words:
        return True
    # “maker” and “keeping” are listed; “sports” and “headed” need their ending removed.
    return len(word) > 3 and any(len(base) > 2 for base in inflected_from(word, classes))


def respellings(word: str) -> Iterator[str]:
    """The American spellings that a British one may stand for."""
    for british, american in rules().spellings:
        if british.search(word):
            yield british.sub(american, word)
