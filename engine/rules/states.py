"""The next state of a game, from the last."""

from typing import TYPE_CHECKING

__all__ = ["replace"]

if TYPE_CHECKING:  # mypy checks the names and types of the fields only for this one.
    from dataclasses import replace
else:

    def replace(state, /, **changes):
        """`dataclasses.replace` without `__init__`, which costs more than the rest of a replay.

        For dataclasses with no slots, no `__post_init__` and no cached property.
        """
        copy = object.__new__(type(state))
        copy.__dict__.update(state.__dict__, **changes)
        return copy
