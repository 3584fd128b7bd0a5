"""What is shown of a pair's evidence: its findings, and the charts behind them."""

from pathlib import Path

import pandas as pd

from ..charts.chart_data import row_tuples
from ..charts.comparisons import BarSegment, bar_chart, describe_bars, stacked_bar_chart
from ..charts.phrases import format_out_of, format_percent, join_sentences
from ..charts.theme import AMBER, GREEN, GREY, RED, Chart, add_caption, sentence_chart
from ..text import inline_html
from ..text.catalogue import _, format_number
from . import costs, habits, stopping
from .evidence import GUESS_EVENTS, GUESS_NUMBERS, Evidence

_TEMPLATE = Path(__file__).with_name("findings.html")
# A rate from fewer guesses than this comes with a warning.
_FEW_GUESSES = 10


def render_findings(evidence: Evidence) -> str:
    """Draw as HTML why a pair loses at Duet.

    First comes any advice on when to stop guessing, then the kinds of clue on which it guesses
    wrong more often, and then counts of what its guessing has cost.
    """
    findings = [sentence for _habit, sentence in habits.find_habits(evidence)]
    advice = stopping.advise(evidence)
    if advice:
        findings.insert(0, advice.sentence)
    facts = list(costs.describe_costs(evidence))
    return inline_html.render(_TEMPLATE, findings=findings, facts=facts)


def draw_charts(evidence: Evidence) -> list[Chart]:
    """Chart a pair's agents per token and its wrong guesses, or nothing if it tracked no game."""
    if not evidence.games:
        return []
    return [_pace_chart(evidence), _misses_chart(evidence)]


def _pace_chart(evidence: Evidence) -> Chart:
    """Chart the agents that a pair finds for each token, beside what its missions need."""
    found = format_number(evidence.agents_found_per_token, "0.00")
    needed = format_number(evidence.agents_needed_per_token, "0.00")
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
    chart = bar_chart(rows, "pace", "agents_per_token", [GREEN, GREY])
    return add_caption(chart, _("Are we fast enough?"), note, describe_bars(rows, "pace"))


def _misses_chart(evidence: Evidence) -> Chart:
    """Chart how often a turn's first, second and later guesses meet a bystander or an assassin."""
    question = _("How often does a guess miss?")
    rows = _misses_by_guess_number(evidence)
    if len(rows) < 2:
        return sentence_chart(question, _("No turn has had a second guess yet."), rows)
    parts = [
        BarSegment("bystander_rate", _("Bystander"), AMBER),
        BarSegment("assassin_rate", _("Assassin"), RED),
    ]
    first, *later = row_tuples(rows)
    later_guesses = sum(row.guesses for row in later)
    later_rate = sum(row.misses for row in later) / later_guesses
    has_few_guesses = min(first.guesses, later_guesses) < _FEW_GUESSES
    note = join_sentences(
        _(
            "You miss {first} of your first guesses, and {later} of the rest.",
            first=first.figure,
            later=format_percent(later_rate),
        ),
        _("With only a few guesses, it may be luck.") if has_few_guesses else "",
    )
    chart = stacked_bar_chart(rows, "guess", parts, full=1)
    return add_caption(chart, question, note, describe_bars(rows, "guess"))


def _misses_by_guess_number(evidence: Evidence) -> pd.DataFrame:
    """Return how often a turn's first guess, its second and so on met a bystander or an assassin.

    There is a row for each that was ever made, with the columns that the chart of misses needs.
    """
    labels = (_("First guess"), _("Second guess"), _("Third guess"), _("Later guesses"))
    rows = []
    for label, number in zip(labels, GUESS_NUMBERS, strict=True):
        agents, bystanders, assassins = (evidence.count(event, number) for event in GUESS_EVENTS)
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
                    "figure": format_percent(misses / guesses),
                    "detail": format_out_of(misses, guesses),
                }
            )
    return pd.DataFrame(rows)
