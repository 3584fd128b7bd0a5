"""A legal clue in Codenames Duet: one word that is no visible word, form of one or part of one."""

from collections.abc import Iterable, Iterator, Sequence

from ...text.catalogue import N_, _, ngettext
from ..root_rule import check_roots, report_unknown_words
from ..spelling import comparison_key
from ..verdict import Verdict, ask_to_retype, combine, doubtful, illegal, unchecked
from ..words import TypedWord, drop_blank_titles, is_list_too_long, is_too_long, split_words
from .parsing import split_cards, split_words_and_number


def check_duet(clue: str, words: str | Iterable[str]) -> Verdict:
    """Judge a clue, with or without its number, against the words still visible."""
    return combine(duet_findings(clue, words))


def duet_findings(clue: str, words: str | Iterable[str]) -> list[Verdict]:
    """Apply each of Duet's rules to a clue, and return their verdicts before they are combined.

    `words` are the visible cards, as a list or as one typed string.
    """
    if is_too_long(clue):
        return [ask_to_retype(_("That is too long for a clue. Type one word and a number."))]
    clue_words, _number = split_words_and_number(clue)
    if not clue_words:
        request = _("Type a clue: one word and a number.")
        return [ask_to_retype(request) if clue.strip() else unchecked(request)]
    cards = _distinct_cards(words)
    if is_list_too_long(cards):
        return [
            ask_to_retype(_("The table words are too long to check. Type only the visible words."))
        ]

    findings = list(_check_word_count(clue_words))
    if not cards:
        return [*findings, unchecked(_("Type the visible words to check the clue against them."))]
    for card in cards:
        findings += _check_against_card(clue_words, card)
    findings += report_unknown_words(clue_words)
    return findings


def _distinct_cards(words: str | Iterable[str]) -> list[str]:
    """Return each visible card once, from a list or from one typed string."""
    cards = split_cards(words) if isinstance(words, str) else drop_blank_titles(words)
    return list(dict.fromkeys(cards))


def _check_word_count(clue_words: Sequence[TypedWord]) -> Iterator[Verdict]:
    """Rule a clue of several words illegal, and mark every word after the first."""
    if len(clue_words) > 1:
        reason = ngettext(
            "A clue is one word and a number, and this one has {n} word.",
            "A clue is one word and a number, and this one has {n} words.",
            len(clue_words),
        )
        yield illegal(reason, *(word.span for word in clue_words[1:]))


def _check_against_card(clue_words: Sequence[TypedWord], card: str) -> list[Verdict]:
    """Check a clue against one visible card, for shared roots and then for shared letters.

    A clue word with no root of the card is still doubtful if it is spelt inside it, as “ear” is in
    EARTHQUAKE.
    """
    findings = list(check_roots(clue_words, card, N_("“{word}” is visible on the card “{title}”.")))
    unrelated_words = [word for word in clue_words if not _is_marked(word, findings)]
    return [*findings, *_check_letter_runs(unrelated_words, card)]


def _is_marked(word: TypedWord, findings: Sequence[Verdict]) -> bool:
    """Return whether one of these verdicts already points at a clue word, or at a part of it.

    Such a word needs no second, weaker objection.
    """
    word_start, word_end = word.span
    marks = (mark for finding in findings for mark in finding.marks)
    return any(word_start <= mark_start < word_end for mark_start, _mark_end in marks)


def _check_letter_runs(clue_words: Sequence[TypedWord], card: str) -> Iterator[Verdict]:
    """Doubt each clue word that is spelt inside a word of the card.

    Ruling: “ear” beside EARTHQUAKE is doubtful, while “hideous” beside HIDE is legal.
    """
    card_words = [comparison_key(word.normalised) for word in split_words(card)]
    for word in clue_words:
        if any(comparison_key(word.normalised) in card_word for card_word in card_words):
            reason = _(
                "“{word}” is only a run of letters in “{card}”: "
                "the publisher allows that, and some tables do not.",
                word=word.typed,
                card=card,
            )
            yield doubtful(reason, word.span)
