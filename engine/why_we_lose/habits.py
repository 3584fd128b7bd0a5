"""Finding the clues whose guesses miss more than a pair's others: one giver's, or the big ones."""

from collections.abc import Callable, Iterator

import numpy as np

from ..text.catalogue import _, format_number, ngettext
from .evidence import (
    FEWEST_GAMES,
    GUESS_EVENTS,
    POSITIONS,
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
    """Yield the name and the sentence of each costly habit that the pair's games prove."""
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
    """Make the grouping that sets the guesses on one giver's clues against all the others."""
    return lambda decision: decision.giver == giver


def _group_by_clue_size(decision: Decision) -> bool | None:
    """Return whether a guess was on a big clue, or None if it was beyond any number given."""
    if not decision.clue_number or decision.position > decision.clue_number:
        return None
    return decision.clue_number >= _BIG_CLUE


def _describe_higher_miss_rate(evidence: Evidence, grouping: Grouping) -> dict[str, str] | None:
    """Word both groups' miss rates for a sentence, if the suspected group surely misses more."""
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
    """Return the miss rates of the suspected guesses and of the others, or None if none compare.

    Later guesses miss more for everyone, which would otherwise be blamed on big clues. So first
    guesses are set against first guesses, and so on, and averaged with Mantel–Haenszel weights.
    """
    positions = _positions_in_both_groups(evidence, grouping)
    if not positions:
        return None
    rng = np.random.default_rng(1)

    def count_guess_events(group: bool, position: int) -> list[Resampled]:
        """Count the agents, bystanders and assassins that one group met at one position."""

        def is_included(decision: Decision) -> bool:
            return decision.position == position and grouping(decision) == group

        return [evidence.resampled_count(event, is_included, rng) for event in GUESS_EVENTS]

    # Indexed by group, position, event and resampled history.
    counts = np.array(
        [[count_guess_events(group, position) for position in positions] for group in (True, False)]
    )
    guesses = counts.sum(axis=2)
    agents = counts[:, :, GUESS_EVENTS.index("agent")]
    miss_rates = 1 - agents / guesses
    position_weights = guesses.prod(axis=0) / guesses.sum(axis=0)
    suspected, others = (position_weights * miss_rates).sum(axis=1) / position_weights.sum(axis=0)
    return suspected, others


def _positions_in_both_groups(evidence: Evidence, grouping: Grouping) -> list[int]:
    """Return the positions in a turn at which both groups have a guess, and so can be compared."""
    guesses = [decision for decision in evidence.decisions if decision.event != "stop"]
    seen = {(grouping(guess), guess.position) for guess in guesses}
    return [position for position in POSITIONS if {(True, position), (False, position)} <= seen]
