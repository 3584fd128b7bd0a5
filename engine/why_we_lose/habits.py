"""Clues whose guesses miss more than the pair's others. docs/findings.md gives the method."""

from collections.abc import Callable, Iterator

import numpy as np

from ..text.catalogue import _, ngettext, spell_number
from .evidence import FEWEST_GAMES, GUESSES, PLACES, Choice, Evidence, Redrawn, is_sure

# A smaller difference may be real, but is not worth changing how one plays.
_LEAST_MISS_GAP = 0.08
_BIG_CLUE = 3

# True and False are the two kinds of guess that are compared, and None is neither.
Sorting = Callable[[Choice], bool | None]


def findings(evidence: Evidence) -> Iterator[tuple[str, str]]:
    """Each habit's name and sentence."""
    if evidence.games < FEWEST_GAMES:
        return
    for giver in sorted({made.giver for made in evidence.choices}):
        if rates := _misses_more(evidence, _given_by(giver)):
            finding = _("You miss {often} when {name} gives the clue, and {seldom} otherwise.")
            yield "giver", finding.format(name=giver, **rates)
    if rates := _misses_more(evidence, _is_on_big_clue):
        finding = _("You miss {often} on clues for 3 or more, and {seldom} on smaller ones.")
        yield "big_clue", finding.format(**rates)


def _given_by(giver: str) -> Sorting:
    return lambda made: made.giver == giver


def _is_on_big_clue(made: Choice) -> bool | None:
    return made.number >= _BIG_CLUE if made.number and made.place <= made.number else None


def _misses_more(evidence: Evidence, kind_of: Sorting) -> dict[str, str] | None:
    """First guesses are set against first guesses, and so on, with Mantel–Haenszel weights.

    Later guesses miss more for everyone, which would otherwise be blamed on long clues.
    """
    dice = np.random.default_rng(1)

    def redrawn(kind: bool, place: int) -> list[Redrawn]:
        return [
            evidence.redrawn(event, lambda made: (kind_of(made), made.place) == (kind, place), dice)
            for event in GUESSES
        ]

    met = {(kind_of(made), made.place) for made in evidence.choices if made.event != "stop"}
    places = [place for place in PLACES if {(True, place), (False, place)} <= met]
    if not places:
        return None
    # By kind, place, event and redraw.
    times = np.array([[redrawn(kind, place) for place in places] for kind in (True, False)])
    guesses = times.sum(axis=2)
    weights = guesses.prod(axis=0) / guesses.sum(axis=0)
    often, seldom = (weights * (1 - times[:, :, 0] / guesses)).sum(axis=1) / weights.sum(axis=0)
    if not is_sure(often - seldom, _LEAST_MISS_GAP):
        return None
    high, low, scale = round(100 * often.mean()), round(100 * seldom.mean()), spell_number(100)
    return {
        "often": ngettext("{n} time in {all}", "{n} times in {all}", high, all=scale),
        "seldom": _("{n} in {all}", n=low, all=scale),
    }
