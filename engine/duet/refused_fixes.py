"""What to tell a scorekeeper whose edit of a turn would make another move illegal.

Each `_advise_…` function recognises one sort of obstacle, and returns "" for any other.
"""

from collections.abc import Sequence

from ..rules.moves import Step
from ..text.catalogue import _
from .drafts import MISSES, BlockedMove, TurnDraft, sides_that_could_finish, split_into_drafts
from .game import AGENTS_A_SIDE, Game, Reason
from .moves import Agent, Cover, Move, SideDone, named_card
from .narration import describe


def explain(blocked: BlockedMove, steps: Sequence[Step[Game]], edited_turn: int) -> str:
    """Return a refusal that says what to do first, and then why. `steps` are the unedited game."""
    drafts = split_into_drafts(steps)
    advice = (
        _advise_on_early_end(blocked)
        or _advise_on_finished_side(blocked, steps, drafts)
        or _advise_on_repeated_card(blocked, drafts, edited_turn)
        or _advise_on_tokens(blocked)
        or _say_to_undo(blocked.draft)
    )
    assert isinstance(blocked.move, Move)
    move = describe(blocked.game, blocked.move)
    why = _("Otherwise the move “{move}” would be illegal.", move=move)
    return f"{advice} {why} {blocked}"


def _say_to_undo(draft: TurnDraft) -> str:
    """Return the advice of last resort: to undo the turn in which a move is refused."""
    if draft.giver is None:
        return _("First undo the moves of sudden death.")
    return _("First undo turn {number} and all that follows it.", number=draft.number)


def _say_to_tap(turn_number: int, button: str) -> str:
    """Return the advice to tap a button in the dialog that edits a turn."""
    return _("First open turn {number} and tap “{button}”.", number=turn_number, button=button)


def _advise_on_early_end(blocked: BlockedMove) -> str:
    """Advise on an edit after which the game would be over before its last move."""
    outcome = blocked.game.outcome
    if outcome is None:
        return ""
    if outcome.reason is Reason.ALL_AGENTS:
        return _("First take off the agent that was counted by mistake, in its own turn.")
    if outcome.reason is Reason.ASSASSIN:
        return _say_to_undo(blocked.draft)
    return _advise_on_tokens(blocked) or _say_to_undo(blocked.draft)


def _advise_on_tokens(blocked: BlockedMove) -> str:
    """Advise on an edit that would leave no token for a turn that was played."""
    if blocked.game.tokens or blocked.draft.giver is None:
        return ""
    return _(
        "First get a token back: remove a penalty, join two turns, or undo turn {number}.",
        number=blocked.draft.number,
    )


def _advise_on_finished_side(
    blocked: BlockedMove, steps: Sequence[Step[Game]], drafts: list[TurnDraft]
) -> str:
    """Advise where a side was declared finished too soon, or gives a clue though it is finished."""
    finished = blocked.game.finished
    is_clue_of_finished_side = finished is not None and blocked.giver == finished
    if not (is_clue_of_finished_side or isinstance(blocked.move, SideDone)):
        return ""
    unedited = steps[-1].after
    declaring_turn = next((draft for draft in drafts if draft.declares_finished), None)
    if declaring_turn and declaring_turn.giver is not None:
        assert unedited.finished is not None
        button = _("{side} still had agents left", side=unedited.side_name(unedited.finished))
        return _say_to_tap(declaring_turn.number, button)
    if is_clue_of_finished_side:
        return _advise_to_declare_finished(blocked.game, steps)
    return ""


def _advise_to_declare_finished(edited: Game, steps: Sequence[Step[Game]]) -> str:
    """Advise where the edit gives a side its ninth agent, so that its later clues are illegal.

    Declaring the side finished in its last turn passes those clues to the other side.
    """
    if AGENTS_A_SIDE not in edited.found:
        return ""
    turns_given = [index for index, turn in enumerate(edited.log) if turn.giver == edited.finished]
    turn = max(turns_given, default=len(edited.log))
    was_turn_played = turn < len(steps[-1].after.turns_so_far)
    if not was_turn_played or edited.finished not in sides_that_could_finish(steps, turn):
        return ""
    side = edited.side_name(edited.log[turn].giver)
    return _say_to_tap(turn + 1, _("{side} had no agents left", side=side))


def _advise_on_repeated_card(
    blocked: BlockedMove, drafts: list[TurnDraft], edited_turn: int
) -> str:
    """Advise on an edit after which one card would be guessed twice, naming the other turn."""
    card = named_card(blocked.move)
    if card is None:
        return ""
    board = blocked.game.board
    is_marked = blocked.giver is not None and 1 - blocked.giver in board.marked_by(card)
    if not (is_marked or board.covered(card)):
        return ""
    other_turns_with_card = (
        draft
        for turn, draft in enumerate(drafts)
        if turn != edited_turn and card in draft.cards(Agent, Cover, *MISSES)
    )
    draft = next(other_turns_with_card, drafts[edited_turn])
    word = board.label(card)
    if draft.giver is None:
        return _("First open sudden death and choose another word for {word}.", word=word)
    sentence = _("First open turn {number} and choose another word for {word}.")
    return sentence.format(number=draft.number, word=word)
