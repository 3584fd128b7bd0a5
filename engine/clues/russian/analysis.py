"""Analysing one Russian word: its dictionary forms (lemmas), and its sure and possible roots.

pymorphy3 gives the *parses* of a word: «стекло» is the noun “glass”, or a past tense of стечь.
The likelier parses are the *main* ones. Each lemma is cut into morphemes, and a root is *sure* only
if it comes from a main lemma and every nearly cheapest cut agrees on it.
"""

import re
from functools import lru_cache
from typing import Any, NamedTuple

from ..word_data import load_once
from .morphemes import FADED, choose_senses, morphemes
from .segmentation import GUESSED, Readings, find_readings

# The letters that an ending is made of: the vowels, and also ь and й.
ENDING_LETTERS = "аеиоуыэюяьй"

# A reading that costs at most this much more than the cheapest is as good as tied with it.
_CLOSE_CALL = 0.07
# In letters.
_SHORTEST_NAME_ROOT = 4
_SHORTEST_SECOND_ROOT = 3
_LONGEST_SMALL_WORD = 4
# pymorphy3's tags for names and abbreviations, and for prepositions, pronouns and the like.
_NAME_TAGS = frozenset({"Name", "Surn", "Patr", "Geox", "Orgn", "Trad", "Abbr", "Init"})
_SMALL_WORD_TAGS = frozenset({"PREP", "CONJ", "PRCL", "NPRO", "INTJ"})
_WORD_CLASS_BY_TAG = {
    "NOUN": "noun",
    **dict.fromkeys(("INFN", "VERB", "PRTF", "PRTS", "GRND"), "verb"),
    **dict.fromkeys(("ADJF", "ADJS", "COMP"), "adjective"),
    **dict.fromkeys(("ADVB", "PRED"), "adverb"),
}
_VOWEL_AFTER_TWO_CONSONANTS = re.compile(f"(?<=.[^аеиоуыэюя][^{ENDING_LETTERS}])[ое]")

# For each lemma and word class that a word may have, whether that is a main parse of it.
_LemmaChoices = dict[tuple[str, str], bool]


class WordAnalysis(NamedTuple):
    """What is known of a Russian word. Each `possible_` set also holds what is merely guessed."""

    lemmas: frozenset[str]
    possible_lemmas: frozenset[str]
    roots: frozenset[str]
    possible_roots: frozenset[str]
    word_classes: frozenset[str]
    is_in_dictionary: bool
    is_name: bool


@load_once
def dictionary() -> Any:
    """Load pymorphy3's analyser of Russian words, which is slow to import."""
    import pymorphy3
    import pymorphy3_dicts_ru  # type: ignore[import-untyped, unused-ignore]
    from pymorphy3.units import DictionaryAnalyzer

    # Naming the folder spares a scan of every installed package.
    path = pymorphy3_dicts_ru.get_path()
    # Guessing units are left out: they invent dictionary forms for names.
    return pymorphy3.MorphAnalyzer(
        path, lang="ru", units=[DictionaryAnalyzer()], probability_estimator_cls=None
    )


def is_in_dictionary(word: str) -> bool:
    """Return whether the Russian dictionary has a folded word, in any form."""
    return analyse(word).is_in_dictionary


# Measured: checking a clue against a board takes 1.4 ms with this cache and 5.6 ms without.
@lru_cache(maxsize=4096)
def analyse(word: str) -> WordAnalysis:
    """Find the dictionary forms and roots of a folded Russian word.

    A word that is both a name and an ordinary word is read as the ordinary word.
    """
    all_parses = dictionary().parse(word)
    ordinary_parses = [parse for parse in all_parses if not _is_name(parse)]
    parses = ordinary_parses or all_parses
    is_name = bool(all_parses) and not ordinary_parses
    choices = _list_lemma_choices(word, parses)
    sure_roots, possible_roots = _find_roots(choices, is_ordinary_word=bool(ordinary_parses))
    is_abbreviation = is_name and all("Abbr" in parse.tag.grammemes for parse in parses)
    if is_abbreviation:
        sure_roots.clear()

    possible_lemmas = frozenset(map(_folded_lemma, parses)) or frozenset({word})
    main_choices = [choice for choice, is_main in choices.items() if is_main]
    # A small word such as «нас» is among no choices, since it has no root. Its lemma still counts.
    small_word_lemmas = possible_lemmas - {lemma for lemma, _ in choices}
    return WordAnalysis(
        lemmas=small_word_lemmas | {lemma for lemma, _ in main_choices},
        possible_lemmas=possible_lemmas,
        roots=frozenset(sure_roots),
        possible_roots=frozenset(possible_roots),
        word_classes=frozenset(word_class for _, word_class in main_choices),
        is_in_dictionary=bool(all_parses),
        is_name=is_name,
    )


def _list_lemma_choices(word: str, parses: list[Any]) -> _LemmaChoices:
    """Return each lemma and word class to seek a word's roots in, and whether it is a main one.

    A word that is itself a dictionary form is mainly that: «стекло» is glass before it is a form of
    стечь. A word that the dictionary lacks is its own lemma.
    """
    if not parses:
        return {(word, "other"): True}
    is_dictionary_form = any(_folded_lemma(parse) == word for parse in parses)
    choices: _LemmaChoices = {}
    for parse in parses:
        if parse.tag.POS in _SMALL_WORD_TAGS and len(word) <= _LONGEST_SMALL_WORD:
            continue
        lemma = _folded_lemma(parse)
        is_main = lemma == word or not is_dictionary_form
        word_class = _WORD_CLASS_BY_TAG.get(parse.tag.POS, "other")
        if word_class == "noun" and "Fixd" in parse.tag.grammemes:
            # A noun that does not decline has no ending, but мафиози may still be kin to мафия.
            choices.setdefault((lemma, "noun"), False)
            word_class = "indeclinable"
        choices[lemma, word_class] = is_main or choices.get((lemma, word_class), False)
        if lemma[0] != word[0]:
            choices[word, "other"] = is_main  # «люди» keeps its own root beside «человек»
    return choices


def _find_roots(choices: _LemmaChoices, is_ordinary_word: bool) -> tuple[set[str], set[str]]:
    """Cut each of a word's lemmas into morphemes, and return the sure and the possible roots.

    A lemma that is not a main one gives no sure root, and possible ones only from its best cuts.
    """
    sure_roots: set[str] = set()
    possible_roots: set[str] = set()
    for (lemma, word_class), is_main in choices.items():
        readings = find_readings(lemma, word_class)
        if is_main:
            sure_roots |= _sure_roots(lemma, readings, is_ordinary_word)
            possible_roots |= _possible_roots(readings)
        else:
            possible_roots |= _possible_roots(_nearly_cheapest(readings))
    return sure_roots, possible_roots


def _nearly_cheapest(readings: Readings) -> Readings:
    """Return the cheapest reading of a word, and any that are as good as tied with it."""
    highest_cost = min(readings.values()) + _CLOSE_CALL
    return {reading: cost for reading, cost in readings.items() if cost <= highest_cost}


def _possible_roots(readings: Readings) -> set[str]:
    """Return the roots of all the readings, guessed or not, and faded ones without prefixes."""
    return {plain_root(root) for reading in readings for root in reading}


def plain_root(root: str) -> str:
    """Strip a root's name of the mark of a guess, and of the prefixes named with a faded root."""
    return root.removeprefix(GUESSED).partition(FADED)[0]


def _sure_roots(lemma: str, readings: Readings, is_ordinary_word: bool) -> set[str]:
    """Return the roots of a lemma that are certain enough to make a clue illegal.

    Those are the roots of the cheapest reading that are no guess, and that every close rival has.
    """
    cheapest = min(readings, key=lambda reading: readings[reading])
    rivals = [
        {root.removeprefix(GUESSED) for root in reading} for reading in _nearly_cheapest(readings)
    ]
    # A guessed root keeps its mark in `cheapest`, so it is in none of the rivals.
    roots = set(cheapest).intersection(*rivals)
    roots |= _first_roots_with_dropped_vowel(lemma) & set().union(*rivals)

    # No dictionary vouches for the parts of a name, so only its whole stem is sure.
    name = _name_behind_adjective(lemma) if is_ordinary_word else lemma
    if name:
        roots &= _roots_spelling_whole_name(name)
    return roots


def _first_roots_with_dropped_vowel(lemma: str) -> set[str]:
    """Return the root that begins a compound after dropping its vowel: огонь, in огн-е-мёт.

    Such a cluster of consonants, a joining vowel and a second root are seldom an accident, so they
    settle a close call between readings.
    """
    senses_by_spelling = morphemes().senses_by_spelling
    for joining_vowel in _VOWEL_AFTER_TWO_CONSONANTS.finditer(lemma):
        head = lemma[: joining_vowel.start()]
        rest = lemma[joining_vowel.end() :]
        roots_with_vowel: set[str] = set()
        for vowel in "ое":
            full_spelling = head[:-1] + vowel + head[-1]
            roots_with_vowel |= {sense.root for sense in senses_by_spelling.get(full_spelling, ())}
        head_senses = choose_senses(senses_by_spelling.get(head, []), lemma)
        roots = roots_with_vowel & {sense.root for sense in head_senses}
        if roots and _can_be_second_stem(rest):
            return roots
    return set()


def _can_be_second_stem(letters: str) -> bool:
    """Return whether the rest of a compound begins with a listed root, or is a word by itself."""
    spellings = morphemes().senses_by_spelling
    if any(letters[:end] in spellings for end in range(_SHORTEST_SECOND_ROOT, len(letters) + 1)):
        return True
    return len(letters) > _SHORTEST_SECOND_ROOT and dictionary().word_is_known(letters)


def _name_behind_adjective(lemma: str) -> str:
    """Return the name that an adjective is made from, or "": пушкин, for пушкинский.

    Such an adjective is treated as its name is, so that it has no пушка in it.
    """
    stem = lemma.removesuffix("ский")
    if stem == lemma or len(stem) <= _SHORTEST_NAME_ROOT:
        return ""
    parses = [parse for parse in dictionary().parse(stem) if _folded_lemma(parse) == stem]
    if parses and all(map(_is_name, parses)):
        return stem
    return ""


def _roots_spelling_whole_name(name: str) -> set[str]:
    """Return the listed roots that make up a whole name but for its ending.

    Москва is the root москв with an ending. Машенька has suffixes too, and gives none.
    """
    stems = {name, name.rstrip(ENDING_LETTERS)}
    if name[-1] in ENDING_LETTERS:
        stems.add(name[:-1])
    stems = {stem for stem in stems if len(stem) >= _SHORTEST_NAME_ROOT}
    without_surname_suffix = re.sub("(ов|ев|ан)$", "", name)
    if len(without_surname_suffix) > _SHORTEST_NAME_ROOT:
        stems.add(without_surname_suffix)
    senses_by_spelling = morphemes().senses_by_spelling
    return {sense.root for stem in stems for sense in senses_by_spelling.get(stem, ())}


def _is_name(parse: Any) -> bool:
    """Return whether one of pymorphy3's parses reads its word as a name or an abbreviation."""
    return bool(_NAME_TAGS & parse.tag.grammemes)


def _folded_lemma(parse: Any) -> str:
    """Return the dictionary form in one of pymorphy3's parses, with Е for Ё as in folded words."""
    return str(parse.normal_form).replace("ё", "е")
