"""The fixes that put an earlier go right. The later goes stand."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..errors import IllegalMove
from ..players import names
from ..rules.moves import Fix, Step, TimedMove, timed_moves
from ..rules.states import GameMove
from ..text.catalogue import _
from .game import Game, Go
from .moves import DISCARDED, STANDS, GaveClue, Guessed, Missed, Setting, Skipped, WrongGuess


@dataclass(frozen=True)
class GoFix(Fix[Game]):
    """The base class of the fixes, each of which is about one go that has ended."""

    # Counted from 0, through all levels.
    go: int

    def _find_go(self, steps: Sequence[Step[Game]]) -> Go:
        """Return the go that this fix is about, or refuse if the game has no such go."""
        game = steps[-1].after if steps else None
        if not isinstance(game, Game) or self.go not in range(len(game.goes)):
            raise IllegalMove(_("There is no such quest."))
        return game.goes[self.go]

    def _ending_index(self, steps: Sequence[Step[Game]]) -> int:
        """Return the index of the step that ended this fix's go: the first to put it in `goes`."""
        return next(index for index, step in enumerate(steps) if len(step.after.goes) > self.go)

    def _replace_ending(self, steps: Sequence[Step[Game]], ending: GameMove) -> list[TimedMove]:
        """Return the game's moves, with `ending` in place of the move that ended this go."""
        moves = timed_moves(steps)
        index = self._ending_index(steps)
        moves[index] = (ending, steps[index].at)
        return moves

    def _without_given_clue(self, steps: Sequence[Step[Game]]) -> list[Step[Game]]:
        """Return the steps, with each `GaveClue` of this go replaced by a move that names no clue.

        A clue can be stored twice: in a `GaveClue` when it is typed in, and in the move that ends
        the go. A fix edits only the latter. If the `GaveClue` stayed, it would bring back a clue
        that the fix erases, and would make "gave no clue" an illegal ending.
        """
        edited_steps = []
        for step in steps:
            is_in_this_go = len(step.before.goes) == self.go
            if is_in_this_go and isinstance(step.move, GaveClue):
                step = step._replace(move=Setting(step.move.setter))
            edited_steps.append(step)
        return edited_steps


@dataclass(frozen=True)
class FixGo(GoFix):
    """Changes how a go ended, or who guessed it."""

    # "guessed", "missed", "skipped" or "wrong".
    outcome: str
    guesser: str = ""

    def rewrite(self, steps: Sequence[Step[Game]]) -> list[TimedMove]:
        """Return the game's moves with the go's new ending in place of its old one."""
        go = self._find_go(steps)
        index = self._ending_index(steps)
        # A pair has two attempts at a quest, and may have used one before this ending.
        had_wrong_attempt = bool(steps[index].before.setter_awaiting_retry)
        ending = self._ending_moves(go, had_wrong_attempt)
        earlier = self._without_given_clue(steps[:index])
        if self.outcome == "skipped" and had_wrong_attempt:  # With no clue, nobody tried.
            earlier = [step for step in earlier if not self._is_wrong_attempt(step)]
        return [
            *timed_moves(earlier),
            *((move, steps[index].at) for move in ending),
            *timed_moves(steps[index + 1 :]),
        ]

    def _ending_moves(self, go: Go, had_wrong_attempt: bool) -> list[GameMove]:
        """Return the moves that end the go with this fix's outcome. They keep its clue.

        `had_wrong_attempt` says whether a pair had already used the first of its two attempts.
        """
        match self.outcome:
            case "guessed":
                return [Guessed(go.setter, self.guesser, clue_and_quest=go.clue_and_quest)]
            case "missed":
                return [Missed(go.setter, clue_and_quest=go.clue_and_quest)]
            case "skipped":
                return [Skipped(go.setter, clue_and_quest=go.clue_and_quest)]
            case "wrong" if had_wrong_attempt:
                return [WrongGuess(go.setter, clue_and_quest=go.clue_and_quest)]
            case "wrong":  # It takes two wrong attempts to end a go.
                return [
                    WrongGuess(go.setter),
                    WrongGuess(go.setter, clue_and_quest=go.clue_and_quest),
                ]
        raise IllegalMove(_("A quest cannot end like that."))

    def _is_wrong_attempt(self, step: Step[Game]) -> bool:
        """Whether a step is a pair's wrong guess during the go that this fix changes.

        If the go is changed to "gave no clue", such a step is removed, since nobody can have
        guessed.
        """
        return isinstance(step.move, WrongGuess) and len(step.before.goes) == self.go


@dataclass(frozen=True)
class FixClue(GoFix):
    """Adds, changes or removes a go's clue and quest."""

    clue_and_quest: str

    def rewrite(self, steps: Sequence[Step[Game]]) -> list[TimedMove]:
        """Return the game's moves with the new clue and quest in the move that ended the go."""
        go = self._find_go(steps)
        if not isinstance(go.move, Guessed | Missed | WrongGuess):
            raise IllegalMove(_("{setter} found no clue", setter=go.setter))
        ending = replace(go.move, clue_and_quest=self.clue_and_quest)
        if isinstance(ending, Guessed) and ending.decision == STANDS:
            # The table ruled the old clue legal, which says nothing about the new one.
            ending = replace(ending, decision="")
        return self._replace_ending(self._without_given_clue(steps), ending)


@dataclass(frozen=True)
class Settle(GoFix):
    """Ends a dispute about a guessed go's clue. Ruling: it stands, or both cards are discarded."""

    # STANDS or DISCARDED.
    decision: str

    def rewrite(self, steps: Sequence[Step[Game]]) -> list[TimedMove]:
        """Return the game's moves, with the table's ruling on a disputed clue put into its go.

        Either the clue stands, or the two cards that it won are discarded.
        """
        go = self._find_go(steps)
        if self.decision not in (STANDS, DISCARDED):
            raise IllegalMove(_("A quest cannot end like that."))
        if not isinstance(go.move, Guessed):
            raise IllegalMove(_("Nobody guessed {setter}'s quest", setter=go.setter))
        return self._replace_ending(steps, replace(go.move, decision=self.decision))


@dataclass(frozen=True)
class FixSetter(GoFix):
    """Gives a go to another setter. Each has one go on a level, so the two trade places on it."""

    setter: str

    def rewrite(self, steps: Sequence[Step[Game]]) -> list[TimedMove]:
        """Return the game's moves with this go given to another setter.

        Each player has one go on a level, so the two setters trade places throughout that level.
        """
        go = self._find_go(steps)
        game = steps[-1].after
        setter = names.find(self.setter, game.players)
        if setter not in possible_setters(game, self.go):
            raise IllegalMove(_("{player} holds no cards on this level.", player=setter))
        trades = {go.setter: setter, setter: go.setter}
        moves = []
        for step in steps:
            move = step.move
            if step.before.level == go.level:
                move = _trade_setter(move, trades, game.players)
            moves.append((move, step.at))
        return moves


def _trade_setter(move: GameMove, trades: dict[str, str], players: tuple[str, ...]) -> GameMove:
    """Return a move with its setter, if it has one, replaced as `trades` says.

    `trades` swaps two players whose goes were mixed up: {"Ann": "Bo", "Bo": "Ann"}.
    """
    if not isinstance(move, Guessed | Missed | Skipped | WrongGuess | Setting | GaveClue):
        return move
    if not move.setter:
        return move
    old_setter = names.find(move.setter, players)
    new_setter = trades.get(old_setter, old_setter)
    if isinstance(move, Guessed) and names.find(move.guesser, players) == new_setter:
        # The setter and the guesser were tapped the wrong way round.
        return replace(move, setter=new_setter, guesser=old_setter)
    return replace(move, setter=new_setter)


def possible_setters(game: Game, go_number: int) -> list[str]:
    """Return the players to whom a fix can give a go that was entered for the wrong setter.

    They were at the table for the go, and have cards on its level. On a level that is over, that
    means the players who had a go in it.
    """
    go = game.goes[go_number]
    if go.level == game.level:
        with_cards = list(game.dealt_by_level[-1])
    else:
        with_cards = [other.setter for other in game.goes if other.level == go.level]
    return [player for player in go.present if player in with_cards]
