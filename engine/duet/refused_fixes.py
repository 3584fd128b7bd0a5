"""What to tell a scorekeeper whose fix would make another move illegal."""

from collections.abc import Sequence
from typing import Any

from ..text.catalogue import _
from .drafts import MISSES, Draft, InTheWay, could_finish, drafts_of
from .game import AGENTS_A_SIDE, Game, Reason
from .moves import Agent, Cover, SideDone
from .narration import describe


def explain(obstacle: InTheWay, steps: Sequence[Any], fixed_turn: int) -> str:
    """Say what to do first, and then why. `steps` are the game as it stands, unfixed."""
    drafts = drafts_of(steps)
    advice = (
        _about_the_end(obstacle)
        or _about_a_finished_side(obstacle, steps, drafts)
        or _about_a_word(obstacle, drafts, fixed_turn)
        or _about_the_tokens(obstacle)
        or _undo(obstacle.draft)
    )
    move = describe(obstacle.game, obstacle.move)
    why = _("Otherwise the move “{move}” would be illegal.", move=move)
    return f"{advice} {why} {obstacle}"


def _undo(draft: Draft) -> str:
    if draft.giver is None:
        return _("First undo the moves of sudden death.")
    return _("First undo turn {number} and all that follows it.", number=draft.number)


def _about_the_end(obstacle: InTheWay) -> str:
    """Advise on a fix after which the game would be over too soon."""
    outcome = obstacle.game.outcome
    if outcome is None:
        return ""
    if outcome.reason is Reason.ALL_AGENTS:
        return _("First take off the agent that was counted by mistake, in its own turn.")
    if outcome.reason is Reason.ASSASSIN:
        return _undo(obstacle.draft)
    return _about_the_tokens(obstacle) or _undo(obstacle.draft)


def _about_the_tokens(obstacle: InTheWay) -> str:
    """Advise on a fix that would leave no token for a turn that was played."""
    if obstacle.game.tokens or obstacle.draft.giver is None:
        return ""
    return _(
        "First get a token back: remove a penalty, join two turns, or undo turn {number}.",
        number=obstacle.draft.number,
    )


def _about_a_finished_side(obstacle: InTheWay, steps: Sequence[Any], drafts: list[Draft]) -> str:
    """Advise where a side was said to be finished too soon, or was not said to be."""
    game = obstacle.game
    declaring = next((draft for draft in drafts if draft.declares_finished), None)
    is_clue_of_finished_side = game.finished is not None and obstacle.giver == game.finished
    if not (is_clue_of_finished_side or isinstance(obstacle.move, SideDone)):
        return ""
    if declaring and declaring.giver is not None:
        side = steps[-1].after.side_name(steps[-1].after.finished)
        return _tap_in(declaring.number, _("{side} still had agents left", side=side))
    if not is_clue_of_finished_side or AGENTS_A_SIDE not in game.found:
        return ""
    turn = _last_turn_given_by(game, game.finished)
    if turn < len(steps[-1].after.turns_so_far) and game.finished in could_finish(steps, turn):
        side = game.side_name(game.log[turn].giver)
        return _tap_in(turn + 1, _("{side} had no agents left", side=side))
    return ""


def _last_turn_given_by(game: Game, giver: int | None) -> int:
    return max((n for n, turn in enumerate(game.log) if turn.giver == giver), default=len(game.log))


def _tap_in(number: int, label: str) -> str:
    return _("First open turn {number} and tap “{button}”.", number=number, button=label)


def _about_a_word(obstacle: InTheWay, drafts: list[Draft], fixed_turn: int) -> str:
    """Advise where one card would be guessed twice."""
    card = getattr(obstacle.move, "card", None)
    board = obstacle.game.board
    if card is None:
        return ""
    is_marked = obstacle.giver is not None and 1 - obstacle.giver in board.marked_by(card)
    if not (is_marked or board.covered(card)):
        return ""
    others = (
        draft
        for turn, draft in enumerate(drafts)
        if turn != fixed_turn and card in draft.cards(Agent, Cover, *MISSES)
    )
    draft = next(others, drafts[fixed_turn])
    word = board.label(card)
    if draft.giver is None:
        return _("First open sudden death and choose another word for {word}.", word=word)
    sentence = _("First open turn {number} and choose another word for {word}.")
    return sentence.format(number=draft.number, word=word)
