"""The fix that edits any part of a turn. The other turns keep their givers, agents and endings.

`EditTurn(2, "remove_agent 7, bystander 7")` says that in the third turn, card 7 was no agent but
the bystander that ended it. Each change is a name and some numbers; docs/files.md lists them.
The changes are made to the game's drafts, which drafts.py then turns into moves again.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from ..errors import IllegalMove
from ..rules.moves import Step, TimedMove
from ..rules.states import GameMove
from ..text.catalogue import _
from . import refused_fixes
from .drafts import MISSES, BlockedMove, TurnDraft, rebuild_moves, split_into_drafts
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

_MISS_BY_NAME = {"bystander": Bystander, "assassin": Assassin}
# The changes whose numbers are cards.
_CHANGES_WITH_CARDS = {"remove_agent", "bystander", "assassin", "word", "uncover"}
# The changes that are allowed with a dealt key, since they touch nothing that it has revealed.
_CHANGES_WITH_A_KEY = {"add_penalty", "remove_penalty"}
_MOST_DIGITS = 2


@dataclass(frozen=True)
class EditTurn(TurnFix, CardsInText):
    """Changes what happened in one turn, or in sudden death."""

    # Joined by commas. They are made together, so only the end result must be legal.
    changes: str

    def _parse_changes(self) -> list[tuple[str, list[int]]]:
        """Return each change's name and numbers: "word 3 4" gives ("word", [3, 4])."""
        parsed = []
        for change in self.changes.split(","):
            name, *numbers = change.split() or [""]
            if not all(number.isdecimal() and len(number) <= _MOST_DIGITS for number in numbers):
                raise no_such_change()
            parsed.append((name, [int(number) for number in numbers]))
        return parsed

    def with_cards_moved(self, places: Sequence[int]) -> Self:
        """Return the fix with each card's number replaced by `places[card]`."""
        changes = []
        for name, numbers in self._parse_changes():
            if name in _CHANGES_WITH_CARDS:
                numbers = [places[card] for card in numbers]
            changes.append(" ".join([name, *map(str, numbers)]))
        return replace(self, changes=", ".join(changes))

    def rewrite(self, steps: Sequence[Step[Game]]) -> list[TimedMove]:
        """Return the moves with the turn edited. If a later move is in the way, say what to do."""
        game = latest_state(steps)
        drafts = split_into_drafts(steps)
        for name, numbers in self._parse_changes():
            if self.turn not in range(len(drafts)):
                raise no_such_turn()
            if game.key and name not in _CHANGES_WITH_A_KEY:
                raise IllegalMove(_("What Tableside has revealed of the key cannot be edited."))
            if drafts[self.turn].giver is None:
                _edit_sudden_death(game, drafts[self.turn], name, numbers)
            else:
                _edit_turn(game, drafts, self.turn, name, numbers)
        try:
            return rebuild_moves(drafts, steps)
        except BlockedMove as blocked:
            raise IllegalMove(refused_fixes.explain(blocked, steps, self.turn)) from None


def _edit_turn(
    game: Game, drafts: list[TurnDraft], turn: int, change: str, numbers: list[int]
) -> None:
    """Make one change to the draft of an ordinary turn. Some changes reach later drafts too."""
    draft = drafts[turn]
    assert draft.giver is not None
    giver = game.sides[draft.giver][0]
    guesser = game.sides[1 - draft.giver][0]
    has_later_turn = any(later.giver is not None for later in drafts[turn + 1 :])
    match change, numbers:
        case "add_agent", []:
            _add_agent(draft, guesser)
        case "remove_agent", [] | [_]:
            card = numbers[0] if numbers else None
            _remove_last(draft, lambda move: isinstance(move, Agent) and move.card == card)
        case "stop", []:
            draft.set_ending(Stop(guesser))
        case "bystander" | "assassin", [] | [_]:
            card = numbers[0] if numbers else named_card(draft.ending)
            draft.set_ending(_MISS_BY_NAME[change](guesser, card))
        case "open", [] if not has_later_turn:
            draft.set_ending(None)
        case "add_penalty", []:
            draft.insert_before_guesses(InvalidClue(giver))
        case "remove_penalty", []:
            _remove_last(draft, lambda move: isinstance(move, InvalidClue))
        case "finished", []:
            _move_declaration(drafts, turn, None)
        case "finished", [0 | 1 as side]:
            _move_declaration(drafts, turn, SideDone(game.sides[side][0]))
        case "split", [agents] if agents in draft.splits:
            _split_turn(drafts, turn, agents, guesser)
        case "join", [] if has_later_turn:
            _join_with_next(drafts, turn)
        case "swap", []:
            _swap_givers_from(drafts, turn)
            draft.may_change_giver = False  # This turn's new giver is what was asked for.
        case _:
            _edit_card(draft, change, numbers)


def _add_agent(draft: TurnDraft, guesser: str) -> None:
    """Add an agent with no card, after the turn's other agents and before whatever ends it."""
    last_agent = max(draft.indexes(Agent), default=-1)
    endings = [index for index in draft.indexes(Stop, SideDone, *MISSES) if index > last_agent]
    draft.insert_before_first(endings, Agent(guesser))


def _remove_last(draft: TurnDraft, matches: Callable[[GameMove], bool]) -> None:
    """Remove the draft's last move that matches, or refuse the edit if none does."""
    indexes = [index for index, (move, _at) in enumerate(draft.moves) if matches(move)]
    if not indexes:
        raise no_such_change()
    del draft.moves[indexes[-1]]


def _move_declaration(drafts: list[TurnDraft], turn: int, declaration: SideDone | None) -> None:
    """Remove any declaration that a side is finished, and put this one at the end of the turn.

    That changes who may give the later clues, so later turns go to whichever side can give them.
    """
    for draft in drafts:
        draft.moves = [(move, at) for move, at in draft.moves if not isinstance(move, SideDone)]
    if declaration:
        drafts[turn].insert(len(drafts[turn].moves), declaration)
    for later in drafts[turn + 1 :]:
        later.may_finish_other_side = False
        later.may_change_giver = True


def _split_turn(drafts: list[TurnDraft], turn: int, agents: int, guesser: str) -> None:
    """Make two turns of one whose ending nobody entered, which came after so many agents.

    The first turn ends as a stop, or with no agent as a bystander. The second is the other side's.
    """
    draft = drafts[turn]
    cut = 0
    if agents:
        last_agent = draft.indexes(Agent)[agents - 1]
        cut = min(index for index in draft.play_indexes if index > last_agent)
    first = TurnDraft(draft.giver, draft.moves[:cut], draft.at, draft.number)
    first.set_ending(Stop(guesser) if agents else Bystander(guesser))
    draft.moves = draft.moves[cut:]
    _swap_givers_from(drafts, turn)
    drafts.insert(turn, first)


def _join_with_next(drafts: list[TurnDraft], turn: int) -> None:
    """Remove an ending that was entered by mistake, so that the next turn continues this one."""
    draft = drafts[turn]
    if drafts[turn + 1].giver != draft.giver:
        _swap_givers_from(drafts, turn + 1)
    draft.set_ending(None)
    draft.moves += drafts.pop(turn + 1).moves


def _swap_givers_from(drafts: list[TurnDraft], turn: int) -> None:
    """Give this turn to the other side. Ruling: so too later turns, as far as the sides alternated.

    Any turn from here on may still go to whichever side the rules require.
    """
    for draft in drafts[turn:]:
        draft.may_change_giver = True
    previous_giver = None
    for draft in drafts[turn:]:
        if draft.giver is None or draft.giver == previous_giver:
            return
        previous_giver = draft.giver
        draft.giver = 1 - draft.giver


def _edit_sudden_death(game: Game, draft: TurnDraft, change: str, numbers: list[int]) -> None:
    """Make one change to the draft of sudden death: add a guess, remove one, or swap its side."""
    guesses = draft.indexes(Agent, *MISSES)
    match change, numbers:
        case "late_agent", [0 | 1 as side]:
            draft.insert_before_first(draft.indexes(*MISSES), Agent(game.sides[side][0]))
        case "remove_guess", [guess] if guess < len(guesses):
            del draft.moves[guesses[guess]]
        case "swap", [guess] if guess < len(guesses):
            move, at = draft.moves[guesses[guess]]
            assert isinstance(move, Agent | Bystander | Assassin)
            other_side = 1 - game.side_of(move.guesser)
            draft.moves[guesses[guess]] = (replace(move, guesser=game.sides[other_side][0]), at)
        case _:
            _edit_card(draft, change, numbers)


def _edit_card(draft: TurnDraft, change: str, numbers: list[int]) -> None:
    """Take an agent's cover off a card, or move it to another card. Refuse any other change."""
    agent_cards = draft.cards(Agent, Cover)
    match change, numbers:
        case "uncover", [card]:
            _remove_last(draft, lambda move: move == Cover(card))
        case "word", [old_card, new_card] if old_card in agent_cards:
            index = draft.indexes(Agent, Cover)[agent_cards.index(old_card)]
            move, at = draft.moves[index]
            assert isinstance(move, Agent | Cover)
            draft.moves[index] = (replace(move, card=new_card), at)
        case _:
            raise no_such_change()
