"""A legal clue in Codenames Duet: one word that is no visible word, form of one or part of one."""

from collections.abc import Iterable, Iterator, Sequence

from .root_rule import shared_roots, unchecked_roots
from .spelling import plain
from .typed import Piece, are_too_long, cards_of, clue_and_number, is_too_long, words_of
from .verdict import Verdict, combine, doubtful, illegal, unjudged


def check_duet(clue: str, words: str | Iterable[str]) -> Verdict:
    """Judge a clue, with or without its number, against the words still visible."""
    if is_too_long(clue):
        return unjudged("That is too long for a clue. Type one word and a number.")
    said, _ = clue_and_number(clue)
    if not said:
        return unjudged("Type a clue: one word and a number.")
    cards = list(dict.fromkeys(cards_of(words)))
    if are_too_long(cards):
        return unjudged("The table words are too long to check. Type only the visible words.")

    findings = []
    if len(said) > 1:
        reason = f"A clue is one word and a number, and this one has {len(said)} words."
        findings.append(illegal(reason, *(word.span for word in said[1:])))
    if not cards:
        findings.append(unjudged("Type the visible words to check the clue against them."))
        return combine(findings)
    for card in cards:
        ties = list(shared_roots(said, card, "“{word}” is visible on the card “{title}”."))
        findings += [*ties, *_runs_of_letters(_unmarked(said, ties), card)]
    findings += unchecked_roots(said)
    return combine(findings)


def _unmarked(said: Sequence[Piece], ties: Sequence[Verdict]) -> list[Piece]:
    starts = [start for tie in ties for start, _ in tie.marks]
    return [word for word in said if not any(start in range(*word.span) for start in starts)]


def _runs_of_letters(said: Sequence[Piece], card: str) -> Iterator[Verdict]:
    """Ruling: “ear” beside EARTHQUAKE is doubtful, while “hideous” beside HIDE is legal."""
    visible = [plain(word.folded) for word in words_of(card)]
    for word in said:
        if any(plain(word.folded) in other for other in visible):
            yield doubtful(
                f"“{word.typed}” is only a run of letters in “{card}”: "
                "the publisher allows that, and some tables do not.",
                word.span,
            )
