"""English kinship: two words share a root when they are built on a common base.

A step is sure if WordNet ties the words, the affix is unmistakable, or both halves convince. With
no such tie, a three-letter part (war/warden) or a mere verb (port/portend) is doubtful at most.
"""

from collections.abc import Iterator
from functools import lru_cache

from .english_lexicon import classes, entry
from .english_splits import SHORTEST_PART, Split, Trust, inflected_from, respellings, rules, splits
from .kinship import Kinship
from .spelling import shared_start

_DEEPEST = 6

# Lengths, in letters. A part of SHORTEST_PART letters often fits by accident; a longer one seldom.
_SOLID_PART = 4
_TELLING_PART = 5
_UNMISTAKABLE_PART = 6
_SHORT_NAME = 6
# An affix on a rare word counts only if it leaves this much of the word.
_SHORTEST_RARE_BASE = 7
# How far a suffix may reach back into the stem that two words share.
_LONGEST_OVERLAP = 2

# “miles” + “tone” is the worse split of milestone, though both its parts are words.
_PLURAL_HEAD_PENALTY = 1.5
# Each sign that a word is a compound counts one. One makes it doubtful, and this many sure.
_SIGNS_OF_A_SURE_COMPOUND = 2


def is_known(word: str) -> bool:
    return any(classes(lemma) or lemma in rules().small_words for lemma in lemmas(word))


def kinship(a: str, b: str) -> Kinship:
    if lemmas(a) & lemmas(b):
        return Kinship.FORM
    first, second = ancestors(a), ancestors(b)
    # “over” is a part of “overcoat”, but does not tie that to “overture”.
    shared = [
        base
        for base in first.keys() & second.keys()
        if base in lemmas(a) | lemmas(b) or not _is_particle(base)
    ]
    if any(first[base] and second[base] for base in shared):
        return Kinship.ROOT
    if any(first[base] or second[base] or len(base) >= _TELLING_PART for base in shared):
        return Kinship.LIKELY
    return Kinship.LIKELY if _spelt_alike(a, b) or _spelt_alike(b, a) else Kinship.NONE


def _is_particle(base: str) -> bool:
    return base in rules().prefixes or base in rules().small_words or base in ("off", "ology")


def _spelt_alike(word: str, other: str) -> bool:
    """The fallback for names, coinages and long stems that no rule explains."""
    stem = shared_start(word, other)
    # WordNet links few names, so Olympics and Olympus need less in common than other words.
    are_names = entry(word).is_name and entry(other).is_name
    is_long = stem >= (_TELLING_PART if are_names else _UNMISTAKABLE_PART)
    if is_long and _is_ending(word[stem:], word) and _is_ending(other[stem:], other):
        return True
    if is_known(word):
        return False
    for lemma in lemmas(other) - rules().small_words:
        at_an_end = word.startswith(lemma) or word.endswith(lemma)
        if lemma in word and len(lemma) >= (SHORTEST_PART if at_an_end else _SOLID_PART):
            return True
    are_short = max(len(word), len(other)) <= _SHORT_NAME
    return stem >= (_SOLID_PART if are_short else _TELLING_PART)


def _is_ending(rest: str, word: str) -> bool:
    """Is what follows a shared stem no more than a suffix, or the tail of one?"""
    tails = (word[len(word) - len(rest) - overlap :] for overlap in range(_LONGEST_OVERLAP + 1))
    return len(rest) <= 1 or any(tail in rules().suffixes for tail in tails)


@lru_cache(maxsize=4096)
def lemmas(word: str) -> frozenset[str]:
    """The word, and the dictionary words of which it is a form or another spelling."""
    found = {word, *entry(word).irregular_of, *_regular_lemmas(word)}
    found.add(rules().forms.get(word, word))
    for spelling in [respelt for lemma in found for respelt in respellings(lemma)]:
        found.update([spelling] if classes(spelling) else _regular_lemmas(spelling))
    return frozenset(found)


def _regular_lemmas(word: str) -> list[str]:
    if word in rules().whole or word in rules().small_words:
        return []
    known = entry(word)
    found = list(inflected_from(word, classes))
    if known.is_name and not word.endswith("s"):
        return []
    if not classes(word) and not found and len(word[:-1]) >= _SOLID_PART and word.endswith("s"):
        return [word[:-1]]
    # A word in its own right, as “ring” or “gas”, is not a form of some obscure short one.
    return [lemma for lemma in found if not known.classes or _is_solid(lemma)]


def _is_solid(word: str) -> bool:
    """Is this a word that a player would hear inside a longer one?"""
    known = entry(word)
    if word in rules().combining or word in rules().short_parts or word in ("be", "do"):
        return True
    if len(word) < SHORTEST_PART or known.is_name:
        return False
    if word in rules().small_words:
        return True
    if known.classes:
        return known.is_everyday or len(word) >= _SOLID_PART
    found = (*inflected_from(word, classes), *known.irregular_of)
    return any(len(lemma) >= SHORTEST_PART and _is_solid(lemma) for lemma in found)


@lru_cache(maxsize=4096)
def ancestors(word: str) -> dict[str, bool]:
    """Every word that this one is built on, however remotely, and whether that is sure."""
    found = dict.fromkeys(lemmas(word), True)
    newest = dict(found)
    for _ in range(_DEEPEST):
        reached: dict[str, bool] = {}
        for child, is_sure in newest.items():
            for base, step_is_sure in _bases(child):
                # Two guesses in a row lead anywhere.
                if is_sure or step_is_sure:
                    reached[base] = reached.get(base, False) or (is_sure and step_is_sure)
        newest = {b: sure for b, sure in reached.items() if b not in found or sure > found[b]}
        found |= newest
    return found


@lru_cache(maxsize=8192)
def _bases(word: str) -> tuple[tuple[str, bool], ...]:
    """The words one step down from this one, and whether each step is sure."""
    known = entry(word)
    found = [(base, True) for base in rules().families.get(word, ())]
    if word in rules().whole or word in rules().small_words:
        return tuple(found)
    # The saw of “sawdust” is the noun, and leads no further to “see”.
    forms = lemmas(word) - {word} - set(known.irregular_of if "n" in known.classes else ())
    found += [(base, True) for base in (*forms, *known.bases) if base not in rules().never_parts]
    if not forms or not is_known(word):
        candidates = [s for s in splits(word, _part_classes) if all(map(_is_solid, s.bases))]
        affixed = [s for s in candidates if s.trust is not Trust.COMPOUND]
        compounds = [s for s in candidates if s.trust is Trust.COMPOUND]
        found += _compound(word, compounds, [base for base, _ in found])
        found += _affixed(word, affixed)
    return tuple(found)


def _part_classes(word: str) -> str:
    """An irregular form has no class of its own, but can be a part: blood + borne."""
    is_form = len(word) >= _TELLING_PART and entry(word).irregular_of
    return classes(word) or ("-" if is_form else "")


def _is_everyday(word: str) -> bool:
    listed = word in rules().combining or word in rules().small_words
    return listed or any(entry(lemma).is_everyday for lemma in lemmas(word))


def _is_built_on_everyday(word: str) -> bool:
    """“scraper” is rare, but nobody misses the scrape in it."""
    is_long = len(word) > _UNMISTAKABLE_PART
    return _is_everyday(word) or (is_long and any(map(_is_everyday, entry(word).bases)))


def _affixed(word: str, candidates: list[Split]) -> Iterator[tuple[str, bool]]:
    """The bases that an affix suggests where WordNet is silent."""
    known = entry(word)
    for (base,), trust, overlap in candidates:
        is_solid = overlap >= _SOLID_PART
        if not known.classes:
            # A word in no dictionary was most likely coined from its parts.
            if trust is not Trust.WEAK or is_solid:
                yield base, trust is Trust.SURE or (trust is Trust.LIKELY and is_solid)
        elif known.is_name or (overlap < _SHORTEST_RARE_BASE and not _is_everyday(base)):
            continue
        elif trust is Trust.SURE:
            yield base, is_solid
        elif trust is Trust.LIKELY:
            if is_solid:
                yield base, False
        elif overlap >= (_TELLING_PART if word.startswith(base) else _UNMISTAKABLE_PART):
            yield base, False


def _compound(word: str, candidates: list[Split], bases: list[str]) -> list[tuple[str, bool]]:
    """The two parts of the most convincing split: mile + stone, and not miles + tone."""
    seldom = rules().seldom_tails.difference(bases)
    candidates = [split for split in candidates if split.bases[1] not in seldom]
    if not candidates:
        return []
    head, tail = max(candidates, key=lambda split: _appeal(split, bases)).bases
    if classes(word) and tail not in bases:
        # “coverage” is cover + age, and “friendship” has no ship in it.
        is_derived = any(shared_start(word, base.removesuffix("s")) > len(head) for base in bases)
        if is_derived or any(s.trust is Trust.SURE for s in rules().suffixes.get(tail, ())):
            return []
    signs = _signs_of_a_compound(word, head, tail, bases)
    is_vouched_for = not classes(word) or head in bases or tail in bases
    is_sure = signs >= _SIGNS_OF_A_SURE_COMPOUND and (
        is_vouched_for or not _may_be_an_accident(word, head, tail)
    )
    return [(part, is_sure) for part in (head, tail) if signs > 0]


def _may_be_an_accident(word: str, head: str, tail: str) -> bool:
    """Do two words merely happen to spell this one?"""
    # Compounds are made as nouns and adjectives, and mostly of words that make others.
    joins = entry(head).begins_compounds or entry(tail).ends_compounds
    if classes(word) == "v" or not (joins or min(len(head), len(tail)) >= _TELLING_PART):
        return True  # port + end, part + ridge
    if len(tail) == SHORTEST_PART and not entry(tail).ends_compounds and not _is_particle(tail):
        return True  # port + ray
    if len(head) != SHORTEST_PART or _is_particle(head) or _is_particle(tail):
        return head + "o" + tail == word  # dish + o + nest
    affixed = (split for split in splits(word, classes) if split.trust is not Trust.COMPOUND)
    return (
        head + tail != word  # bar + o + meter
        or head[-1] == tail[0]  # bar + rack
        or any(s.overlap > len(head) and word.startswith(s.bases) for s in affixed)  # ward + en
    )


def _appeal(split: Split, bases: list[str]) -> float:
    head, tail = split.bases
    in_favour = [entry(head).begins_compounds, entry(tail).ends_compounds]
    for part in split.bases:
        in_favour += [part in bases, _is_everyday(part), len(part) >= _SOLID_PART]
    return sum(in_favour) - _PLURAL_HEAD_PENALTY * head.endswith("s")


def _signs_of_a_compound(word: str, head: str, tail: str, bases: list[str]) -> int:
    known = entry(word)
    parts = head, tail
    joins = entry(head).begins_compounds, entry(tail).ends_compounds
    everyday = [joiner or _is_everyday(part) for part, joiner in zip(parts, joins, strict=True)]
    solid = [len(part) >= _SOLID_PART for part in parts]
    if not all(map(max, everyday, solid)):
        return 0
    is_borne_out = head in bases or tail in bases
    in_favour = (
        # Two short words meet by accident too often for the first alone to vouch: ant + hem.
        joins[1] or (joins[0] and (any(solid) or is_borne_out or not known.classes)),
        all(solid) or max(map(len, parts)) > _UNMISTAKABLE_PART,
        all(everyday) or all(map(_is_built_on_everyday, parts)),
        is_borne_out,
        not known.classes,
    )
    return sum(in_favour) - known.is_name
