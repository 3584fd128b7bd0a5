"""What a pair's way of guessing has cost. These are counts, and advise nothing."""

from collections.abc import Iterator

from ..duet.game import AGENTS
from ..text.catalogue import ngettext, spell_number
from .evidence import PLACES, Evidence, Played


def sentences(evidence: Evidence) -> Iterator[str]:
    games = evidence.games
    if ended := sum(evidence.count("assassin", place) for place in PLACES[1:]):
        yield ngettext(
            "You kept guessing and hit an assassin in {some} of {n} game.",
            "You kept guessing and hit an assassin in {some} of {n} games.",
            games,
            some=spell_number(ended),
        )
    if dear := sum(max(game.on_clues("bystander") - game.mistakes, 0) for game in evidence.played):
        yield ngettext(
            "Bystanders cost you {n} extra token after you had used up your mistakes.",
            "Bystanders cost you {n} extra tokens after you had used up your mistakes.",
            dear,
        )
    if late := sum(game.out_of_time and _stopped_early(game) for game in evidence.played):
        yield ngettext(
            "You stopped early and then ran out of time in {some} of {n} game.",
            "You stopped early and then ran out of time in {some} of {n} games.",
            games,
            some=spell_number(late),
        )


def _stopped_early(game: Played) -> bool:
    needed = AGENTS / game.turns
    return any(made.event == "stop" and made.place - 1 < needed for made in game.choices)
