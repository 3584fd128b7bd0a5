"""Putting an earlier go right. The later ones stand."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from ..errors import IllegalMove
from ..players import names
from ..rules.events import Fix
from ..text.catalogue import _
from .game import Game
from .moves import DISCARDED, STANDS, Gave, Guessed, Missed, Move, Setting, Skipped, WrongGuess


def _game_with(steps: Sequence[Any], go: int) -> Game:
    game = steps[-1].after if steps else None
    if not isinstance(game, Game) or go not in range(len(game.goes)):
        raise IllegalMove(_("There is no such quest."))
    return game


def _last_step_of(steps: Sequence[Any], go: int) -> int:
    return next(n for n, step in enumerate(steps) if len(step.after.goes) > go)


def _with_ending(steps: Sequence[Any], go: int, ending: Move) -> list[tuple[Any, datetime]]:
    """Every step's move and time, with `ending` in place of the move that ended the go."""
    last = _last_step_of(steps, go)
    return [(ending if n == last else step.move, step.at) for n, step in enumerate(steps)]


def _without_its_clue(steps: Sequence[Any], go: int) -> list[Any]:
    """A fixed go holds its clue in its ending alone."""
    return [
        step._replace(move=Setting(step.move.setter))
        if isinstance(step.move, Gave) and len(step.before.goes) == go
        else step
        for step in steps
    ]


@dataclass(frozen=True)
class FixGo(Fix):
    # Counted from 0, through all levels.
    go: int
    outcome: str
    guesser: str = ""

    def rewrite(self, steps: Sequence[Any]) -> list[tuple[Any, datetime]]:
        game = _game_with(steps, self.go)
        last, go = _last_step_of(steps, self.go), game.goes[self.go]
        setter, before = go.setter, steps[last].before
        first_attempt = [] if before.last_attempt else [WrongGuess(setter)]
        endings: dict[str, list[Move]] = {
            "guessed": [Guessed(setter, self.guesser, said=go.said)],
            "missed": [Missed(setter, said=go.said)],
            "skipped": [Skipped(setter, said=go.said)],
            "wrong": [*first_attempt, WrongGuess(setter, said=go.said)],
        }
        if self.outcome not in endings:
            raise IllegalMove(_("A quest cannot end like that."))
        earlier = _without_its_clue(steps[:last], self.go)
        if self.outcome == "skipped" and before.last_attempt:  # With no clue, nobody tried.
            earlier = [
                step
                for step in earlier
                if len(step.before.goes) < self.go or not isinstance(step.move, WrongGuess)
            ]
        return [
            *((step.move, step.at) for step in earlier),
            *((move, steps[last].at) for move in endings[self.outcome]),
            *((step.move, step.at) for step in steps[last + 1 :]),
        ]


@dataclass(frozen=True)
class FixClue(Fix):
    """Adds, changes or removes a go's clue and quest."""

    go: int
    said: str

    def rewrite(self, steps: Sequence[Any]) -> list[tuple[Any, datetime]]:
        go = _game_with(steps, self.go).goes[self.go]
        if not isinstance(go.move, Guessed | Missed | WrongGuess):
            raise IllegalMove(_("{setter} found no clue", setter=go.setter))
        ending = replace(go.move, said=self.said)
        if isinstance(ending, Guessed) and ending.decision == STANDS:
            ending = replace(ending, decision="")  # It was other words that the table let stand.
        return _with_ending(_without_its_clue(steps, self.go), self.go, ending)


@dataclass(frozen=True)
class Settle(Fix):
    """Ends a dispute about a guessed go's clue. Ruling: it stands, or both cards are discarded."""

    go: int
    decision: str

    def rewrite(self, steps: Sequence[Any]) -> list[tuple[Any, datetime]]:
        go = _game_with(steps, self.go).goes[self.go]
        if self.decision not in (STANDS, DISCARDED):
            raise IllegalMove(_("A quest cannot end like that."))
        if not isinstance(go.move, Guessed):
            raise IllegalMove(_("Nobody guessed {setter}'s quest", setter=go.setter))
        return _with_ending(steps, self.go, replace(go.move, decision=self.decision))


def possible_setters(game: Game, number: int) -> list[str]:
    """A level that is over was played by those who had a go in it."""
    go = game.goes[number]
    setters = [other.setter for other in game.goes if other.level == go.level]
    able = game.drawn[-1] if go.level == game.level else setters
    return [player for player in go.present if player in able]


@dataclass(frozen=True)
class FixSetter(Fix):
    """Each has one go on a level, so the two setters trade places on it."""

    go: int
    setter: str

    def rewrite(self, steps: Sequence[Any]) -> list[tuple[Any, datetime]]:
        game = _game_with(steps, self.go)
        go, setter = game.goes[self.go], names.find(self.setter, game.players)
        if setter not in possible_setters(game, self.go):
            raise IllegalMove(_("{player} holds no cards on this level.", player=setter))
        traded = {go.setter: setter, setter: go.setter}

        def fixed(move: Any) -> Any:
            if not isinstance(move, Guessed | Missed | Skipped | WrongGuess | Setting | Gave):
                return move
            old = move.setter and names.find(move.setter, game.players)
            new = traded.get(old, old)
            if isinstance(move, Guessed) and names.find(move.guesser, game.players) == new:
                # They were tapped the wrong way round.
                return replace(move, setter=new, guesser=old)
            return replace(move, setter=new)

        return [(fixed(s.move) if s.before.level == go.level else s.move, s.at) for s in steps]
