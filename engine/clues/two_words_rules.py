"""A legal clue in Two Words: two words, on the other quests' letters, free of the quest's roots."""

import re
from collections.abc import Iterable, Iterator, Sequence

from ..phrases import listed
from .root_rule import shared_roots, unchecked_roots
from .spelling import alphabet, fold, plain
from .typed import Piece, are_too_long, is_too_long, other_quests, words_of
from .verdict import Span, Verdict, combine, doubtful, illegal, unjudged


def check_two_words(
    clue: str, quest: str, others: str | Iterable[str], cheat_code: bool = False
) -> Verdict:
    """Judge a clue for a quest. `others` holds the other quests, or just their first letters."""
    if is_too_long(clue):
        return unjudged("That is too long for a clue. Type two words.")
    if is_too_long(quest):
        return unjudged("That is too long for a quest. Type its title only.")
    words = words_of(clue)
    if not words:
        return unjudged("Type a clue of two words.")
    expected = 1 if cheat_code else 3
    titles = other_quests(others, expected)
    if are_too_long(titles):
        return unjudged("The other quests are too long to check. Their first letters are enough.")
    if len(titles) > expected:
        # A setter may well type the whole hand, the picked quest included.
        titles = [title for title in titles if fold(title) != fold(quest)]
    letters = [_initial(first) for title in titles for first in words_of(title)[:1]]

    findings = [*_count(clue, words), *_first_letters(words, letters, expected)]
    if words_of(quest):
        findings += shared_roots(words, quest, "“{word}” is a word of the quest.")
        findings += unchecked_roots(words)
    else:
        findings.append(unjudged("Type the quest to check the clue for its words and roots."))
    return combine(findings)


def _count(clue: str, words: Sequence[Piece]) -> Iterator[Verdict]:
    if len(words) == 1:
        yield illegal("A clue is exactly two words, and this one has only one.", words[0].span)
    elif len(words) > 2:
        yield illegal(
            f"A clue is exactly two words, and this one has {len(words)}. "
            "Prepositions and conjunctions count.",
            *(word.span for word in words[2:]),
        )
    elif sign := re.compile("[&+]").search(clue, words[0].span[1], words[1].span[0]):
        yield doubtful(f"Said aloud, “{sign[0]}” is a third word.", sign.span())


def _initial(word: Piece) -> str:
    return plain(word.folded[0])


def _initial_span(word: Piece) -> Span:
    return word.span[0], word.span[0] + 1


def _first_letters(
    words: Sequence[Piece], letters: Sequence[str], expected: int
) -> Iterator[Verdict]:
    needed = min(expected, 2)
    if len(letters) < needed:
        quests = "the other quest" if expected == 1 else "the three other quests"
        yield unjudged(f"First letters were not checked. Type {quests}, or just the letters.")
        return
    if len(words) < needed and not _fits(words, letters, 1, strictly=False):
        yield from _wrong_letters(words, letters)
    elif len(words) < needed:
        return
    elif _fits(words, letters, needed, strictly=True):
        if len(letters) > expected:
            held = (
                "Cheat Code leaves one other quest"
                if expected == 1
                else "There are three other quests"
            )
            yield unjudged(f"{held}, but {len(letters)} were typed: {_offer(letters)}.")
    elif _fits(words, letters, needed, strictly=False):
        odd = [word for word in words if _initial(word) not in letters] or words
        has_digit = any(map(str.isdigit, [*letters, *map(_initial, odd)]))
        cause = "A number has no first letter" if has_digit else "The alphabets differ"
        yield doubtful(
            f"{cause}: the clue's words begin with {_offer(map(_initial, words))}, "
            f"and the other quests with {_offer(letters)}.",
            *map(_initial_span, odd),
        )
    elif expected == 1:
        reason = f"In Cheat Code one word must begin with {_offer(letters, 'or')}."
        yield illegal(reason, *map(_initial_span, words))
    else:
        yield from _wrong_letters(words, letters)


def _fits(words: Sequence[Piece], letters: Sequence[str], needed: int, strictly: bool) -> bool:
    """Can `needed` words each take a letter of their own, in any order?

    Ruling: across alphabets the answer is never a plain no, since A and А look alike.
    """

    def takes(initial: str, letter: str) -> bool:
        return initial == letter or (not strictly and alphabet(initial) != alphabet(letter))

    options = [
        {card for card, letter in enumerate(letters) if takes(_initial(word), letter)}
        for word in words
    ]
    usable = [option for option in options if option]
    # Two words can be served unless every match in sight is one and the same card.
    return len(usable) >= needed and len(set().union(*usable)) >= needed


def _wrong_letters(words: Sequence[Piece], letters: Sequence[str]) -> Iterator[Verdict]:
    unused = list(letters)
    for word in words:
        initial = _initial(word)
        if initial in unused:
            unused.remove(initial)
        elif initial in letters:
            yield illegal(
                f"“{word.typed}” uses {initial.upper()} again. "
                "A letter serves twice only if two of the other quests begin with it.",
                _initial_span(word),
            )
        else:
            yield illegal(
                f"“{word.typed}” must begin with the first letter of another quest: "
                f"{_offer(dict.fromkeys(letters), 'or')}.",
                _initial_span(word),
            )


def _offer(letters: Iterable[str], conjunction: str = "and") -> str:
    return listed((letter.upper() for letter in letters), conjunction)
