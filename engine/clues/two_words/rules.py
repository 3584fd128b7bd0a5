"""A legal clue in Two Words: two words, on the other quests' letters, free of the quest's roots."""

import re
from collections.abc import Iterable, Iterator, Sequence

from ...text.catalogue import N_, _
from ..root_rule import check_roots, report_unknown_words
from ..spelling import alphabet_name, comparison_key, phonetic_key
from ..verdict import (
    RevealsHand,
    RevealsQuest,
    UncheckedRule,
    Verdict,
    ask_to_retype,
    combine,
    doubtful,
    illegal,
    unchecked,
)
from ..words import (
    LONGEST_LIST,
    TypedWord,
    drop_blank_titles,
    is_list_too_long,
    is_too_long,
    parts_and_whole,
    split_parts,
    split_words,
)
from .first_letters import QuestLetter, check_first_letters, find_quest_letters
from .other_quests import SMALL_WORDS, parse_other_quests

# Fewer initials than this match a part of a title, or another alphabet, by accident.
_FEWEST_INITIALS_BEYOND_CHANCE = 3
_SIGN_FOR_AND = re.compile("[&+]")


def check_two_words(
    clue: str, quest: str, others: str | Iterable[str], cheat_code: bool = False
) -> Verdict:
    """Judge a clue for a quest. `others` holds the other quests, or just their first letters."""
    return combine(two_words_findings(clue, quest, others, cheat_code))


def two_words_findings(
    clue: str, quest: str, others: str | Iterable[str], cheat_code: bool
) -> list[Verdict]:
    """Apply each rule of Two Words to a clue, and return their verdicts before they are combined.

    A verdict that names the quest or the setter's `others` gets a class that says so, to be hidden
    from the guessers.
    """
    if is_too_long(clue):
        return [ask_to_retype(_("That is too long for a clue. Type two words."))]
    if is_too_long(quest):
        return [ask_to_retype(_("That is too long for a quest. Type its title only."))]
    clue_words = split_words(clue)
    if not clue_words:
        return [unchecked(_("Type a clue of two words."))]
    readings = read_quest_letters(others, quest, cheat_code)
    if not readings:
        reason = _("The other quests are too long to check. Their first letters are enough.")
        return [ask_to_retype(reason)]

    findings = list(_check_word_count(clue, clue_words))
    for finding in check_first_letters(clue_words, readings, quest, count_other_quests(cheat_code)):
        if isinstance(finding, UncheckedRule):
            findings.append(finding)
        else:
            findings.append(RevealsHand(finding.ruling, finding.reasons, finding.marks))
    findings += _check_against_quest(clue_words, quest)
    return findings


def read_quest_letters(
    others: str | Iterable[str], quest: str, cheat_code: bool
) -> list[list[QuestLetter]]:
    """Return the first letters of the setter's other quests, for each way to divide their list.

    The result is empty if the list is too long to check.
    """
    text = others if isinstance(others, str) else _join_titles(others)
    if len(text.strip()) > LONGEST_LIST:
        return []
    readings = parse_other_quests(text, quest, count_other_quests(cheat_code))
    if is_list_too_long(readings[0]):
        return []
    return [find_quest_letters(titles) for titles in readings]


def _join_titles(titles: Iterable[str]) -> str:
    """Write a list of quests as one typed text, “Halo;Portal;”, which is what the parser takes.

    The semicolons keep each title whole. A list of one gets none, since its one item may itself be
    a typed list, “Halo, Portal”, that has yet to be divided.
    """
    titles = drop_blank_titles(titles)
    if len(titles) == 1:
        return titles[0]
    return "".join(f"{title};" for title in titles)


def count_other_quests(cheat_code: bool) -> int:
    """Return how many quests stay in the setter's hand after one is picked.

    A hand is four quests, or two in the Cheat Code variant.
    """
    return 1 if cheat_code else 3


def _check_word_count(clue: str, clue_words: Sequence[TypedWord]) -> Iterator[Verdict]:
    """Rule a clue illegal unless it has two words. “Salt & pepper” is doubtful."""
    if len(clue_words) == 1:
        reason = _("A clue is exactly two words, and this one has only one.")
        yield illegal(reason, clue_words[0].span)
    elif len(clue_words) > 2:
        reason = _(
            "A clue is exactly two words, and this one has {count}. "
            "Prepositions and conjunctions count.",
            count=len(clue_words),
        )
        yield illegal(reason, *(word.span for word in clue_words[2:]))
    else:
        first, second = clue_words
        sign = _SIGN_FOR_AND.search(clue, first.span[1], second.span[0])
        if sign:
            yield doubtful(_("Said aloud, “{sign}” is a third word.", sign=sign[0]), sign.span())


def _check_against_quest(clue_words: Sequence[TypedWord], quest: str) -> Iterator[Verdict]:
    """Check that a clue uses no word, root or initials of the quest that it is for."""
    if not split_words(quest):
        yield unchecked(_("Type the quest to check the clue for its words and roots."))
        return
    findings = list(check_roots(clue_words, quest, N_("“{word}” is a word of the quest.")))
    findings += _check_initials(clue_words, quest)
    for finding in findings:
        yield RevealsQuest(finding.ruling, finding.reasons, finding.marks)
    yield from report_unknown_words(clue_words)


def _check_initials(clue_words: Sequence[TypedWord], quest: str) -> Iterator[Verdict]:
    """Doubt each clue word that is the quest's initials: GTA, CoD, «ГТА».

    Ruling: initials are doubtful, since they are no word of the quest and yet name it.
    """
    acronyms = _possible_acronyms(quest)
    for word in clue_words:
        parts = parts_and_whole(word)
        if any(_spells_acronym(part.normalised, acronym) for part in parts for acronym in acronyms):
            reason = _(
                "“{word}” is the initials of “{quest}”.", word=word.typed, quest=quest.strip()
            )
            yield doubtful(reason, word.span)


def _possible_acronyms(quest: str) -> set[str]:
    """Return the initials by which a title may be known, with and without its small words.

    “Call of Duty” gives “cod” and “cd”. The start or the end of a long title counts too, so
    “Grand Theft Auto: Vice City” gives “gta”.
    """
    words = [part.normalised for word in split_words(quest) for part in split_parts(word)]
    acronyms = set()
    for skipped in ((), ("the",), (*SMALL_WORDS, "and", "и")):
        initials = "".join(word[0] for word in words if word.isalpha() and word not in skipped)
        if len(initials) > 1:
            acronyms.add(initials)
        for length in range(_FEWEST_INITIALS_BEYOND_CHANCE, len(initials)):
            acronyms.add(initials[:length])
            acronyms.add(initials[-length:])
    return acronyms


def _spells_acronym(word: str, acronym: str) -> bool:
    """Return whether a normalised clue word spells a quest's initials, which makes it doubtful.

    It may be in either alphabet: гта spells gta.
    """
    if alphabet_name(word[0]) == alphabet_name(acronym[0]):
        return comparison_key(word) == comparison_key(acronym)
    if len(word) != len(acronym) or len(word) < _FEWEST_INITIALS_BEYOND_CHANCE:
        return False
    return phonetic_key(word) == phonetic_key(acronym)
