"""The answer to a clue check, and how the findings of several rules add up to one answer.

A *finding* is what one rule has to say, and is itself a `Verdict` with one reason. For the Duet
clue “dark woods” beside WOOD, one rule finds two words and another finds a form of a visible word.
`combine` makes of them one illegal verdict with both reasons.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from html import escape
from typing import NamedTuple

from ..text.catalogue import _, pgettext

# The start and end offsets of a stretch of typed text.
Span = tuple[int, int]


class Ruling(StrEnum):
    """Whether a clue is allowed, from mildest to gravest. The players settle a doubtful one."""

    LEGAL = "legal"
    DOUBTFUL = "doubtful"
    ILLEGAL = "illegal"


SIGNS = {Ruling.LEGAL: "✓", Ruling.DOUBTFUL: "?", Ruling.ILLEGAL: "✕"}
# White text is readable on each of these, in a light notebook or a dark one.
_BANNER_COLOURS = {Ruling.LEGAL: "#1b6e3c", Ruling.DOUBTFUL: "#8a5a00", Ruling.ILLEGAL: "#b3261e"}


def ruling_heading(ruling: Ruling) -> str:
    """Return the heading that shows a ruling, in the player's language."""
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
        """Draw the verdict as a coloured banner in a notebook."""
        reasons = "".join(
            f'<div style="margin-top:.3em">{escape(reason)}</div>' for reason in self.reasons
        )
        return (
            f'<div style="background:{_BANNER_COLOURS[self.ruling]};color:#fff;max-width:36em;'
            'padding:.7em 1em;border-radius:.7em;font:1em/1.35 system-ui,sans-serif">'
            '<div style="font-size:1.6em;font-weight:700">'
            f"{SIGNS[self.ruling]} {escape(ruling_heading(self.ruling))}</div>{reasons}</div>"
        )


class UncheckedRule(Verdict):
    """The finding of a rule that could not run, because its input has not been typed yet."""


class RevealsQuest(Verdict):
    """A finding whose reason would tell the guessers the secret quest."""


class RevealsHand(Verdict):
    """A finding whose reason names titles or letters of the hand, which may include the quest."""


class PartialVerdict(NamedTuple):
    """The verdict of the rules that could run, and a sentence for each rule that could not."""

    verdict: Verdict
    unchecked: tuple[str, ...]


def illegal(reason: str, *marks: Span) -> Verdict:
    """Make the verdict that the clue certainly breaks a rule, at the marked spans."""
    return Verdict(Ruling.ILLEGAL, (reason,), marks)


def doubtful(reason: str, *marks: Span) -> Verdict:
    """Make the verdict that the clue may break a rule, which is left to the players to decide."""
    sentences = " ".join((reason, _("The table decides.")))
    return Verdict(Ruling.DOUBTFUL, (sentences,), marks)


def ask_to_retype(request: str, *marks: Span) -> Verdict:
    """Make the verdict that the typed input allows no ruling. `request` says what to retype."""
    return Verdict(Ruling.DOUBTFUL, (request,), marks)


def unchecked(request: str) -> Verdict:
    """Make the verdict that a rule still lacks its input. `request` says what to type.

    Its class lets the screen tell an empty field from a doubtful clue.
    """
    return UncheckedRule(Ruling.DOUBTFUL, (request,))


def remark(sentence: str) -> Verdict:
    """Make a verdict that informs the players and does not count against the clue."""
    return Verdict(Ruling.LEGAL, (sentence,))


def hide_secrets(finding: Verdict) -> Verdict:
    """Return one rule's verdict on a Two Words clue, in a form that the guessers may see.

    A reason that would give away the quest or the hand is replaced by a vague one.
    """
    if isinstance(finding, RevealsHand):
        return Verdict(finding.ruling, (_("This is about the first letters of the clue’s words."),))
    if not isinstance(finding, RevealsQuest):
        return finding
    if finding.ruling is Ruling.ILLEGAL:
        return illegal(_("The clue uses a word or a root of the quest."))
    return doubtful(_("The clue may be too close to the quest’s title."))


def combine(findings: Iterable[Verdict]) -> Verdict:
    """Add several rules' verdicts up to one: the gravest ruling, and each reason, gravest first."""
    mildest_first = list(Ruling)
    ordered = sorted(findings, key=lambda found: mildest_first.index(found.ruling), reverse=True)
    if not ordered:
        return Verdict(Ruling.LEGAL)
    reasons = dict.fromkeys(reason for finding in ordered for reason in finding.reasons)
    marks = _merge_overlaps(mark for finding in ordered for mark in finding.marks)
    return Verdict(ordered[0].ruling, tuple(reasons), marks)


def _merge_overlaps(spans: Iterable[Span]) -> tuple[Span, ...]:
    """Sort spans, and join those that overlap: (0, 4) and (2, 6) become (0, 6).

    They are the stretches of a typed clue that are marked as at fault, and rules may mark the same.
    """
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start < merged[-1][1]:
            earlier_start, earlier_end = merged.pop()
            merged.append((earlier_start, max(end, earlier_end)))
        else:
            merged.append((start, end))
    return tuple(merged)


def combine_so_far(findings: Iterable[Verdict]) -> PartialVerdict:
    """Combine the rules' verdicts on a half-filled form, listing apart the rules that lack input.

    A field that is still empty then does not make the clue look doubtful.
    """
    checked_rules = []
    unchecked_rules: list[Verdict] = []
    for finding in findings:
        if isinstance(finding, UncheckedRule):
            unchecked_rules.append(finding)
        else:
            checked_rules.append(finding)
    return PartialVerdict(combine(checked_rules), combine(unchecked_rules).reasons)
