"""Editing any part of a turn. The other turns keep their givers, agents and endings."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, Self

from ..errors import IllegalMove
from ..rules.events import Fix
from ..text.catalogue import _
from . import refused_fixes
from .drafts import MISSES, Draft, InTheWay, drafts_of, moves_of
from .game import Game
from .moves import Agent, Assassin, Bystander, Cover, InvalidClue, SideDone, Stop

_MISS_NAMED = {"bystander": Bystander, "assassin": Assassin}
_ON_CARDS = {"remove_agent", "bystander", "assassin", "word", "uncover"}
_BESIDE_THE_KEY = {"add_penalty", "remove_penalty"}


@dataclass(frozen=True)
class EditTurn(Fix):
    # Counted from 0. Sudden death comes after the last turn.
    turn: int
    # Made together, and joined by commas. docs/files.md lists them.
    changes: str

    def _parsed(self) -> list[tuple[str, list[int]]]:
        parts = [change.split() or [""] for change in self.changes.split(",")]
        if not all(n.isdecimal() and len(n) < 3 for part in parts for n in part[1:]):
            raise _no_such_change()
        return [(what, list(map(int, numbers))) for what, *numbers in parts]

    def moved(self, places: Sequence[int]) -> Self:
        changes = (
            [what, *(places[n] if what in _ON_CARDS else n for n in numbers)]
            for what, numbers in self._parsed()
        )
        return replace(self, changes=", ".join(" ".join(map(str, part)) for part in changes))

    def rewrite(self, steps: Sequence[Any]) -> list[tuple[Any, datetime]]:
        game = steps[-1].after if steps else None
        if not isinstance(game, Game):
            raise IllegalMove(_("There is no such turn."))
        drafts = drafts_of(steps)
        for what, numbers in self._parsed():
            if self.turn not in range(len(drafts)):
                raise IllegalMove(_("There is no such turn."))
            if game.key and what not in _BESIDE_THE_KEY:
                raise IllegalMove(_("What Tableside has revealed of the key cannot be edited."))
            if drafts[self.turn].giver is None:
                _edit_sudden_death(game, drafts[self.turn], what, numbers)
            else:
                _edit(game, drafts, self.turn, what, numbers)
        try:
            return moves_of(drafts, steps)
        except InTheWay as obstacle:
            raise IllegalMove(refused_fixes.explain(obstacle, steps, self.turn)) from None


def _no_such_change() -> IllegalMove:
    return IllegalMove(_("That turn cannot be changed like that."))


def _take(draft: Draft, is_it: Callable[[Any], bool]) -> None:
    """Takes out the last such move."""
    places = [n for n, (move, _at) in enumerate(draft.moves) if is_it(move)]
    if not places:
        raise _no_such_change()
    del draft.moves[places[-1]]


def _edit(game: Game, drafts: list[Draft], turn: int, what: str, numbers: list[int]) -> None:
    draft = drafts[turn]
    assert draft.giver is not None
    giver, guesser = game.sides[draft.giver][0], game.sides[1 - draft.giver][0]
    agents, has_next = draft.places(Agent), any(d.giver is not None for d in drafts[turn + 1 :])
    match what, numbers:
        case "add_agent", []:
            ends = [*draft.places(Stop, SideDone, *MISSES), len(draft.moves)]
            draft.put(min(n for n in ends if n > max(agents, default=-1)), Agent(guesser))
        case "remove_agent", [] | [_]:
            card = numbers[0] if numbers else None
            _take(draft, lambda move: isinstance(move, Agent) and move.card == card)
        case ("stop", []) | ("bystander" | "assassin", [] | [_]):
            card = numbers[0] if numbers else getattr(draft.ending, "card", None)
            ending = Stop(guesser) if what == "stop" else _MISS_NAMED[what](guesser, card)
            draft.end(ending)
        case "open", [] if not has_next:
            draft.end(None)
        case "add_penalty", []:
            draft.put(draft.first_guess, InvalidClue(giver))
        case "remove_penalty", []:
            _take(draft, lambda move: isinstance(move, InvalidClue))
        case "finished", [] | [0 | 1]:
            for other in drafts:
                other.moves = [old for old in other.moves if not isinstance(old[0], SideDone)]
            for side in numbers:
                draft.put(len(draft.moves), SideDone(game.sides[side][0]))
            for later in drafts[turn + 1 :]:
                later.may_show_finish, later.may_pass = False, True
        case "split", [after] if after in draft.splits:
            cut = min(n for n in draft.plays if n > agents[after - 1]) if after else 0
            first = Draft(draft.giver, draft.moves[:cut], draft.at, draft.number)
            first.end(Stop(guesser) if after else Bystander(guesser))
            draft.moves = draft.moves[cut:]
            _pass_on(drafts, turn)
            drafts.insert(turn, first)
        case "join", [] if has_next:
            following = drafts[turn + 1]
            if following.giver != draft.giver:
                _pass_on(drafts, turn + 1)
            draft.end(None)
            draft.moves += drafts.pop(turn + 1).moves
        case "swap", []:
            _pass_on(drafts, turn)
            draft.may_pass = False
        case _:
            _edit_word(draft, what, numbers)


def _pass_on(drafts: list[Draft], turn: int) -> None:
    """Ruling: from this turn on they pass to the other side, as far as the sides alternated."""
    previous = None
    for draft in drafts[turn:]:
        draft.may_pass = True
    for draft in drafts[turn:]:
        if draft.giver is None or draft.giver == previous:
            return
        previous, draft.giver = draft.giver, 1 - draft.giver


def _edit_sudden_death(game: Game, draft: Draft, what: str, numbers: list[int]) -> None:
    guesses = draft.places(Agent, *MISSES)
    match what, numbers:
        case "late_agent", [0 | 1 as side]:
            draft.put([*draft.places(*MISSES), len(draft.moves)][0], Agent(game.sides[side][0]))
        case "remove_guess", [guess] if guess < len(guesses):
            del draft.moves[guesses[guess]]
        case "swap", [guess] if guess < len(guesses):
            move, at = draft.moves[guesses[guess]]
            other = game.sides[1 - game.side_of(move.guesser)][0]
            draft.moves[guesses[guess]] = replace(move, guesser=other), at
        case _:
            _edit_word(draft, what, numbers)


def _edit_word(draft: Draft, what: str, numbers: list[int]) -> None:
    match what, numbers:
        case "uncover", [card]:
            _take(draft, lambda move: move == Cover(card))
        case "word", [old, new] if old in draft.cards(Agent, Cover):
            place = draft.places(Agent, Cover)[draft.cards(Agent, Cover).index(old)]
            move, at = draft.moves[place]
            draft.moves[place] = replace(move, card=new), at
        case _:
            raise _no_such_change()
