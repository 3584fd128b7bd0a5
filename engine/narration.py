"""Any step of a journal in words."""

from .catalogue import _
from .games import kind_of
from .journal import Abandon, Step


def describe(step: Step) -> str:
    if isinstance(step.move, Abandon):
        return _("Game abandoned")
    return kind_of(step.before).narration.describe(step.before, step.move)
