"""English kinship: two words share a root when they are built on a common base.

Spelling proposes a base, and only more than spelling confirms it. Woodlouse and hemlock split
equally well. WordNet has both a woodlouse and a louse among the animals, so that split counts. It
has nothing that ties a hemlock to a hem or a lock, so that one is left to the players.
"""

from ..kinship import Kinship
from ..spelling import common_prefix_length
from .ancestry import find_ancestors
from .lemmas import find_lemmas, is_in_dictionary
from .lexicon import look_up
from .splits import (
    LONG_PART_LENGTH,
    MEDIUM_PART_LENGTH,
    SHORTEST_PART_LENGTH,
    VERY_LONG_PART_LENGTH,
    Certainty,
)
from .word_rules import is_particle, word_rules

_LONGEST_SHORT_NAME = 6
# How many letters a suffix may reach back into the stem that two words share.
_LONGEST_SUFFIX_OVERLAP = 2


def kinship(a: str, b: str) -> Kinship:
    """Return how closely two normalised English words are related.

    foot/feet are forms of one word, fool/foolish share a root, and hem/hemlock likely do. The last
    rests on spelling alone, so it makes a clue only doubtful.
    """
    if find_lemmas(a) & find_lemmas(b):
        return Kinship.FORM
    ancestors_a = find_ancestors(a)
    ancestors_b = find_ancestors(b)
    is_likely = False
    for base in ancestors_a.keys() & ancestors_b.keys():
        # “over” is a part of “overcoat”, but does not tie that to “overture”.
        is_one_of_the_words = base in find_lemmas(a) or base in find_lemmas(b)
        if is_particle(base) and not is_one_of_the_words:
            continue
        weaker, stronger = sorted((ancestors_a[base], ancestors_b[base]))
        if weaker is Certainty.CONFIRMED:
            return Kinship.ROOT
        # A short base that is only a guess for both words is probably chance.
        if stronger > Certainty.GUESS or len(base) >= LONG_PART_LENGTH:
            is_likely = True
    if is_likely or _share_long_stem(a, b):
        return Kinship.LIKELY
    if _may_be_coined_from(a, b) or _may_be_coined_from(b, a):
        return Kinship.LIKELY
    return Kinship.NONE


def _share_long_stem(a: str, b: str) -> bool:
    """Return whether two words are one long stem with different suffixes: Olympics, Olympus.

    This catches relatives whose stem is no word, so that no rule finds a common base.
    """
    stem_length = common_prefix_length(a, b)
    # WordNet links few names, so two names need less in common than other words.
    are_names = look_up(a).is_name and look_up(b).is_name
    shortest_stem = LONG_PART_LENGTH if are_names else VERY_LONG_PART_LENGTH
    if stem_length < shortest_stem:
        return False
    return _has_only_suffix_after(a, stem_length) and _has_only_suffix_after(b, stem_length)


def _has_only_suffix_after(word: str, stem_length: int) -> bool:
    """Return whether all that follows a word's stem is one letter, a suffix, or a suffix's end.

    If that holds for two words with one long stem, as for olymp-ics and olymp-us, they are likely
    related and the clue is doubtful. The stem is just the letters that they share, so it may have
    swallowed the first letters of the suffix.
    """
    if len(word) - stem_length <= 1:
        return True
    suffixes = word_rules().suffixes
    overlaps = range(_LONGEST_SUFFIX_OVERLAP + 1)
    return any(word[stem_length - overlap :] in suffixes for overlap in overlaps)


def _may_be_coined_from(word: str, other: str) -> bool:
    """Return whether a word that no dictionary has contains the other word, or begins like it.

    For a name or a coinage, spelling is all there is to go by: Carcassonne may be from “car”.

    If so, one word is doubtful as a clue for the other.
    """
    if is_in_dictionary(word):
        return False
    for lemma in find_lemmas(other) - word_rules().grammar_words:
        is_at_an_end = word.startswith(lemma) or word.endswith(lemma)
        shortest_match = SHORTEST_PART_LENGTH if is_at_an_end else MEDIUM_PART_LENGTH
        if lemma in word and len(lemma) >= shortest_match:
            return True
    are_short = max(len(word), len(other)) <= _LONGEST_SHORT_NAME
    shortest_stem = MEDIUM_PART_LENGTH if are_short else LONG_PART_LENGTH
    return common_prefix_length(word, other) >= shortest_stem
