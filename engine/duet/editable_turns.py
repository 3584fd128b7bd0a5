"""A game taken apart into turns that can be edited, and put together again as moves.

Editing one move in place would change the meaning of later ones. Say that Bo's ninth agent
finished Ann's side, so that the rules ended the turn without a `Stop`. Removing one of those
agents would leave the turn unfinished, and run it into the next. So the game is first split into
turns, each with its ending written out as a move. turn_edits.py edits those, and `rebuild_moves`
plays them again, adding and dropping the moves that the rules now need or make themselves.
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

WRONG_GUESSES = (Bystander, Assassin)
_GUESSES = (Agent, Guess, Bystander, Assassin)


@dataclass
class EditableTurn:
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
        """Return where in this turn's `moves` there is a move of one of these classes.

        `indexes(Agent)` gives [1, 2] for a clue, two agents and a stop. An edit uses these to
        insert or remove a move at the right point.
        """
        return [index for index, (move, _at) in enumerate(self.moves) if isinstance(move, classes)]

    def cards(self, *classes: type) -> list[int | None]:
        """Return the board's card (0 to 24) that each of this turn's moves of these classes names.

        `cards(Agent)` gives [7, None] for an agent on card 7, and then one whose card nobody
        entered.
        """
        return [named_card(move) for move, _at in self.moves if isinstance(move, classes)]

    @property
    def agent_cards(self) -> list[int | None]:
        """The cards of the agents that the turn found, with None for one whose card is unknown.

        The dialog that edits the turn lists them, so that one can be corrected or removed.
        """
        return self.cards(Agent)

    @property
    def found_earlier(self) -> list[int | None]:
        """The cards that the players marked as "Found earlier" during this turn.

        An agent can be counted without saying which card it was, and a later `Cover` move then
        names the card. The dialog that edits the turn lists these, so that a wrong one can be taken
        back.
        """
        return self.cards(Cover)

    @property
    def declares_finished(self) -> bool:
        """Whether, during this turn, a side declared that all of its agents were found.

        If so, the dialog that edits this turn has a button to take that back.
        """
        return bool(self.indexes(SideDone))

    @property
    def ending(self) -> GameMove | None:
        """The stop, bystander or assassin that ends the turn, or None if it is still under way."""
        for move, _at in self.moves:
            if isinstance(move, (Stop, *WRONG_GUESSES)):
                return move
        return None

    @property
    def play_indexes(self) -> list[int]:
        """Where in `moves` the turn's clues, penalties and guesses are.

        An edit that ends or splits the turn goes by these, and not by bookkeeping such as typing in
        the board.
        """
        return self.indexes(*_GUESSES, Clue, InvalidClue)

    @property
    def splits(self) -> list[int]:
        """The points at which a fix can split this turn in two, if two were entered as one.

        That happens when the scorekeeper forgets to end a turn. Each point is how many agents the
        first half keeps: [0, 1, 2] for a turn of just three agents. The second half must keep a
        clue, a penalty or a guess.
        """
        last_play = max(self.play_indexes, default=0)
        followed_agents = sum(index < last_play for index in self.indexes(Agent))
        return list(range(followed_agents + 1))

    def insert(self, index: int, move: GameMove) -> None:
        """Insert a move that a fix adds, and give it a time.

        It takes the time of the move before it, or of the first move if it goes first, or of the
        turn's start if there are none.
        """
        at = self.at
        if self.moves:
            _neighbour, at = self.moves[max(index - 1, 0)]
        self.moves.insert(index, (move, at))

    def insert_before_first(self, indexes: list[int], move: GameMove) -> None:
        """Insert a move before the first of the moves at these indexes, or at the end if none."""
        self.insert(min(indexes, default=len(self.moves)), move)

    def insert_before_guesses(self, move: GameMove) -> None:
        """Insert a move before any guess, and before anything else that could end the turn.

        A fix that adds a penalty for an illegal clue puts it there, so that it falls within this
        turn.
        """
        self.insert_before_first(self.indexes(*_GUESSES, Stop, SideDone), move)

    def set_ending(self, ending: GameMove | None) -> None:
        """Make this stop, bystander or assassin the turn's ending. None leaves it with no ending.

        It takes the old ending's place, or else follows the last clue, penalty or guess.
        """
        old_endings = self.indexes(Stop, *WRONG_GUESSES)
        if old_endings:
            index = old_endings[0]
            del self.moves[index]
        else:
            index = max(self.play_indexes, default=-1) + 1
        if ending:
            self.insert(index, ending)


class BlockedMove(IllegalMove):
    """The refusal of a move in an edited game, with the state and the turn that it was made in."""

    def __init__(self, cause: str, game: Game, move: GameMove, turn: EditableTurn) -> None:
        """Note that the rules refused `move`, a move of `turn`, when an edited game was replayed.

        `game` is the state just before it. The advice on what to fix first is made from these.
        """
        super().__init__(cause)
        self.game = game
        self.move = move
        self.turn = turn

    @property
    def giver(self) -> int | None:
        """The side that gave the clue in the refused move's turn, going by the move's player.

        The advice on what to fix first checks whether that side had any agents left. It is None for
        a move that is no clue, penalty, guess or stop.
        """
        return _giver_for(self.game, self.move)


def split_into_turns(steps: Sequence[Step[Game]]) -> list[EditableTurn]:
    """Split a game's moves into turns that a fix can edit. Any sudden death comes last, as one.

    Where the rules ended a turn by themselves, a `Stop` is written out, so that the turn still ends
    there after an edit.
    """
    if not steps:
        return []
    game = steps[-1].after
    givers: list[int | None] = [played.giver for played in game.turns_so_far]
    if game.sudden_death:
        givers.append(None)
    turns = [
        EditableTurn(giver, moves=[], at=steps[-1].at, number=number)
        for number, giver in enumerate(givers, 1)
    ]
    if not turns:
        return []
    for step in steps:
        if isinstance(step.move, Giving):  # It names the giver, which the turn holds already.
            continue
        turn = turns[_turn_index(step)]
        if not turn.moves:
            turn.at = step.at
        turn.moves.append((step.move, step.at))
        if _is_automatic_stop(step):
            ended_turn = step.after.ended_turns[-1]
            turn.set_ending(_stop_move(game, ended_turn.giver))
    return turns


def _turn_index(step: Step[Game]) -> int:
    """Return the index of the turn that a step belongs to: the latest to have begun.

    Sudden death counts as the last turn, -1. A step before any turn, such as typing in the board,
    belongs to the first.
    """
    if step.before.sudden_death:
        return -1
    return max(len(step.after.turns_so_far) - 1, 0)


def _is_automatic_stop(step: Step[Game]) -> bool:
    """Whether the rules ended a turn by themselves in this step, as its giver had no agents left.

    If so, the caller writes out a `Stop`, so that the turn still ends there after an edit. A
    winning turn gets none, so an edit that takes the win away lets that turn go on.
    """
    has_turn_ended = len(step.after.ended_turns) > len(step.before.ended_turns)
    if not has_turn_ended or step.after.over or isinstance(step.move, Stop):
        return False
    return step.after.ended_turns[-1].ending is Ending.STOP


def _stop_move(game: Game, giver: int) -> Stop:
    """Return the move by which the guessers end a turn on this giver's clue.

    A move by any of a side's players counts for the side, so this names the first.
    """
    return Stop(game.sides[1 - giver][0])


def rebuild_moves(turns: list[EditableTurn], steps: Sequence[Step[Game]]) -> list[TimedMove]:
    """Play a game's edited turns from its start, and return them as one list of legal moves.

    `steps` are the game before the edit. The edit may leave a side giving a clue out of turn. If
    the turn's `may_` flags allow, that is mended by declaring that the other side has no agents
    left, or else by handing the turn to the other side. Raises BlockedMove at the first move that
    the rules refuse.
    """
    moves: list[TimedMove] = []
    game = steps[0].before
    for turn in turns:
        turns_before = len(game.ended_turns)
        giver = turn.giver
        if giver is not None and game.givers and giver not in game.givers:
            if turn.may_finish_other_side and _may_declare_finished(game, 1 - giver):
                declaration = SideDone(game.sides[1 - giver][0])
                moves.append((declaration, turn.at))
                game = game.play(declaration)
            elif turn.may_change_giver:
                giver = game.givers[0]
        for edited_move, at in turn.moves:
            has_turn_ended = len(game.ended_turns) > turns_before
            reassigned_move = _reassign(game, edited_move, giver)
            for move in _moves_needed(game, reassigned_move, has_turn_ended):
                moves.append((move, at))
                game = _play_or_block(game, move, turn)
    # If the table has just chosen who gives the next clue, no turn holds that choice yet.
    last_step = steps[-1]
    if isinstance(last_step.move, Giving):
        moves.append((last_step.move, last_step.at))
    return moves


def _play_or_block(game: Game, move: GameMove, turn: EditableTurn) -> Game:
    """Play one move while an edited game is replayed.

    If it is now illegal, raise BlockedMove with the state and the turn, from which the scorekeeper
    is told what to fix first.
    """
    try:
        return game.play(move)
    except IllegalMove as cause:
        raise BlockedMove(str(cause), game, move, turn) from None


def _may_declare_finished(game: Game, side: int) -> bool:
    """Whether a side could declare now, between two turns, that all its agents are found.

    If so, the replay of an edited game adds that declaration, which lets the other side give two
    clues running. When Tableside holds the key it sees a finished side for itself, so nobody
    declares it.
    """
    return not game.key and not game.turn and game.may_finish(side)


def _giver_for(game: Game, move: GameMove) -> int | None:
    """Return the side (0 or 1) that is the clue giver in a move's turn.

    That is the side of a clue's or a penalty's player, and the side opposite a guess's or a stop's.
    Any other move gives None. The replay of an edited game uses this to spot a move whose turn has
    changed sides.
    """
    if isinstance(move, Clue | InvalidClue):
        return game.side_of(move.giver)
    if isinstance(move, Agent | Guess | Bystander | Assassin | Stop):
        return 1 - game.side_of(move.guesser)
    return None


def _reassign(game: Game, move: GameMove, giver: int | None) -> GameMove:
    """Return a move with the right player for a turn in which `giver` gives the clue.

    An edit may have passed the turn to the other side, and then its clue giver and its guesser
    swap. `giver` is None in sudden death, where each guess keeps its side.
    """
    if giver is None or _giver_for(game, move) in (None, giver):
        return move
    if isinstance(move, Clue | InvalidClue):
        return replace(move, giver=game.sides[giver][0])
    assert isinstance(move, Agent | Guess | Bystander | Assassin | Stop)
    return replace(move, guesser=game.sides[1 - giver][0])


def _moves_needed(game: Game, move: GameMove, has_turn_ended: bool) -> list[GameMove]:
    """Return what to play in place of one move, when an edited game is replayed.

    Drop a move that the edit has made automatic or pointless. Insert a Stop that it has made
    necessary. `has_turn_ended` says whether the rules have already ended this move's turn.
    """
    if isinstance(move, Stop) and has_turn_ended and game.ended_turns[-1].ending is Ending.STOP:
        return []
    if isinstance(move, SideDone | StillOpen | SheetNote) and game.over:
        return []
    if isinstance(move, SideDone) and game.finished_side == game.side_of(move.giver):
        return []
    # An edit that gives a token back turns guesses of sudden death into a turn. That turn must
    # end before the other side guesses.
    if game.turn and game.may_stop and _giver_for(game, move) == 1 - game.turn.giver:
        return [_stop_move(game, game.turn.giver), move]
    return [move]


def sides_that_could_finish(steps: Sequence[Step[Game]], turn_index: int) -> list[int]:
    """Return the sides that a fix could newly declare to have had no agents left after a turn.

    The dialog that edits the turn has a button for each. There are none where the rules need no
    declaration: when Tableside holds the key, when the turn ended the game, or once nine agents
    were found on one side's clues.
    """
    states = (step.after for step in steps if not step.before.sudden_death)
    states_in_turn = [game for game in states if len(game.turns_so_far) == turn_index + 1]
    after_turn = states_in_turn[-1]
    if after_turn.key or after_turn.over or AGENTS_A_SIDE in after_turn.found_by_side:
        return []
    # The fix would replace any declaration that was made, so judge as if there were none.
    undeclared = replace(after_turn, finished_side=None)
    other_sides = [side for side in (0, 1) if side != after_turn.finished_side]
    return [side for side in other_sides if undeclared.may_finish(side)]
