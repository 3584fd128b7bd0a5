"""Tracing an English word down to every base that it is built on.

“unkindness” is built on unkind and kindness, and those on kind. Each step has its `Certainty`,
and a chain of steps is as strong as its weakest.
"""

from functools import lru_cache

from .compounds import find_compound_halves
from .lemmas import find_lemmas, is_everyday, is_in_dictionary, is_recognisable
from .lexicon import look_up, parts_of_speech
from .splits import (
    LONG_PART_LENGTH,
    MEDIUM_PART_LENGTH,
    VERY_LONG_PART_LENGTH,
    Certainty,
    WordSplit,
    find_splits,
)
from .word_rules import Formation, word_rules

_LONGEST_CHAIN = 6
# An affix on a rare word counts only if it leaves this many letters of the word.
_SHORTEST_RARE_BASE = 7


# Measured: checking a clue against a board takes 0.52 ms with this cache and 0.67 ms without.
@lru_cache(maxsize=4096)
def find_ancestors(word: str) -> dict[str, Certainty]:
    """Return every word that this one is built on, however remotely, and how certain each is.

    “unkindness” gives unkind, kindness and kind. The word itself and its dictionary forms are
    included, so two words share a root if their results overlap.
    """
    ancestors = dict.fromkeys(find_lemmas(word), Certainty.CONFIRMED)
    newest = dict(ancestors)
    for _ in range(_LONGEST_CHAIN):
        reached = _follow_one_step(newest)
        # Only a new base, or one that is now more certain, needs to be followed further.
        newest = {
            base: certainty
            for base, certainty in reached.items()
            if certainty > ancestors.get(base, 0)
        }
        ancestors |= newest
    return ancestors


def _follow_one_step(words: dict[str, Certainty]) -> dict[str, Certainty]:
    """Return the shorter words that these are directly built on: kind, from unkind.

    Each word comes with how certain it is that the original word is built on it. A chain of steps
    is as certain as its weakest, and the best chain to a word counts.
    """
    bases: dict[str, Certainty] = {}
    for word, word_certainty in words.items():
        for base, step_certainty in _direct_bases(word):
            if word_certainty is Certainty.GUESS and step_certainty is Certainty.GUESS:
                continue  # Two guesses in a row lead anywhere.
            chain_certainty = min(word_certainty, step_certainty)
            bases[base] = max(chain_certainty, bases.get(base, chain_certainty))
    return bases


def _direct_bases(word: str) -> list[tuple[str, Certainty]]:
    """Return the words that this one is directly built on, its bases, and how certain each is.

    “unkindness” gives unkind and kindness, but not yet kind. A base that our lists or WordNet give
    is confirmed. One that only the spelling suggests is weighed.
    """
    rules = word_rules()
    confirmed_bases = list(rules.listed_bases.get(word, ()))
    if word in rules.unsplittable or word in rules.grammar_words:
        return [(base, Certainty.CONFIRMED) for base in confirmed_bases]

    entry = look_up(word)
    other_lemmas = find_lemmas(word) - {word}
    if "n" in entry.parts_of_speech:
        # The saw of “sawdust” is the noun, and leads no further to “see”.
        other_lemmas -= set(entry.irregular_form_of)
    from_dictionary = (*other_lemmas, *entry.bases)
    confirmed_bases += [base for base in from_dictionary if base not in rules.never_parts]
    bases = [(base, Certainty.CONFIRMED) for base in confirmed_bases]

    # An inflected form is not split itself: its dictionary form is, at the next step.
    is_inflected = bool(other_lemmas) and is_in_dictionary(word)
    if not is_inflected:
        bases += _bases_from_splits(word, confirmed_bases)
    return bases


def _bases_from_splits(word: str, confirmed_bases: list[str]) -> list[tuple[str, Certainty]]:
    """Return the shorter words that a word seems to be built on, and how certain each is.

    They come from taking off an affix (fool + ish) or from cutting a compound (wood + louse).
    `confirmed_bases` are those that a dictionary already gives, which help to judge a compound.
    """
    bases = []
    compound_splits = []
    for split in find_splits(word, _classes_with_irregular_forms):
        if not all(map(is_recognisable, split.bases)):
            continue
        if split.formation is Formation.COMPOUND:
            compound_splits.append(split)
            continue
        if parts_of_speech(word):
            certainty = _weigh_affix_on_known_word(word, split)
        else:
            certainty = _weigh_affix_on_unknown_word(split)
        if certainty:
            bases.append((split.bases[0], certainty))
    return bases + find_compound_halves(word, compound_splits, confirmed_bases)


def _classes_with_irregular_forms(word: str) -> str:
    """Return a word's parts of speech as letters ("nv"), or "-" for a long irregular form.

    This is the dictionary that is asked when a word is cut into parts, where "" means no word.
    WordNet gives “borne” no part of speech, so without the "-", blood + borne would be missed.
    """
    entry = look_up(word)
    if not entry.parts_of_speech and entry.irregular_form_of and len(word) >= LONG_PART_LENGTH:
        return "-"
    return entry.parts_of_speech


def _weigh_affix_on_unknown_word(split: WordSplit) -> Certainty | None:
    """Return how certain it is that a word in no dictionary is a shorter word with an affix.

    Such a word was most likely coined from its parts, as “zombieish” is, so spelling alone can
    confirm the split. None means that the split does not count at all.
    """
    is_base_long = split.base_length >= MEDIUM_PART_LENGTH
    if split.formation is Formation.STRONG_AFFIX:
        return Certainty.CONFIRMED
    if split.formation is Formation.LIKELY_AFFIX:
        return Certainty.CONFIRMED if is_base_long else Certainty.GUESS
    return Certainty.GUESS if is_base_long else None


def _weigh_affix_on_known_word(word: str, split: WordSplit) -> Certainty | None:
    """Return how certain it is that a word in WordNet is a shorter word (its base) with an affix.

    The less the affix proves, the longer the base must be. Only a hint from WordNet's definitions
    confirms the base: “foolish” is built on fool, but “flourish” is not built on flour. None means
    that the split does not count at all.
    """
    entry = look_up(word)
    base = split.bases[0]
    if entry.is_name:
        return None
    if split.base_length < _SHORTEST_RARE_BASE and not is_everyday(base):
        return None
    if split.formation is Formation.STRONG_AFFIX:
        if split.base_length < MEDIUM_PART_LENGTH:
            return Certainty.GUESS
        return Certainty.CONFIRMED if base in entry.parts_hinted_by_meaning else Certainty.SPELLING

    if split.formation is Formation.LIKELY_AFFIX:
        shortest_base = MEDIUM_PART_LENGTH
    elif word.startswith(base):
        shortest_base = LONG_PART_LENGTH
    else:
        shortest_base = VERY_LONG_PART_LENGTH
    return Certainty.GUESS if split.base_length >= shortest_base else None
