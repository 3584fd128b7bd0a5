"""A legal clue in Two Words: two words, on the other quests' letters, free of the quest's roots."""

import re
from collections.abc import Iterable, Iterator, Sequence

from ..text.catalogue import N_, _
from .first_letters import Letter, first_letters, letters_of
from .initials import initials
from .other_quests import readings_of
from .root_rule import shared_roots, unchecked_roots
from .typed import LONGEST_LIST, Piece, are_too_long, cards_of, is_too_long, words_of
from .verdict import OfHand, Secret, Verdict, combine, doubtful, illegal, unchecked, unjudged


def check_two_words(
    clue: str, quest: str, others: str | Iterable[str], cheat_code: bool = False
) -> Verdict:
    """Judge a clue for a quest. `others` holds the other quests, or just their first letters."""
    return combine(two_words_findings(clue, quest, others, cheat_code))


def two_words_findings(
    clue: str, quest: str, others: str | Iterable[str], cheat_code: bool
) -> list[Verdict]:
    if is_too_long(clue):
        return [unjudged(_("That is too long for a clue. Type two words."))]
    if is_too_long(quest):
        return [unjudged(_("That is too long for a quest. Type its title only."))]
    words = words_of(clue)
    if not words:
        return [unchecked(_("Type a clue of two words."))]
    readings = letters_read(others, quest, cheat_code)
    if not readings:
        reason = _("The other quests are too long to check. Their first letters are enough.")
        return [unjudged(reason)]

    findings = list(_count(clue, words))
    for found in first_letters(words, readings, quest, other_quests(cheat_code)):
        findings.append(OfHand(**vars(found)) if type(found) is Verdict else found)
    if words_of(quest):
        ties = shared_roots(words, quest, N_("“{word}” is a word of the quest."))
        findings += (Secret(**vars(tie)) for tie in (*ties, *initials(words, quest)))
        findings += unchecked_roots(words)
    else:
        findings.append(unchecked(_("Type the quest to check the clue for its words and roots.")))
    return findings


def letters_read(others: str | Iterable[str], quest: str, cheat_code: bool) -> list[list[Letter]]:
    """The other quests' letters in each reading, the likeliest first; none if they are too long."""
    if not isinstance(others, str):
        titles = cards_of(others)
        others = titles[0] if len(titles) == 1 else "".join(f"{title};" for title in titles)
    if len(others.strip()) > LONGEST_LIST:
        return []
    readings = readings_of(others, quest, other_quests(cheat_code))
    return [] if are_too_long(readings[0]) else [letters_of(titles) for titles in readings]


def other_quests(cheat_code: bool) -> int:
    return 1 if cheat_code else 3


def _count(clue: str, words: Sequence[Piece]) -> Iterator[Verdict]:
    if len(words) == 1:
        yield illegal(_("A clue is exactly two words, and this one has only one."), words[0].span)
    elif len(words) > 2:
        reason = _(
            "A clue is exactly two words, and this one has {count}. "
            "Prepositions and conjunctions count.",
            count=len(words),
        )
        yield illegal(reason, *(word.span for word in words[2:]))
    elif sign := re.compile("[&+]").search(clue, words[0].span[1], words[1].span[0]):
        yield doubtful(_("Said aloud, “{sign}” is a third word.", sign=sign[0]), sign.span())
