"""Finding the roots of a Russian word, by cutting it into morphemes at the least cost.

Each prefix, root, suffix and joining vowel has a cost, and the cheapest cuts are the likeliest.
водопад is cut as вод + о + пад. The roots that a cut finds are a *reading*: here (вод, пад).

A root that no list has may still be assumed, at a cost that grows with its length. The *tail* of a
word is all that follows its last root: suffixes and an ending.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from math import inf
from typing import NamedTuple

from .morphemes import (
    FADED_MEANING_MARK,
    LONG_ROOT_COST,
    NO_JOINING_VOWEL_MARK,
    choose_senses,
    morphemes,
)

# Marks before a root's name: no list has the root, or only a doubtful cut makes it fit.
UNLISTED_MARK = "?"
GUESS_MARK = "!"

# Readings that cost this much more than the cheapest are dropped.
_COST_MARGIN = 1.2
_MOST_READINGS = 8
# Short roots turn up by chance, so the suffixes after them cost more.
_TAIL_FACTOR_BY_ROOT_LENGTH = {2: 1.5, 3: 1.2, 4: 1.05}
_STACKED_PREFIX_FACTOR = 1.5
_UNLISTED_ROOT_COST = 3.6
_UNLISTED_LETTER_COST = 0.6
# The costs of joining two stems with no vowel, and of a suffix before the vowel.
_BARE_JOINT_COST = 2.8
_COMBINING_JOINT_COST = 0.3
_INNER_SUFFIX_COST = 1
# A morpheme that costs more than this is rare, and may make the cut a guess.
_COSTLIEST_COMMON_SUFFIX = 2.0
_COSTLIEST_COMMON_PREFIX = 1.75
_COSTLIEST_COMMON_JOINT = 2.1
# In letters.
_LONGEST_SHORT_ROOT = 4
_LONGEST_PREFIX_RUN = 10
_LONGEST_AFFIX = 7
_SHORTEST_STEM = 3
_LONGEST_ROOT = 14
# An unlisted root has a vowel, ends in a consonant, and begins as a word can.
_PLAUSIBLE_ROOT = re.compile("(?![ьъый]).*[аеиоуыэюя].*[^аеиоуыэюяьъ]")
# A negation, or a letter that only respells a prefix: the о of со-.
_IGNORED_IN_PREFIXES = re.compile("^(не|бе[зс])|(?<=[бвдзст])[оъ]")
_NOUN_ENDINGS_AFTER_LAST_SUFFIX = ("", "а", "о", "ь", "я", "ья", "ия")

# The cost of each reading. A reading is the names of a word's roots, in order.
Readings = dict[tuple[str, ...], float]


class RootMatch(NamedTuple):
    """A root that fits at some place in a word."""

    # Where the root ends in the word.
    end: int
    root: str
    # The cost of the root and of the prefixes before it.
    cost: float
    length: int
    follows_rare_prefix: bool


def find_readings(word: str, word_class: str) -> Readings:
    """Return the roots of each likely way to cut a Russian word into morphemes, with its cost.

    водопад gives the roots вод and пад. The lower the cost, the likelier the cut. `word_class`,
    such as "noun", selects the endings. A word that cannot be cut is its own root.
    """
    return _Segmenter(word, word_class).readings_from(0) or {(UNLISTED_MARK + word,): 0.0}


class _Segmenter:
    """The search for the cheapest cuts of one word, from left to right."""

    def __init__(self, word: str, word_class: str) -> None:
        """Prepare to find a Russian word's roots, by cutting it into morphemes.

        `word_class`, such as "noun", selects its endings. `tail_costs` says, for each index, how
        unlikely the rest is to be only suffixes and an ending.
        """
        self.word = word
        self.word_class = word_class
        self.stem = _strip_reflexive_ending(word, word_class)
        places = range(len(self.stem) + 1)
        self.tail_costs = [_tail_cost(self.stem[place:], word_class) for place in places]
        if word_class == "verb" and self.stem.endswith("ть"):
            self.tail_costs[-2] = inf  # «выбрать» does not end in «брат»
        # Measured: a long compound takes 0.5 ms with this cache and 2.9 ms without.
        self.readings_by_start: dict[int, Readings] = {}

    def readings_from(self, start: int) -> Readings:
        """Return the likeliest sequences of roots in the word from index `start` on, with costs.

        A sequence is one root, or several for a compound. The lower its cost, the likelier it is.
        """
        if start not in self.readings_by_start:
            matches = list(self._match_roots(start))
            readings = self._single_root_readings(matches)
            self._add_compound_readings(readings, matches)
            self.readings_by_start[start] = _keep_cheapest(readings)
        return self.readings_by_start[start]

    def _single_root_readings(self, matches: list[RootMatch]) -> Readings:
        """Return the cost of cutting the word with each matched root as its last one.

        Only suffixes and an ending may follow the root. The lower the cost, the likelier the cut.
        """
        readings: Readings = {}
        for match in matches:
            tail_factor = _TAIL_FACTOR_BY_ROOT_LENGTH.get(match.length, 1)
            cost = self.tail_costs[match.end] * tail_factor + match.cost
            if cost == inf:
                continue
            root = match.root
            if _may_fit_by_accident(match, self.stem[match.end :], self.word_class):
                root = _mark_as_guess(root)
            reading = (root,)
            readings[reading] = min(cost, readings.get(reading, inf))
        return readings

    def _add_compound_readings(self, readings: Readings, matches: list[RootMatch]) -> None:
        """Add the ways to cut the word as a compound that begins with one of the matched roots.

        `readings` maps each sequence of roots to its cost. The lower that is, the likelier the cut.
        """
        # A second root is worth seeking only while the reading can still be a cheap one.
        budget = min(readings.values(), default=inf) + _COST_MARGIN - LONG_ROOT_COST
        for match in matches:
            if match.cost >= budget:
                continue
            for next_start, joint_cost in _find_joints(self.stem, match):
                cost_so_far = match.cost + joint_cost
                if cost_so_far > budget:
                    continue
                for later_roots, later_cost in self.readings_from(next_start).items():
                    reading = _compound_reading(match, joint_cost, later_roots)
                    readings[reading] = min(cost_so_far + later_cost, readings.get(reading, inf))

    def _match_roots(self, start: int) -> Iterator[RootMatch]:
        """Yield each root that may begin at index `start` of the word, or after prefixes there.

        Letters that our list of roots lacks may be assumed to be one, at a higher cost, which makes
        that cut less likely.
        """
        stem = self.stem
        senses_by_spelling = morphemes().senses_by_spelling
        for begin, (prefix_cost, is_rare) in _skip_prefixes(stem, start).items():
            for end in range(begin + 1, min(len(stem), begin + _LONGEST_ROOT) + 1):
                letters = stem[begin:end]
                if begin > 0 and letters[0] == "ы":
                    letters = "и" + letters[1:]  # игра, but сыграть
                senses = senses_by_spelling.get(letters)
                if senses:
                    senses = choose_senses(senses, self.word)
                if senses:
                    for sense in senses:
                        root = _name_root(sense.root, prefixes=stem[start:begin])
                        yield RootMatch(end, root, prefix_cost + sense.cost, len(letters), is_rare)
                elif self._can_assume_root(letters, start, end):
                    cost = _UNLISTED_ROOT_COST + _UNLISTED_LETTER_COST * len(letters)
                    root = UNLISTED_MARK + letters
                    yield RootMatch(end, root, prefix_cost + cost, len(letters), is_rare)

    def _can_assume_root(self, letters: str, start: int, end: int) -> bool:
        """Return whether letters that end at index `end` may be a root that our list lacks.

        If so, the word may be cut with them as its root, as карст-ов-ый is. They must look like a
        root, and be followed by only suffixes and an ending. In a compound's first half, which is
        sought from `start` 0, a joining vowel may follow instead.
        """
        is_before_tail = self.tail_costs[end] < inf
        if not is_before_tail:
            is_before_joining_vowel = start == 0 and self.stem[end : end + 1] in "ое"
            if not is_before_joining_vowel:
                return False
        return len(letters) >= _SHORTEST_STEM and bool(_PLAUSIBLE_ROOT.fullmatch(letters))


def _strip_reflexive_ending(word: str, word_class: str) -> str:
    """Remove the -ся or -сь of a verb or participle, which follows its ordinary ending.

    мыться gives мыть, whose ending can then be recognised when the word is cut into morphemes.
    """
    if word_class == "verb":
        return re.sub("(?<=..[ьи])(ся|сь)$", "", word)
    if word_class == "adjective":
        return word.removesuffix("ся")
    return word


def _keep_cheapest(readings: Readings) -> Readings:
    """Return the few likeliest ways to cut a word into roots: those of least cost, best first.

    Dropping the others keeps the search through a long compound quick.
    """
    cheapest = sorted(readings, key=lambda reading: readings[reading])[:_MOST_READINGS]
    if not cheapest:
        return {}
    highest_cost = readings[cheapest[0]] + _COST_MARGIN
    return {reading: readings[reading] for reading in cheapest if readings[reading] <= highest_cost}


def _name_root(root: str, prefixes: str) -> str:
    """Return the name under which a root is compared with another word's. Equal names are kin.

    That is usually just `root`. But our list marks the roots whose meaning has faded, such as каз,
    and their names include the word's `prefixes`.

    Ruling: при-каз and с-каз-ка are kin only by history, so their roots get different names. A
    negation makes no difference, nor does the spelling of a prefix (с- or со-, раз- or рас-).
    """
    if not root.endswith(FADED_MEANING_MARK):
        return root
    return root + _IGNORED_IN_PREFIXES.sub("", prefixes).replace("з", "с")


def _may_fit_by_accident(match: RootMatch, tail: str, word_class: str) -> bool:
    """Return whether a root may be in a word by chance, and so cannot make a clue illegal.

    `tail` is the letters after the root. A short root is doubted beside any rare affix.
    """
    if word_class == "noun" and tail in morphemes().unreliable_noun_suffixes:
        return True  # пломбир is borrowed whole, and is not пломб + ир.
    if match.length > _LONGEST_SHORT_ROOT:
        return False
    return match.follows_rare_prefix or not _is_common_tail(tail, word_class)


def _mark_as_guess(root: str) -> str:
    """Mark a root's name as a guess, once. Sharing a guessed root makes a clue only doubtful."""
    return GUESS_MARK + root.removeprefix(GUESS_MARK)


def _compound_reading(
    first: RootMatch, joint_cost: float, later_roots: tuple[str, ...]
) -> tuple[str, ...]:
    """Return all the roots of a compound, marked as guesses if the cut may be chance.

    A guessed root can make a clue only doubtful. The cut may be chance if the halves are joined in
    a rare way, which a high `joint_cost` shows, or if the first root is short and any root is
    missing from our list.
    """
    roots = (first.root, *later_roots)
    has_unlisted_root = any(
        root.removeprefix(GUESS_MARK).startswith(UNLISTED_MARK) for root in roots
    )
    is_first_short = first.length <= _LONGEST_SHORT_ROOT
    if joint_cost > _COSTLIEST_COMMON_JOINT or (has_unlisted_root and is_first_short):
        return tuple(map(_mark_as_guess, roots))
    return roots


def _skip_prefixes(stem: str, start: int) -> dict[int, tuple[float, bool]]:
    """Return each index that prefixes from `start` can lead to, where a root can then begin.

    With each come the least cost of those prefixes (how unlikely they are), and whether one of them
    is rare. `start` itself is included, for no prefix.
    """
    prefixes = morphemes().prefixes
    places = {start: (0.0, False)}
    for begin in range(start, min(len(stem), start + _LONGEST_PREFIX_RUN)):
        if begin not in places:
            continue
        earlier_cost, has_rare_prefix = places[begin]
        for end in range(begin + 1, min(len(stem), begin + _LONGEST_AFFIX + 1)):
            prefix_cost = prefixes.get(stem[begin:end])
            if not prefix_cost:
                continue
            # A hard sign belongs to the prefix: подъезд.
            place = end + 1 if stem[end] == "ъ" else end
            cost = earlier_cost * _STACKED_PREFIX_FACTOR + prefix_cost
            # Of two runs of prefixes that end at one place, the cheaper is kept.
            route = (cost, has_rare_prefix or prefix_cost > _COSTLIEST_COMMON_PREFIX)
            places[place] = min(route, places.get(place, route))
    return places


def _find_joints(stem: str, first: RootMatch) -> Iterator[tuple[int, float]]:
    """Yield each index at which a compound's next half can begin after its `first` root.

    The half follows at once (мед-сестра), after a vowel (вод-о-пад), or after a suffix and a vowel
    (желез-н-о-дорожный). With each index comes a cost, which is higher for a rarer way of joining.
    """
    lists = morphemes()
    latest_start = len(stem) - _SHORTEST_STEM
    if first.end <= latest_start and not first.root.startswith(UNLISTED_MARK):
        cost = (
            _COMBINING_JOINT_COST
            if first.root.endswith(NO_JOINING_VOWEL_MARK)
            else _BARE_JOINT_COST
        )
        yield first.end, cost
    for vowel_start in range(first.end, min(latest_start, first.end + _LONGEST_AFFIX)):
        suffix = stem[first.end : vowel_start]
        if suffix and suffix not in lists.inner_suffixes:
            continue
        suffix_cost = _INNER_SUFFIX_COST if suffix else 0
        for next_start in (vowel_start + 1, vowel_start + 2):
            vowel = stem[vowel_start:next_start]
            if next_start <= latest_start and vowel in lists.joining_vowels:
                yield next_start, lists.joining_vowels[vowel] + suffix_cost


# Measured: a word of ten stacked suffixes takes 0.4 ms with this cache and 11 ms without.
@lru_cache(maxsize=20_000)
def _is_common_tail(tail: str, word_class: str, follows_root: bool = True) -> bool:
    """Return whether `tail`, the letters after a root, is only trusted suffixes and an ending.

    If not, the root may be an accident. A suffix is not trusted if it is rare, or if in its place
    it often belongs to a loanword. `follows_root` is false once a suffix has been taken off.
    """
    lists = morphemes()
    tail = tail.removeprefix("ь")
    if not tail or tail in lists.endings[word_class]:
        return True
    for end in range(1, min(len(tail), _LONGEST_AFFIX) + 1):
        suffix = tail[:end]
        rest = tail[end:]
        if lists.suffixes.get(suffix, inf) > _COSTLIEST_COMMON_SUFFIX:
            continue
        ends_a_noun = word_class in ("noun", "other") and rest in _NOUN_ENDINGS_AFTER_LAST_SUFFIX
        if ends_a_noun and suffix in lists.unreliable_noun_suffixes:
            continue
        if not follows_root and suffix in lists.loanword_suffixes:
            continue
        if _is_common_tail(rest, word_class, follows_root=False):
            return True
    return False


# Measured: a word of ten stacked suffixes takes 0.4 ms with this cache and 21 ms without.
@lru_cache(maxsize=20_000)
def _tail_cost(tail: str, word_class: str) -> float:
    """Return how unlikely `tail`, the letters after a root, is to be suffixes and an ending.

    This helps to choose between ways to cut a Russian word into morphemes. Each suffix adds its
    cost, and the cheapest way to cut the tail counts. The result is inf if there is no way.
    """
    lists = morphemes()
    if not tail or tail in lists.endings[word_class]:
        return 0.0
    if tail[0] == "ь":
        return _tail_cost(tail[1:], word_class)
    least_cost = inf
    for end in range(1, min(len(tail), _LONGEST_AFFIX) + 1):
        suffix = tail[:end]
        if suffix in lists.suffixes:
            cost = lists.suffixes[suffix] + _tail_cost(tail[end:], word_class)
            least_cost = min(least_cost, cost)
    return least_cost


def possible_stems(word: str) -> set[str]:
    """Return a word, and what is left without its ending and common suffixes: танковые, танк.

    The clue check compares their sounds with an English word's, to match танковые with “tanks”.
    """
    stems = set()
    for end in range(1, len(word) + 1):
        tail = word[end:]
        # A very short stem has only its ending taken off, or it would turn up everywhere.
        # The part of speech is unknown, so the most lenient is passed: "adverb" takes any ending.
        has_suffixes = end > _SHORTEST_STEM and _is_common_tail(tail, "adverb")
        if has_suffixes or tail in morphemes().endings["other"]:
            stems.add(word[:end])
    return stems
