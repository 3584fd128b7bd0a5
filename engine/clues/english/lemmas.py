"""The dictionary forms (lemmas) of an English word, and how familiar a word is to a player."""

from collections.abc import Iterator
from functools import lru_cache

from .lexicon import look_up, parts_of_speech
from .splits import MEDIUM_PART_LENGTH, SHORTEST_PART_LENGTH, undo_inflection
from .word_rules import word_rules


# Measured: checking a clue against a board takes 0.52 ms with this cache and 0.88 ms without.
@lru_cache(maxsize=4096)
def find_lemmas(word: str) -> frozenset[str]:
    """Return a word, and the dictionary words of which it is a form or a British spelling.

    “feet” gives feet and foot, and “colour” gives colour and color.
    """
    lemmas = {word, *look_up(word).irregular_form_of, *_regular_lemmas(word)}
    lemmas.add(word_rules().listed_lemmas.get(word, word))
    american_words = [spelling for lemma in lemmas for spelling in _american_spellings(lemma)]
    for spelling in american_words:
        if parts_of_speech(spelling):
            lemmas.add(spelling)
        else:
            lemmas.update(_regular_lemmas(spelling))
    return frozenset(lemmas)


def _american_spellings(word: str) -> Iterator[str]:
    """Yield the American spellings that a British one may stand for, real words or not.

    “colour” gives color. The caller finds out which are words, and counts those as the same word.
    """
    for british, american in word_rules().spellings:
        if british.search(word):
            yield british.sub(american, word)


def _regular_lemmas(word: str) -> list[str]:
    """Return the words of which a word is a regular plural, tense or comparison: tap, for tapped.

    The clue check takes a word and these for one word, so it is illegal as a clue for them.
    """
    rules = word_rules()
    if word in rules.unsplittable or word in rules.grammar_words:
        return []
    entry = look_up(word)
    if entry.is_name and not word.endswith("s"):
        return []
    lemmas = list(undo_inflection(word, parts_of_speech))
    if entry.parts_of_speech:
        # A word in its own right, as “ring” or “gas”, is not a form of some obscure short one.
        return [lemma for lemma in lemmas if is_recognisable(lemma)]
    is_plural_of_unknown_word = not lemmas and word.endswith("s") and len(word) > MEDIUM_PART_LENGTH
    if is_plural_of_unknown_word:
        return [word[:-1]]
    return lemmas


def is_in_dictionary(word: str) -> bool:
    """Return whether a word is a form of one in WordNet, or is a grammar word such as “the”.

    If not, the clue check has only its spelling to go by, and tells the players so.
    """
    grammar_words = word_rules().grammar_words
    return any(parts_of_speech(lemma) or lemma in grammar_words for lemma in find_lemmas(word))


def is_recognisable(word: str) -> bool:
    """Return whether a player would notice this word inside a longer one, as wood in woodlouse.

    If not, the clue check does not cut the longer word there. A name of any length goes unnoticed,
    and so does a rare word that has only three letters.
    """
    rules = word_rules()
    if word in rules.combining_forms or word in rules.two_letter_parts or word in ("be", "do"):
        return True
    entry = look_up(word)
    if len(word) < SHORTEST_PART_LENGTH or entry.is_name:
        return False
    if word in rules.grammar_words:
        return True
    is_in_wordnet = bool(entry.parts_of_speech)
    if is_in_wordnet:
        return entry.is_everyday or len(word) >= MEDIUM_PART_LENGTH
    # A form such as “sports” or “feet” is noticed if its dictionary word would be.
    lemmas = (*undo_inflection(word, parts_of_speech), *entry.irregular_form_of)
    return any(len(lemma) >= SHORTEST_PART_LENGTH and is_recognisable(lemma) for lemma in lemmas)


def is_everyday(word: str) -> bool:
    """Return whether a word, in any of its forms, is in everyday use.

    A familiar part of a word is likelier to be meant than an obscure one.
    """
    rules = word_rules()
    if word in rules.combining_forms or word in rules.grammar_words:
        return True
    return any(look_up(lemma).is_everyday for lemma in find_lemmas(word))
