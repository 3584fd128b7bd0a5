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
from ..duet.missions import format_turns_and_mistakes
from ..text.catalogue import N_, _
from .evidence import (
    FEWEST_GAMES,
    GUESS_EVENTS,
    GUESS_NUMBERS,
    SUDDEN_DEATH,
    Decision,
    Evidence,
    Resampled,
    is_behind,
    is_convincing,
)

_LEAST_GAIN = 0.01
# A second or third guess is a habit when it is made in more than this share of turns.
_HABITUAL_SHARE = 0.1
# By the limit of agents in a turn, and whether keeping to it helps.
_SENTENCES = {
    (1, True): N_("Stop after one agent. Guessing on loses you more games than it wins."),
    (2, True): N_("Stop after two agents. Guessing on loses you more games than it wins."),
    (1, False): N_("Keep your second guesses. They win you more games than they lose."),
    (2, False): N_("Keep your third guesses. They win you more games than they lose."),
}


class Advice(NamedTuple):
    """Whether ending every turn at `limit` agents helps, in the set-up that a pair plays most."""

    limit: int
    helps: bool
    turns: int
    mistakes: int

    @property
    def sentence(self) -> str:
        """The advice in the players' words, with the set-up that it holds for."""
        set_up = format_turns_and_mistakes(self.turns, self.mistakes)
        scope = _("That goes for your usual game: {set_up}.", set_up=set_up)
        return " ".join([_(_SENTENCES[self.limit, self.helps]), scope])


def advise(evidence: Evidence) -> Advice | None:
    """Say whether a pair would win more by stopping sooner, or None if its games cannot tell."""
    limit = _choose_limit_to_test(evidence)
    if limit is None or evidence.games < FEWEST_GAMES:
        return None
    set_ups = Counter((game.starting_tokens, game.allowed_mistakes) for game in evidence.tallies)
    (turns, mistakes), _game_count = set_ups.most_common(1)[0]
    bank = Bank.new(turns, mistakes)
    gain = chance_to_win(evidence, bank, limit) - chance_to_win(evidence, bank)
    if is_convincing(gain, _LEAST_GAIN):
        return Advice(limit, helps=True, turns=turns, mistakes=mistakes)
    if is_convincing(-gain, _LEAST_GAIN):
        return Advice(limit, helps=False, turns=turns, mistakes=mistakes)
    return None


def _choose_limit_to_test(evidence: Evidence) -> int | None:
    """Return after how many agents in a turn a pair might be advised to stop, or None.

    The caller works out whether that would win more games. It must change how the pair plays, so it
    is 2 for a pair that often makes a third guess, or else 1 if it often makes a second.
    """
    guesses = {
        guess_number: sum(evidence.count(event, guess_number) for event in GUESS_EVENTS)
        for guess_number in GUESS_NUMBERS
    }
    for limit in (2, 1):
        if guesses[limit + 1] > _HABITUAL_SHARE * guesses[1]:
            return limit
    return None


def chance_to_win(evidence: Evidence, start: Bank, limit: int = AGENTS) -> Resampled:
    """Return a pair's chance to win a game that begins with the tokens of `start`.

    The pair goes on guessing and stopping as it has, but ends any turn at `limit` agents. The
    result has a value for each bootstrap resample of its games, so that luck can be told from a
    real gain.
    """

    # Measured: this function takes 6 ms with this cache and 100 ms without.
    @cache
    def event_shares(guess_number: int, behind: bool) -> dict[str, Resampled]:
        """Return how likely each outcome of a turn's nth guess is, working it out only once."""
        return _estimate_event_shares(evidence, guess_number, behind)

    # Without this cache, the recursion would visit every possible game.
    @cache
    def chance_from(bank: Bank, agents_left: int, guess_number: int) -> Resampled:
        """Return the chance to win from just before a turn's nth guess, where 1 is the first."""
        if not bank.tokens or not agents_left:
            # In sudden death every guess must find an agent. With none left, this gives 1.
            chance_of_agent = event_shares(SUDDEN_DEATH, behind=True)["agent"]
            return np.asarray(chance_of_agent**agents_left)
        if guess_number > limit:
            return chance_from(bank.after_stop(), agents_left, 1)
        shares = event_shares(guess_number, is_behind(agents_left, bank.tokens))
        next_guess_number = min(guess_number + 1, GUESS_NUMBERS[-1])
        chance: Resampled = shares["agent"] * chance_from(bank, agents_left - 1, next_guess_number)
        if bank.covers_bystander:
            chance += shares["bystander"] * chance_from(bank.after_bystander(), agents_left, 1)
        if "stop" in shares:
            chance += shares["stop"] * chance_from(bank.after_stop(), agents_left, 1)
        return chance

    return chance_from(start, AGENTS, 1)


def _estimate_event_shares(
    evidence: Evidence, guess_number: int, behind: bool
) -> dict[str, Resampled]:
    """Return how often a turn's nth guess is an agent, a bystander or an assassin, or is not made.

    Each share has a value for each bootstrap resample of the pair's games. Pairs dare more when
    short of tokens, so `behind` picks either those moments or the others. A turn cannot be stopped
    before its first guess, so there is then no "stop".
    """
    rng = np.random.default_rng([guess_number, behind])
    events = (*GUESS_EVENTS, "stop") if guess_number > 1 else GUESS_EVENTS

    def is_included(decision: Decision) -> bool:
        return decision.guess_number == guess_number and decision.is_behind == behind

    counts = np.array([evidence.resampled_count(event, is_included, rng) for event in events])
    return dict(zip(events, counts / counts.sum(axis=0), strict=True))
