"""What is shown of a pair's evidence: its findings, and the charts behind them."""

from pathlib import Path

from ..charts.comparisons import Bar, Part, bars
from ..charts.shaping import out_of, percent
from ..charts.theme import AMBER, GREEN, GREY, RED, Chart, sentence
from ..text import inline_html
from ..text.catalogue import _, ngettext, spell_number
from . import costs, habits, stopping
from .evidence import GUESSES, PLACES, Evidence

_TEMPLATE = Path(__file__).with_name("findings.html")
# A rate from fewer guesses is drawn pale.
_FEW_GUESSES = 10


def findings_html(evidence: Evidence) -> str:
    found = [told for _habit, told in habits.findings(evidence)]
    facts = list(costs.sentences(evidence))
    if advice := stopping.advice(evidence):
        found.insert(0, advice.sentence)
    return inline_html.render(_TEMPLATE, findings=found, facts=facts)


def figures(evidence: Evidence) -> list[Chart]:
    return [_pace(evidence), _misses(evidence)] if evidence.games else []


def _pace(evidence: Evidence) -> Chart:
    found, needed = evidence.found_a_token, evidence.needed_a_token
    rows = [
        Bar(_("You find"), [Part(found, GREEN)], spell_number(found, "0.00")),
        Bar(_("Your missions need"), [Part(needed, GREY)], spell_number(needed, "0.00")),
    ]
    note = ngettext(
        "Agents found for each token. You have spent {n} token.",
        "Agents found for each token. You have spent {n} tokens.",
        evidence.spent,
    )
    return bars(_("Are we fast enough?"), rows, note)


def _misses(evidence: Evidence) -> Chart:
    question = _("How often does a guess miss?")
    labels = (_("First guess"), _("Second guess"), _("Third guess"), _("Later guesses"))
    counts = {
        label: times
        for label, place in zip(labels, PLACES, strict=True)
        if any(times := [evidence.count(event, place) for event in GUESSES])
    }
    if len(counts) < 2:
        return sentence(question, _("No turn has had a second guess yet."))
    note = _(
        "Later guesses miss more for everyone. In a research study's games, the first three "
        "missed 9, 34 and 60 times in 100."
    )
    if any(sum(times) < _FEW_GUESSES for times in counts.values()):
        note += " " + _("A pale bar rests on fewer than {number} guesses.", number=_FEW_GUESSES)
    rows = [_miss_bar(label, *times) for label, times in counts.items()]
    return bars(question, rows, note, full=1, legend={_("Bystander"): AMBER, _("Assassin"): RED})


def _miss_bar(label: str, agents: int, bystanders: int, assassins: int) -> Bar:
    misses = bystanders + assassins
    guesses = agents + misses
    pale = guesses < _FEW_GUESSES
    parts = [Part(bystanders / guesses, AMBER, pale), Part(assassins / guesses, RED, pale)]
    return Bar(label, parts, percent(misses / guesses), out_of(misses, guesses))
