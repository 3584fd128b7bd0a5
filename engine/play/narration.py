"""A journal's actions in words, for a game's story and for the Undo and Redo buttons."""

from ..rules.moves import AnyStep, Fix
from ..rules.states import GameState
from ..text.catalogue import _
from .games import kind_of
from .journal import Abandon, Journal, Rename, UndoableAction


def describe_step(step: AnyStep) -> str:
    """Return a step's move as a sentence, such as "Bo found an agent"."""
    return _describe_action(step.before, step.move)


def describe_undo(journal: Journal) -> str:
    """Return a sentence for what Undo would take back, or "" if there is nothing to undo."""
    if not journal.done:
        return ""
    action, _at = journal.done[-1]
    last_step = journal.steps[-1] if journal.steps else None
    if last_step and last_step.move == action:
        return describe_step(last_step)
    # A fix or a rename has no step of its own.
    return _describe_action(journal.game, action)


def describe_redo(journal: Journal) -> str:
    """Return a sentence for what Redo would do again, or "" if there is nothing to redo."""
    if not journal.undone:
        return ""
    action, _at = journal.undone[-1]
    return _describe_action(journal.game, action)


def _describe_action(before: GameState, action: UndoableAction) -> str:
    """Put an action into words. Any that is not common to all games is worded by its game."""
    if isinstance(action, Abandon):
        return _("Game abandoned")
    if isinstance(action, Rename):
        return _("{old} is now {new}", old=action.old, new=action.new)
    narration = kind_of(before).narration
    if isinstance(action, Fix):
        return narration.describe_fix(before, action)
    return narration.describe_move(before, action)
