"""English kinship: two words share a root when they are built on a common base.

Spelling proposes a base, and only more than spelling makes it sure. Woodlouse and hemlock split
equally well. WordNet has both a woodlouse and a louse among the animals, so that split is sure. It
has nothing that ties a hemlock to a hem or a lock, so that one is left to the table.
"""

from collections.abc import Iterator
from enum import IntEnum, auto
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
# Each sign that a word is a compound counts one. One makes a guess, and this many convince.
_SIGNS_OF_A_CONVINCING_COMPOUND = 2


class Support(IntEnum):
    """How well it is shown that a word is built on a base."""

    GUESS = auto()  # The spelling allows it: war + den.
    SPELLING = auto()  # The spelling convinces, and nothing else speaks for it: hem + lock.
    SURE = auto()


Step = tuple[str, Support]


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
    if any(min(first[base], second[base]) is Support.SURE for base in shared):
        return Kinship.ROOT
    for base in shared:
        if max(first[base], second[base]) > Support.GUESS or len(base) >= _TELLING_PART:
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
def ancestors(word: str) -> dict[str, Support]:
    """Every word that this one is built on, however remotely, and how well that is shown."""
    found = dict.fromkeys(lemmas(word), Support.SURE)
    newest = dict(found)
    for _ in range(_DEEPEST):
        reached: dict[str, Support] = {}
        for child, so_far in newest.items():
            for base, step in _bases(child):
                if so_far is Support.GUESS and step is Support.GUESS:
                    continue  # Two guesses in a row lead anywhere.
                weakest_link = min(so_far, step)
                reached[base] = max(weakest_link, reached.get(base, weakest_link))
        newest = {
            base: support for base, support in reached.items() if support > found.get(base, 0)
        }
        found |= newest
    return found


@lru_cache(maxsize=8192)
def _bases(word: str) -> tuple[Step, ...]:
    """The words one step down from this one, and how well each step is shown."""
    known = entry(word)
    found = [(base, Support.SURE) for base in rules().families.get(word, ())]
    if word in rules().whole or word in rules().small_words:
        return tuple(found)
    # The saw of “sawdust” is the noun, and leads no further to “see”.
    forms = lemmas(word) - {word} - set(known.irregular_of if "n" in known.classes else ())
    listed = (base for base in (*forms, *known.bases) if base not in rules().never_parts)
    found += [(base, Support.SURE) for base in listed]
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


def _affixed(word: str, candidates: list[Split]) -> Iterator[Step]:
    """The bases that an affix suggests where WordNet is silent."""
    known = entry(word)
    for (base,), trust, overlap in candidates:
        is_solid = overlap >= _SOLID_PART
        if not known.classes:
            # A word in no dictionary was most likely coined from its parts.
            if trust is not Trust.WEAK or is_solid:
                convinces = trust is Trust.SURE or (trust is Trust.LIKELY and is_solid)
                yield base, Support.SURE if convinces else Support.GUESS
        elif known.is_name or (overlap < _SHORTEST_RARE_BASE and not _is_everyday(base)):
            continue
        elif trust is Trust.SURE and is_solid:
            # “foolish” is built on fool, but “flourish” is not built on flour.
            yield base, Support.SURE if base in known.hinted_parts else Support.SPELLING
        elif trust is Trust.SURE:
            yield base, Support.GUESS
        elif trust is Trust.LIKELY:
            if is_solid:
                yield base, Support.GUESS
        elif overlap >= (_TELLING_PART if word.startswith(base) else _UNMISTAKABLE_PART):
            yield base, Support.GUESS


def _compound(word: str, candidates: list[Split], bases: list[str]) -> list[Step]:
    """The two parts of the most convincing split: mile + stone, and not miles + tone."""
    seldom = rules().seldom_tails.difference(bases)
    candidates = [split for split in candidates if split.bases[1] not in seldom]
    if not candidates:
        return []
    head, tail = max(candidates, key=lambda split: _appeal(split, bases)).bases
    if classes(word) and tail not in bases:
        # “coverage” is cover + age, and “friendship” has no ship in it.
        is_suffix = any(s.trust is Trust.SURE for s in rules().suffixes.get(tail, ()))
        if is_suffix or _is_built_on_more_than(head, word, bases):
            return []
    signs = _signs_of_a_compound(word, head, tail, bases)
    if signs <= 0:
        return []
    support = Support.GUESS
    if signs >= _SIGNS_OF_A_CONVINCING_COMPOUND:
        support = _support_for_a_compound(word, head, tail, bases)
    return [(head, support), (tail, support)]


def _is_built_on_more_than(head: str, word: str, bases: list[str]) -> bool:
    """Does a known base reach past the head, as “capable” does past the cap of “capability”?"""
    return any(shared_start(word, base.removesuffix("s")) > len(head) for base in bases)


def _support_for_a_compound(word: str, head: str, tail: str, bases: list[str]) -> Support:
    """How well a split that looks like a compound is shown to be one."""
    known = entry(word)
    if not known.classes:
        return Support.SURE  # A word in no dictionary was most likely coined from its parts.
    if head in bases or tail in bases:
        return Support.SPELLING if _is_leftover(word, head, tail, bases) else Support.SURE
    if _may_be_an_accident(word, head, tail):
        return Support.GUESS
    is_hinted = head in known.hinted_parts or tail in known.hinted_parts
    return Support.SURE if is_hinted else Support.SPELLING


def _is_leftover(word: str, head: str, tail: str, bases: list[str]) -> bool:
    """One half is borne out. Is the other perhaps only the letters that remain?"""
    if head in bases:
        affixed = (split for split in splits(word, classes) if split.trust is not Trust.COMPOUND)
        if any(split.bases == (head,) and not _is_particle(tail) for split in affixed):
            return True  # sad + den is sad + en
        return len(tail) == SHORTEST_PART and not (entry(tail).ends_compounds or _is_particle(tail))
    if _is_particle(head) or head in rules().combining:
        return False
    if head + "o" + tail == word or _is_built_on_more_than(head, word, bases):
        return True  # hem + o + globin, cap + ability
    return len(head) == SHORTEST_PART and not entry(head).begins_compounds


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
