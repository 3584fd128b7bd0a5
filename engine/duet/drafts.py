"""A game taken apart into turns that can be edited, and put together again as moves.

Editing one move in place would change the meaning of later ones. Say that Bo's ninth agent
finished Ann's side, so that the rules ended the turn without a `Stop`. Removing one of those
agents would leave the turn open, and run it into the next. So `split_into_drafts` first writes
out each turn's ending, turn_edits.py edits the drafts, and `rebuild_moves` plays them again, adding
and dropping the moves that the rules now need or make themselves.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from ..errors import IllegalMove
from ..rules.moves import Step, TimedMove
from ..rules.states import GameMove
from .game import AGENTS_A_SIDE, Ending, Game
from .moves import (
    Agent,
    Assassin,
    Bystander,
    Clue,
    Cover,
    Giving,
    Guess,
    InvalidClue,
    SheetNote,
    SideDone,
    StillOpen,
    Stop,
    named_card,
)

MISSES = (Bystander, Assassin)
_GUESSES = (Agent, Guess, Bystander, Assassin)


@dataclass
class TurnDraft:
    """A turn's moves with its ending written out, and any made before the next turn began."""

    # None for sudden death, where each guess names its own side.
    giver: int | None
    moves: list[TimedMove]
    # When the turn began.
    at: datetime
    # The turn's number as the players saw it before the edit, from 1.
    number: int
    # After an edit, the turn may come when its giver cannot give. These say how to resolve that:
    # first by declaring the other side finished, if it can be; then by passing the turn to it.
    may_finish_other_side: bool = True
    may_change_giver: bool = False

    def indexes(self, *classes: type) -> list[int]:
        """Return the indexes in `moves` of the moves of these classes."""
        return [index for index, (move, _at) in enumerate(self.moves) if isinstance(move, classes)]

    def cards(self, *classes: type) -> list[int | None]:
        """Return the card of each move of these classes, or None where it is unknown."""
        return [named_card(move) for move, _at in self.moves if isinstance(move, classes)]

    @property
    def agent_cards(self) -> list[int | None]:
        """The cards of the agents that the turn found."""
        return self.cards(Agent)

    @property
    def found_earlier(self) -> list[int | None]:
        """The cards that were covered during this turn for agents that were counted before."""
        return self.cards(Cover)

    @property
    def declares_finished(self) -> bool:
        """Whether a side was declared finished during this turn."""
        return bool(self.indexes(SideDone))

    @property
    def ending(self) -> GameMove | None:
        """The stop, bystander or assassin that ends the turn, or None if the turn is open."""
        endings = self.indexes(Stop, *MISSES)
        return self.moves[endings[0]][0] if endings else None

    @property
    def play_indexes(self) -> list[int]:
        """The indexes of the turn's clues, penalties and guesses."""
        return self.indexes(*_GUESSES, Clue, InvalidClue)

    @property
    def splits(self) -> list[int]:
        """The numbers of agents after which the turn can be split in two.

        That is 0, and the number of each agent that another clue, penalty or guess follows.
        """
        last_play = max(self.play_indexes, default=0)
        agents = self.indexes(Agent)
        return [0, *(count for count, index in enumerate(agents, 1) if index < last_play)]

    def insert(self, index: int, move: GameMove) -> None:
        """Insert a move. It takes the time of the move before it, or else of the turn's start."""
        at = self.moves[max(index - 1, 0)][1] if self.moves else self.at
        self.moves.insert(index, (move, at))

    def insert_before_first(self, indexes: list[int], move: GameMove) -> None:
        """Insert a move before the first of the moves at these indexes, or at the end if none."""
        self.insert(min(indexes, default=len(self.moves)), move)

    def insert_before_guesses(self, move: GameMove) -> None:
        """Insert a move before any guess, and before anything else that could end the turn."""
        self.insert_before_first(self.indexes(*_GUESSES, Stop, SideDone), move)

    def set_ending(self, ending: GameMove | None) -> None:
        """Replace the turn's ending, or give it one after its last play. None leaves it open."""
        old_endings = self.indexes(Stop, *MISSES)
        if old_endings:
            index = old_endings[0]
            del self.moves[index]
        else:
            index = max(self.play_indexes, default=-1) + 1
        if ending:
            self.insert(index, ending)


class BlockedMove(IllegalMove):
    """The refusal of a move in an edited game, with the state and the turn that it was made in."""

    def __init__(self, cause: str, game: Game, move: GameMove, draft: TurnDraft) -> None:
        super().__init__(cause)
        self.game = game
        self.move = move
        self.draft = draft

    @property
    def giver(self) -> int | None:
        """The side on whose clue the move was made, if it was made on one."""
        return _giver_for(self.game, self.move)


def split_into_drafts(steps: Sequence[Step[Game]]) -> list[TurnDraft]:
    """Split a game into a draft for each turn so far, and one for sudden death if it has begun."""
    if not steps:
        return []
    game = steps[-1].after
    givers: list[int | None] = [turn.giver for turn in game.turns_so_far]
    if game.sudden_death:
        givers.append(None)
    drafts = [TurnDraft(giver, [], steps[-1].at, number) for number, giver in enumerate(givers, 1)]
    if not drafts:
        return []
    for step in steps:
        if isinstance(step.move, Giving):  # The draft's `giver` says the same.
            continue
        draft = drafts[_turn_index(step)]
        if not draft.moves:
            draft.at = step.at
        draft.moves.append((step.move, step.at))
        if _is_automatic_stop(step):
            draft.set_ending(_stop_move(game, step.after.log[-1].giver))
    return drafts


def _turn_index(step: Step[Game]) -> int:
    """Return the index of the draft that a step belongs in: the latest turn to have begun.

    Sudden death has the last draft. A step before any turn goes into the first.
    """
    if step.before.sudden_death:
        return -1
    return max(len(step.after.turns_so_far) - 1, 0)


def _is_automatic_stop(step: Step[Game]) -> bool:
    """Whether the rules ended a turn as a stop in this step, because its giver was finished.

    Ruling: such a turn keeps that ending through an edit. A winning turn does not, so a win that
    is taken away leaves the turn open.
    """
    has_turn_ended = len(step.after.log) > len(step.before.log)
    if not has_turn_ended or step.after.over or isinstance(step.move, Stop):
        return False
    return step.after.log[-1].ending is Ending.STOP


def _stop_move(game: Game, giver: int) -> Stop:
    """Return the move by which the guessers end a turn on this giver's clue."""
    return Stop(game.sides[1 - giver][0])


def rebuild_moves(drafts: list[TurnDraft], steps: Sequence[Step[Game]]) -> list[TimedMove]:
    """Play edited drafts from the start of the game in `steps`, and return the moves made.

    Raises BlockedMove at the first move that the rules refuse.
    """
    moves: list[TimedMove] = []
    game = steps[0].before
    for draft in drafts:
        turns_before = len(game.log)
        giver = draft.giver
        if giver is not None and game.givers and giver not in game.givers:
            if draft.may_finish_other_side and _may_declare_finished(game, 1 - giver):
                declaration = SideDone(game.sides[1 - giver][0])
                moves.append((declaration, draft.at))
                game = game.play(declaration)
            elif draft.may_change_giver:
                giver = game.givers[0]
        for drafted_move, at in draft.moves:
            has_turn_ended = len(game.log) > turns_before
            reassigned_move = _reassign(game, drafted_move, giver)
            for move in _moves_needed(game, reassigned_move, has_turn_ended):
                moves.append((move, at))
                game = _play_or_block(game, move, draft)
    # No draft holds the choice of a giver whose turn has not begun.
    if isinstance(steps[-1].move, Giving):
        moves.append((steps[-1].move, steps[-1].at))
    return moves


def _play_or_block(game: Game, move: GameMove, draft: TurnDraft) -> Game:
    """Play a draft's move. If it is illegal, raise BlockedMove, which keeps where that happened."""
    try:
        return game.play(move)
    except IllegalMove as cause:
        raise BlockedMove(str(cause), game, move, draft) from None


def _may_declare_finished(game: Game, side: int) -> bool:
    """Whether a side could be declared finished between two turns. With a dealt key, none is."""
    return not game.key and not game.turn and game.may_finish(side)


def _giver_for(game: Game, move: GameMove) -> int | None:
    """Return the side on whose clue a move is made, or None if it is no part of a turn's play."""
    if isinstance(move, Clue | InvalidClue):
        return game.side_of(move.giver)
    if isinstance(move, Agent | Guess | Bystander | Assassin | Stop):
        return 1 - game.side_of(move.guesser)
    return None


def _reassign(game: Game, move: GameMove, giver: int | None) -> GameMove:
    """Return a move as it is made in this giver's turn, with the other side's name if need be."""
    if giver is None or _giver_for(game, move) in (None, giver):
        return move
    if isinstance(move, Clue | InvalidClue):
        return replace(move, giver=game.sides[giver][0])
    assert isinstance(move, Agent | Guess | Bystander | Assassin | Stop)
    return replace(move, guesser=game.sides[1 - giver][0])


def _moves_needed(game: Game, move: GameMove, has_turn_ended: bool) -> list[GameMove]:
    """Return the moves to play for one move of a draft.

    Drop a move that the edit has made automatic. Insert a Stop that it has made necessary.
    """
    if isinstance(move, Stop) and has_turn_ended and game.log[-1].ending is Ending.STOP:
        return []
    if isinstance(move, SideDone | StillOpen | SheetNote) and game.over:
        return []
    if isinstance(move, SideDone) and game.finished == game.side_of(move.giver):
        return []
    # An edit that gives a token back turns guesses of sudden death into a turn. That turn must
    # end before the other side guesses.
    if game.turn and game.may_stop and _giver_for(game, move) == 1 - game.turn.giver:
        return [_stop_move(game, game.turn.giver), move]
    return [move]


def sides_that_could_finish(steps: Sequence[Step[Game]], turn: int) -> list[int]:
    """Return the sides that an edit could newly declare finished in that turn.

    There are none where the rules know for themselves: with a dealt key, in a game that the turn
    ended, or once a side has found nine agents.
    """
    states = (step.after for step in steps if not step.before.sudden_death)
    after_turn = [game for game in states if len(game.turns_so_far) == turn + 1][-1]
    if after_turn.key or after_turn.over or AGENTS_A_SIDE in after_turn.found:
        return []
    undeclared = replace(after_turn, finished=None)
    return [side for side in (0, 1) if side != after_turn.finished and undeclared.may_finish(side)]
