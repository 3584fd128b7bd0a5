"""The Russian prefixes, roots, suffixes and endings of `data/words/`, each with its cost.

A cost says how unlikely a morpheme is. The comments in the data files explain their notation.

A root has several *spellings* (друг, друж). Its *name* is its whole entry in `russian_roots.txt`,
such as “век/веч”, so two roots that share a spelling still have different names.
"""

import re
from typing import NamedTuple

from ..word_data import load_once, read_lines, read_yaml

# Ends the name of a root whose sense has faded, so that each prefix makes a new word of it.
FADED_MEANING_MARK = "*"
# Ends the name of a root that can stand before another with no joining vowel: мед, in медсестра.
NO_JOINING_VOWEL_MARK = "+"

# By length: of two roots that fit, the longer is the less likely to fit by chance.
_ROOT_COST_BY_LENGTH = {1: 4.0, 2: 3.2, 3: 2.4, 4: 2.1, 5: 2.0, 6: 1.9, 7: 1.8, 8: 1.7}
LONG_ROOT_COST = 1.6
_SOFTENING_COST = 0.6


class RootSense(NamedTuple):
    """One root that a spelling may stand for."""

    # The root's name.
    root: str
    # If not empty, a regular expression for the only words in which the spelling is this root.
    pattern: str
    cost: float


class Morphemes(NamedTuple):
    """The lists of `russian_affixes.yaml` and `russian_roots.txt`. Each float is a cost."""

    prefixes: dict[str, float]
    suffixes: dict[str, float]
    # At the end of a noun these are as often part of a borrowed root: the ет of букет.
    unreliable_noun_suffixes: frozenset[str]
    # After another suffix these mark a loanword: the ист of дантист.
    loanword_suffixes: frozenset[str]
    # The suffixes that may close the first stem of a compound.
    inner_suffixes: frozenset[str]
    # Prefixes in which players may hear a root: the пол of полночь.
    first_parts: frozenset[str]
    # What joins the stems of a compound: the о of водопад.
    joining_vowels: dict[str, float]
    # By word class, such as "noun".
    endings: dict[str, frozenset[str]]
    senses_by_spelling: dict[str, list[RootSense]]


@load_once
def morphemes() -> Morphemes:
    """Load the lists of Russian roots and affixes."""
    affixes = read_yaml("russian_affixes.yaml")
    root_entries = " ".join(read_lines("russian_roots.txt")).split()
    endings = {}
    for word_class, row in affixes["endings"].items():
        # A dash stands for the empty ending.
        endings[word_class] = frozenset(ending.strip("-") for ending in row.split())
    return Morphemes(
        prefixes=_parse_costs(affixes["prefixes"]),
        suffixes=_parse_costs(affixes["suffixes"]),
        unreliable_noun_suffixes=frozenset(affixes["shaky_last_suffixes"].split()),
        loanword_suffixes=frozenset(affixes["borrowed_suffixes"].split()),
        inner_suffixes=frozenset(affixes["inner_suffixes"].split()),
        first_parts=frozenset(affixes["first_parts"].split()),
        joining_vowels=_parse_costs(affixes["joints"]),
        endings=endings,
        senses_by_spelling=_index_roots(root_entries, affixes["alternations"]),
    )


def _parse_costs(rows_by_cost: dict[float, str]) -> dict[str, float]:
    """Map each affix to its cost, which says how unlikely it is to be found in a word.

    The data file has a row of affixes for each cost. One that is in several rows gets the lowest.
    """
    costs = {}
    for cost, row in sorted(rows_by_cost.items(), reverse=True):
        for affix in row.split():
            costs[affix] = cost
    return costs


def _index_roots(entries: list[str], alternations: dict[str, str]) -> dict[str, list[RootSense]]:
    """Map each spelling to the roots that it may stand for, from `russian_roots.txt`'s entries.

    The clue check looks up parts of a word here. An entry lists one root's spellings (“век/веч”). A
    spelling with “~regex” after it is that root only in words that match. `alternations` add
    spellings with a softened last sound, as друж for друг, unless the file already lists that
    spelling with no regex.
    """
    senses: dict[str, list[RootSense]] = {}
    softened_senses: dict[str, list[RootSense]] = {}
    for entry in entries:
        for variant in entry.rstrip(NO_JOINING_VOWEL_MARK + FADED_MEANING_MARK).split("/"):
            spelling, _, pattern = variant.partition("~")
            cost = _ROOT_COST_BY_LENGTH.get(len(spelling), LONG_ROOT_COST)
            senses.setdefault(spelling, []).append(RootSense(entry, pattern, cost))
            if pattern:
                continue
            for softened in _soften(spelling, alternations):
                softened_sense = RootSense(entry, "", cost + _SOFTENING_COST)
                softened_senses.setdefault(softened, []).append(softened_sense)
    for spelling, extra_senses in softened_senses.items():
        listed_senses = senses.setdefault(spelling, [])
        if all(sense.pattern for sense in listed_senses):
            listed_senses += extra_senses
    return senses


def _soften(spelling: str, alternations: dict[str, str]) -> list[str]:
    """Return a root's spellings with its last sound softened: свет gives свеч and свещ.

    That lets the clue check find свет in свеча. `alternations` maps a sound to its soft forms.
    """
    last_sound = spelling[-2:] if spelling[-2:] in alternations else spelling[-1]
    if len(spelling) <= 2 or last_sound not in alternations:
        return []
    start = spelling.removesuffix(last_sound)
    return [start + soft_sound for soft_sound in alternations[last_sound].split()]


def choose_senses(senses: list[RootSense], word: str) -> list[RootSense]:
    """Return which of the roots that share one spelling are meant in a word.

    The мак of «макать» (dip) is not that of «маковый» (poppy). A root whose regex matches the word
    wins. Otherwise the roots with no regex are meant.
    """
    matching = [sense for sense in senses if sense.pattern and re.search(sense.pattern, word)]
    return matching or [sense for sense in senses if not sense.pattern]
