"""The findings and their charts as one piece of HTML, for History and for notebooks.

The charts are bars of HTML. Their words wrap on a phone, and they cost a page nothing to draw.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from .. import inline_html
from ..catalogue import _, ngettext, spell_number
from . import habits
from .evidence import LATE, NUMBERS, PLACES, STAGES, SUDDEN_DEATH, TURNS_A_STAGE, Count, Evidence

_TEMPLATE = Path(__file__).with_name("report.html")
_AGENT, _BYSTANDER, _ASSASSIN, _NEEDED = "#259662", "#d9a02b", "#d1495b", "#858c94"
# A rate from fewer guesses is drawn faint.
_FEW_GUESSES = 10


@dataclass(frozen=True)
class Bar:
    label: str
    # Each stretch's colour and length.
    stretches: Sequence[tuple[str, float]]
    figure: str
    basis: str = ""
    faint: bool = False

    @property
    def length(self) -> float:
        return sum(length for _colour, length in self.stretches)


@dataclass(frozen=True)
class BarChart:
    question: str
    # With fewer than two, the note says it all.
    bars: Sequence[Bar]
    note: str = ""
    legend: Sequence[tuple[str, str]] = ()


def as_html(evidence: Evidence, colours: Mapping[str, str]) -> str:
    found = [finding.sentence for finding in habits.findings(evidence)]
    return inline_html.render(
        _TEMPLATE,
        findings=found,
        why_none="" if found else habits.why_none(evidence),
        charts=charts(evidence),
        colours=dict(colours),
    )


def charts(evidence: Evidence) -> list[BarChart]:
    drawn = (chart(evidence) for chart in (_places, _pace, _givers, _numbers, _assassin))
    return [chart for chart in drawn if chart]


def _pace(evidence: Evidence) -> BarChart | None:
    if not evidence.paces:
        return None
    found, needed = evidence.found_a_turn, evidence.needed_a_turn
    turns = sum(pace.turns for pace in evidence.paces)
    bars = [
        Bar(_("You find"), [(_AGENT, found)], spell_number(found, "0.00")),
        Bar(_("Your missions need"), [(_NEEDED, needed)], spell_number(needed, "0.00")),
    ]
    note = ngettext(
        "Agents a turn, over {n} turn. At the needed pace you win before sudden death.",
        "Agents a turn, over {n} turns. At the needed pace you win before sudden death.",
        turns,
    )
    return BarChart(_("Are we fast enough?"), bars, note)


def _places(evidence: Evidence) -> BarChart | None:
    labels = (_("First guess"), _("Second guess"), _("Third guess"), _("Later guesses"))
    counts = [
        (label, evidence.on_clues("place", place))
        for label, place in zip(labels, PLACES, strict=True)
    ]
    note = _(
        "How often each guess of a turn misses. A bystander costs one token, as a stop does, "
        "until a mission's mistakes run out. The assassin costs the game."
    )
    return _misses(_("Should we stop sooner?"), counts, note)


def _givers(evidence: Evidence) -> BarChart | None:
    counts = [(giver, evidence.on_clues("giver", giver)) for giver in evidence.givers]
    note = _("How often a guess misses, by who gave the clue.")
    return _misses(_("Whose clues lead to misses?"), counts, note)


def _numbers(evidence: Evidence) -> BarChart | None:
    labels = [_("Clue for {number}", number=number) for number in NUMBERS[:-1]]
    labels.append(_("Clue for {number} or more", number=NUMBERS[-1]))
    counts = [
        (label, evidence.on_clues("number", number))
        for label, number in zip(labels, NUMBERS, strict=True)
    ]
    note = _("How often a guess misses, where the clue's number was recorded.")
    return _misses(_("Are big clues worth it?"), counts, note)


def _misses(question: str, counts: list[tuple[str, Count]], note: str) -> BarChart | None:
    counts = [(label, count) for label, count in counts if count.guesses]
    if not counts:
        return None
    if len(counts) == 1:
        [(label, only)] = counts
        sentence = ngettext(
            "{label}: {misses} of {n} guess missed. There is nothing to compare it with yet.",
            "{label}: {misses} of {n} guesses missed. There is nothing to compare it with yet.",
            only.guesses,
            label=label,
            misses=only.misses,
        )
        return BarChart(question, [], sentence)
    bars = [
        Bar(
            label,
            [(_BYSTANDER, c.bystanders / c.guesses), (_ASSASSIN, c.assassins / c.guesses)],
            spell_number(c.misses / c.guesses, "0%"),
            _("{some} of {all}", some=spell_number(c.misses), all=spell_number(c.guesses)),
            c.guesses < _FEW_GUESSES,
        )
        for label, c in counts
    ]
    return BarChart(
        question, bars, note, [(_BYSTANDER, _("Bystander")), (_ASSASSIN, _("Assassin"))]
    )


def _assassin(evidence: Evidence) -> BarChart:
    question = _("When does the assassin come?")
    counts = {stage: evidence.in_stage(stage) for stage in STAGES}
    met = [stage for stage, count in counts.items() if count.assassins]
    if not met:
        return BarChart(question, [], _("You have not met the assassin in these games."))
    if len(met) == 1:
        sentence = ngettext(
            "{stage}: {n} meeting with the assassin. None at any other time.",
            "{stage}: {n} meetings with the assassin. None at any other time.",
            counts[met[0]].assassins,
            stage=_stage_name(met[0]),
        )
        return BarChart(question, [], sentence)
    bars = [
        Bar(
            _stage_name(stage),
            [(_ASSASSIN, count.assassins)],
            spell_number(count.assassins),
            ngettext("in {n} guess", "in {n} guesses", count.guesses),
        )
        for stage, count in counts.items()
        if count.guesses
    ]
    return BarChart(question, bars, _("Games that the assassin ended. Fewer games get to the end."))


def _stage_name(stage: int) -> str:
    first = stage * TURNS_A_STAGE + 1
    if stage == SUDDEN_DEATH:
        return _("Sudden death")
    if stage == LATE:
        return _("Turn {first} or later", first=first)
    return _("Turns {first}–{last}", first=first, last=first + TURNS_A_STAGE - 1)
