"""Deciding whether an English word is a compound, and how certain its two halves are.

The first half is the *front*, and the second the *back*. “milestone” splits as mile + stone and
as miles + tone. The better split is chosen, its signs of being a compound are counted, and then
WordNet says whether it is more than an accident of spelling.
"""

from typing import NamedTuple

from ..spelling import common_prefix_length
from .lemmas import is_everyday
from .lexicon import look_up, parts_of_speech
from .splits import (
    LONG_PART_LENGTH,
    MEDIUM_PART_LENGTH,
    SHORTEST_PART_LENGTH,
    VERY_LONG_PART_LENGTH,
    Certainty,
    WordSplit,
    find_splits,
)
from .word_rules import Formation, is_particle, word_rules

# “miles” + “tone” is the worse split of milestone, though both its parts are words.
_PLURAL_FRONT_PENALTY = 1.5
# Each sign that a word is a compound counts one. One makes a guess, and this many convince.
_SIGNS_OF_A_CONVINCING_COMPOUND = 2


class Compound(NamedTuple):
    """A word read as two words. A linking letter between them is in neither half."""

    word: str
    front: str
    back: str
    # The bases of the word that WordNet or our lists confirm. They may include either half.
    confirmed_bases: list[str]


def find_compound_halves(
    word: str, splits: list[WordSplit], confirmed_bases: list[str]
) -> list[tuple[str, Certainty]]:
    """Return the two words that a compound is made of, each with its certainty, or [] for none.

    `splits` are all the ways to cut it into two words, such as mile + stone and miles + tone.
    `confirmed_bases` are the words that a dictionary already says it is built on.
    """
    candidates = []
    for split in splits:
        front, back = split.bases
        if back in confirmed_bases or back not in word_rules().accidental_endings:
            candidates.append(Compound(word, front, back, confirmed_bases))
    if not candidates:
        return []
    compound = max(candidates, key=_score_split)
    if _is_better_explained_by_suffix(compound):
        return []
    signs = _count_signs_of_compound(compound)
    if signs <= 0:
        return []
    certainty = Certainty.GUESS
    if signs >= _SIGNS_OF_A_CONVINCING_COMPOUND:
        certainty = _weigh_convincing_compound(compound)
    return [(compound.front, certainty), (compound.back, certainty)]


def _score_split(compound: Compound) -> float:
    """Score one way to cut a compound in two, so that mile + stone beats miles + tone.

    A half scores for being usual in compounds, confirmed by a dictionary, everyday, and long.
    """
    in_favour = [look_up(compound.front).begins_compounds, look_up(compound.back).ends_compounds]
    for half in (compound.front, compound.back):
        in_favour += [
            half in compound.confirmed_bases,
            is_everyday(half),
            len(half) >= MEDIUM_PART_LENGTH,
        ]
    penalty = _PLURAL_FRONT_PENALTY if compound.front.endswith("s") else 0
    return sum(in_favour) - penalty


def _is_better_explained_by_suffix(compound: Compound) -> bool:
    """Return whether the back half of a seeming compound is really a suffix, or the end of one.

    “friendship” has no ship in it, and “capability” is from capable, not cap + ability.

    If so, the clue check does not take the word for a compound.
    """
    if not parts_of_speech(compound.word) or compound.back in compound.confirmed_bases:
        return False
    suffixes = word_rules().suffixes.get(compound.back, ())
    is_strong_suffix = any(suffix.formation is Formation.STRONG_AFFIX for suffix in suffixes)
    return is_strong_suffix or _has_base_longer_than_front(compound)


def _has_base_longer_than_front(compound: Compound) -> bool:
    """Return whether a word is known to be built on something longer than its front half.

    That speaks against the split: “capability” is built on capable, so it is not cap + ability.
    """
    return any(
        common_prefix_length(compound.word, base.removesuffix("s")) > len(compound.front)
        for base in compound.confirmed_bases
    )


def _count_signs_of_compound(compound: Compound) -> int:
    """Count the signs that a word really is its two halves joined, and does not just spell them.

    With none, the clue check ignores the halves. One makes them a guess, and two convince. Being a
    name counts one against it. A half that is both short and unfamiliar rules it out.
    """
    word, front, back, confirmed_bases = compound
    is_front_familiar = look_up(front).begins_compounds or is_everyday(front)
    is_back_familiar = look_up(back).ends_compounds or is_everyday(back)
    if len(front) < MEDIUM_PART_LENGTH and not is_front_familiar:
        return 0
    if len(back) < MEDIUM_PART_LENGTH and not is_back_familiar:
        return 0

    are_familiar = is_front_familiar and is_back_familiar
    is_confirmed = front in confirmed_bases or back in confirmed_bases
    is_coined = not parts_of_speech(word)  # No dictionary has it.
    signs = [
        _has_half_seen_in_other_compounds(compound, has_other_evidence=is_confirmed or is_coined),
        _has_long_halves(compound),
        are_familiar or all(map(_is_built_on_everyday_word, (front, back))),
        is_confirmed,
        is_coined,
    ]
    name_penalty = 1 if look_up(word).is_name else 0
    return sum(signs) - name_penalty


def _has_half_seen_in_other_compounds(compound: Compound, has_other_evidence: bool) -> bool:
    """Return whether a word's back half often ends compounds, or its front half often begins them.

    That is a sign of a real compound. Two short words meet by accident too often (ant + hem), so
    with those the front half counts only beside other evidence.
    """
    if look_up(compound.back).ends_compounds:
        return True
    has_long_half = max(len(compound.front), len(compound.back)) >= MEDIUM_PART_LENGTH
    return look_up(compound.front).begins_compounds and (has_long_half or has_other_evidence)


def _has_long_halves(compound: Compound) -> bool:
    """Return whether a compound's halves are too long to be chance: both fairly, or one very.

    That counts as one sign that a word such as “milestone” really has both halves as roots.
    """
    shorter, longer = sorted((len(compound.front), len(compound.back)))
    return shorter >= MEDIUM_PART_LENGTH or longer > VERY_LONG_PART_LENGTH


def _is_built_on_everyday_word(word: str) -> bool:
    """Return whether half of a compound is an everyday word, or a long one made from such a word.

    “scraper” is rare, but nobody misses the scrape in it. Two such halves count as one sign that a
    word really is a compound.
    """
    if is_everyday(word):
        return True
    return len(word) > VERY_LONG_PART_LENGTH and any(map(is_everyday, look_up(word).bases))


def _weigh_convincing_compound(compound: Compound) -> Certainty:
    """Return how certain it is that a word which looks like a compound really is one.

    Only CONFIRMED can make a clue illegal, and for a word in WordNet that takes evidence from its
    meaning: wood + louse has some, and hem + lock has none.
    """
    word, front, back, confirmed_bases = compound
    entry = look_up(word)
    if not entry.parts_of_speech:
        return Certainty.CONFIRMED  # A word in no dictionary was most likely coined from its parts.
    if front in confirmed_bases:
        return Certainty.SPELLING if _may_back_be_leftover(compound) else Certainty.CONFIRMED
    if back in confirmed_bases:
        return Certainty.SPELLING if _may_front_be_leftover(compound) else Certainty.CONFIRMED
    if _may_be_accident(compound):
        return Certainty.GUESS
    is_hinted = front in entry.parts_hinted_by_meaning or back in entry.parts_hinted_by_meaning
    return Certainty.CONFIRMED if is_hinted else Certainty.SPELLING


def _may_back_be_leftover(compound: Compound) -> bool:
    """Return whether a word that is built on its front half may spell its back half by chance.

    “sadden” is sad + en, and has no den in it. If so, the cut into these halves can make a clue
    only doubtful, not illegal.
    """
    if is_particle(compound.back):
        return False
    if any(split.bases == (compound.front,) for split in _affix_splits(compound.word)):
        return True
    return _is_unusual_short_back(compound.back)


def _may_front_be_leftover(compound: Compound) -> bool:
    """Return whether a word that is built on its back half may spell its front half by chance.

    “hemoglobin” has globin in it, but no hem. If so, the cut into these halves can make a clue only
    doubtful, not illegal.
    """
    word, front, back, _ = compound
    if is_particle(front) or front in word_rules().combining_forms:
        return False
    if front + "o" + back == word or _has_base_longer_than_front(compound):
        return True
    return len(front) == SHORTEST_PART_LENGTH and not look_up(front).begins_compounds


def _may_be_accident(compound: Compound) -> bool:
    """Return whether a word may spell its two halves by chance, when WordNet confirms neither.

    If so, the halves are a mere guess at the word's roots, which cannot make a clue illegal.
    """
    word, front, back, _ = compound
    # Compounds are made as nouns and adjectives, and mostly of words that make others.
    is_only_a_verb = parts_of_speech(word) == "v"
    if is_only_a_verb:
        return True  # port + end
    joins_other_compounds = look_up(front).begins_compounds or look_up(back).ends_compounds
    if not joins_other_compounds and min(len(front), len(back)) < LONG_PART_LENGTH:
        return True  # part + ridge
    if _is_unusual_short_back(back):
        return True  # port + ray
    if len(front) == SHORTEST_PART_LENGTH and not is_particle(front) and not is_particle(back):
        return _may_short_front_be_accident(compound)
    return front + "o" + back == word  # dish + o + nest


def _may_short_front_be_accident(compound: Compound) -> bool:
    """Return whether a seeming compound's front half, of three letters, may be there by chance.

    If so, the halves are a mere guess at the word's roots, which cannot make a clue illegal. Three
    letters spell some word very often, so each small sign below is enough.
    """
    word, front, back, _ = compound
    if front + back != word:
        return True  # bar + o + meter
    if front[-1] == back[0]:
        return True  # bar + rack
    # war + den is more likely ward + en.
    return any(
        split.base_length > len(front) and word.startswith(split.bases[0])
        for split in _affix_splits(word)
    )


def _is_unusual_short_back(back: str) -> bool:
    """Return whether a word's back half has three letters and seldom ends a compound.

    Such a half is probably chance, as the ray of “portray” is.
    """
    if len(back) != SHORTEST_PART_LENGTH:
        return False
    return not look_up(back).ends_compounds and not is_particle(back)


def _affix_splits(word: str) -> list[WordSplit]:
    """Return the ways to read a word as a shorter word with a prefix or suffix: ward + en.

    Such a reading speaks against taking the word for a compound, here war + den.
    """
    splits = find_splits(word, parts_of_speech)
    return [split for split in splits if split.formation is not Formation.COMPOUND]
