"""The quests that the setter did not pick, as people list them: “Halo, Bioshock and Portal”."""

import re
import unicodedata
from difflib import SequenceMatcher
from itertools import combinations

from .spelling import fold, sound
from .typed import LONGEST_TEXT, cards_of, without_bullet, words_of

_CONJUNCTIONS = ("and", "or", "и", "или")
_CONJUNCTION = re.compile(rf"(?i)\s+(?:{'|'.join(_CONJUNCTIONS)}|[&+])\s+")
# “Papers, Please” is one title, so a weaker mark divides only where the count calls for it.
_STRONG_MARKS = r"[\r\n;\t|]"
_COMMAS = _STRONG_MARKS + r"|,(?!\d{3}\b)|\s{2,}"
_WEAK_MARKS = _COMMAS + r"|/|(?<=\w{3})\.\s|\s[-–—]\s|\s(?=\d[.)]\s)"
_JOINT = re.compile(rf"(?i)(?:,?\s+(?:{'|'.join(_CONJUNCTIONS)}|[&+])\s|{_WEAK_MARKS})\s*")
SMALL_WORDS = frozenset(("a", "an", "the", "of", "to", "in", "on", "for", "в", "на", "с"))
_SHARE_LEFT_BY_A_SLIP = 0.75
_MOST_SPARE_LETTERS = 2
_MOST_CONJUNCTIONS = 6
_MOST_JOINTS = 16

Titles = list[str]


def readings_of(others: str, quest: str, expected: int) -> list[Titles]:
    """Each way to read the list as titles or bare letters, the likeliest first."""
    marks = _STRONG_MARKS if re.search(_STRONG_MARKS, others) else _COMMAS
    titles, as_typed = _divide(others, marks), _readings(others, quest, expected)
    is_whole_hand = len(titles) > expected and not re.search(marks, quest)
    is_named = _cut_out(quest, others) != others or _whole_hands(others, quest, expected)
    if _without(quest, titles) != titles or (is_named and not is_whole_hand):
        return as_typed
    # Ruling: the quest may be typed shorter than in the hand, or with a slip.
    namesakes = [title for title in titles if may_be_quest(title, quest)][: expected + 1]
    rivals = [hand for title in namesakes for hand in _readings(others, title, expected)]
    if is_whole_hand and expected == 1 and not rivals:
        return as_typed + [[title] for title in titles]  # “GTA” for Grand Theft Auto
    return rivals if rivals and is_whole_hand else as_typed + rivals


def may_be_quest(title: str, quest: str) -> bool:
    """Does the shorter name, but for a slip, begin at some word of the longer?"""
    short, long = sorted((title, quest), key=lambda text: len(_name(text)))
    name, words = sound(_name(short)), [word.folded for word in words_of(long[:LONGEST_TEXT])]
    starts = (sound("".join(words[first:]))[: len(name)] for first in range(len(words)))
    shares = (SequenceMatcher(None, name, start).ratio() for start in starts)
    return len(name) > 1 and any(share >= _SHARE_LEFT_BY_A_SLIP for share in shares)


def _readings(others: str, quest: str, expected: int) -> list[Titles]:
    others = _cut_out(quest, others)
    if letters := _bare_letters(others, expected):
        return [letters]
    if others.rstrip().endswith(";"):
        return [_without(quest, _divide(others, _STRONG_MARKS))]
    readings, hands = _divided(others, quest, expected), _whole_hands(others, quest, expected)
    return hands + readings if words_of(quest) else readings + hands


def halves_of(title: str, at_spaces: bool) -> list[tuple[str, str]]:
    """Each way to part one title into two."""
    joints = list(_JOINT.finditer(title)) or list(re.finditer(r"\s+", title) if at_spaces else ())
    halves = ((title[: joint.start()].strip(), title[joint.end() :]) for joint in joints)
    return [pair for pair in halves if all(map(words_of, pair))]


def _divided(others: str, quest: str, expected: int) -> list[Titles]:
    for marks in (_STRONG_MARKS, _COMMAS):
        titles = _divide(others, marks)
        lacks_one = expected > 1 and len(_without(quest, titles)) < expected
        if lacks_one and (found := _divide_at_conjunctions(titles, quest, expected, marks)):
            return found
        if len(titles := _without(quest, titles)) == expected:
            rivals = _with_a_comma_inside(titles) if marks == _COMMAS else []
            return _without_last_conjunction(titles) + rivals
    if len(weakly := _without(quest, _divide(others, _WEAK_MARKS))) == expected:
        return _without_last_conjunction(weakly)
    if len(titles) == 1:
        return _undivided(titles[0], quest, expected)
    return _without_last_conjunction(titles)


def _divide(text: str, marks: str) -> Titles:
    return cards_of(without_bullet(chunk) for chunk in re.split(marks, text))


def _name(title: str) -> str:
    """What two typings of one title have in common."""
    return fold(_CONJUNCTION.sub(" ", re.sub(r"(?i)^\W*(the|an?)\s+(?=\w)", "", title)))


def _without(quest: str, titles: Titles) -> Titles:
    """A setter may well type the whole hand. Ruling: the picked quest gives no letter."""
    name = _name(quest)
    return [title for title in titles if len(fold(title)) == 1 or _name(title) != name]


def _cut_out(quest: str, text: str) -> str:
    """The list without the quest, which may itself hold commas or an “and”."""
    name = _name(quest)
    if len(name) < 2 or re.search(_STRONG_MARKS, text.strip()):
        return text
    joints = [(0, 0), *(joint.span() for joint in _JOINT.finditer(text)), (len(text), len(text))]
    for (before, start), (end, after) in combinations(joints[:_MOST_JOINTS], 2):
        if _name(text[start:end]) == name:
            return ", ".join(cards_of([text[:before], text[after:]]))
    return text


def _whole_hands(text: str, quest: str, expected: int) -> list[Titles]:
    """In Cheat Code what looks like one title may be both, with the quest not told apart."""
    if expected > 1 or len(text) > LONGEST_TEXT:
        return []
    if not words_of(quest):
        return [list(halves) for halves in halves_of(text, at_spaces=False)[:1]]
    rests = (_without(quest, list(halves)) for halves in halves_of(text, at_spaces=True))
    return [rest for rest in rests if len(rest) == 1 and rest[0][0].isalpha()]


def _with_a_comma_inside(titles: Titles) -> list[Titles]:
    """“Papers, Please, Halo and Portal” may end in two titles, and then a comma is inside one."""
    *first, last = titles
    if len(ending := _CONJUNCTION.split(last)) != 2:
        return []
    parts = [*first, *ending]
    return [
        [*parts[:comma], ", ".join(parts[comma : comma + 2]), *parts[comma + 2 :]]
        for comma in range(len(first))
    ]


def _bare_letters(text: str, expected: int) -> Titles:
    """“Г Д К”, “H, B and P”, “ГДК”. In “Г, Д и К” the и is no letter."""
    chunks = " ".join(_divide(unicodedata.normalize("NFC", text), _WEAK_MARKS))
    words = re.findall(r"[^\W_]+", chunks)
    if len(words) == 1 and len(words[0]) <= expected:
        is_title = words[0].istitle() and re.search("[aeiouyаеиоуыэюя]", words[0])
        return [] if is_title else list(words[0])
    letters = [word for place, word in enumerate(words) if not _joins(words, place, expected)]
    are_letters = all(len(letter) == 1 for letter in letters)
    return letters if are_letters and len(letters) <= expected + _MOST_SPARE_LETTERS else []


def _joins(words: list[str], place: int, expected: int) -> bool:
    """Is this word of a list of letters a conjunction? An и may be either."""
    word = words[place]
    if word.lower() not in _CONJUNCTIONS or place in (0, len(words) - 1):
        return False
    if len(word) > 1 or (word.islower() and any(map(str.isupper, words))):
        return True
    if len(words) == 2 * expected - 1:  # Г И Д И К
        return place % 2 == 1
    return len(words) > expected and place == len(words) - 2


def _divide_at_conjunctions(titles: Titles, quest: str, expected: int, marks: str) -> list[Titles]:
    """A list ends in “and”, and a title may hold one too: “Halo, Ratchet and Clank and Portal”."""
    if not titles or (marks == _STRONG_MARKS and any("," in title for title in titles)):
        return []
    for chunks in (titles[-1:], titles):
        text = "\n".join(chunks)
        joints = [joint for joint in _CONJUNCTION.finditer(text) if "\n" not in joint[0]]
        found = []
        for count in range(1, expected + 1):
            for chosen in combinations(joints[::-1][:_MOST_CONJUNCTIONS], count):
                divided = text
                for joint in chosen:
                    divided = f"{divided[: joint.start()]}\n{divided[joint.end() :]}"
                reading = _without(quest, titles[: -len(chunks)] + _divide(divided, "\n"))
                if len(reading) == expected:
                    found.append(reading)
            if found:
                return found
    return []


def _without_last_conjunction(titles: Titles) -> list[Titles]:
    """“Halo, Bioshock, and Portal”. With a capital, the And may begin the title."""
    joint = _CONJUNCTION.match(f" {titles[-1]}") if len(titles) > 1 else None
    if not joint:
        return [titles]
    bare = [*titles[:-1], titles[-1][joint.end() - 1 :]]
    return [bare, titles] if titles[-1][0].isupper() else [bare]


def _undivided(text: str, quest: str, expected: int) -> list[Titles]:
    """One run of words: three short titles, two with an “and”, or one long one."""
    words = [word.typed for word in words_of(text)]
    if len(words) > 2 and words[-2].lower() in _CONJUNCTIONS:
        del words[-2]
    if len(words) > expected:
        words = _without(quest, words)
    is_one_title = any(
        word.lower() in SMALL_WORDS or word.lower() in _CONJUNCTIONS or word.isdigit()
        for word in words
    )
    if len(words) == expected and not is_one_title:
        return [_without(quest, words)]
    halves = cards_of(_CONJUNCTION.split(text))
    return [halves, [text]] if len(halves) == 2 else [[text]]
