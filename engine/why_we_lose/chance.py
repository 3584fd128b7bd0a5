"""How often luck alone would give what was seen."""

from collections.abc import Iterable, Sequence
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

_SMALLEST_CHANCE = 1e-300


class Share(NamedTuple):
    times: int
    of: int

    @property
    def rate(self) -> float:
        return self.times / self.of


def of_excess(strata: Iterable[tuple[Share, Share]]) -> float:
    """The chance that the first shares hold so many of the times, or more, if rates are equal.

    With one stratum this is Fisher's exact test, and with more the exact Mantel–Haenszel test.
    """
    chances, seen = np.ones(1), 0
    for one, other in strata:
        times = one.times + other.times
        least, most = max(0, times - other.of), min(times, one.of)
        # Each hypergeometric term is the one before it times this ratio.
        k = np.arange(least, most, dtype=float)
        ratios = (one.of - k) * (times - k) / ((k + 1) * (other.of - times + k + 1))
        logs = np.concatenate([[0.0], np.cumsum(np.log(ratios))])
        terms = np.exp(logs - logs.max())
        chances = np.convolve(chances, terms / terms.sum())
        seen += one.times - least
    return float(chances[seen:].sum())


def widened(by_luck: float, dispersion: float) -> float:
    """The same chance where games differ `dispersion` times as much as luck would make them."""
    if dispersion <= 1 or by_luck >= 0.5:
        return by_luck
    normal = NormalDist()
    return normal.cdf(normal.inv_cdf(max(by_luck, _SMALLEST_CHANCE)) / sqrt(dispersion))


def of_shortfall(shortfalls: Sequence[float]) -> float:
    """The chance of so large a sum if each were as likely to be a surplus: a sign-flip test."""
    spread = sqrt(sum(shortfall**2 for shortfall in shortfalls))
    return NormalDist().cdf(-sum(shortfalls) / spread) if spread else 1.0
