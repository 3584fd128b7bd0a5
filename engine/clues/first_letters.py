"""The letter rule of Two Words: the clue's words begin as two of the other quests do."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from ..text.catalogue import _, listed
from .other_quests import may_be_quest
from .spelling import alphabet, as_ruled
from .typed import Piece, words_of
from .verdict import Span, Verdict, doubtful, illegal, unchecked, unjudged

_ARTICLES = ("the", "a", "an")
_WORDS_IN_A_CLUE = 2


class Letter(NamedTuple):
    """How another quest begins. `after_article` is the W of The Witcher, and else empty."""

    first: str
    after_article: str
    title: str


# Whether a word with this initial may take this quest's letter.
Test = Callable[[str, Letter], bool]


def letters_of(titles: Iterable[str]) -> list[Letter]:
    found = []
    for title in titles:
        if words := words_of(title):
            has_article = len(words) > 1 and words[0].folded in _ARTICLES
            after_article = _initial(words[1]) if has_article else ""
            found.append(Letter(_initial(words[0]), after_article, title))
    return found


def first_letters(
    words: Sequence[Piece], readings: Sequence[Sequence[Letter]], quest: str, expected: int
) -> list[Verdict]:
    """The findings on which all readings of the other quests agree, or the doubt between them."""
    findings = [list(_judge(words, letters, expected)) for letters in readings]
    if len({frozenset(finding.ruling for finding in found) for found in findings}) == 1:
        return findings[0]
    # For Portal, “Portal Knights” is two titles or one. As one it can only spare a clue.
    has_quest = [any(may_be_quest(letter.title, quest) for letter in hand) for hand in readings]
    if not findings[0] and not has_quest[0] and all(has_quest[1:]):
        return []
    reason = _(
        "The other quests can be read in more than one way, and were read as {letters}. "
        "Put a semicolon after each title, or type just their letters.",
        letters=_offer(letter.first for letter in readings[0]),
    )
    return [unjudged(reason)]


def _judge(words: Sequence[Piece], letters: Sequence[Letter], expected: int) -> Iterator[Verdict]:
    needed = min(expected, _WORDS_IN_A_CLUE, len(words))
    firsts = [letter.first for letter in letters]
    if not letters:
        yield unchecked(
            _("First letters were not checked. Type the other quest, or just its letter.")
            if expected == 1
            else _(
                "First letters were not checked. Type the three other quests, or just the letters."
            )
        )
    elif _fits(words, letters, needed, _is_same):
        if len(letters) > expected:
            yield _too_many(firsts, expected)
    elif _fits(words, letters, needed, _is_same_but_for_article):
        yield from _after_articles(words, letters)
    elif _fits(words, letters, needed, _may_be_same):
        yield _other_alphabet(words, firsts)
    elif len(letters) < expected:
        # Ruling: a wrong letter is illegal only when all the other quests were read.
        reason = _(
            "Of the three other quests, only these letters were read: {letters}. "
            "Type the rest, with commas between them.",
            letters=_offer(firsts),
        )
        yield unjudged(reason, *(mark for w in _wrong_letters(words, firsts) for mark in w.marks))
    elif expected == 1:
        reason = _("In Cheat Code one word must begin with {letter}.", letter=_offer(firsts, "or"))
        yield illegal(reason, *map(_initial_span, words))
    else:
        yield from _wrong_letters(words, firsts)


def _is_same(initial: str, letter: Letter) -> bool:
    return initial == letter.first


def _is_same_but_for_article(initial: str, letter: Letter) -> bool:
    return initial in (letter.first, letter.after_article)


def _may_be_same(initial: str, letter: Letter) -> bool:
    """Ruling: across alphabets the answer is never a flat no, since A and А look alike."""
    return _is_same_but_for_article(initial, letter) or alphabet(initial) != alphabet(letter.first)


def _fits(words: Sequence[Piece], letters: Sequence[Letter], needed: int, takes: Test) -> bool:
    """Can `needed` words each take a letter of their own, in any order?"""
    options = [
        {card for card, letter in enumerate(letters) if takes(_initial(word), letter)}
        for word in words
    ]
    usable = [option for option in options if option]
    # Two words can be served unless every match in sight is one and the same card.
    return len(usable) >= needed and len(set().union(*usable)) >= needed


def _too_many(firsts: Sequence[str], expected: int) -> Verdict:
    read = {"count": len(firsts), "letters": _offer(firsts)}
    return unjudged(
        _("Cheat Code leaves one other quest, but {count} were typed: {letters}.", **read)
        if expected == 1
        else _("There are three other quests, but {count} were typed: {letters}.", **read)
    )


def _after_articles(words: Sequence[Piece], letters: Sequence[Letter]) -> Iterator[Verdict]:
    """Ruling: we cannot see which letter the card prints in colour."""
    for letter in letters:
        if takers := [word for word in words if _initial(word) == letter.after_article]:
            reason = _(
                "“{title}” begins with an article, so its card may show {first} or {next}.",
                title=letter.title,
                first=letter.first.upper(),
                next=letter.after_article.upper(),
            )
            yield doubtful(reason, *map(_initial_span, takers))


def _other_alphabet(words: Sequence[Piece], firsts: Sequence[str]) -> Verdict:
    odd = [word for word in words if _initial(word) not in firsts] or words
    read = {"initials": _offer(map(_initial, words)), "letters": _offer(firsts)}
    if any(map(str.isdigit, [*firsts, *map(_initial, odd)])):
        reason = _(
            "A number has no first letter: the clue's words begin with {initials}, "
            "and the other quests with {letters}.",
            **read,
        )
    else:
        reason = _(
            "The alphabets differ: the clue's words begin with {initials}, "
            "and the other quests with {letters}.",
            **read,
        )
    return doubtful(reason, *map(_initial_span, odd))


def _wrong_letters(words: Sequence[Piece], firsts: Sequence[str]) -> Iterator[Verdict]:
    unused = list(firsts)
    for word in words:
        initial = _initial(word)
        if initial in unused:
            unused.remove(initial)
            continue
        if initial in firsts:
            reason = _(
                "“{word}” uses {letter} again. "
                "A letter serves twice only if two of the other quests begin with it.",
                word=word.typed,
                letter=initial.upper(),
            )
        else:
            reason = _(
                "“{word}” must begin with the first letter of another quest: {letters}.",
                word=word.typed,
                letters=_offer(dict.fromkeys(firsts), "or"),
            )
        yield illegal(reason, _initial_span(word))


def _initial(word: Piece) -> str:
    return as_ruled(word.folded[0])


def _initial_span(word: Piece) -> Span:
    return word.span[0], word.span[0] + 1


def _offer(letters: Iterable[str], joined_by: Literal["and", "or"] = "and") -> str:
    return listed((letter.upper() for letter in letters), joined_by)
