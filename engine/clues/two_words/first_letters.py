"""The letter rule of Two Words: the clue's words begin as two of the other quests do.

With Halo, Bioshock and Portal left in the hand, “hidden bombs” is legal and “hidden mines” is not.
In Cheat Code one quest is left, and one of the two words must begin with its letter.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from ...text.catalogue import _, format_list
from ..spelling import alphabet_name, comparison_key
from ..verdict import Span, Verdict, ask_to_retype, doubtful, illegal, unchecked
from ..words import TypedWord, split_words
from .other_quests import may_be_same_title

_ARTICLES = ("the", "a", "an")
_WORDS_IN_A_CLUE = 2


class QuestLetter(NamedTuple):
    """The first letter of one of the other quests, with that quest's title."""

    first: str
    # The w of “The Witcher”. Empty for a title that begins with no article.
    after_article: str
    title: str


# Says whether a clue word with this initial may use this quest's letter.
LetterMatcher = Callable[[str, QuestLetter], bool]


def find_quest_letters(titles: Iterable[str]) -> list[QuestLetter]:
    """Return the first letter of each title, skipping any title that has no word."""
    letters = []
    for title in titles:
        words = split_words(title)
        if not words:
            continue
        has_article = len(words) > 1 and words[0].normalised in _ARTICLES
        after_article = _initial(words[1]) if has_article else ""
        letters.append(QuestLetter(_initial(words[0]), after_article, title))
    return letters


def check_first_letters(
    words: Sequence[TypedWord],
    readings: Sequence[Sequence[QuestLetter]],
    quest: str,
    expected_count: int,
) -> list[Verdict]:
    """Check that a clue's words begin with the first letters of the setter's other quests.

    A typed list of quests may be ambiguous, so `readings` has each way to divide it into titles,
    likeliest first. `expected_count` is how many titles it should have. If all readings lead to the
    same rulings, the likeliest one's verdicts are returned. If they disagree, the player is asked
    to type the list more clearly.
    """
    findings = [list(_check_one_reading(words, letters, expected_count)) for letters in readings]
    rulings = {frozenset(finding.ruling for finding in found) for found in findings}
    if len(rulings) == 1:
        return findings[0]
    # For the quest Portal, “Portal Knights” is most likely the quest and “Knights”, but may be one
    # title. If the clue passes the likeliest reading, and every other keeps such a title that
    # resembles the quest, the player is not asked to retype.
    is_passed_by_likeliest = not findings[0]
    names_quest = [_has_title_like(quest, letters) for letters in readings]
    if is_passed_by_likeliest and not names_quest[0] and all(names_quest[1:]):
        return []
    reason = _(
        "The other quests can be read in more than one way, and were read as {letters}. "
        "Put a semicolon after each title, or type just their letters.",
        letters=_format_letters(letter.first for letter in readings[0]),
    )
    return [ask_to_retype(reason)]


def _has_title_like(quest: str, letters: Sequence[QuestLetter]) -> bool:
    """Return whether a title among the setter's other quests may be the picked `quest` itself.

    That happens when the setter types the whole hand. Such a way to divide the typed list is
    suspect, so it may not overrule a likelier one under which the clue passes.
    """
    return any(may_be_same_title(letter.title, quest) for letter in letters)


def _check_one_reading(
    words: Sequence[TypedWord], letters: Sequence[QuestLetter], expected_count: int
) -> Iterator[Verdict]:
    """Check a clue's initials against the first letters of the setter's other quests.

    There should be `expected_count` of those. A match is tried exactly, then past articles, then
    across alphabets. Only the first is legal, and a clue that passes yields nothing.
    """
    needed = min(expected_count, _WORDS_IN_A_CLUE, len(words))
    first_letters = [letter.first for letter in letters]
    if not letters:
        yield _ask_for_other_quests(expected_count)
    elif _can_assign_letters(words, letters, needed, _matches_exactly):
        if len(letters) > expected_count:
            yield _report_too_many_quests(first_letters, expected_count)
    elif _can_assign_letters(words, letters, needed, _matches_with_or_without_article):
        yield from _doubt_letters_after_articles(words, letters)
    elif _can_assign_letters(words, letters, needed, _matches_or_differs_in_alphabet):
        yield _doubt_different_alphabets(words, first_letters)
    elif len(letters) < expected_count:
        yield _report_too_few_quests(words, first_letters)
    elif expected_count == 1:
        letter = _format_letters(first_letters, "or")
        reason = _("In Cheat Code one word must begin with {letter}.", letter=letter)
        yield illegal(reason, *map(_initial_span, words))
    else:
        yield from _report_wrong_letters(words, first_letters)


def _matches_exactly(initial: str, letter: QuestLetter) -> bool:
    """Return whether a clue word's initial is the very first letter of a quest's title."""
    return initial == letter.first


def _matches_with_or_without_article(initial: str, letter: QuestLetter) -> bool:
    """Return whether a clue word's initial fits a quest either way: T or W for The Witcher.

    A clue that needs the letter after the article is doubtful.
    """
    return initial in (letter.first, letter.after_article)


def _matches_or_differs_in_alphabet(initial: str, letter: QuestLetter) -> bool:
    """Return whether a clue word's initial fits a quest's first letter, or is in another alphabet.

    This is the loosest test of initials. A clue that passes only this one is doubtful.

    Ruling: across alphabets the answer is never a flat no, since Latin A and Cyrillic А look alike.
    """
    if _matches_with_or_without_article(initial, letter):
        return True
    return alphabet_name(initial) != alphabet_name(letter.first)


def _can_assign_letters(
    words: Sequence[TypedWord], letters: Sequence[QuestLetter], needed: int, matches: LetterMatcher
) -> bool:
    """Return whether `needed` clue words can each use a different quest's letter, in any order.

    That is Two Words' rule of first letters: a clue's words begin as the setter's other quests do.
    `matches` says how strictly an initial must fit.
    """
    matched_words = set()
    matched_quests = set()
    for word_index, word in enumerate(words):
        for quest_index, letter in enumerate(letters):
            if matches(_initial(word), letter):
                matched_words.add(word_index)
                matched_quests.add(quest_index)
    # Counting is enough, since at most two are needed: two words that match can get a quest each
    # unless both match only one and the same quest.
    return len(matched_words) >= needed and len(matched_quests) >= needed


def _ask_for_other_quests(expected_count: int) -> Verdict:
    """Make the verdict that first letters cannot be checked until the other quests are typed."""
    if expected_count == 1:
        return unchecked(
            _("First letters were not checked. Type the other quest, or just its letter.")
        )
    return unchecked(
        _("First letters were not checked. Type the three other quests, or just the letters.")
    )


def _report_too_many_quests(first_letters: Sequence[str], expected_count: int) -> Verdict:
    """Make the verdict that more other quests were typed than a hand can hold."""
    values = {"count": len(first_letters), "letters": _format_letters(first_letters)}
    if expected_count == 1:
        return ask_to_retype(
            _("Cheat Code leaves one other quest, but {count} were typed: {letters}.", **values)
        )
    return ask_to_retype(
        _("There are three other quests, but {count} were typed: {letters}.", **values)
    )


def _report_too_few_quests(words: Sequence[TypedWord], first_letters: Sequence[str]) -> Verdict:
    """Ask for the missing quests, and mark the clue's initials that fit none of those typed.

    Ruling: a wrong letter is illegal only when all the other quests were read. The missing letter
    might belong to a quest that was not typed.
    """
    reason = _(
        "Of the three other quests, only these letters were read: {letters}. "
        "Type the rest, with commas between them.",
        letters=_format_letters(first_letters),
    )
    wrong_letters = _report_wrong_letters(words, first_letters)
    return ask_to_retype(reason, *(mark for finding in wrong_letters for mark in finding.marks))


def _doubt_letters_after_articles(
    words: Sequence[TypedWord], letters: Sequence[QuestLetter]
) -> Iterator[Verdict]:
    """Doubt the clue words that use the letter after a title's article: W for The Witcher.

    Ruling: this is doubtful because we cannot see which letter the card prints in colour.
    """
    for letter in letters:
        words_using_letter = [word for word in words if _initial(word) == letter.after_article]
        if words_using_letter:
            reason = _(
                "“{title}” begins with an article, so its card may show {first} or {next}.",
                title=letter.title,
                first=letter.first.upper(),
                next=letter.after_article.upper(),
            )
            yield doubtful(reason, *map(_initial_span, words_using_letter))


def _doubt_different_alphabets(words: Sequence[TypedWord], first_letters: Sequence[str]) -> Verdict:
    """Make the verdict for initials that cannot be compared: in two alphabets, or with a digit."""
    unmatched_words = [word for word in words if _initial(word) not in first_letters]
    marked_words = unmatched_words or words
    values = {
        "initials": _format_letters(map(_initial, words)),
        "letters": _format_letters(first_letters),
    }
    compared = [*first_letters, *map(_initial, marked_words)]
    if any(char.isdigit() for char in compared):
        reason = _(
            "A number has no first letter: the clue's words begin with {initials}, "
            "and the other quests with {letters}.",
            **values,
        )
    else:
        reason = _(
            "The alphabets differ: the clue's words begin with {initials}, "
            "and the other quests with {letters}.",
            **values,
        )
    return doubtful(reason, *map(_initial_span, marked_words))


def _report_wrong_letters(
    words: Sequence[TypedWord], first_letters: Sequence[str]
) -> Iterator[Verdict]:
    """Rule illegal each clue word whose initial no other quest has, or an earlier word has used."""
    unused_letters = list(first_letters)
    for word in words:
        initial = _initial(word)
        if initial in unused_letters:
            unused_letters.remove(initial)
            continue
        if initial in first_letters:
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
                letters=_format_letters(dict.fromkeys(first_letters), "or"),
            )
        yield illegal(reason, _initial_span(word))


def _initial(word: TypedWord) -> str:
    """Return a word's first letter as the rule compares it: in lower case, with no accent."""
    return comparison_key(word.normalised[0])


def _initial_span(word: TypedWord) -> Span:
    """Return the place of a word's first letter in the typed clue, for marking it."""
    start, _end = word.span
    return start, start + 1


def _format_letters(letters: Iterable[str], joined_by: Literal["and", "or"] = "and") -> str:
    """List letters in capitals for a sentence: “H, B and P”."""
    return format_list((letter.upper() for letter in letters), joined_by)
