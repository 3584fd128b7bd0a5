"""The fix that edits any part of a turn. The other turns keep their givers, agents and endings.

`EditTurn(2, "remove_agent 7, bystander 7")` says that in the third turn, card 7 was no agent but
the bystander that ended it. Each edit is a name and some numbers; docs/files.md lists them.
The game is taken apart into an `EditableTurn` for each turn, edited, and then played again.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from ..errors import IllegalMove
from ..rules.moves import Step, TimedMove
from ..rules.states import GameMove
from ..text.catalogue import _
from . import refused_fixes
from .editable_turns import (
    WRONG_GUESSES,
    BlockedMove,
    EditableTurn,
    rebuild_moves,
    split_into_turns,
)
from .fixes import TurnFix, latest_state, no_such_change, no_such_turn
from .game import Game
from .moves import (
    Agent,
    Assassin,
    Bystander,
    CardsInText,
    Cover,
    InvalidClue,
    SideDone,
    Stop,
    named_card,
)

_WRONG_GUESS_BY_NAME = {"bystander": Bystander, "assassin": Assassin}
# The edits whose numbers are cards.
_EDITS_WITH_CARDS = {"remove_agent", "bystander", "assassin", "word", "uncover"}
# The edits that are allowed with a dealt key, since they touch nothing that it has revealed.
_EDITS_WITH_A_KEY = {"add_penalty", "remove_penalty"}
_MOST_DIGITS = 2


@dataclass(frozen=True)
class EditTurn(TurnFix, CardsInText):
    """Changes what happened in one turn, or in sudden death."""

    # Joined by commas. They are made together, so only the end result must be legal.
    changes: str

    def _parse_edits(self) -> list[tuple[str, list[int]]]:
        """Parse this fix's text into its edits to the turn, each a name and some numbers.

        "remove_agent 7, stop" gives [("remove_agent", [7]), ("stop", [])].
        """
        parsed = []
        for edit in self.changes.split(","):
            name, *numbers = edit.split() or [""]
            if not all(number.isdecimal() and len(number) <= _MOST_DIGITS for number in numbers):
                raise no_such_change()
            parsed.append((name, [int(number) for number in numbers]))
        return parsed

    def with_cards_moved(self, places: Sequence[int]) -> Self:
        """Return the fix for a board that was rearranged, so that `card` is now `places[card]`."""
        edits = []
        for name, numbers in self._parse_edits():
            if name in _EDITS_WITH_CARDS:
                numbers = [places[card] for card in numbers]
            edits.append(" ".join([name, *map(str, numbers)]))
        return replace(self, changes=", ".join(edits))

    def rewrite(self, steps: Sequence[Step[Game]]) -> list[TimedMove]:
        """Return the game's moves with one turn edited.

        If that would make another move illegal, refuse, and say what to fix first.
        """
        game = latest_state(steps)
        turns = split_into_turns(steps)
        for name, numbers in self._parse_edits():
            if self.turn not in range(len(turns)):
                raise no_such_turn()
            if game.key and name not in _EDITS_WITH_A_KEY:
                raise IllegalMove(_("What Tableside has revealed of the key cannot be edited."))
            is_sudden_death = turns[self.turn].giver is None
            if is_sudden_death:
                _edit_sudden_death(game, turns[self.turn], name, numbers)
            else:
                _edit_turn(game, turns, self.turn, name, numbers)
        try:
            return rebuild_moves(turns, steps)
        except BlockedMove as blocked:
            raise IllegalMove(refused_fixes.explain(blocked, steps, self.turn)) from None


def _edit_turn(
    game: Game, turns: list[EditableTurn], turn_index: int, edit: str, numbers: list[int]
) -> None:
    """Apply one edit, such as "split" with the numbers [2], to a turn before sudden death.

    The edits here can change who gives the later clues, so they need all of the game's turns. Any
    other edit stays within its own turn, and is passed on.
    """
    turn = turns[turn_index]
    assert turn.giver is not None
    has_later_turn = any(later.giver is not None for later in turns[turn_index + 1 :])
    match edit, numbers:
        case "open", [] if not has_later_turn:  # Only the latest turn can be left with no ending.
            turn.set_ending(None)
        case "finished", []:  # No side had run out of agents after all.
            _move_declaration(turns, turn_index, None)
        case "finished", [0 | 1 as side]:
            _move_declaration(turns, turn_index, SideDone(game.sides[side][0]))
        case "split", [agents] if agents in turn.splits:
            guesser = game.sides[1 - turn.giver][0]
            _split_turn(turns, turn_index, agents, guesser)
        case "join", [] if has_later_turn:
            _join_with_next(turns, turn_index)
        case "swap", []:
            _swap_givers_from(turns, turn_index)
            turn.may_change_giver = False  # This turn's new giver is what was asked for.
        case _:
            _edit_within_turn(game, turn, edit, numbers)


def _edit_within_turn(game: Game, turn: EditableTurn, edit: str, numbers: list[int]) -> None:
    """Apply an edit to one turn's agents, ending or penalties. Any number in it is a card."""
    assert turn.giver is not None
    # A move by any of a side's players counts for the side.
    giver = game.sides[turn.giver][0]
    guesser = game.sides[1 - turn.giver][0]
    match edit, numbers:
        case "add_agent", []:
            _add_agent(turn, guesser)
        case "remove_agent", [] | [_]:
            card = numbers[0] if numbers else None
            _remove_last(turn, lambda move: isinstance(move, Agent) and move.card == card)
        case "stop", []:
            turn.set_ending(Stop(guesser))
        case "bystander" | "assassin", [] | [_]:
            card = numbers[0] if numbers else named_card(turn.ending)
            turn.set_ending(_WRONG_GUESS_BY_NAME[edit](guesser, card))
        case "add_penalty", []:
            turn.insert_before_guesses(InvalidClue(giver))
        case "remove_penalty", []:
            _remove_last(turn, lambda move: isinstance(move, InvalidClue))
        case _:
            _edit_card(turn, edit, numbers)


def _add_agent(turn: EditableTurn, guesser: str) -> None:
    """Add an agent that was not counted, after the turn's others and before whatever ends it."""
    last_agent = max(turn.indexes(Agent), default=-1)
    endings = turn.indexes(Stop, SideDone, *WRONG_GUESSES)
    later_endings = [index for index in endings if index > last_agent]
    turn.insert_before_first(later_endings, Agent(guesser))


def _remove_last(turn: EditableTurn, matches: Callable[[GameMove], bool]) -> None:
    """Remove the turn's last move that matches, or refuse the edit if none does."""
    indexes = [index for index, (move, _at) in enumerate(turn.moves) if matches(move)]
    if not indexes:
        raise no_such_change()
    del turn.moves[indexes[-1]]


def _move_declaration(
    turns: list[EditableTurn], turn_index: int, declaration: SideDone | None
) -> None:
    """Correct when, or whether, a side declared that it had no agents left.

    Any old declaration is removed, and the new one, unless it is None, goes at the end of the turn
    at `turn_index`. A side with no agents left gives no more clues, so later turns may change
    sides.
    """
    for turn in turns:
        turn.moves = [(move, at) for move, at in turn.moves if not isinstance(move, SideDone)]
    if declaration:
        declaring_turn = turns[turn_index]
        declaring_turn.insert(len(declaring_turn.moves), declaration)
    # If a later clue is now out of turn, the replay must hand that turn to the other side, and not
    # add a declaration of its own.
    for later in turns[turn_index + 1 :]:
        later.may_finish_other_side = False
        later.may_change_giver = True


def _split_turn(turns: list[EditableTurn], turn_index: int, agents: int, guesser: str) -> None:
    """Split a turn in two, where nobody entered the ending that came after so many agents.

    The first turn ends with a Stop, or with a bystander if it found no agent. The second is the
    other side's.
    """
    turn = turns[turn_index]
    cut = 0
    if agents:
        last_agent = turn.indexes(Agent)[agents - 1]
        cut = min(index for index in turn.play_indexes if index > last_agent)
    first = EditableTurn(turn.giver, turn.moves[:cut], turn.at, turn.number)
    first.set_ending(Stop(guesser) if agents else Bystander(guesser))
    # The old turn becomes the second half, which changes sides, and the first goes in before it.
    turn.moves = turn.moves[cut:]
    _swap_givers_from(turns, turn_index)
    turns.insert(turn_index, first)


def _join_with_next(turns: list[EditableTurn], turn_index: int) -> None:
    """Remove an ending that was entered by mistake, so that the next turn continues this one."""
    turn = turns[turn_index]
    # The joined turn has one giver, so the next turn changes sides, and the later ones with it.
    if turns[turn_index + 1].giver != turn.giver:
        _swap_givers_from(turns, turn_index + 1)
    turn.set_ending(None)
    turn.moves += turns.pop(turn_index + 1).moves


def _swap_givers_from(turns: list[EditableTurn], turn_index: int) -> None:
    """Make the other side the clue giver of the turn at `turn_index`, and of those that follow.

    The sides take turns, so one wrong giver makes the later ones wrong too. Ruling: the swapping
    stops where one side gave two clues running, or at sudden death.
    """
    # The replay may still hand any of these turns to whichever side the rules require.
    for turn in turns[turn_index:]:
        turn.may_change_giver = True
    previous_giver = None
    for turn in turns[turn_index:]:
        if turn.giver is None or turn.giver == previous_giver:
            return
        previous_giver = turn.giver
        turn.giver = 1 - turn.giver


def _edit_sudden_death(game: Game, turn: EditableTurn, edit: str, numbers: list[int]) -> None:
    """Apply one of a fix's edits to the guesses that were made in sudden death.

    "late_agent 1" adds an agent that side 1 found. "remove_guess 2" removes the third guess, and
    "swap 2" gives it to the other side. Any other edit is about which card an agent was, and is
    passed on.
    """
    guesses = turn.indexes(Agent, *WRONG_GUESSES)
    match edit, numbers:
        case "late_agent", [0 | 1 as side]:
            guesser = game.sides[side][0]
            turn.insert_before_first(turn.indexes(*WRONG_GUESSES), Agent(guesser))
        case "remove_guess", [guess] if guess < len(guesses):
            del turn.moves[guesses[guess]]
        case "swap", [guess] if guess < len(guesses):
            index = guesses[guess]
            move, at = turn.moves[index]
            assert isinstance(move, Agent | Bystander | Assassin)
            other_side = 1 - game.side_of(move.guesser)
            turn.moves[index] = (replace(move, guesser=game.sides[other_side][0]), at)
        case _:
            _edit_card(turn, edit, numbers)


def _edit_card(turn: EditableTurn, edit: str, numbers: list[int]) -> None:
    """Correct which card one of a turn's agents was. Refuse any other edit.

    "word 3 4" moves an agent from card 3 to card 4. "uncover 3" takes back saying that an agent
    which was counted earlier was card 3.
    """
    agent_cards = turn.cards(Agent, Cover)
    match edit, numbers:
        case "uncover", [card]:
            _remove_last(turn, lambda move: move == Cover(card))
        case "word", [old_card, new_card] if old_card in agent_cards:
            index = turn.indexes(Agent, Cover)[agent_cards.index(old_card)]
            move, at = turn.moves[index]
            assert isinstance(move, Agent | Cover)
            turn.moves[index] = (replace(move, card=new_card), at)
        case _:
            raise no_such_change()
