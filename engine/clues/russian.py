"""Russian kinship: pymorphy3 finds the dictionary forms, and their morphemes give the roots.

A shared root is illegal unless the cut is a guess, as in names, near ties (горе/гора), kin by
history (закон/конец), stems that became roots (дух/воздух), faded roots (приказ/сказка) and roots
that no list has (карла/карлист).
"""

import re
from functools import lru_cache
from typing import Any, NamedTuple

from .kinship import Kinship
from .russian_cuts import FADED, GUESSED, UNLISTED, Readings, readings, senses
from .russian_morphemes import morphemes
from .spelling import shared_start
from .word_data import once, read_lines

# A rival reading this close to the cheapest makes a guess of any root that it lacks.
_CLOSE_CALL = 0.07
# Letters that two words must share before spelling alone counts.
_SURE_UNLISTED_ROOT = 4
_TELLING_START = 6
_TELLING_STEM = 4
_SHORTEST_NAME_ROOT = 4
_SHORTEST_SECOND_ROOT = 3
_LONGEST_SMALL_WORD = 4
_NAMES = frozenset({"Name", "Surn", "Patr", "Geox", "Orgn", "Trad", "Abbr", "Init"})
_KINDS = {"INFN": "verb", "VERB": "verb", "PRTF": "verb", "PRTS": "verb", "GRND": "verb"}
_KINDS |= {"ADJF": "adjective", "ADJS": "adjective", "COMP": "adjective", "NOUN": "noun"}
_KINDS |= {"ADVB": "adverb", "PRED": "adverb"}
_ROOTLESS = frozenset({"PREP", "CONJ", "PRCL", "NPRO", "INTJ"})
_VOWELS = "аеиоуыэюяьй"


class Analysis(NamedTuple):
    lemmas: frozenset[str]
    possible_lemmas: frozenset[str]
    roots: frozenset[str]
    possible_roots: frozenset[str]
    kinds: frozenset[str]
    is_known: bool
    is_name: bool


@once
def _dictionary() -> Any:
    import pymorphy3
    import pymorphy3_dicts_ru  # type: ignore[import-untyped, unused-ignore]
    from pymorphy3.units import DictionaryAnalyzer

    # Naming the folder spares a scan of every installed package.
    path = pymorphy3_dicts_ru.get_path()
    # Guessing units are left out: they invent dictionary forms for names.
    return pymorphy3.MorphAnalyzer(
        path, lang="ru", units=[DictionaryAnalyzer()], probability_estimator_cls=None
    )


@once
def _families() -> dict[str, set[str]]:
    """For each root, the families of `russian_kin.txt` that it belongs to."""
    shapes = morphemes().shapes
    found: dict[str, set[str]] = {}
    for family in " ".join(read_lines("russian_kin.txt")).split():
        for name in family.split("/"):
            senses = shapes[name.removesuffix("~")]
            named = [sense for sense in senses if bool(sense.pattern) == name.endswith("~")]
            for sense in named or senses:
                found.setdefault(sense.root.removesuffix(FADED), set()).add(family)
    return found


def is_known(word: str) -> bool:
    return analyse(word).is_known


def kinship(a: str, b: str) -> Kinship:
    first, second = analyse(a), analyse(b)
    if first.lemmas & second.lemmas:
        return Kinship.FORM
    for root in first.roots & second.roots:
        if root[0] != UNLISTED or _is_made_from(first, second) or _is_made_from(second, first):
            return Kinship.ROOT
    is_likely = (
        first.possible_roots & second.possible_roots
        or first.possible_lemmas & second.possible_lemmas
        or _families_of(first) & _families_of(second)
        or _spelt_alike(first, second)
        or _spelt_alike(second, first)
    )
    if is_likely:
        return Kinship.LIKELY
    return Kinship.FIRST_PART if _first_parts(a) & _first_parts(b) else Kinship.NONE


def _is_made_from(word: Analysis, noun: Analysis) -> bool:
    """Does the dictionary bear out an unlisted root, as it does in карст and карстовый?

    It does if the root is a noun by itself, and the word an adjective or a verb. Two nouns may
    share their letters by accident: каракуль, каракуля.
    """
    whole = {UNLISTED + lemma for lemma in noun.lemmas if len(lemma) >= _SURE_UNLISTED_ROOT}
    return "noun" in noun.kinds and bool(word.kinds & {"adjective", "verb"} and whole & word.roots)


def _families_of(word: Analysis) -> set[str]:
    roots = word.roots or word.possible_roots
    return {family for root in roots for family in _families().get(root.split(FADED)[0], ())}


def _first_parts(word: str) -> set[str]:
    """The halves such as пол- and теле- that stand before a whole word in this one."""
    return {
        half
        for half in morphemes().first_parts
        if word.startswith(half)
        and len(rest := word.removeprefix(half)) > 2
        and _dictionary().word_is_known(rest)
    }


def _spelt_alike(one: Analysis, other: Analysis) -> bool:
    """The fallback where the morphemes are a guess: names, coinages and rare roots."""
    is_unlisted = any(root[0] == UNLISTED for root in one.roots or one.possible_roots)
    if not is_unlisted:
        return (one.is_name or not one.is_known) and _holds(one, other, _TELLING_STEM)
    return _holds(one, other, _TELLING_STEM - (not one.is_known)) or any(
        shared_start(mine, theirs) >= _TELLING_START
        for mine in one.lemmas
        for theirs in other.lemmas
    )


def _holds(one: Analysis, other: Analysis, shortest: int) -> bool:
    """Is the other word's stem inside this one? The shortest stems count only at either end."""
    for mine in one.lemmas:
        for theirs in other.lemmas:
            stem = re.sub(f"([аеиоуыя]ть(ся)?|[{_VOWELS}]+)$", "", theirs)
            at_an_end = mine.startswith(stem) or mine.rstrip(_VOWELS).endswith(stem)
            if stem in mine and len(stem) >= shortest + (not at_an_end):
                return True
    return False


@lru_cache(maxsize=4096)
def analyse(word: str) -> Analysis:
    parses = _dictionary().parse(word)
    common = [parse for parse in parses if not _NAMES & parse.tag.grammemes]
    is_name = bool(parses) and not common
    is_abbreviation = is_name and all("Abbr" in parse.tag.grammemes for parse in parses)
    forms = _forms(word, common or parses) if parses else {(word, "other"): True}

    roots: set[str] = set()
    possible: set[str] = set()
    for (lemma, kind), is_main in forms.items():
        found = readings(lemma, kind)
        best = min(found.values())
        for reading, cost in found.items():
            if is_main or cost <= best + _CLOSE_CALL:
                possible.update(root.removeprefix(GUESSED).split(FADED)[0] for root in reading)
        if is_main and not is_abbreviation:
            close = [reading for reading, cost in found.items() if cost <= best + _CLOSE_CALL]
            in_reach = {root.removeprefix(GUESSED) for reading in close for root in reading}
            sure = _sure_roots(found) | (_root_without_its_vowel(lemma) & in_reach)
            # No dictionary vouches for the parts of a name, so only its whole stem is sure.
            name = _name_behind(lemma) if common else lemma
            roots |= sure & _roots_spelt(name) if name else sure
    every = frozenset(map(_lemma, common or parses)) or frozenset({word})
    main = every - {lemma for lemma, _ in forms} | {key[0] for key in forms if forms[key]}
    kinds = frozenset(kind for (_form, kind), is_main in forms.items() if is_main)
    return Analysis(
        main, every, frozenset(roots), frozenset(possible), kinds, bool(parses), is_name
    )


def _forms(word: str, parses: list[Any]) -> dict[tuple[str, str], bool]:
    """Each dictionary form and kind of word that this may be, and whether it is a main reading."""
    # A word that is itself a dictionary form is read as that first: «стекло» is glass.
    is_headword = any(_lemma(parse) == word for parse in parses)
    forms: dict[tuple[str, str], bool] = {}
    for parse in parses:
        if parse.tag.POS in _ROOTLESS and len(word) <= _LONGEST_SMALL_WORD:
            continue
        lemma = _lemma(parse)
        is_main = lemma == word or not is_headword
        key = lemma, _KINDS.get(parse.tag.POS, "other")
        if parse.tag.POS == "NOUN" and "Fixd" in parse.tag.grammemes:
            forms.setdefault(key, False)  # мафиози may still be kin to мафия
            key = lemma, "indeclinable"
        forms[key] = is_main or forms.get(key, False)
        if lemma[0] != word[0]:
            forms[word, "other"] = is_main  # «люди» keeps its own root beside «человек»
    return forms


def _sure_roots(found: Readings) -> set[str]:
    """The roots that the cheapest reading is sure of, and that no close rival does without."""
    best = min(found, key=found.__getitem__)
    rivals = [
        {root.removeprefix(GUESSED) for root in reading}
        for reading, cost in found.items()
        if cost <= found[best] + _CLOSE_CALL
    ]
    return {root for root in best if all(root in rival for rival in rivals)}


def _root_without_its_vowel(lemma: str) -> set[str]:
    """The огн of огнемёт. Such a cluster, a joining vowel and a root settle a close call."""
    shapes = morphemes().shapes
    for joint in re.finditer(f"(?<=.[^{_VOWELS[:-2]}][^{_VOWELS}])[ое]", lemma):
        head, rest = lemma[: joint.start()], lemma[joint.end() :]
        in_full = (head[:-1] + vowel + head[-1] for vowel in "ое")
        roots = {sense.root for shape in in_full for sense in shapes.get(shape, ())}
        roots &= {sense.root for sense in senses(shapes.get(head, []), lemma)}
        starts = (rest[:end] for end in range(_SHORTEST_SECOND_ROOT, len(rest) + 1))
        if roots and (
            any(start in shapes for start in starts)
            or (len(rest) > _SHORTEST_SECOND_ROOT and _dictionary().word_is_known(rest))
        ):
            return roots
    return set()


def _name_behind(lemma: str) -> str:
    """The name that an adjective is made from, if any: пушкинский has no пушка in it."""
    stem = lemma.removesuffix("ский")
    headwords = [parse for parse in _dictionary().parse(stem) if _lemma(parse) == stem]
    is_name = headwords and all(_NAMES & parse.tag.grammemes for parse in headwords)
    return stem if is_name and len(lemma) > len(stem) > _SHORTEST_NAME_ROOT else ""


def _roots_spelt(lemma: str) -> set[str]:
    """The listed roots that the word is, but for an ending: Москва, and not Машенька."""
    stems = {lemma, lemma.rstrip(_VOWELS), lemma[:-1] if lemma[-1] in _VOWELS else lemma}
    long = [stem for stem in stems if len(stem) >= _SHORTEST_NAME_ROOT]
    if len(stem := re.sub("(ов|ев|ан)$", "", lemma)) > _SHORTEST_NAME_ROOT:
        long.append(stem)
    return {sense.root for stem in long for sense in morphemes().shapes.get(stem, ())}


def _lemma(parse: Any) -> str:
    return str(parse.normal_form).replace("ё", "е")
