"""Parsing the list of quests that the setter did not pick, as people type it.

Titles hold commas and conjunctions themselves, so a list may have several *readings*, each a list
of titles. “Halo, Ratchet and Clank and Portal” should be three quests, and has two readings:

    Halo | Ratchet and Clank | Portal
    Halo | Ratchet | Clank and Portal

A setter may also type the whole hand. The picked quest is then left out of each reading.
Throughout, `expected_count` is how many other quests there should be: 3, or 1 in Cheat Code.
"""

import re
import unicodedata
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import combinations

from ..spelling import normalise, phonetic_key
from ..words import LONGEST_TEXT, drop_blank_titles, split_words, strip_bullet

SMALL_WORDS = frozenset(("a", "an", "the", "of", "to", "in", "on", "for", "в", "на", "с"))
_CONJUNCTIONS = ("and", "or", "и", "или")
_CONJUNCTION = re.compile(rf"(?i)\s+(?:{'|'.join(_CONJUNCTIONS)}|[&+])\s+")
_LEADING_ARTICLE = re.compile(r"(?i)^\W*(the|an?)\s+(?=\w)")
# Separators in three strengths, each including those before it. “Papers, Please” is one title, so
# a weaker separator divides only where the count calls for it.
_STRONG_SEPARATORS = r"[\r\n;\t|]"
_COMMA_SEPARATORS = _STRONG_SEPARATORS + r"|,(?!\d{3}\b)|\s{2,}"
_WEAK_SEPARATORS = _COMMA_SEPARATORS + r"|/|(?<=\w{3})\.\s|\s[-–—]\s|\s(?=\d[.)]\s)"
# Any place where one title may end and the next begin: a conjunction or a separator.
_BOUNDARY = re.compile(rf"(?i)(?:,?\s+(?:{'|'.join(_CONJUNCTIONS)}|[&+])\s|{_WEAK_SEPARATORS})\s*")
_LEAST_SIMILARITY_AFTER_A_TYPO = 0.75
_MOST_SPARE_LETTERS = 2
# Their combinations are tried, so these limits keep a long list quick.
_MOST_CONJUNCTIONS = 6
_MOST_BOUNDARIES = 16

Titles = list[str]


def parse_other_quests(text: str, quest: str, expected_count: int) -> list[Titles]:
    """Return each way to divide a typed list into the setter's other quests, likeliest first.

    There should be `expected_count` titles or bare letters, besides the picked `quest`.

    Ruling: a setter who types the whole hand may type the picked quest shorter, longer or with a
    typo. So if it is not found exactly, there are also results without a title that resembles it.
    """
    readings = _parse_without_quest(text, quest, expected_count)
    separators = _STRONG_SEPARATORS if re.search(_STRONG_SEPARATORS, text) else _COMMA_SEPARATORS
    titles = _split_titles(text, separators)
    has_exact_quest = _without_quest(titles, quest) != titles
    if has_exact_quest:
        return readings
    # A spare title suggests the whole hand, unless it is a piece of a quest like “Papers, Please”.
    is_whole_hand = len(titles) > expected_count and not re.search(separators, quest)
    if not is_whole_hand and _contains_quest(text, quest, expected_count):
        return readings

    # Each title that resembles the quest is left out in its place, in turn.
    similar_titles = [title for title in titles if may_be_same_title(title, quest)]
    rival_readings = []
    for title in similar_titles[: expected_count + 1]:
        rival_readings += _parse_without_quest(text, title, expected_count)
    if is_whole_hand and rival_readings:
        return rival_readings
    if is_whole_hand and expected_count == 1:
        # The quest may be there by another name, as GTA for Grand Theft Auto, so any title may be
        # the other one.
        return readings + [[title] for title in titles]
    return readings + rival_readings


def _contains_quest(text: str, quest: str, expected_count: int) -> bool:
    """Return whether a typed list of the setter's quests names the picked one exactly.

    It may have no separator around it. If it is there, the caller need not look for a mistyped form
    of it. `expected_count` is how many other quests the setter holds: 3, or 1 in Cheat Code.
    """
    if _cut_quest_from_text(text, quest) != text:
        return True
    return bool(_read_as_cheat_code_hand(text, quest, expected_count))


def may_be_same_title(a: str, b: str) -> bool:
    """Return whether two titles may name one game: “Cyberpunk” and “Cyberpunk 2077”.

    They may if the shorter, but for a typo or its alphabet, begins at some word of the longer.

    This spots the picked quest in a typed hand, where it must not count as one of the other quests.
    """
    shorter, longer = sorted((a, b), key=lambda title: len(_title_key(title)))
    wanted = phonetic_key(_title_key(shorter))
    if len(wanted) < 2:
        return False
    words = [word.normalised for word in split_words(longer[:LONGEST_TEXT])]
    for first in range(len(words)):
        candidate = phonetic_key("".join(words[first:]))[: len(wanted)]
        if SequenceMatcher(None, wanted, candidate).ratio() >= _LEAST_SIMILARITY_AFTER_A_TYPO:
            return True
    return False


def ways_to_split_title(title: str, at_spaces: bool) -> list[tuple[str, str]]:
    """Return each way to split one title into two, at a conjunction or a separator.

    With `at_spaces`, a title that has neither is split at each of its spaces.

    What was read as one of the setter's quests may be two: “Halo and Doom” gives ("Halo", "Doom").
    """
    boundaries = list(_BOUNDARY.finditer(title))
    if not boundaries and at_spaces:
        boundaries = list(re.finditer(r"\s+", title))
    ways = []
    for boundary in boundaries:
        left = title[: boundary.start()].strip()
        right = title[boundary.end() :]
        if split_words(left) and split_words(right):
            ways.append((left, right))
    return ways


def _parse_without_quest(text: str, quest: str, expected_count: int) -> list[Titles]:
    """Return each way to divide a typed list into `expected_count` titles, likeliest first.

    The setter may have typed the whole hand, so the picked `quest` is left out where it is typed
    exactly. Bare first letters count as titles.
    """
    text = _cut_quest_from_text(text, quest)
    letters = _read_as_bare_letters(text, expected_count)
    if letters:
        return [letters]
    # A final semicolon is how a player says that nothing weaker divides the list.
    if text.rstrip().endswith(";"):
        return [_without_quest(_split_titles(text, _STRONG_SEPARATORS), quest)]
    as_list = _read_as_list(text, quest, expected_count)
    as_hand = _read_as_cheat_code_hand(text, quest, expected_count)
    # With no quest typed, nothing confirms that the text is the whole hand.
    if split_words(quest):
        return as_hand + as_list
    return as_list + as_hand


def _read_as_list(text: str, quest: str, expected_count: int) -> list[Titles]:
    """Divide a typed list into titles other than `quest`, in each likely way.

    Titles may hold commas or “and” themselves. So semicolons are tried first, then commas, then
    weaker separators such as a slash, until there are `expected_count` titles.
    """
    for separators in (_STRONG_SEPARATORS, _COMMA_SEPARATORS):
        titles = _split_titles(text, separators)
        others = _without_quest(titles, quest)
        if expected_count > 1 and len(others) < expected_count:
            readings = _split_further_at_conjunctions(titles, quest, expected_count, separators)
            if readings:
                return readings
        if len(others) == expected_count:
            readings = _strip_final_conjunction(others)
            if separators == _COMMA_SEPARATORS:
                readings += _read_with_comma_inside_a_title(others)
            return readings

    weakly_split = _without_quest(_split_titles(text, _WEAK_SEPARATORS), quest)
    if len(weakly_split) == expected_count:
        return _strip_final_conjunction(weakly_split)
    # No separator gives the right count, so the split at commas stands.
    if len(others) == 1:
        return _read_run_of_words(others[0], quest, expected_count)
    return _strip_final_conjunction(others)


def _split_titles(text: str, separators: str) -> Titles:
    """Split a typed list at a pattern of separators, dropping bullets and empty items."""
    return drop_blank_titles(strip_bullet(item) for item in re.split(separators, text))


def _title_key(title: str) -> str:
    """Return what two typings of one title have in common: no article, “and”, case or spaces."""
    without_article = _LEADING_ARTICLE.sub("", title)
    return normalise(_CONJUNCTION.sub(" ", without_article))


def _without_quest(titles: Titles, quest: str) -> Titles:
    """Return the titles other than the picked quest. A bare letter always stays.

    A setter may well type the whole hand. Ruling: the picked quest gives no letter.
    """
    quest_key = _title_key(quest)
    return [
        title for title in titles if len(normalise(title)) == 1 or _title_key(title) != quest_key
    ]


def _cut_quest_from_text(text: str, quest: str) -> str:
    """Remove the picked quest from a typed list, before its commas or “and” can split it.

    For the quest “Papers, Please”, “Halo, Papers, Please, Doom” becomes “Halo, Doom”. A list with
    strong separators, such as semicolons, needs no such help and is returned as it is.
    """
    quest_key = _title_key(quest)
    if len(quest_key) < 2 or re.search(_STRONG_SEPARATORS, text.strip()):
        return text
    inner_boundaries = [boundary.span() for boundary in _BOUNDARY.finditer(text)]
    boundaries = [(0, 0), *inner_boundaries, (len(text), len(text))]
    # The quest may lie between any two places where a title can end.
    for opening, closing in combinations(boundaries[:_MOST_BOUNDARIES], 2):
        between = text[opening[1] : closing[0]]
        if _title_key(between) == quest_key:
            before = text[: opening[0]]
            after = text[closing[1] :]
            return ", ".join(drop_blank_titles([before, after]))
    return text


def _read_as_cheat_code_hand(text: str, quest: str, expected_count: int) -> list[Titles]:
    """Split a text that looks like one title in two, in case it is a whole Cheat Code hand.

    In that variant the setter holds only two quests, and the clue needs the first letter of the one
    that they did not pick. If `quest` is Portal, “Portal Halo” gives [["Halo"]]: a list of other
    quests for each way to read it. With no quest typed, “Portal and Halo” keeps both titles. The
    result is empty in the plain game, where `expected_count`, the number of other quests, is above
    1.
    """
    if expected_count > 1 or len(text) > LONGEST_TEXT:
        return []
    if not split_words(quest):
        ways = ways_to_split_title(text, at_spaces=False)
        return [list(ways[0])] if ways else []
    readings = []
    for halves in ways_to_split_title(text, at_spaces=True):
        others = _without_quest(list(halves), quest)
        # The 2 of “Portal 2” is no title.
        if len(others) == 1 and others[0][0].isalpha():
            readings.append(others)
    return readings


def _read_with_comma_inside_a_title(titles: Titles) -> list[Titles]:
    """Return the other ways to divide a list of quests, supposing that a title holds a comma.

    “Papers, Please, Halo and Portal” was split at its commas into `titles`. It may really be
    “Papers, Please”, “Halo” and “Portal”. So the last title is split at its “and”, and each comma
    in turn is put back, which keeps the count.
    """
    *earlier_titles, last_title = titles
    last_two = _CONJUNCTION.split(last_title)
    if len(last_two) != 2:
        return []
    parts = [*earlier_titles, *last_two]
    readings = []
    for index in range(len(earlier_titles)):
        rejoined = f"{parts[index]}, {parts[index + 1]}"
        readings.append([*parts[:index], rejoined, *parts[index + 2 :]])
    return readings


def _read_as_bare_letters(text: str, expected_count: int) -> Titles:
    """Return the letters of a list such as “Г Д К”, “H, B and P” or “ГДК”, or [] for titles.

    The rule needs only each quest's first letter, so a setter may type just those. `expected_count`
    is how many quests there should be.
    """
    items = _split_titles(unicodedata.normalize("NFC", text), _WEAK_SEPARATORS)
    words = re.findall(r"[^\W_]+", " ".join(items))
    if len(words) == 1 and len(words[0]) <= expected_count:
        # “Ico” is a title, while “ICO” and “Hbp” are letters.
        is_title = words[0].istitle() and re.search("[aeiouyаеиоуыэюя]", words[0])
        return [] if is_title else list(words[0])
    letters = [
        word
        for index, word in enumerate(words)
        if not _is_conjunction_between_letters(words, index, expected_count)
    ]
    if len(letters) > expected_count + _MOST_SPARE_LETTERS:
        return []
    return letters if all(len(letter) == 1 for letter in letters) else []


def _is_conjunction_between_letters(words: list[str], index: int, expected_count: int) -> bool:
    """Return whether one word in a typed list of quests' first letters means “and”.

    If so, it is dropped. The Russian и may be a letter too: it is a conjunction in “Г, Д и К”, and
    a letter in “Г И К”. `expected_count` is how many letters the list should have.
    """
    word = words[index]
    is_at_an_end = index in (0, len(words) - 1)
    if word.lower() not in _CONJUNCTIONS or is_at_an_end:
        return False
    is_small_among_capitals = word.islower() and any(map(str.isupper, words))
    if len(word) > 1 or is_small_among_capitals:
        return True
    has_conjunction_in_every_gap = len(words) == 2 * expected_count - 1  # Г И Д И К
    if has_conjunction_in_every_gap:
        return index % 2 == 1
    # With a letter to spare, an И just before the last one means “and”: Г Д И К.
    return len(words) > expected_count and index == len(words) - 2


def _split_further_at_conjunctions(
    titles: Titles, quest: str, expected_count: int, separators: str
) -> list[Titles]:
    """Return the ways to bring a list of quests up to `expected_count` by splitting at “and”.

    ["Halo", "Doom and Portal"] becomes three titles. A list usually ends in “and”, so its last item
    is tried alone before all the items are. `separators` is the pattern at which `titles` were
    split. If that left commas, the result is empty, since the caller tries those first.
    """
    has_commas_left = separators == _STRONG_SEPARATORS and any("," in title for title in titles)
    if not titles or has_commas_left:
        return []
    readings = _try_conjunctions(titles[:-1], titles[-1:], quest, expected_count)
    return readings or _try_conjunctions([], titles, quest, expected_count)


def _try_conjunctions(
    whole_titles: Titles, splittable: Titles, quest: str, expected_count: int
) -> list[Titles]:
    """Return the ways to get `expected_count` quests by splitting titles at the fewest “and”s.

    “Ratchet and Clank and Portal” can become two titles in two ways, and the split at the later
    “and” comes first. Only the `splittable` titles are split. Each result begins with
    `whole_titles`, and leaves out the picked `quest`.
    """
    text = "\n".join(splittable)
    conjunctions = [match for match in _CONJUNCTION.finditer(text) if "\n" not in match[0]]
    last_first = conjunctions[::-1][:_MOST_CONJUNCTIONS]
    for split_count in range(1, expected_count + 1):
        readings = []
        for chosen in combinations(last_first, split_count):
            others = _without_quest(whole_titles + _split_lines_at(text, chosen), quest)
            if len(others) == expected_count:
                readings.append(others)
        if readings:
            return readings
    return []


def _split_lines_at(text: str, conjunctions: Sequence[re.Match[str]]) -> Titles:
    """Split a text into titles at its line ends and at the given conjunctions.

    The conjunctions must come last first, so that replacing one does not move the next.
    """
    for conjunction in conjunctions:
        text = f"{text[: conjunction.start()]}\n{text[conjunction.end() :]}"
    return _split_titles(text, "\n")


def _strip_final_conjunction(titles: Titles) -> list[Titles]:
    """Return the ways to read a list whose last title may begin with “and”: “Halo, and Portal”.

    The “and” is dropped. A capital And may belong to the title (And Yet It Moves), so then the
    unchanged list follows as a second way.
    """
    if len(titles) < 2:
        return [titles]
    # The pattern of a conjunction needs a space before it.
    spaced_last_title = f" {titles[-1]}"
    conjunction = _CONJUNCTION.match(spaced_last_title)
    if not conjunction:
        return [titles]
    stripped = [*titles[:-1], spaced_last_title[conjunction.end() :]]
    if titles[-1][0].isupper():
        return [stripped, titles]
    return [stripped]


def _read_run_of_words(text: str, quest: str, expected_count: int) -> list[Titles]:
    """Return the ways to divide a list of quests that was typed with no separators.

    “Halo Doom Portal” is three titles, if `expected_count` is 3. A small word or a number shows
    that “Call of Duty” is one. “Ratchet and Clank” may be two or one.
    """
    words = [word.typed for word in split_words(text)]
    if len(words) > 2 and words[-2].lower() in _CONJUNCTIONS:
        del words[-2]
    if len(words) > expected_count:
        words = _without_quest(words, quest)
    looks_like_one_title = any(
        word.lower() in SMALL_WORDS or word.lower() in _CONJUNCTIONS or word.isdigit()
        for word in words
    )
    if len(words) == expected_count and not looks_like_one_title:
        return [_without_quest(words, quest)]
    halves = drop_blank_titles(_CONJUNCTION.split(text))
    if len(halves) == 2:
        return [halves, [text]]
    return [[text]]
