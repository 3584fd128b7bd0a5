"""Finding the clues whose guesses miss more than a pair's others: one giver's, or the big ones."""

from collections.abc import Callable, Iterator

import numpy as np

from ..text.catalogue import _, format_number, ngettext
from .evidence import (
    FEWEST_GAMES,
    GUESS_EVENTS,
    GUESS_NUMBERS,
    Decision,
    Evidence,
    Resampled,
    is_convincing,
)

# A smaller difference may be real, but is not worth changing how one plays.
_LEAST_MISS_GAP = 0.08
_BIG_CLUE = 3

# Puts a guess in the suspected group (True), in the group that it is compared with (False), or in
# neither (None).
Grouping = Callable[[Decision], bool | None]


def find_habits(evidence: Evidence) -> Iterator[tuple[str, str]]:
    """Yield a name and a sentence for each kind of clue on which a pair guesses wrong more often.

    The kinds are one player's clues ("giver"), and clues for 3 or more ("big_clue").
    """
    if evidence.games < FEWEST_GAMES:
        return
    for giver in sorted({decision.giver for decision in evidence.decisions}):
        rates = _describe_higher_miss_rate(evidence, _group_by_giver(giver))
        if rates:
            sentence = _("You miss {often} when {name} gives the clue, and {seldom} otherwise.")
            yield "giver", sentence.format(name=giver, **rates)
    rates = _describe_higher_miss_rate(evidence, _group_by_clue_size)
    if rates:
        sentence = _("You miss {often} on clues for 3 or more, and {seldom} on smaller ones.")
        yield "big_clue", sentence.format(**rates)


def _group_by_giver(giver: str) -> Grouping:
    """Return a test that tells guesses on this player's clues from the rest, to compare them."""
    return lambda decision: decision.giver == giver


def _group_by_clue_size(decision: Decision) -> bool | None:
    """Return whether a guess was on a clue for 3 or more, to compare those with smaller clues'.

    None leaves a guess out of both groups: its clue had no number, or it went beyond the number.
    """
    if not decision.clue_number or decision.guess_number > decision.clue_number:
        return None
    return decision.clue_number >= _BIG_CLUE


def _describe_higher_miss_rate(evidence: Evidence, grouping: Grouping) -> dict[str, str] | None:
    """Put two groups of guesses' miss rates into words, if the first is higher beyond luck.

    `grouping` gives True for the suspected group, such as one player's clues, and False for the
    other. The result fills in a finding: {"often": "40 times in 100", "seldom": "20 in 100"}. It is
    None if there is no convincing difference.
    """
    rates = _compare_miss_rates(evidence, grouping)
    if rates is None:
        return None
    suspected, others = rates
    if not is_convincing(suspected - others, _LEAST_MISS_GAP):
        return None
    suspected_percent = round(100 * suspected.mean())
    others_percent = round(100 * others.mean())
    hundred = format_number(100)
    return {
        "often": ngettext(
            "{n} time in {all}", "{n} times in {all}", suspected_percent, all=hundred
        ),
        "seldom": _("{n} in {all}", n=others_percent, all=hundred),
    }


def _compare_miss_rates(
    evidence: Evidence, grouping: Grouping
) -> tuple[Resampled, Resampled] | None:
    """Return how often the guesses in two groups are wrong, or None if none can be compared.

    `grouping` gives True for the suspected group and False for the other. Each rate is an array,
    with a value for each bootstrap resample of the games.

    Later guesses are wrong more often for everyone, which would otherwise be blamed on big clues.
    So first guesses are set against first guesses, and so on, and averaged with Mantel–Haenszel
    weights.
    """
    guess_numbers = _guess_numbers_in_both_groups(evidence, grouping)
    if not guess_numbers:
        return None
    rng = np.random.default_rng(1)

    def count_guess_events(group: bool, guess_number: int) -> list[Resampled]:
        """Count the agents, bystanders and assassins among one group's nth guesses of a turn."""

        def is_included(decision: Decision) -> bool:
            return decision.guess_number == guess_number and grouping(decision) == group

        return [evidence.resampled_count(event, is_included, rng) for event in GUESS_EVENTS]

    # Indexed by group, guess number, event and resampled history.
    counts = np.array(
        [[count_guess_events(group, number) for number in guess_numbers] for group in (True, False)]
    )
    guesses = counts.sum(axis=2)
    agents = counts[:, :, GUESS_EVENTS.index("agent")]
    miss_rates = 1 - agents / guesses
    weights = guesses.prod(axis=0) / guesses.sum(axis=0)
    suspected, others = (weights * miss_rates).sum(axis=1) / weights.sum(axis=0)
    return suspected, others


def _guess_numbers_in_both_groups(evidence: Evidence, grouping: Grouping) -> list[int]:
    """Return which guesses of a turn (1 for the first) occur in both groups that are compared.

    `grouping` sorts guesses into True and False, such as by who gave the clue. Only like guesses
    are compared, since later ones are wrong more often for everyone.
    """
    guesses = [decision for decision in evidence.decisions if decision.event != "stop"]
    seen = {(grouping(guess), guess.guess_number) for guess in guesses}
    return [
        number for number in GUESS_NUMBERS if (True, number) in seen and (False, number) in seen
    ]
