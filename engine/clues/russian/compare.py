"""Russian kinship: two words share a root when their dictionary forms are cut to the same root.

A shared root is illegal unless the cut is a guess. It is one in names, near ties (горе/гора), kin
by history (закон/конец), stems that became roots (дух/воздух), faded roots (приказ/сказка) and
roots that no list has (карла/карлист). Those are only likely kin.
"""

import re

from ..kinship import Kinship
from ..spelling import common_prefix_length
from ..word_data import load_once, read_lines
from .analysis import ENDING_LETTERS, WordAnalysis, analyse, dictionary, plain_root
from .morphemes import FADED_MEANING_MARK, morphemes
from .segmentation import UNLISTED_MARK

# Letters that two words must share before spelling alone counts.
_SHORTEST_CERTAIN_UNLISTED_ROOT = 4
_SHORTEST_START_BEYOND_CHANCE = 6
_SHORTEST_STEM_BEYOND_CHANCE = 4
_SHORTEST_STEM_IN_UNKNOWN_WORD = 3
_SHORTEST_WORD_AFTER_FIRST_PART = 3
_LEMMA_ENDING = re.compile(f"([аеиоуыя]ть(ся)?|[{ENDING_LETTERS}]+)$")


def kinship(a: str, b: str) -> Kinship:
    """Return how closely two normalised Russian words are related.

    вода/воды are forms of one word, вода/водопад share a root, and горе/гора likely do.
    """
    analysis_a = analyse(a)
    analysis_b = analyse(b)
    if analysis_a.lemmas & analysis_b.lemmas:
        return Kinship.FORM
    if _share_certain_root(analysis_a, analysis_b):
        return Kinship.ROOT
    if _may_share_root(analysis_a, analysis_b):
        return Kinship.LIKELY
    if _find_first_parts(a) & _find_first_parts(b):
        return Kinship.FIRST_PART
    return Kinship.NONE


def _share_certain_root(a: WordAnalysis, b: WordAnalysis) -> bool:
    """Return whether two Russian words share a root certainly enough to make a clue illegal.

    A root from our list is enough. One that was only assumed from the spelling counts only if one
    word is an adjective or verb made from the other, a noun.
    """
    shared_roots = a.roots & b.roots
    if not shared_roots:
        return False
    if any(not root.startswith(UNLISTED_MARK) for root in shared_roots):
        return True
    return _is_derived_from_noun(a, b) or _is_derived_from_noun(b, a)


def _is_derived_from_noun(word: WordAnalysis, noun: WordAnalysis) -> bool:
    """Return whether a word is an adjective or verb made from a noun: карстовый, from карст.

    That confirms a root which our list lacks. Two nouns would not, since they may share their
    letters by accident: каракуль, каракуля.
    """
    if "noun" not in noun.parts_of_speech or not word.parts_of_speech & {"adjective", "verb"}:
        return False
    return any(
        len(lemma) >= _SHORTEST_CERTAIN_UNLISTED_ROOT and UNLISTED_MARK + lemma in word.roots
        for lemma in noun.lemmas
    )


def _may_share_root(a: WordAnalysis, b: WordAnalysis) -> bool:
    """Return whether anything short of proof ties two Russian words, which makes a clue doubtful.

    That is a possible root or dictionary form, roots that are kin by history, or like spelling.
    """
    return bool(
        a.possible_roots & b.possible_roots
        or a.possible_lemmas & b.possible_lemmas
        or _find_root_families(a) & _find_root_families(b)
        or _is_spelt_like(a, b)
        or _is_spelt_like(b, a)
    )


@load_once
def _families_by_root() -> dict[str, set[str]]:
    """Load `russian_kin.txt`, as a map from each root to the families that it belongs to.

    A family, such as “дар/дать”, joins roots that some dictionaries count as one.
    """
    families: dict[str, set[str]] = {}
    for family in " ".join(read_lines("russian_kin.txt")).split():
        for member in family.split("/"):
            senses = morphemes().senses_by_spelling[member.removesuffix("~")]
            # Of the roots with one spelling, a final ~ means those that have a pattern.
            wants_pattern = member.endswith("~")
            meant_senses = [sense for sense in senses if bool(sense.pattern) == wants_pattern]
            for sense in meant_senses or senses:
                families.setdefault(sense.root.removesuffix(FADED_MEANING_MARK), set()).add(family)
    return families


def _find_root_families(word: WordAnalysis) -> set[str]:
    """Return the groups of related roots, such as “дар/дать”, to which a word's roots belong.

    Some dictionaries count such a group as one root, so sharing one makes a clue doubtful.
    """
    families: set[str] = set()
    for root in word.roots or word.possible_roots:
        families.update(_families_by_root().get(plain_root(root), ()))
    return families


def _find_first_parts(word: str) -> set[str]:
    """Return the prefixes like пол- and супер- that stand before a whole word in this one.

    Players may hear a shared root in полночь and полдень, so such a pair is doubtful.
    """
    first_parts = set()
    for first_part in morphemes().first_parts:
        if not word.startswith(first_part):
            continue
        rest = word.removeprefix(first_part)
        if len(rest) >= _SHORTEST_WORD_AFTER_FIRST_PART and dictionary().word_is_known(rest):
            first_parts.add(first_part)
    return first_parts


def _is_spelt_like(word: WordAnalysis, other: WordAnalysis) -> bool:
    """Return whether a word with unreliable roots contains the other's stem, or begins like it.

    If so, the clue is doubtful. Roots are unreliable in a name, in a word that no dictionary has,
    and where our list lacks the root. For any other word the answer is False.
    """
    has_unlisted_root = any(
        root.startswith(UNLISTED_MARK) for root in word.roots or word.possible_roots
    )
    if not has_unlisted_root:
        is_ordinary_word = word.is_in_dictionary and not word.is_name
        return not is_ordinary_word and _contains_stem(word, other, _SHORTEST_STEM_BEYOND_CHANCE)

    shortest = (
        _SHORTEST_STEM_BEYOND_CHANCE if word.is_in_dictionary else _SHORTEST_STEM_IN_UNKNOWN_WORD
    )
    if _contains_stem(word, other, shortest):
        return True
    return any(
        common_prefix_length(lemma, other_lemma) >= _SHORTEST_START_BEYOND_CHANCE
        for lemma in word.lemmas
        for other_lemma in other.lemmas
    )


def _contains_stem(word: WordAnalysis, other: WordAnalysis, shortest: int) -> bool:
    """Return whether a word contains the other word's stem, of at least `shortest` letters.

    In the middle of the word, where a match is more often chance, the stem needs one letter more.

    For a name or a rare word, whose roots are unreliable, a match makes the clue doubtful.
    """
    for other_lemma in other.lemmas:
        stem = _LEMMA_ENDING.sub("", other_lemma)
        for lemma in word.lemmas:
            is_at_an_end = lemma.startswith(stem) or lemma.rstrip(ENDING_LETTERS).endswith(stem)
            needed_length = shortest if is_at_an_end else shortest + 1
            if stem in lemma and len(stem) >= needed_length:
                return True
    return False
