"""The answer to a check, and how the findings of several rules add up to one."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from html import escape
from typing import NamedTuple

from ..text.catalogue import _, pgettext

Span = tuple[int, int]


class Ruling(StrEnum):
    LEGAL = "legal"
    DOUBTFUL = "doubtful"
    ILLEGAL = "illegal"


SIGNS = {Ruling.LEGAL: "✓", Ruling.DOUBTFUL: "?", Ruling.ILLEGAL: "✕"}
# Each bears white text, on a light notebook or a dark one.
_BANNER_COLOURS = {Ruling.LEGAL: "#1b6e3c", Ruling.DOUBTFUL: "#8a5a00", Ruling.ILLEGAL: "#b3261e"}


def name_of(ruling: Ruling) -> str:
    return {
        Ruling.LEGAL: pgettext("ruling on a clue", "Legal"),
        Ruling.DOUBTFUL: pgettext("ruling on a clue", "Doubtful"),
        Ruling.ILLEGAL: pgettext("ruling on a clue", "Illegal"),
    }[ruling]


@dataclass(frozen=True)
class Verdict:
    """A ruling, sentences that explain it, and the offending spans of the clue as typed."""

    ruling: Ruling
    reasons: tuple[str, ...] = ()
    marks: tuple[Span, ...] = ()

    def _repr_html_(self) -> str:
        reasons = "".join(
            f'<div style="margin-top:.3em">{escape(reason)}</div>' for reason in self.reasons
        )
        return (
            f'<div style="background:{_BANNER_COLOURS[self.ruling]};color:#fff;max-width:36em;'
            'padding:.7em 1em;border-radius:.7em;font:1em/1.35 system-ui,sans-serif">'
            '<div style="font-size:1.6em;font-weight:700">'
            f"{SIGNS[self.ruling]} {escape(name_of(self.ruling))}</div>{reasons}</div>"
        )


class Unchecked(Verdict):
    """The finding of a rule that lacks its input."""


class Secret(Verdict):
    """A finding whose reason gives the quest away."""


class OfHand(Verdict):
    """A finding whose reason has titles or letters of the hand, where the quest may be too."""


class SoFar(NamedTuple):
    """The verdict of the rules that have their input, and a sentence for each of the others."""

    verdict: Verdict
    unchecked: tuple[str, ...]


def illegal(reason: str, *marks: Span) -> Verdict:
    return Verdict(Ruling.ILLEGAL, (reason,), marks)


def doubtful(reason: str, *marks: Span) -> Verdict:
    return Verdict(Ruling.DOUBTFUL, (" ".join((reason, _("The table decides."))),), marks)


def unjudged(request: str, *marks: Span) -> Verdict:
    """What was typed does not allow a ruling, and the sentence says what to type."""
    return Verdict(Ruling.DOUBTFUL, (request,), marks)


def unchecked(request: str) -> Verdict:
    return Unchecked(Ruling.DOUBTFUL, (request,))


def remark(sentence: str) -> Verdict:
    return Verdict(Ruling.LEGAL, (sentence,))


def in_public(finding: Verdict) -> Verdict:
    """The finding as the guessers may see it."""
    if isinstance(finding, OfHand):
        return Verdict(finding.ruling, (_("This is about the first letters of the clue’s words."),))
    if not isinstance(finding, Secret):
        return finding
    if finding.ruling is Ruling.ILLEGAL:
        return illegal(_("The clue uses a word or a root of the quest."))
    return doubtful(_("The clue may be too close to the quest’s title."))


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


def so_far(findings: Iterable[Verdict]) -> SoFar:
    found = list(findings)
    return SoFar(
        combine(finding for finding in found if not isinstance(finding, Unchecked)),
        combine(finding for finding in found if isinstance(finding, Unchecked)).reasons,
    )
