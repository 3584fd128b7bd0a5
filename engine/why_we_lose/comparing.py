"""Two kinds of guess set side by side."""

from collections import defaultdict
from collections.abc import Callable, Collection
from typing import NamedTuple

from . import chance
from .chance import Share
from .evidence import Evidence, Guess

Choice = Callable[[Guess], bool]
MISSES = ("bystander", "assassin")


class Comparison(NamedTuple):
    one: Share
    other: Share
    # The chance that luck alone would put `one` so far above `other`.
    by_luck: float


class _Sorted(NamedTuple):
    stratum: int
    # 0 for the one kind, and 1 for the other.
    kind: int
    counted: bool


def compare(
    evidence: Evidence,
    one: Choice,
    other: Choice,
    counted: Collection[str] = MISSES,
    place_by_place: bool = True,
) -> Comparison:
    """Of guesses on clues. `place_by_place` sets first guesses against first guesses, and so on.

    Otherwise one habit, of guessing too long, would be found again in whoever gives long clues.
    """
    compared = {
        guess: _Sorted(guess.place * place_by_place, int(other(guess)), guess.event in counted)
        for guess in evidence.guesses
        if guess.place and (one(guess) or other(guess))
    }
    strata: defaultdict[int, list[Share]] = defaultdict(lambda: [Share(0, 0), Share(0, 0)])
    for guess, (stratum, kind, is_counted) in compared.items():
        share, times = strata[stratum][kind], evidence.guesses[guess]
        strata[stratum][kind] = Share(share.times + times * is_counted, share.of + times)
    totals = [
        Share(sum(s[kind].times for s in strata.values()), sum(s[kind].of for s in strata.values()))
        for kind in (0, 1)
    ]
    exact = chance.of_excess((first, second) for first, second in strata.values())
    by_luck = chance.widened(exact, _dispersion(evidence, compared, strata))
    return Comparison(totals[0], totals[1], by_luck)


def _dispersion(
    evidence: Evidence, compared: dict[Guess, _Sorted], strata: dict[int, list[Share]]
) -> float:
    """How much the difference varies from game to game, over what luck in single guesses gives.

    A hard board or a tired giver spoils a whole game's guesses, and must count as one game.
    """
    residuals = {}
    for guess, (stratum, kind, is_counted) in compared.items():
        shares = strata[stratum]
        weight = kind - shares[1].of / (shares[0].of + shares[1].of)
        residuals[guess] = weight * (is_counted - shares[kind].rate)
    by_guesses = sum(residual**2 * evidence.guesses[guess] for guess, residual in residuals.items())
    if not by_guesses or evidence.games < 2:
        return 1.0
    by_games = sum(
        sum(residuals.get(guess, 0) * times for guess, times in game.items()) ** 2
        for game in evidence.by_game
    )
    return by_games * evidence.games / (evidence.games - 1) / by_guesses
