"""Whether stopping sooner would win a pair more games. docs/findings.md gives the method.

Only guesses that were made can be judged. Those that were passed up may have been blind, so
nothing here says to guess more. Sudden death is counted apart, and so are turns in which two
agents a token would no longer do, because pairs dare more then.
"""

from collections import Counter
from functools import cache
from typing import NamedTuple

import numpy as np

from ..duet.bank import Bank
from ..duet.game import AGENTS
from ..duet.missions import spell_numbers
from ..text.catalogue import N_, _
from .evidence import (
    FEWEST_GAMES,
    GUESSES,
    PLACES,
    SUDDEN_DEATH,
    Choice,
    Evidence,
    Redrawn,
    is_behind,
    is_sure,
)

_LEAST_GAIN = 0.01
# A guess is a habit when it is made in this share of turns.
_HABIT = 0.1
_SENTENCES = {
    (1, True): N_("Stop after one agent. Guessing on loses you more games than it wins."),
    (2, True): N_("Stop after two agents. Guessing on loses you more games than it wins."),
    (1, False): N_("Keep your second guesses. They win you more games than they lose."),
    (2, False): N_("Keep your third guesses. They win you more games than they lose."),
}


class Advice(NamedTuple):
    """On ending every turn at `most` agents, in the set-up that the pair plays most."""

    most: int
    helps: bool
    turns: int
    mistakes: int

    @property
    def sentence(self) -> str:
        set_up = spell_numbers(self.turns, self.mistakes)
        scope = _("That goes for your usual game: {set_up}.", set_up=set_up)
        return " ".join([_(_SENTENCES[self.most, self.helps]), scope])


def advice(evidence: Evidence) -> Advice | None:
    """None where the games cannot tell."""
    made = {place: sum(evidence.count(event, place) for event in GUESSES) for place in PLACES}
    most = next((most for most in (2, 1) if made[most + 1] > _HABIT * made[1]), None)
    if most is None or evidence.games < FEWEST_GAMES:
        return None
    [(set_up, _games)] = Counter((g.turns, g.mistakes) for g in evidence.played).most_common(1)
    bank = Bank.new(*set_up)
    gain = chance_to_win(evidence, bank, most) - chance_to_win(evidence, bank)
    if is_sure(gain, _LEAST_GAIN) or is_sure(-gain, _LEAST_GAIN):
        return Advice(most, bool(gain.mean() > 0), *set_up)
    return None


def chance_to_win(evidence: Evidence, start: Bank, most: int = AGENTS) -> Redrawn:
    """Of a pair that goes on guessing and stopping as it has, but never past `most` agents."""

    @cache
    def shares(place: int, behind: bool) -> Redrawn:
        dice = np.random.default_rng([place, behind])
        events = (*GUESSES, "stop") if place > 1 else GUESSES

        def is_here(made: Choice) -> bool:
            return (made.place, made.behind) == (place, behind)

        times = np.array([evidence.redrawn(event, is_here, dice) for event in events])
        return np.asarray(times / times.sum(axis=0))

    @cache
    def chance(bank: Bank, to_find: int, place: int) -> Redrawn:
        if not bank.tokens or not to_find:
            return np.asarray(shares(SUDDEN_DEATH, True)[0] ** to_find)
        if place > most:
            return chance(bank.after_stop(), to_find, 1)
        agent, bystander, _assassin, *stop = shares(place, is_behind(to_find, bank.tokens))
        won: Redrawn = agent * chance(bank, to_find - 1, min(place + 1, PLACES[-1]))
        if bank.covers_bystander:
            won += bystander * chance(bank.after_bystander(), to_find, 1)
        if stop:
            won += stop[0] * chance(bank.after_stop(), to_find, 1)
        return won

    return chance(start, AGENTS, 1)
