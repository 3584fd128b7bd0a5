"""What is shown of a pair's evidence: its findings, and the charts behind them."""

from pathlib import Path

import pandas as pd

from ..charts.comparisons import Part, bars, describe_bars, stacked_bars
from ..charts.shaping import each, out_of, percent, sentences
from ..charts.theme import AMBER, GREEN, GREY, RED, Chart, captioned, sentence
from ..text import inline_html
from ..text.catalogue import _, spell_number
from . import costs, habits, stopping
from .evidence import GUESS_EVENTS, POSITIONS, Evidence

_TEMPLATE = Path(__file__).with_name("findings.html")
# A rate from fewer guesses than this comes with a warning.
_FEW_GUESSES = 10


def findings_html(evidence: Evidence) -> str:
    """Draw a pair's findings as HTML: any advice on stopping, then its habits, then its costs."""
    findings = [sentence for _habit, sentence in habits.find_habits(evidence)]
    advice = stopping.advise(evidence)
    if advice:
        findings.insert(0, advice.sentence)
    facts = list(costs.describe_costs(evidence))
    return inline_html.render(_TEMPLATE, findings=findings, facts=facts)


def figures(evidence: Evidence) -> list[Chart]:
    """Return the charts of a pair's pace and misses, or none if it has tracked no game."""
    if not evidence.games:
        return []
    return [_pace_chart(evidence), _misses_chart(evidence)]


def _pace_chart(evidence: Evidence) -> Chart:
    """Chart the agents that a pair finds for each token, beside what its missions need."""
    found = spell_number(evidence.agents_found_per_token, "0.00")
    needed = spell_number(evidence.agents_needed_per_token, "0.00")
    rows = pd.DataFrame(
        {
            "pace": [_("You find"), _("Your missions need")],
            "agents_per_token": [evidence.agents_found_per_token, evidence.agents_needed_per_token],
            "figure": [found, needed],
        }
    )
    note = _(
        "You find {found} agents for each token, and need {needed}.", found=found, needed=needed
    )
    chart = bars(rows, "pace", "agents_per_token", [GREEN, GREY])
    return captioned(chart, _("Are we fast enough?"), note, describe_bars(rows, "pace"))


def _misses_chart(evidence: Evidence) -> Chart:
    """Chart how often a turn's first, second and later guesses meet a bystander or an assassin."""
    question = _("How often does a guess miss?")
    rows = _misses_by_position(evidence)
    if len(rows) < 2:
        return sentence(question, _("No turn has had a second guess yet."), rows)
    parts = [
        Part("bystander_rate", _("Bystander"), AMBER),
        Part("assassin_rate", _("Assassin"), RED),
    ]
    first, *later = each(rows)
    later_guesses = sum(row.guesses for row in later)
    later_rate = sum(row.misses for row in later) / later_guesses
    has_few_guesses = min(first.guesses, later_guesses) < _FEW_GUESSES
    note = sentences(
        _(
            "You miss {first} of your first guesses, and {later} of the rest.",
            first=first.figure,
            later=percent(later_rate),
        ),
        _("With only a few guesses, it may be luck.") if has_few_guesses else "",
    )
    chart = stacked_bars(rows, "guess", parts, full=1)
    return captioned(chart, question, note, describe_bars(rows, "guess"))


def _misses_by_position(evidence: Evidence) -> pd.DataFrame:
    """Return a row for a turn's first guess, its second and so on, as far as any were made."""
    labels = (_("First guess"), _("Second guess"), _("Third guess"), _("Later guesses"))
    rows = []
    for label, position in zip(labels, POSITIONS, strict=True):
        agents, bystanders, assassins = (evidence.count(event, position) for event in GUESS_EVENTS)
        misses = bystanders + assassins
        guesses = agents + misses
        if guesses:
            rows.append(
                {
                    "guess": label,
                    "guesses": guesses,
                    "misses": misses,
                    "bystander_rate": bystanders / guesses,
                    "assassin_rate": assassins / guesses,
                    "figure": percent(misses / guesses),
                    "detail": out_of(misses, guesses),
                }
            )
    return pd.DataFrame(rows)
