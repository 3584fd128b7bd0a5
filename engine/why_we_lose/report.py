"""What is shown of a pair's evidence: its findings, and the charts behind them."""

from pathlib import Path

import pandas as pd

from ..charts.comparisons import Part, bars, describe_bars, stacked_bars
from ..charts.shaping import each, out_of, percent, sentences
from ..charts.theme import AMBER, GREEN, GREY, RED, Chart, captioned, sentence
from ..text import inline_html
from ..text.catalogue import _, spell_number
from . import costs, habits, stopping
from .evidence import GUESSES, PLACES, Evidence

_TEMPLATE = Path(__file__).with_name("findings.html")
# A rate from fewer guesses than this comes with a warning.
_FEW_GUESSES = 10


def findings_html(evidence: Evidence) -> str:
    found = [finding for _habit, finding in habits.findings(evidence)]
    facts = list(costs.sentences(evidence))
    if advice := stopping.advice(evidence):
        found.insert(0, advice.sentence)
    return inline_html.render(_TEMPLATE, findings=found, facts=facts)


def figures(evidence: Evidence) -> list[Chart]:
    return [_pace(evidence), _misses(evidence)] if evidence.games else []


def _pace(evidence: Evidence) -> Chart:
    rates = [evidence.found_a_token, evidence.needed_a_token]
    found, needed = (spell_number(rate, "0.00") for rate in rates)
    rows = pd.DataFrame(
        {
            "pace": [_("You find"), _("Your missions need")],
            "agents_per_token": rates,
            "figure": [found, needed],
        }
    )
    note = _(
        "You find {found} agents for each token, and need {needed}.", found=found, needed=needed
    )
    chart = bars(rows, "pace", "agents_per_token", [GREEN, GREY])
    return captioned(chart, _("Are we fast enough?"), note, describe_bars(rows, "pace"))


def _misses(evidence: Evidence) -> Chart:
    question = _("How often does a guess miss?")
    rows = _misses_by_place(evidence)
    if len(rows) < 2:
        return sentence(question, _("No turn has had a second guess yet."), rows)
    parts = [
        Part("bystander_rate", _("Bystander"), AMBER),
        Part("assassin_rate", _("Assassin"), RED),
    ]
    first, *later = each(rows)
    later_guesses = sum(row.guesses for row in later)
    later_rate = sum(row.misses for row in later) / later_guesses
    has_few = min(first.guesses, later_guesses) < _FEW_GUESSES
    note = sentences(
        _(
            "You miss {first} of your first guesses, and {later} of the rest.",
            first=first.figure,
            later=percent(later_rate),
        ),
        _("With only a few guesses, it may be luck.") if has_few else "",
    )
    chart = stacked_bars(rows, "guess", parts, full=1)
    return captioned(chart, question, note, describe_bars(rows, "guess"))


def _misses_by_place(evidence: Evidence) -> pd.DataFrame:
    """Return a row for a turn's first guess, its second and so on, as far as any were made."""
    labels = (_("First guess"), _("Second guess"), _("Third guess"), _("Later guesses"))
    rows = []
    for label, place in zip(labels, PLACES, strict=True):
        agents, bystanders, assassins = (evidence.count(event, place) for event in GUESSES)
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
