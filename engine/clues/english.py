"""English kinship: two words share a root when they are built on a common base."""

from collections.abc import Iterator
from functools import lru_cache
from os.path import commonprefix

from .english_lexicon import classes, entry, lines
from .english_splits import Split, Trust, inflected_from, respellings, rules, splits
from .kinship import Kinship
from .word_data import once

_DEEPEST = 6


def load() -> None:
    lines()
    _listed_kin()


@once
def _listed_kin() -> tuple[dict[str, str], dict[str, str]]:
    """The base of each word in a listed family, and of each listed form."""
    families, forms = (
        {word: group[0] for group in groups for word in group[1:]}
        for groups in (rules().families, rules().forms)
    )
    return families, forms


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
    stem = len(commonprefix([word, other]))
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
    found.add(_listed_kin()[1].get(word, word))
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
    known = entry(word)
    family = _listed_kin()[0]
    found = [(family[word], True)] if word in family else []
    if word in rules().whole or word in rules().small_words:
        return tuple(found)
    # The saw of “sawdust” is the noun, and leads no further to “see”.
    forms = lemmas(word) - set(known.irregular_of if "n" in known.classes else ())
    found += [(lemma, True) for lemma in forms - {word}]
    found += [(part, True) for base in known.bases for part in base.split("+")]
    if known.classes or not is_known(word):
        found += _guesses(word)
    return tuple(found)


def _guesses(word: str) -> Iterator[tuple[str, bool]]:
    """The bases that spelling alone suggests."""
    known = entry(word)
    for split in splits(word, classes):
        if not all(map(_is_solid, split.bases)):
            continue
        is_sure = _believe(split, word) if known.classes else _believe_coinage(split)
        if is_sure is not None:
            yield from ((base, is_sure) for base in split.bases)


def _believe(split: Split, word: str) -> bool | None:
    """Sure, likely or (None) accidental, for a dictionary word whose meaning gives no hint."""
    known = entry(word)
    shortest = min(map(len, split.bases))
    if split.trust is Trust.COMPOUND:
        if any(len(base) > 3 and "+" not in base for base in known.bases) and shortest < 5:
            return None
        if all(len(part) > 3 or part in rules().short_parts for part in split.bases):
            return not known.is_name
        return None if known.is_name else False
    if known.is_name:
        return None
    if split.trust is Trust.SURE:
        return shortest > 3
    if split.trust is Trust.LIKELY and shortest > 3:
        return False
    return False if shortest > 5 else None


def _believe_coinage(split: Split) -> bool | None:
    """The same for a word in no dictionary, which was most likely coined from its parts."""
    shortest = min(map(len, split.bases))
    if split.trust is Trust.COMPOUND:
        return all(entry(part).is_everyday or len(part) > 3 for part in split.bases)
    if split.trust is Trust.WEAK:
        return False if shortest > 3 else None
    return split.trust is Trust.SURE or shortest > 3
