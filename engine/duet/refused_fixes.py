"""What to tell a scorekeeper whose edit of a turn would make another move illegal.

Each `_advise_…` function recognises one sort of obstacle, and returns "" for any other.
"""

from collections.abc import Sequence

from ..rules.moves import Step
from ..text.catalogue import _
from .editable_turns import (
    WRONG_GUESSES,
    BlockedMove,
    EditableTurn,
    sides_that_could_finish,
    split_into_turns,
)
from .game import AGENTS_A_SIDE, Game, Reason
from .moves import Agent, Cover, Move, SideDone, named_card
from .narration import describe


def explain(blocked: BlockedMove, steps: Sequence[Step[Game]], edited_index: int) -> str:
    """Say why a fix of the turn at `edited_index` is refused, and what to do first.

    `blocked` has the move that the fix would make illegal. `steps` are the game without the fix.
    """
    turns = split_into_turns(steps)
    advice = (
        _advise_on_early_end(blocked)
        or _advise_on_finished_side(blocked, steps, turns)
        or _advise_on_repeated_card(blocked, turns, edited_index)
        or _advise_on_tokens(blocked)
        or _say_to_undo(blocked.turn)
    )
    assert isinstance(blocked.move, Move)
    move = describe(blocked.game, blocked.move)
    why = _("Otherwise the move “{move}” would be illegal.", move=move)
    return f"{advice} {why} {blocked}"


def _say_to_undo(turn: EditableTurn) -> str:
    """Return the advice of last resort: to undo the turn in which a move is refused."""
    if turn.giver is None:  # Sudden death has no clues, and so no giver.
        return _("First undo the moves of sudden death.")
    return _("First undo turn {number} and all that follows it.", number=turn.number)


def _say_to_tap(turn_number: int, button: str) -> str:
    """Return the advice to tap a button in the dialog that edits a turn."""
    return _("First open turn {number} and tap “{button}”.", number=turn_number, button=button)


def _advise_on_early_end(blocked: BlockedMove) -> str:
    """Say what to do first if a fix would end the game before its last move, or else return ""."""
    outcome = blocked.game.outcome
    if outcome is None:
        return ""
    if outcome.reason is Reason.ALL_AGENTS:
        return _("First take off the agent that was counted by mistake, in its own turn.")
    if outcome.reason is Reason.ASSASSIN:
        return _say_to_undo(blocked.turn)
    return _advise_on_tokens(blocked) or _say_to_undo(blocked.turn)


def _advise_on_tokens(blocked: BlockedMove) -> str:
    """Say what to do first if a fix empties the bank before a turn that was played, or return "".

    `blocked` has the move that the fix would make illegal, with its turn and the game just before
    it.
    """
    is_in_sudden_death = blocked.turn.giver is None  # Its guesses need no tokens.
    if blocked.game.tokens or is_in_sudden_death:
        return ""
    return _(
        "First get a token back: remove a penalty, join two turns, or undo turn {number}.",
        number=blocked.turn.number,
    )


def _advise_on_finished_side(
    blocked: BlockedMove, steps: Sequence[Step[Game]], turns: list[EditableTurn]
) -> str:
    """Say what to do first if a fix clashes with a side's having no agents left, or return "".

    After the fix, either that side's declaration comes too soon to be true, or the side gives a
    clue although its agents are all found.
    """
    finished = blocked.game.finished_side
    is_clue_of_finished_side = finished is not None and blocked.giver == finished
    if not (is_clue_of_finished_side or isinstance(blocked.move, SideDone)):
        return ""
    unedited = steps[-1].after
    declaring_turn = next((turn for turn in turns if turn.declares_finished), None)
    if declaring_turn and declaring_turn.giver is not None:
        assert unedited.finished_side is not None
        button = _("{side} still had agents left", side=unedited.side_name(unedited.finished_side))
        return _say_to_tap(declaring_turn.number, button)
    if is_clue_of_finished_side:
        return _advise_to_declare_finished(blocked.game, steps)
    return ""


def _advise_to_declare_finished(edited: Game, steps: Sequence[Step[Game]]) -> str:
    """Say what to do first if a fix gives a side its ninth agent, yet that side gave later clues.

    A side with no agents left may give no clues, so the fix is refused. The advice is to tap "… had
    no agents left" in the turn where it ran out, which hands its later clues to the other side.
    `edited` is the game with the fix, as far as it could be replayed, and `steps` are the game
    without it. Return "" if that turn has no such button.
    """
    if AGENTS_A_SIDE not in edited.found_by_side:
        return ""
    side = edited.finished_side
    turns_given = [index for index, turn in enumerate(edited.ended_turns) if turn.giver == side]
    turn_index = max(turns_given, default=len(edited.ended_turns))
    was_turn_played = turn_index < len(steps[-1].after.turns_so_far)
    if not was_turn_played or side not in sides_that_could_finish(steps, turn_index):
        return ""
    side_name = edited.side_name(edited.ended_turns[turn_index].giver)
    return _say_to_tap(turn_index + 1, _("{side} had no agents left", side=side_name))


def _advise_on_repeated_card(
    blocked: BlockedMove, turns: list[EditableTurn], edited_index: int
) -> str:
    """Say which turn to correct first if a fix would have a card guessed twice, or return ""."""
    card = named_card(blocked.move)
    if card is None:
        return ""
    board = blocked.game.board
    guessing_side = None if blocked.giver is None else 1 - blocked.giver
    was_their_bystander = guessing_side in board.marked_by(card)
    if not (was_their_bystander or board.covered(card)):
        return ""
    other_turns_with_card = (
        turn
        for index, turn in enumerate(turns)
        if index != edited_index and card in turn.cards(Agent, Cover, *WRONG_GUESSES)
    )
    turn = next(other_turns_with_card, turns[edited_index])
    word = board.label(card)
    if turn.giver is None:  # Sudden death has no clues, and so no giver.
        return _("First open sudden death and choose another word for {word}.", word=word)
    sentence = _("First open turn {number} and choose another word for {word}.")
    return sentence.format(number=turn.number, word=word)
