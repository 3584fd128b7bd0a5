"""Analysing one Russian word: its dictionary forms (lemmas), and its certain and possible roots.

pymorphy3 gives the *parses* of a word: «стекло» is the noun “glass”, or a past tense of стечь.
Each lemma is cut into morphemes. A root is *certain* only if it comes from one of the likelier
parses, and every nearly cheapest cut agrees on it.
"""

import re
from functools import lru_cache
from typing import Any, NamedTuple

from ..word_data import load_once
from .morphemes import FADED_MEANING_MARK, choose_senses, morphemes
from .segmentation import GUESS_MARK, Readings, find_readings

# The letters that an ending is made of: the vowels, and also ь and й.
ENDING_LETTERS = "аеиоуыэюяьй"

# A reading that costs at most this much more than the cheapest is as good as tied with it.
_MOST_COST_GAP_IN_A_TIE = 0.07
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

# For each lemma and word class that a word may have, whether that is a likely parse of it.
_LemmaChoices = dict[tuple[str, str], bool]


class WordAnalysis(NamedTuple):
    """What is known of a Russian word. Each `possible_` set also holds what is merely guessed."""

    lemmas: frozenset[str]
    possible_lemmas: frozenset[str]
    roots: frozenset[str]
    possible_roots: frozenset[str]
    parts_of_speech: frozenset[str]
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
    """Return whether the Russian dictionary has a normalised word, in any form."""
    return analyse(word).is_in_dictionary


# Measured: checking a clue against a board takes 1.4 ms with this cache and 5.6 ms without.
@lru_cache(maxsize=4096)
def analyse(word: str) -> WordAnalysis:
    """Find the dictionary forms and roots of a normalised Russian word.

    A word that is both a name and an ordinary word is read as the ordinary word.
    """
    all_parses = dictionary().parse(word)
    ordinary_parses = [parse for parse in all_parses if not _is_name(parse)]
    parses = ordinary_parses or all_parses
    is_name = bool(all_parses) and not ordinary_parses
    choices = _list_lemma_choices(word, parses)
    certain_roots, possible_roots = _find_roots(choices, is_ordinary_word=bool(ordinary_parses))
    is_abbreviation = is_name and all("Abbr" in parse.tag.grammemes for parse in parses)
    if is_abbreviation:
        certain_roots.clear()

    possible_lemmas = frozenset(map(_normalised_lemma, parses)) or frozenset({word})
    likely_choices = [choice for choice, is_likely in choices.items() if is_likely]
    # A pronoun or the like has no root, so `choices` leaves it out. But «нас» is still «мы».
    small_word_lemmas = possible_lemmas - {lemma for lemma, _ in choices}
    return WordAnalysis(
        lemmas=small_word_lemmas | {lemma for lemma, _ in likely_choices},
        possible_lemmas=possible_lemmas,
        roots=frozenset(certain_roots),
        possible_roots=frozenset(possible_roots),
        parts_of_speech=frozenset(word_class for _, word_class in likely_choices),
        is_in_dictionary=bool(all_parses),
        is_name=is_name,
    )


def _list_lemma_choices(word: str, parses: list[Any]) -> _LemmaChoices:
    """Map each (dictionary form, part of speech) that a word may have to whether it is likely.

    Roots are then sought in each. A word that is itself a dictionary form is likeliest that:
    «стекло» is glass before it is a form of стечь. `parses` are pymorphy3's, and a word with none
    is its own dictionary form.
    """
    if not parses:
        return {(word, "other"): True}
    is_dictionary_form = any(_normalised_lemma(parse) == word for parse in parses)
    choices: _LemmaChoices = {}
    for parse in parses:
        if parse.tag.POS in _SMALL_WORD_TAGS and len(word) <= _LONGEST_SMALL_WORD:
            continue
        lemma = _normalised_lemma(parse)
        is_likely = lemma == word or not is_dictionary_form
        word_class = _WORD_CLASS_BY_TAG.get(parse.tag.POS, "other")
        if word_class == "noun" and "Fixd" in parse.tag.grammemes:
            # A noun that does not decline has no ending, but мафиози may still be kin to мафия.
            choices.setdefault((lemma, "noun"), False)
            word_class = "indeclinable"
        choices[lemma, word_class] = is_likely or choices.get((lemma, word_class), False)
        # A form that begins unlike its dictionary form has another root.
        if lemma[0] != word[0]:
            choices[word, "other"] = is_likely  # «люди» keeps its own root beside «человек»
    return choices


def _find_roots(choices: _LemmaChoices, is_ordinary_word: bool) -> tuple[set[str], set[str]]:
    """Cut a word's possible dictionary forms into morphemes. Return certain and possible roots.

    Only a certain root can make a clue illegal. An unlikely dictionary form gives none, and gives
    possible ones only from its best cuts. `is_ordinary_word` is false for names and unknown words.
    """
    certain_roots: set[str] = set()
    possible_roots: set[str] = set()
    for (lemma, word_class), is_likely in choices.items():
        readings = find_readings(lemma, word_class)
        if is_likely:
            certain_roots |= _certain_roots(lemma, readings, is_ordinary_word)
            possible_roots |= _possible_roots(readings)
        else:
            possible_roots |= _possible_roots(_nearly_cheapest(readings))
    return certain_roots, possible_roots


def _nearly_cheapest(readings: Readings) -> Readings:
    """Return the likeliest way to cut a word into roots, and any that are as good as tied with it.

    Each way has a cost, and the lower that is, the likelier the way. A root is certain enough to
    make a clue illegal if all of these ways find it.
    """
    highest_cost = min(readings.values()) + _MOST_COST_GAP_IN_A_TIE
    return {reading: cost for reading, cost in readings.items() if cost <= highest_cost}


def _possible_roots(readings: Readings) -> set[str]:
    """Return every root that any of these ways to cut a word finds, even as a guess.

    Sharing such a root makes a clue doubtful.
    """
    return {plain_root(root) for reading in readings for root in reading}


def plain_root(root: str) -> str:
    """Return a root's name without its marks: “!каз*при” gives “каз”.

    The “!” marks a guess. After a “*” come the prefixes that keep приказ apart from сказка. Words
    whose roots match only without those marks make a clue doubtful, not illegal.
    """
    return root.removeprefix(GUESS_MARK).partition(FADED_MEANING_MARK)[0]


def _certain_roots(lemma: str, readings: Readings, is_ordinary_word: bool) -> set[str]:
    """Return the roots of a dictionary form that are certain enough to make a clue illegal.

    `readings` has the roots and the cost of each way to cut it into morphemes. A root is certain if
    the cheapest way finds it without guessing, and every close rival finds it too.
    """
    cheapest = min(readings, key=lambda reading: readings[reading])
    rivals = [
        {root.removeprefix(GUESS_MARK) for root in reading}
        for reading in _nearly_cheapest(readings)
    ]
    # The rivals' roots have lost the mark of a guess, and those of `cheapest` have not. So this
    # drops the guessed roots too.
    roots = set(cheapest).intersection(*rivals)
    in_any_rival = set().union(*rivals)
    # The огонь of огн-е-мёт is so seldom chance that one of the close ways is enough for it.
    roots |= _first_roots_with_dropped_vowel(lemma) & in_any_rival

    # No dictionary vouches for the parts of a name, so only its whole stem is certain.
    name = _name_behind_adjective(lemma) if is_ordinary_word else lemma
    if name:
        roots &= _roots_spelling_whole_name(name)
    return roots


def _first_roots_with_dropped_vowel(lemma: str) -> set[str]:
    """Return the root that begins a compound after dropping its vowel: огонь, in огн-е-мёт.

    Such a cluster of consonants, a joining vowel and a second root are seldom an accident, so they
    settle a close call between ways to cut the word. The set is empty if there is no such root.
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
    """Return whether letters can be a compound's second half, as the «мет» of огнемёт can.

    If so, the first half (огн, from огонь) is trusted as a root. The letters must begin with a root
    from our list, or be a word by themselves.
    """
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
    parses = [parse for parse in dictionary().parse(stem) if _normalised_lemma(parse) == stem]
    if parses and all(map(_is_name, parses)):
        return stem
    return ""


def _roots_spelling_whole_name(name: str) -> set[str]:
    """Return the roots from our list that make up a whole proper name but for its ending.

    Only these roots of a name can make a clue illegal, since any smaller part may be an accident.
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
    """Return whether one of pymorphy3's parses reads its word as a name or an abbreviation.

    A root that is seen inside a name may be chance, so the clue check trusts it less.
    """
    return bool(_NAME_TAGS & parse.tag.grammemes)


def _normalised_lemma(parse: Any) -> str:
    """Return the dictionary form in one of pymorphy3's parses, normalised to have Е for Ё.

    The words that the clue check compares it with are spelt that way too.
    """
    return str(parse.normal_form).replace("ё", "е")
