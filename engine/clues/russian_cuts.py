"""Cutting a Russian word into prefixes, roots, suffixes and an ending, at the least cost.

A root that is not listed may still be assumed, at a cost that grows with its length.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from math import inf
from typing import NamedTuple

from .russian_morphemes import LONG_ROOT_COST, Shape, morphemes

# Readings this much dearer than the cheapest are dropped.
MARGIN = 1.2
# Marks before a root's name: it is not listed, or only a guessed cut makes it fit.
UNLISTED = "?"
GUESSED = "!"
# Ruling: приказ and сказка are kin only by history. So a faded root is named with its prefixes,
# less a negation and what is only their spelling (со-, раз-).
FADED = "*"
_NO_OTHER_PREFIX = re.compile("^(не|бе[зс])|(?<=[бвдзст])[оъ]")

# Short roots turn up by chance, so the suffixes after them count for more.
_SUFFIX_DOUBT = {2: 1.5, 3: 1.2, 4: 1.05}
_STACKED_PREFIX_DOUBT = 1.5
_UNLISTED_COST = 3.6
_UNLISTED_LETTER_COST = 0.6
_BARE_JOINT_COST = 2.8
_COMBINING_JOINT_COST = 0.3
# Anything dearer than these is a guess beside a short root.
_DEAREST_SURE_SUFFIX = 2.0
_DEAREST_SURE_PREFIX = 1.75
_DEAREST_SURE_JOINT = 2.1
_LONGEST_SHORT_ROOT = 4
_LONGEST_PREFIX_RUN = 10
_LONGEST_AFFIX = 7
_SHORTEST_STEM = 3
_MOST_READINGS = 8
_LONGEST_MORPHEME = 14
_PLAUSIBLE_ROOT = re.compile("(?![ьъый]).*[аеиоуыэюя].*[^аеиоуыэюяьъ]")

Readings = dict[tuple[str, ...], float]


class Cut(NamedTuple):
    """A root found in a word, with the cost of it and its prefixes."""

    end: int
    root: str
    cost: float
    letters: int
    after_rare_prefix: bool


def readings(word: str, kind: str) -> Readings:
    """The roots of each cheap reading of a word, with its cost. `kind` selects the endings."""
    stem = re.sub("(?<=..[ьи])(ся|сь)$", "", word) if kind == "verb" else word
    if kind == "adjective":
        stem = stem.removesuffix("ся")
    tails = [_tail_cost(stem[start:], kind) for start in range(len(stem) + 1)]
    if kind == "verb" and stem.endswith("ть"):
        tails[-2] = inf  # «выбрать» does not end in «брат»
    known: dict[int, Readings] = {}

    def starting_at(start: int) -> Readings:
        if start not in known:
            found: Readings = {}
            cuts = list(_first_roots(word, stem, start, tails))
            for cut in cuts:
                if (total := tails[cut.end] * _SUFFIX_DOUBT.get(cut.letters, 1) + cut.cost) < inf:
                    is_guess = _is_a_guess(cut, stem[cut.end :], kind)
                    alone = (_guessed(cut.root) if is_guess else cut.root,)
                    found[alone] = min(total, found.get(alone, inf))
            # A second root is worth seeking only while the reading can still be a cheap one.
            budget = min(found.values(), default=inf) + MARGIN - LONG_ROOT_COST
            for cut in cuts:
                for joined, joint_cost in _joints(stem, cut) if cut.cost < budget else ():
                    if cut.cost + joint_cost > budget:
                        continue
                    for rest, rest_cost in starting_at(joined).items():
                        roots = _compound(cut, joint_cost, rest)
                        found[roots] = min(cut.cost + joint_cost + rest_cost, found.get(roots, inf))
            cheapest = sorted(found.items(), key=lambda item: item[1])[:_MOST_READINGS]
            known[start] = {key: cost for key, cost in cheapest if cost <= cheapest[0][1] + MARGIN}
        return known[start]

    return starting_at(0) or {(UNLISTED + word,): 0.0}


def stems(word: str) -> set[str]:
    """The word, and what is left of it without an ending and any common suffixes."""
    return {
        word[:end]
        for end in range(1, len(word) + 1)
        # A very short stem has only its ending taken off, or it would turn up everywhere.
        if (end > _SHORTEST_STEM and _is_sure_tail(word[end:], "adverb"))
        or word[end:] in morphemes().endings["other"]
    }


def _is_a_guess(cut: Cut, tail: str, kind: str) -> bool:
    """May the root fit only by accident, with its prefixes before it and `tail` after it?"""
    if kind == "noun" and tail in morphemes().shaky_last_suffixes:
        return True  # пломбир is borrowed whole, and is not пломб + ир.
    is_short = cut.letters <= _LONGEST_SHORT_ROOT
    return is_short and (cut.after_rare_prefix or not _is_sure_tail(tail, kind))


def _guessed(root: str) -> str:
    return GUESSED + root.removeprefix(GUESSED)


def _compound(first: Cut, joint_cost: float, rest: tuple[str, ...]) -> tuple[str, ...]:
    """The roots of a compound. An odd joint, or an unlisted half, makes the whole cut a guess."""
    roots = (first.root, *rest)
    has_unlisted = any(UNLISTED in root[:2] for root in roots)
    if joint_cost > _DEAREST_SURE_JOINT or (has_unlisted and first.letters <= _LONGEST_SHORT_ROOT):
        return tuple(map(_guessed, roots))
    return roots


def _first_roots(word: str, stem: str, start: int, tails: list[float]) -> Iterator[Cut]:
    """Each root that can follow `start` and any prefixes."""
    shapes = morphemes().shapes
    for begin, (cost, is_rare) in _after_prefixes(stem, start).items():
        for end in range(begin + 1, min(len(stem), begin + _LONGEST_MORPHEME) + 1):
            letters = stem[begin:end]
            if begin and letters[0] == "ы":
                letters = "и" + letters[1:]
            meant = senses(shapes[letters], word) if letters in shapes else []
            for sense in meant:
                root = sense.root
                if root.endswith(FADED):
                    root += _NO_OTHER_PREFIX.sub("", stem[start:begin]).replace("з", "с")
                yield Cut(end, root, cost + sense.cost, len(letters), is_rare)
            can_end = tails[end] < inf or (not start and stem[end : end + 1] in "ое")
            if not meant and can_end and len(letters) > 2 and _PLAUSIBLE_ROOT.fullmatch(letters):
                price = _UNLISTED_COST + _UNLISTED_LETTER_COST * len(letters)
                yield Cut(end, UNLISTED + letters, cost + price, len(letters), is_rare)


def senses(shapes: list[Shape], word: str) -> list[Shape]:
    claimed = [shape for shape in shapes if shape.pattern and re.search(shape.pattern, word)]
    return claimed or [shape for shape in shapes if not shape.pattern]


def _after_prefixes(stem: str, start: int) -> dict[int, tuple[float, bool]]:
    """Where a root can begin: the cost of the prefixes before it, and whether one is rare."""
    prefixes = morphemes().prefixes
    reached = {start: (0.0, False)}
    for begin in range(start, min(len(stem), start + _LONGEST_PREFIX_RUN)):
        if begin in reached:
            cost, is_rare = reached[begin]
            for end in range(begin + 1, min(len(stem), begin + _LONGEST_AFFIX + 1)):
                if price := prefixes.get(stem[begin:end]):
                    after = end + (stem[end] == "ъ")
                    total = cost * _STACKED_PREFIX_DOUBT + price
                    way = total, is_rare or price > _DEAREST_SURE_PREFIX
                    reached[after] = min(way, reached.get(after, way))
    return reached


def _joints(stem: str, first: Cut) -> Iterator[tuple[int, float]]:
    """Where the next stem of a compound can begin, and at what cost."""
    known = morphemes()
    end, last = first.end, len(stem) - _SHORTEST_STEM
    if end <= last and first.root[0] != UNLISTED:
        yield end, _COMBINING_JOINT_COST if first.root.endswith("+") else _BARE_JOINT_COST
    for middle in range(end, min(last, end + _LONGEST_AFFIX)):
        if middle == end or stem[end:middle] in known.inner_suffixes:
            for joined in (middle + 1, middle + 2):
                if joined <= last and stem[middle:joined] in known.joints:
                    yield joined, known.joints[stem[middle:joined]] + (middle > end)


@lru_cache(maxsize=20_000)
def _is_sure_tail(tail: str, kind: str, follows_root: bool = True) -> bool:
    """Can `tail` be read with only such suffixes as seldom occur by accident?"""
    known = morphemes()
    tail = tail.removeprefix("ь")
    if not tail or tail in known.endings[kind]:
        return True
    for end in range(1, min(len(tail), _LONGEST_AFFIX) + 1):
        suffix, rest = tail[:end], tail[end:]
        ends_a_noun = kind in ("noun", "other") and rest in ("", "а", "о", "ь", "я", "ья", "ия")
        is_shaky = known.suffixes.get(suffix, inf) > _DEAREST_SURE_SUFFIX
        is_shaky |= ends_a_noun and suffix in known.shaky_last_suffixes
        is_shaky |= not follows_root and suffix in known.borrowed_suffixes
        if not is_shaky and _is_sure_tail(rest, kind, follows_root=False):
            return True
    return False


@lru_cache(maxsize=20_000)
def _tail_cost(tail: str, kind: str) -> float:
    """The cost of reading `tail` as suffixes and an ending."""
    known = morphemes()
    if tail in known.endings[kind] or not tail:
        return 0.0
    if tail[0] == "ь":
        return _tail_cost(tail[1:], kind)
    return min(
        (
            known.suffixes[tail[:end]] + _tail_cost(tail[end:], kind)
            for end in range(1, min(len(tail), _LONGEST_AFFIX) + 1)
            if tail[:end] in known.suffixes
        ),
        default=inf,
    )
