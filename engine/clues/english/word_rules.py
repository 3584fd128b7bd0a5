"""The English affixes and exceptions of `data/words/english_rules.yaml`, parsed.

That file's comments explain each list and its notation.
"""

import re
from enum import Enum, auto
from typing import NamedTuple

from ..word_data import load_once, read_yaml


class Formation(Enum):
    """How a word splits: by an affix, graded by what its spelling alone proves, or in two words."""

    STRONG_AFFIX = auto()  # kind + ness
    LIKELY_AFFIX = auto()  # teach + er
    WEAK_AFFIX = auto()  # in + side
    COMPOUND = auto()  # mile + stone


_AFFIX_GRADES = {
    "strong": Formation.STRONG_AFFIX,
    "likely": Formation.LIKELY_AFFIX,
    "weak": Formation.WEAK_AFFIX,
}


class Suffix(NamedTuple):
    """One way in which a suffix attaches to a base."""

    # The base's endings that the suffix may replace: “le”, for the -ular of muscular. An empty
    # one means that the suffix is simply added.
    replaced_endings: tuple[str, ...]
    # The word classes that the base may have, as letters of "nvar".
    base_classes: str
    formation: Formation


class WordRules(NamedTuple):
    """The lists of `english_rules.yaml`, ready for look-up."""

    suffixes: dict[str, list[Suffix]]
    prefixes: dict[str, Formation]
    # A British spelling, and the American one that replaces it.
    spellings: list[tuple[re.Pattern[str], str]]
    # Parts of compounds that are shorter than other parts may be: up, go.
    two_letter_parts: frozenset[str]
    # Letters that are never a part of a compound, though WordNet may list them: ion, ate.
    never_parts: frozenset[str]
    # Words that end a longer word mostly by accident: ant, age.
    accidental_endings: frozenset[str]
    # Pronouns, prepositions and the like, which WordNet leaves out.
    grammar_words: frozenset[str]
    # Parts of compounds that are not words by themselves: bio, tele.
    combining_forms: frozenset[str]
    # Words that only look built: carpet.
    unsplittable: frozenset[str]
    # The bases that no affix rule reaches: die, for death.
    listed_bases: dict[str, list[str]]
    # The dictionary form of each irregular form that WordNet leaves out: person, for people.
    listed_lemmas: dict[str, str]


@load_once
def word_rules() -> WordRules:
    """Load the lists of English affixes and exceptions."""
    data = read_yaml("english_rules.yaml")
    spellings = data["spellings"].items()
    return WordRules(
        suffixes=_parse_suffixes(data["suffixes"]),
        prefixes=_parse_prefixes(data["prefixes"]),
        spellings=[(re.compile(british), american) for british, american in spellings],
        two_letter_parts=frozenset(data["short_parts"].split()),
        never_parts=frozenset(data["never_parts"].split()),
        accidental_endings=frozenset(data["accidental_endings"].split()),
        grammar_words=frozenset(data["small_words"].split()),
        combining_forms=frozenset(data["combining"].split()),
        unsplittable=frozenset(data["whole"].split()),
        listed_bases=_parse_families(data["families"]),
        listed_lemmas=_parse_forms(data["forms"]),
    )


def _parse_suffixes(rows_by_grade: dict[str, dict[str, str]]) -> dict[str, list[Suffix]]:
    """Index the suffix rules of `english_rules.yaml` by the suffix's spelling.

    The file groups them by grade (how much the suffix alone proves), and then by the parts of
    speech that take them. `ial,ially>e,y` means that -ial or -ially may replace a final e or y.
    """
    suffixes: dict[str, list[Suffix]] = {}
    for grade, rows_by_classes in rows_by_grade.items():
        for base_classes, row in rows_by_classes.items():
            for rule in row.split():
                spellings, _, replaced = rule.partition(">")
                suffix = Suffix(tuple(replaced.split(",")), base_classes, _AFFIX_GRADES[grade])
                for spelling in spellings.split(","):
                    suffixes.setdefault(spelling, []).append(suffix)
    return suffixes


def _parse_prefixes(rows_by_grade: dict[str, str]) -> dict[str, Formation]:
    """Map each prefix to how much it alone proves, from the rows of `english_rules.yaml`."""
    prefixes = {}
    for grade, row in rows_by_grade.items():
        for prefix in row.split():
            prefixes[prefix] = _AFFIX_GRADES[grade]
    return prefixes


def _parse_families(families: str) -> dict[str, list[str]]:
    """Map each derived word to the words that it is built on, from a list of word families.

    The first word of a family is the source: `die/dead/death` maps dead and death to die.
    """
    bases: dict[str, list[str]] = {}
    for family in families.split():
        base, *derived_words = family.split("/")
        for word in derived_words:
            bases.setdefault(word, []).append(base)
    return bases


def _parse_forms(groups: str) -> dict[str, str]:
    """Map each irregular form to its dictionary form: `person/people` maps people to person.

    `groups` is the list in `english_rules.yaml` of the irregular forms that WordNet lacks.
    """
    lemmas = {}
    for group in groups.split():
        lemma, *forms = group.split("/")
        for form in forms:
            lemmas[form] = lemma
    return lemmas


def is_particle(word: str) -> bool:
    """Return whether a part of a word is a prefix or grammar word of little meaning: over, off.

    Two words are not related merely because both contain one: overcoat, overture.
    """
    rules = word_rules()
    return word in rules.prefixes or word in rules.grammar_words or word in ("off", "ology")
