"""English kinship: two words share a root when they are built on a common base."""

from collections.abc import Iterator
from functools import lru_cache

from .english_lexicon import classes, entry
from .english_splits import Split, Trust, inflected_from, respellings, rules, splits
from .kinship import Kinship
from .spelling import shared_start

_DEEPEST = 6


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
    if any(first[base] or second[base] or len(base) > 4 for base in shared):
        return Kinship.LIKELY
    return Kinship.LIKELY if _spelt_alike(a, b) or _spelt_alike(b, a) else Kinship.NONE


def _is_particle(base: str) -> bool:
    return base in rules().prefixes or base in rules().small_words or base in ("off", "ology")


def _spelt_alike(word: str, other: str) -> bool:
    """The fallback for names, coinages and long stems that no rule explains."""
    stem = shared_start(word, other)
    if stem >= 6 and _is_ending(word[stem:], word) and _is_ending(other[stem:], other):
        return True
    if is_known(word):
        return False
    for lemma in lemmas(other) - rules().small_words:
        at_an_end = word.startswith(lemma) or word.endswith(lemma)
        if lemma in word and len(lemma) >= (3 if at_an_end else 4):
            return True
    return stem >= 5 or (stem == 4 and max(len(word), len(other)) <= 6)


def _is_ending(rest: str, word: str) -> bool:
    """Is what follows a shared stem no more than a suffix, or the tail of one?"""
    tails = (word[len(word) - len(rest) - overlap :] for overlap in range(3))
    return len(rest) < 2 or any(tail in rules().suffixes for tail in tails)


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
    if not classes(word) and not found and len(word) > 4 and word.endswith("s"):
        return [word[:-1]]
    # A word in its own right, as “ring” or “gas”, is not a form of some obscure short one.
    return [lemma for lemma in found if not known.classes or _is_solid(lemma)]


def _is_solid(word: str) -> bool:
    """Is this a word that a player would hear inside a longer one?"""
    known = entry(word)
    if word in rules().combining or word in rules().short_parts or word in ("be", "do"):
        return True
    if len(word) < 3 or known.is_name:
        return False
    if word in rules().small_words:
        return True
    if known.classes:
        return known.is_everyday or len(word) > 3
    return any(len(lemma) > 2 and _is_solid(lemma) for lemma in inflected_from(word, classes))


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
        candidates = [s for s in splits(word, classes) if all(map(_is_solid, s.bases))]
        affixed = [s for s in candidates if s.trust is not Trust.COMPOUND]
        compounds = [s for s in candidates if s.trust is Trust.COMPOUND]
        found += _compound(word, compounds, [base for base, _ in found])
        found += _affixed(word, affixed)
    return tuple(found)


def _is_everyday(word: str) -> bool:
    listed = word in rules().combining or word in rules().small_words
    return listed or any(entry(lemma).is_everyday for lemma in lemmas(word))


def _affixed(word: str, candidates: list[Split]) -> Iterator[tuple[str, bool]]:
    """The bases that an affix suggests where WordNet is silent."""
    known = entry(word)
    for (base,), trust, overlap in candidates:
        if not known.classes:
            # A word in no dictionary was most likely coined from its parts.
            if trust is not Trust.WEAK or overlap > 3:
                yield base, trust is Trust.SURE or (trust is Trust.LIKELY and overlap > 3)
        elif known.is_name or (overlap < 7 and not _is_everyday(base)):
            continue
        elif trust is Trust.SURE:
            yield base, overlap > 3
        elif overlap >= (4 if trust is Trust.LIKELY else 5 if word.startswith(base) else 6):
            yield base, False


def _compound(word: str, candidates: list[Split], bases: list[str]) -> list[tuple[str, bool]]:
    """The two parts of the most convincing split: mile + stone, and not miles + tone."""

    def weight(split: Split) -> float:
        head, tail = split.bases
        joins = entry(head).begins_compounds + entry(tail).ends_compounds
        hints = sum((part in bases) + _is_everyday(part) + (len(part) > 3) for part in split.bases)
        return joins + hints - 1.5 * head.endswith("s")

    seldom = rules().seldom_tails.difference(bases)
    candidates = [split for split in candidates if split.bases[1] not in seldom]
    if not candidates:
        return []
    known = entry(word)
    parts = head, tail = max(candidates, key=weight).bases
    if known.classes and tail not in bases:
        # “coverage” is cover + age, and “friendship” has no ship in it.
        is_derived = any(shared_start(word, base.removesuffix("s")) > len(head) for base in bases)
        if is_derived or any(s.trust is Trust.SURE for s in rules().suffixes.get(tail, ())):
            return []
    joins = entry(head).begins_compounds, entry(tail).ends_compounds
    everyday = [joiner or _is_everyday(part) for part, joiner in zip(parts, joins, strict=True)]
    long = [len(part) > 3 for part in parts]
    hints = any(joins) + all(long) + (head in bases or tail in bases) + (not known.classes)
    if all(everyday):
        hints += 1
    elif not all(map(max, everyday, long)):
        return []
    hints -= known.is_name
    return [(part, hints > 1) for part in parts] if hints > 0 else []
