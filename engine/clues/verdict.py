"""The answer to a check, and how the findings of several rules add up to one."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

Span = tuple[int, int]


class Ruling(StrEnum):
    LEGAL = "legal"
    DOUBTFUL = "doubtful"
    ILLEGAL = "illegal"


@dataclass(frozen=True)
class Verdict:
    """A ruling, plain sentences that explain it, and the offending spans of the clue as typed."""

    ruling: Ruling
    reasons: tuple[str, ...] = ()
    marks: tuple[Span, ...] = ()


def illegal(reason: str, *marks: Span) -> Verdict:
    return Verdict(Ruling.ILLEGAL, (reason,), marks)


def doubtful(reason: str, *marks: Span) -> Verdict:
    return Verdict(Ruling.DOUBTFUL, (f"{reason} The table decides.",), marks)


def unjudged(request: str) -> Verdict:
    """The input does not allow a ruling, and the sentence says what to type."""
    return Verdict(Ruling.DOUBTFUL, (request,))


def remark(sentence: str) -> Verdict:
    return Verdict(Ruling.LEGAL, (sentence,))


def combine(findings: Iterable[Verdict]) -> Verdict:
    """The gravest ruling, with every reason, gravest first."""
    gravity = list(Ruling)
    ordered = sorted(findings, key=lambda finding: -gravity.index(finding.ruling))
    if not ordered:
        return Verdict(Ruling.LEGAL)
    reasons = dict.fromkeys(reason for finding in ordered for reason in finding.reasons)
    marks: list[Span] = []
    for start, end in sorted(mark for finding in ordered for mark in finding.marks):
        if marks and start < marks[-1][1]:
            marks[-1] = (marks[-1][0], max(end, marks[-1][1]))
        else:
            marks.append((start, end))
    return Verdict(ordered[0].ruling, tuple(reasons), tuple(marks))
