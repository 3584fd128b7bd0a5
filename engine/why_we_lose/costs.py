"""What a pair's way of guessing has cost. These are counts, and advise nothing."""

from collections.abc import Iterator

from ..duet.game import AGENTS
from ..text.catalogue import format_number, ngettext
from .evidence import GUESS_NUMBERS, Evidence, GameTally


def describe_costs(evidence: Evidence) -> Iterator[str]:
    """Yield a sentence for each way in which the pair has lost games or tokens."""
    late_assassins = sum(evidence.count("assassin", number) for number in GUESS_NUMBERS[1:])
    if late_assassins:
        yield ngettext(
            "You kept guessing and hit an assassin in {some} of {n} game.",
            "You kept guessing and hit an assassin in {some} of {n} games.",
            evidence.games,
            some=format_number(late_assassins),
        )
    extra_tokens = sum(map(_count_extra_tokens, evidence.tallies))
    if extra_tokens:
        yield ngettext(
            "Bystanders cost you {n} extra token after you had used up your mistakes.",
            "Bystanders cost you {n} extra tokens after you had used up your mistakes.",
            extra_tokens,
        )
    slow_games = sum(game.ran_out_of_time and _has_early_stop(game) for game in evidence.tallies)
    if slow_games:
        yield ngettext(
            "You stopped early and then ran out of time in {some} of {n} game.",
            "You stopped early and then ran out of time in {some} of {n} games.",
            evidence.games,
            some=format_number(slow_games),
        )


def _count_extra_tokens(game: GameTally) -> int:
    """Count the bystanders beyond a game's allowed mistakes, each of which cost an extra token.

    The findings tell the pair their sum over all its games.
    """
    return max(game.count_before_sudden_death("bystander") - game.allowed_mistakes, 0)


def _has_early_stop(game: GameTally) -> bool:
    """Return whether the pair ever chose to stop a turn below the pace that its game needs.

    Fifteen agents in nine turns need 1.67 a turn, so there a stop after one agent is early.

    If such a game then ran out of time, the findings count it as one that caution may have cost.
    """
    needed_per_token = AGENTS / game.starting_tokens
    stops = [decision for decision in game.decisions if decision.event == "stop"]
    # A stop in place of the third guess comes after two agents.
    return any(stop.guess_number - 1 < needed_per_token for stop in stops)
