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
        """Return the timer tokens at the start of a game, or refuse numbers that no game has.

        There is one for each turn. One for each allowed mistake shows a bystander, and the rest
        show a check mark.
        """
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
        return cls(checks=turns - mistakes, bystanders=mistakes)

    @property
    def tokens(self) -> int:
        return self.checks + self.bystanders

    def after_stop(self) -> Self:
        """Return the bank after the guessers end a turn by choice, or a clue is penalized.

        That costs one token: one that shows a check mark, or failing that, one that shows a
        bystander.
        """
        if self.checks:
            return replace(self, checks=self.checks - 1)
        return replace(self, bystanders=self.bystanders - 1)

    @property
    def covers_bystander(self) -> bool:
        """Whether the bank can pay for guessing a bystander. If it cannot, that guess loses.

        The price is one token that shows a bystander, or else two that show a check mark.
        """
        return self.bystanders >= 1 or self.checks >= 2

    def after_bystander(self) -> Self:
        """Return the bank after a guess that meets a bystander.

        That costs one token that shows a bystander, or else two that show a check mark.
        """
        if self.bystanders:
            return replace(self, bystanders=self.bystanders - 1)
        return replace(self, checks=max(self.checks - 2, 0))
