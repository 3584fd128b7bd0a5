"""The timer tokens, and which of them a stop or a bystander takes."""

from dataclasses import dataclass
from typing import Self

from ..errors import IllegalMove
from ..rules.states import replace
from ..text.catalogue import _, ngettext

MOST_TURNS = 30


@dataclass(frozen=True)
class Bank:
    """The timer tokens that are left, by the face that they show.

    A game has one token for each turn. As many as it allows mistakes show a bystander, and the
    rest show a check mark.
    """

    checks: int
    bystanders: int

    @classmethod
    def new(cls, turns: int, mistakes: int) -> Self:
        """Return the bank at the start of a game, or refuse numbers that no game has."""
        if type(turns) is not int or not 1 <= turns <= MOST_TURNS:
            refusal = _("Turns must be a whole number from 1 to {most}, not {turns}.")
            raise IllegalMove(refusal.format(most=MOST_TURNS, turns=turns))
        if type(mistakes) is not int or not 0 <= mistakes <= turns:
            raise IllegalMove(
                ngettext(
                    "With {n} turn, mistakes must be a whole number from 0 to {n}, not {given}.",
                    "With {n} turns, mistakes must be a whole number from 0 to {n}, not {given}.",
                    turns,
                    given=mistakes,
                )
            )
        return cls(turns - mistakes, mistakes)

    @property
    def tokens(self) -> int:
        return self.checks + self.bystanders

    def after_stop(self) -> Self:
        """Return the bank after a stop or a penalty, which takes a check mark if there is one."""
        if self.checks:
            return replace(self, checks=self.checks - 1)
        return replace(self, bystanders=self.bystanders - 1)

    @property
    def covers_bystander(self) -> bool:
        """Whether the bank can pay for a bystander. If it cannot, a bystander loses the game."""
        return self.bystanders >= 1 or self.checks >= 2

    def after_bystander(self) -> Self:
        """Return the bank after a bystander: it takes a bystander token, or else two checks."""
        if self.bystanders:
            return replace(self, bystanders=self.bystanders - 1)
        return replace(self, checks=max(self.checks - 2, 0))
