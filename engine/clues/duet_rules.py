"""A legal clue in Codenames Duet: one word that is no visible word, form of one or part of one."""

from collections.abc import Iterable, Iterator, Sequence

from ..text.catalogue import N_, _, ngettext
from .root_rule import shared_roots, unchecked_roots
from .spelling import as_ruled
from .typed import Piece, are_too_long, cards_of, clue_and_number, is_too_long, words_of
from .verdict import Verdict, combine, doubtful, illegal, unchecked, unjudged


def check_duet(clue: str, words: str | Iterable[str]) -> Verdict:
    """Judge a clue, with or without its number, against the words still visible."""
    return combine(duet_findings(clue, words))


def duet_findings(clue: str, words: str | Iterable[str]) -> list[Verdict]:
    if is_too_long(clue):
        return [unjudged(_("That is too long for a clue. Type one word and a number."))]
    said = clue_and_number(clue)[0]
    if not said:
        request = _("Type a clue: one word and a number.")
        return [unjudged(request) if clue.strip() else unchecked(request)]
    cards = list(dict.fromkeys(cards_of(words)))
    if are_too_long(cards):
        return [unjudged(_("The table words are too long to check. Type only the visible words."))]

    findings = []
    if len(said) > 1:
        reason = ngettext(
            "A clue is one word and a number, and this one has {n} word.",
            "A clue is one word and a number, and this one has {n} words.",
            len(said),
        )
        findings.append(illegal(reason, *(word.span for word in said[1:])))
    if not cards:
        return [*findings, unchecked(_("Type the visible words to check the clue against them."))]
    for card in cards:
        ties = list(shared_roots(said, card, N_("“{word}” is visible on the card “{title}”.")))
        findings += [*ties, *_runs_of_letters(_unmarked(said, ties), card)]
    return [*findings, *unchecked_roots(said)]


def _unmarked(said: Sequence[Piece], ties: Sequence[Verdict]) -> list[Piece]:
    starts = [start for tie in ties for start, _end in tie.marks]
    return [word for word in said if not any(start in range(*word.span) for start in starts)]


def _runs_of_letters(said: Sequence[Piece], card: str) -> Iterator[Verdict]:
    """Ruling: “ear” beside EARTHQUAKE is doubtful, while “hideous” beside HIDE is legal."""
    visible = [as_ruled(word.folded) for word in words_of(card)]
    for word in said:
        if any(as_ruled(word.folded) in other for other in visible):
            reason = _(
                "“{word}” is only a run of letters in “{card}”: "
                "the publisher allows that, and some tables do not.",
                word=word.typed,
                card=card,
            )
            yield doubtful(reason, word.span)
