"""Deciding whether an English word is a compound, and how sure its two halves are.

The first half is the *head*, and the second the *tail*. “milestone” splits as mile + stone and as
miles + tone. The better split is chosen, its signs of being a compound are counted, and then
WordNet says whether it is more than an accident of spelling.
"""

from typing import NamedTuple

from ..spelling import common_prefix_length
from .lemmas import is_everyday
from .lexicon import look_up, word_classes
from .splits import (
    SHORTEST_PART,
    SOLID_PART,
    TELLING_PART,
    UNMISTAKABLE_PART,
    Support,
    WordSplit,
    find_splits,
)
from .word_rules import Formation, is_particle, word_rules

# “miles” + “tone” is the worse split of milestone, though both its parts are words.
_PLURAL_HEAD_PENALTY = 1.5
# Each sign that a word is a compound counts one. One makes a guess, and this many convince.
_SIGNS_OF_A_CONVINCING_COMPOUND = 2


class Compound(NamedTuple):
    """A word read as two words. A linking letter between them is in neither half."""

    word: str
    head: str
    tail: str
    # The bases of the word that WordNet or our lists confirm. They may include either half.
    sure_bases: list[str]


def find_compound_halves(
    word: str, splits: list[WordSplit], sure_bases: list[str]
) -> list[tuple[str, Support]]:
    """Return the two halves of a word's best split, with how sure they are, or [] for no compound.

    `sure_bases` are the bases of the word that are already confirmed.
    """
    candidates = []
    for split in splits:
        head, tail = split.bases
        if tail in sure_bases or tail not in word_rules().seldom_tails:
            candidates.append(Compound(word, head, tail, sure_bases))
    if not candidates:
        return []
    compound = max(candidates, key=_score_split)
    if _is_better_explained_by_suffix(compound):
        return []
    signs = _count_signs_of_compound(compound)
    if signs <= 0:
        return []
    support = Support.GUESS
    if signs >= _SIGNS_OF_A_CONVINCING_COMPOUND:
        support = _weigh_convincing_compound(compound)
    return [(compound.head, support), (compound.tail, support)]


def _score_split(compound: Compound) -> float:
    """Score a split against the word's other splits. Familiar, long and confirmed halves win."""
    in_favour = [look_up(compound.head).begins_compounds, look_up(compound.tail).ends_compounds]
    for half in (compound.head, compound.tail):
        in_favour += [half in compound.sure_bases, is_everyday(half), len(half) >= SOLID_PART]
    penalty = _PLURAL_HEAD_PENALTY if compound.head.endswith("s") else 0
    return sum(in_favour) - penalty


def _is_better_explained_by_suffix(compound: Compound) -> bool:
    """Return whether a dictionary word's unconfirmed tail is really a suffix, or the end of one.

    “friendship” has no ship in it, and “capability” is from capable, not cap + ability.
    """
    if not word_classes(compound.word) or compound.tail in compound.sure_bases:
        return False
    suffixes = word_rules().suffixes.get(compound.tail, ())
    is_sure_suffix = any(suffix.formation is Formation.SURE_AFFIX for suffix in suffixes)
    return is_sure_suffix or _has_base_longer_than_head(compound)


def _has_base_longer_than_head(compound: Compound) -> bool:
    """Return whether a confirmed base runs past the head, as capable does in cap + ability."""
    return any(
        common_prefix_length(compound.word, base.removesuffix("s")) > len(compound.head)
        for base in compound.sure_bases
    )


def _count_signs_of_compound(compound: Compound) -> int:
    """Count the signs that a split is a real compound. Being a name counts one against it.

    A half that is both short and unfamiliar rules the split out.
    """
    word, head, tail, sure_bases = compound
    is_head_familiar = look_up(head).begins_compounds or is_everyday(head)
    is_tail_familiar = look_up(tail).ends_compounds or is_everyday(tail)
    if len(head) < SOLID_PART and not is_head_familiar:
        return 0
    if len(tail) < SOLID_PART and not is_tail_familiar:
        return 0

    are_familiar = is_head_familiar and is_tail_familiar
    is_confirmed = head in sure_bases or tail in sure_bases
    is_coined = not word_classes(word)
    signs = [
        _has_half_seen_in_other_compounds(compound, has_other_evidence=is_confirmed or is_coined),
        _has_long_halves(compound),
        are_familiar or all(map(_is_built_on_everyday_word, (head, tail))),
        is_confirmed,
        is_coined,
    ]
    return sum(signs) - 1 if look_up(word).is_name else sum(signs)


def _has_half_seen_in_other_compounds(compound: Compound, has_other_evidence: bool) -> bool:
    """Return whether the tail often ends compounds, or the head often begins them.

    Two short words meet by accident too often (ant + hem), so with those the head counts only
    beside other evidence.
    """
    if look_up(compound.tail).ends_compounds:
        return True
    has_solid_half = max(len(compound.head), len(compound.tail)) >= SOLID_PART
    return look_up(compound.head).begins_compounds and (has_solid_half or has_other_evidence)


def _has_long_halves(compound: Compound) -> bool:
    """Return whether the halves are too long to fit by chance: both fairly long, or one very."""
    shorter, longer = sorted((len(compound.head), len(compound.tail)))
    return shorter >= SOLID_PART or longer > UNMISTAKABLE_PART


def _is_built_on_everyday_word(word: str) -> bool:
    """Return whether a word is an everyday one, or a long word with an everyday base.

    “scraper” is rare, but nobody misses the scrape in it.
    """
    if is_everyday(word):
        return True
    return len(word) > UNMISTAKABLE_PART and any(map(is_everyday, look_up(word).bases))


def _weigh_convincing_compound(compound: Compound) -> Support:
    """Return how well WordNet supports a split whose spelling looks like a compound."""
    word, head, tail, sure_bases = compound
    entry = look_up(word)
    if not entry.classes:
        return Support.SURE  # A word in no dictionary was most likely coined from its parts.
    if head in sure_bases:
        return Support.SPELLING if _may_tail_be_leftover(compound) else Support.SURE
    if tail in sure_bases:
        return Support.SPELLING if _may_head_be_leftover(compound) else Support.SURE
    if _may_be_accident(compound):
        return Support.GUESS
    is_hinted = head in entry.hinted_parts or tail in entry.hinted_parts
    return Support.SURE if is_hinted else Support.SPELLING


def _may_tail_be_leftover(compound: Compound) -> bool:
    """Return whether, after a confirmed head, the tail may be just the letters that remain.

    “sadden” is sad + en, and has no den in it.
    """
    if is_particle(compound.tail):
        return False
    if any(split.bases == (compound.head,) for split in _affix_splits(compound.word)):
        return True
    return _is_unusual_short_tail(compound.tail)


def _may_head_be_leftover(compound: Compound) -> bool:
    """Return whether, before a confirmed tail, the head may be just the letters that remain.

    “hemoglobin” has globin in it, but no hem.
    """
    word, head, tail, _ = compound
    if is_particle(head) or head in word_rules().combining_forms:
        return False
    if head + "o" + tail == word or _has_base_longer_than_head(compound):
        return True
    return len(head) == SHORTEST_PART and not look_up(head).begins_compounds


def _may_be_accident(compound: Compound) -> bool:
    """Return whether two words, neither of them confirmed, may merely happen to spell this one."""
    word, head, tail, _ = compound
    # Compounds are made as nouns and adjectives, and mostly of words that make others.
    if word_classes(word) == "v":
        return True  # port + end
    joins_other_compounds = look_up(head).begins_compounds or look_up(tail).ends_compounds
    if not joins_other_compounds and min(len(head), len(tail)) < TELLING_PART:
        return True  # part + ridge
    if _is_unusual_short_tail(tail):
        return True  # port + ray
    if len(head) == SHORTEST_PART and not is_particle(head) and not is_particle(tail):
        return _may_short_head_be_accident(compound)
    return head + "o" + tail == word  # dish + o + nest


def _may_short_head_be_accident(compound: Compound) -> bool:
    """Return whether anything in the spelling speaks against a head of only three letters."""
    word, head, tail, _ = compound
    if head + tail != word:
        return True  # bar + o + meter
    if head[-1] == tail[0]:
        return True  # bar + rack
    # war + den is more likely ward + en.
    return any(
        split.base_length > len(head) and word.startswith(split.bases[0])
        for split in _affix_splits(word)
    )


def _is_unusual_short_tail(tail: str) -> bool:
    """Return whether a tail is a three-letter word that seldom ends a compound, as “ray” is."""
    if len(tail) != SHORTEST_PART:
        return False
    return not look_up(tail).ends_compounds and not is_particle(tail)


def _affix_splits(word: str) -> list[WordSplit]:
    """Return the ways to read a word as one base with a prefix or suffix."""
    splits = find_splits(word, word_classes)
    return [split for split in splits if split.formation is not Formation.COMPOUND]
