"""Russian kinship: pymorphy3 finds the dictionary forms, and their morphemes give the roots."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

from .kinship import Kinship
from .russian_morphemes import SHAKY, UNLISTED, readings
from .spelling import shared_start
from .word_data import once

# Costs are sums of floats, so readings this close are equal.
_TIE = 0.01
_NAMES = frozenset({"Name", "Surn", "Patr", "Geox", "Orgn", "Trad", "Abbr", "Init"})
_KINDS = {"INFN": "verb", "VERB": "verb", "PRTF": "verb", "PRTS": "verb", "GRND": "verb"}
_KINDS |= {"ADJF": "adjective", "ADJS": "adjective", "COMP": "adjective", "NOUN": "noun"}
_ROOTLESS = frozenset({"PREP", "CONJ", "PRCL", "NPRO", "INTJ"})


class Analysis(NamedTuple):
    lemmas: frozenset[str]
    possible_lemmas: frozenset[str]
    roots: frozenset[str]
    possible_roots: frozenset[str]
    is_known: bool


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


def is_known(word: str) -> bool:
    return analyse(word).is_known


def kinship(a: str, b: str) -> Kinship:
    first, second = analyse(a), analyse(b)
    if first.lemmas & second.lemmas:
        return Kinship.FORM
    shared = first.roots & second.roots
    if any(root[0] != UNLISTED or len(root) > 4 for root in shared):
        return Kinship.ROOT
    if first.possible_roots & second.possible_roots:
        return Kinship.LIKELY
    if first.possible_lemmas & second.possible_lemmas:
        return Kinship.LIKELY
    if _spelt_alike(first, second) or _spelt_alike(second, first):
        return Kinship.LIKELY
    return Kinship.NONE


def _spelt_alike(one: Analysis, other: Analysis) -> bool:
    """The fallback where the morphemes are a guess: names, coinages and rare roots."""
    if not any(root[0] == UNLISTED for root in one.roots):
        return not one.is_known and _holds(one, other, 4)
    return _holds(one, other, 4 if one.is_known else 3) or any(
        shared_start(mine, theirs) >= 6 for mine in one.lemmas for theirs in other.lemmas
    )


def _holds(one: Analysis, other: Analysis, shortest: int) -> bool:
    """Is the other word's stem inside this one? The shortest stems count only at either end."""
    for mine in one.lemmas:
        for theirs in other.lemmas:
            stem = re.sub("([аеиоуыя]ть(ся)?|[аеиоуыэюяьй]+)$", "", theirs)
            at_an_end = mine.startswith(stem) or mine.rstrip("аеиоуыэюяьй").endswith(stem)
            if stem in mine and len(stem) >= shortest + (not at_an_end):
                return True
    return False


@lru_cache(maxsize=4096)
def analyse(word: str) -> Analysis:
    parses = _dictionary().parse(word)
    common = [parse for parse in parses if not _NAMES & parse.tag.grammemes] or parses
    # A word that is itself a dictionary form is read as that first: «стекло» is glass.
    is_headword = any(_lemma(parse) == word for parse in common)
    forms: dict[tuple[str, str], bool] = {} if parses else {(word, "other"): True}
    for parse in common:
        lemma = _lemma(parse)
        if parse.tag.POS in _ROOTLESS and len(word) < 5:
            continue
        is_main = lemma == word or not is_headword
        key = lemma, _KINDS.get(parse.tag.POS, "other")
        forms[key] = is_main or forms.get(key, False)
        if lemma[0] != word[0]:
            forms[word, "other"] = is_main  # «люди» keeps its own root beside «человек»

    roots: set[str] = set()
    possible: set[str] = set()
    for (lemma, kind), is_main in forms.items():
        found = readings(lemma, kind)
        best = min(found.values())
        for reading, cost in found.items():
            if is_main and cost <= best + _TIE:
                roots.update(root for root in reading if root[0] != SHAKY)
            if is_main or cost <= best + _TIE:
                possible.update(root.removeprefix(SHAKY) for root in reading)
    every = frozenset(map(_lemma, common)) or frozenset({word})
    main = every - {lemma for lemma, _ in forms} | {key[0] for key in forms if forms[key]}
    return Analysis(main, every, frozenset(roots), frozenset(possible), bool(parses))


def _lemma(parse: Any) -> str:
    return str(parse.normal_form).replace("ё", "е")
