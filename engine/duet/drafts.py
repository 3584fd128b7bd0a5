"""A game taken apart into turns that can be edited, and put together again as moves."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from ..errors import IllegalMove
from .game import AGENTS_A_SIDE, Ending, Game
from .moves import (
    Agent,
    Assassin,
    Bystander,
    Clue,
    Cover,
    Credit,
    Giving,
    Guess,
    InvalidClue,
    SideDone,
    StillOpen,
    Stop,
)

MISSES = (Bystander, Assassin)
_GUESSES = (Agent, Guess, *MISSES)
Timed = tuple[Any, datetime]


@dataclass
class Draft:
    """A turn with its ending spelt out, and what was entered before the next one began."""

    # None for sudden death, where each guess names its own side.
    giver: int | None
    moves: list[Timed]
    at: datetime
    # As the list shows it before the edit.
    number: int
    # When it is not its giver's clue: whether that shows the other side to be finished, if it
    # can be, and failing that, whether the turn goes to the other side.
    may_show_finish: bool = True
    may_pass: bool = False

    def places(self, *kinds: type) -> list[int]:
        return [n for n, (move, _at) in enumerate(self.moves) if isinstance(move, kinds)]

    def cards(self, *kinds: type) -> list[int | None]:
        return [self.moves[n][0].card for n in self.places(*kinds)]

    @property
    def agent_cards(self) -> list[int | None]:
        return self.cards(Agent)

    @property
    def found_earlier(self) -> list[int | None]:
        return self.cards(Cover)

    @property
    def declares_finished(self) -> bool:
        return bool(self.places(SideDone))

    @property
    def ending(self) -> Any:
        return next((self.moves[n][0] for n in self.places(Stop, *MISSES)), None)

    @property
    def first_guess(self) -> int:
        return [*self.places(*_GUESSES, Stop, SideDone), len(self.moves)][0]

    @property
    def plays(self) -> list[int]:
        """Where its clues, penalties and guesses stand."""
        return self.places(*_GUESSES, Clue, InvalidClue)

    @property
    def splits(self) -> list[int]:
        """After how many agents another turn could have begun."""
        last = max(self.plays, default=0)
        return [0, *(count for count, n in enumerate(self.places(Agent), 1) if n < last)]

    def put(self, place: int, move: object) -> None:
        self.moves.insert(
            place, (move, self.moves[max(place - 1, 0)][1] if self.moves else self.at)
        )

    def end(self, ending: object) -> None:
        place = max(self.plays, default=-1) + 1
        if endings := self.places(Stop, *MISSES):
            del self.moves[place := endings[0]]
        if ending:
            self.put(place, ending)


class InTheWay(IllegalMove):
    """A move of an edited game that the rules refuse, with the position that it was made in."""

    def __init__(self, cause: str, game: Game, move: Any, draft: Draft) -> None:
        super().__init__(cause)
        self.game = game
        self.move = move
        self.draft = draft

    @property
    def giver(self) -> int | None:
        """The side on whose clue the move was made, if it was made on one."""
        return _giver_of(self.game, self.move)


def drafts_of(steps: Sequence[Any]) -> list[Draft]:
    """One for each turn so far, and then one for sudden death, if it has begun."""
    if not steps:
        return []
    game = steps[-1].after
    givers = [*(turn.giver for turn in game.turns_so_far), *[None] * game.sudden_death]
    drafts = [Draft(giver, [], steps[-1].at, number) for number, giver in enumerate(givers, 1)]
    for move, before, after, at in steps if drafts else ():
        if isinstance(move, Giving):
            continue
        draft = drafts[-1 if before.sudden_death else max(len(after.turns_so_far) - 1, 0)]
        draft.at = draft.at if draft.moves else at
        draft.moves.append((move, at))
        # Ruling: it keeps its ending as a stop. A win that is taken away leaves the turn open.
        has_ended = len(after.log) > len(before.log) and not after.over
        if has_ended and after.log[-1].ending is Ending.STOP and not isinstance(move, Stop):
            draft.end(Stop(game.sides[1 - after.log[-1].giver][0]))
    return drafts


def moves_of(drafts: list[Draft], steps: Sequence[Any]) -> list[Timed]:
    moves: list[Timed] = []
    game = steps[0].before
    for draft in drafts:
        giver, turns_before = draft.giver, len(game.log)
        if giver is not None and game.givers and giver not in game.givers:
            if draft.may_show_finish and _may_have_finished(game, 1 - giver):
                moves.append((SideDone(game.sides[1 - giver][0]), draft.at))
                game = game.play(moves[-1][0])
            elif draft.may_pass:
                giver = game.givers[0]
        for entered, at in draft.moves:
            is_over = len(game.log) > turns_before
            for move in _needed(game, _given_by(game, entered, giver), is_over):
                moves.append((move, at))
                game = _played(game, move, draft)
    if isinstance(steps[-1].move, Giving):
        moves.append((steps[-1].move, steps[-1].at))
    return moves


def _played(game: Game, move: Any, draft: Draft) -> Game:
    try:
        return game.play(move)
    except IllegalMove as cause:
        raise InTheWay(str(cause), game, move, draft) from None


def _may_have_finished(game: Game, side: int) -> bool:
    return not game.key and not game.turn and game.may_finish(side)


def _given_by(game: Game, move: Any, giver: int | None) -> Any:
    if giver is None or _giver_of(game, move) in (None, giver):
        return move
    if isinstance(move, Clue | InvalidClue):
        return replace(move, giver=game.sides[giver][0])
    return replace(move, guesser=game.sides[1 - giver][0])


def _giver_of(game: Game, move: Any) -> int | None:
    if isinstance(move, Clue | InvalidClue):
        return game.side_of(move.giver)
    return 1 - game.side_of(move.guesser) if isinstance(move, (*_GUESSES, Stop)) else None


def _needed(game: Game, move: Any, turn_is_over: bool) -> Iterator[Any]:
    """The move, unless the rules have now made it themselves, after what they no longer make."""
    if isinstance(move, Stop) and turn_is_over and game.log[-1].ending is Ending.STOP:
        return
    if isinstance(move, SideDone | Credit | StillOpen) and game.over:
        return
    if isinstance(move, SideDone) and game.finished == game.side_of(move.giver):
        return
    if game.turn and game.may_stop and _giver_of(game, move) == 1 - game.turn.giver:
        # Guesses of sudden death, which now has a turn before it.
        yield Stop(game.sides[1 - game.turn.giver][0])
    yield move


def could_finish(steps: Sequence[Any], turn: int) -> list[int]:
    """The sides that could newly be said to have been finished in that turn."""
    states = (step.after for step in steps if not step.before.sudden_death)
    then = [game for game in states if len(game.turns_so_far) == turn + 1][-1]
    unsaid = replace(then, finished=None)
    is_known = then.key or then.over or AGENTS_A_SIDE in then.found
    return [s for s in (0, 1) if not is_known and s != then.finished and unsaid.may_finish(s)]
