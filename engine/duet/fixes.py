"""Format 2's fix of a turn, which stored journals replay. turn_edits.py makes today's."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, Self

from ..errors import IllegalMove
from ..rules.events import Fix
from ..text.catalogue import _
from .game import Game
from .moves import Agent, Assassin, Bystander, Move, Stop

ADD_AGENT, REMOVE_AGENT = "add_agent", "remove_agent"


def _places(steps: Sequence[Any], turn: int) -> list[int]:
    """Where that turn's moves stand among the steps."""
    befores = enumerate(step.before for step in steps)
    return [n for n, before in befores if len(before.log) == turn and not before.sudden_death]


def _has_own_ending(steps: Sequence[Any], turn: int) -> bool:
    """Not so a turn under way, or one that the rules ended, as when a side is finished."""
    places = _places(steps, turn)
    return bool(places) and isinstance(steps[places[-1]].move, Stop | Bystander | Assassin)


@dataclass(frozen=True)
class FixTurn(Fix):
    # Counted from 0.
    turn: int
    # add_agent, remove_agent, stop, bystander or assassin; then a space and the card, if known.
    change: str

    @property
    def what(self) -> str:
        return self.change.partition(" ")[0]

    @property
    def card(self) -> int | None:
        card = self.change.partition(" ")[2]
        return int(card) if card.isdecimal() else None

    def moved(self, places: Sequence[int]) -> Self:
        if self.card is None:
            return self
        return replace(self, change=f"{self.what} {places[self.card]}")

    def rewrite(self, steps: Sequence[Any]) -> list[tuple[Any, datetime]]:
        game = steps[-1].after if steps else None
        if not isinstance(game, Game) or self.turn not in range(len(game.turns_so_far)):
            raise IllegalMove(_("There is no such turn."))
        if game.key:
            raise IllegalMove(_("What Tableside has revealed of the key cannot be edited."))
        moves = [(step.move, step.at) for step in steps]
        places, turn = _places(steps, self.turn), game.turns_so_far[self.turn]
        last, guesser = places[-1], game.sides[1 - turn.giver][0]
        card = turn.card if self.card is None else self.card
        endings: dict[str, Move] = {
            "stop": Stop(guesser),
            "bystander": Bystander(guesser, card),
            "assassin": Assassin(guesser, card),
        }
        if self.what == ADD_AGENT:
            moves.insert(last if turn.ending else last + 1, (Agent(guesser), steps[last].at))
        elif self.what == REMOVE_AGENT:
            agents = [n for n in places if isinstance(steps[n].move, Agent)]
            if not (found := [n for n in agents if steps[n].move.card == self.card]):
                raise IllegalMove(_("That turn found no such agent."))
            del moves[found[-1]]
        elif self.what in endings and _has_own_ending(steps, self.turn):
            moves[last] = endings[self.what], steps[last].at
        else:
            raise IllegalMove(_("That turn's ending cannot be changed."))
        return moves
