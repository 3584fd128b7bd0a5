"""Fixes that change no turn's course: its clue, and the cards of agents that were counted."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, Self

from ..errors import IllegalMove
from ..rules.events import Fix
from ..text.catalogue import _
from .game import Game
from .moves import Clue, Cover, Credit, StillOpen

_SAID = r"([0-9]{1,2})\|([^|]*)\|([0-9]{0,9})"


@dataclass(frozen=True)
class EditClue(Fix):
    # Counted from 0.
    turn: int
    # Which of the turn's clues, from 0, then its word and number, joined by bars.
    # With no word it is removed.
    said: str

    def rewrite(self, steps: Sequence[Any]) -> list[tuple[Any, datetime]]:
        game = steps[-1].after if steps else None
        if not isinstance(game, Game) or self.turn not in range(len(game.turns_so_far)):
            raise IllegalMove(_("There is no such turn."))
        turn, parts = game.turns_so_far[self.turn], re.fullmatch(_SAID, self.said)
        if not parts or int(parts[1]) >= max(len(turn.clues), bool(parts[2])):
            raise IllegalMove(_("That turn cannot be changed like that."))
        new = Clue(game.sides[turn.giver][0], parts[2], int(parts[3]) if parts[3] else None)
        place = sum(len(earlier.clues) for earlier in game.log[: self.turn]) + int(parts[1])
        if turn.clues:
            at = [n for n, step in enumerate(steps) if isinstance(step.move, Clue)][place]
        else:
            at = next(n for n, step in enumerate(steps) if step.after.turns_so_far[self.turn :])
        old, shift = steps[at].move if turn.clues else None, bool(new.word) - bool(turn.clues)
        moves = [(step.move, step.at) for step in steps[:at]]
        moves += [(new, steps[at].at)] if new.word else []
        for move, _before, _after, when in steps[at + bool(old) :]:
            if isinstance(move, StillOpen) and int(move.clue) >= place:
                if int(move.clue) == place and not new.word:
                    continue
                move = replace(move, clue=str(int(move.clue) + shift))
            elif isinstance(move, Credit) and old and new.word and move.word == old.word:
                move = replace(move, word=new.word)
            moves.append((move, when))
        return moves


@dataclass(frozen=True)
class CoverCards(Fix):
    """Several covers, which one Undo takes back."""

    # Their numbers, joined by spaces.
    cards: str

    def moved(self, places: Sequence[int]) -> Self:
        return replace(self, cards=" ".join(str(places[int(n)]) for n in self.cards.split()))

    def rewrite(self, steps: Sequence[Any]) -> list[tuple[Any, datetime]]:
        if not steps:
            raise IllegalMove(_("Every agent found so far is already on the board."))
        covers = [(Cover(int(card)), steps[-1].at) for card in self.cards.split()]
        return [(step.move, step.at) for step in steps] + covers
