"""The two-sided key card, which Tableside deals when it is the referee.

A short code decides the whole key, so a journal stores only the code.
"""

import hashlib
import secrets
from dataclasses import dataclass
from typing import Self

from ..errors import IllegalMove
from ..players import names
from ..text.catalogue import _

# What a card can be on one half of the key.
AGENT = "agent"
BYSTANDER = "bystander"
ASSASSIN = "assassin"

# How many cards have each pair of roles, on the first half and on the second.
# The order of these pairs is part of the deal: a stored code must keep its key.
_PAIRS = {
    (AGENT, AGENT): 3,
    (AGENT, BYSTANDER): 5,
    (AGENT, ASSASSIN): 1,
    (BYSTANDER, AGENT): 5,
    (BYSTANDER, BYSTANDER): 7,
    (BYSTANDER, ASSASSIN): 1,
    (ASSASSIN, AGENT): 1,
    (ASSASSIN, BYSTANDER): 1,
    (ASSASSIN, ASSASSIN): 1,
}


@dataclass(frozen=True)
class Key:
    """The role of each of the 25 cards, on the first side's half (`a`) and the second's (`b`)."""

    code: str
    a: tuple[str, ...]
    b: tuple[str, ...]

    @classmethod
    def deal(cls, code: str) -> Self:
        """Deal the key card that `code` stands for, whatever its letter case and outer spaces.

        One code always gives one key, so a journal stores only the code.
        """
        code = names.key(str(code))
        if not code or not code.isprintable():
            raise IllegalMove(
                _("A key code needs at least one character, and only printable ones.")
            )
        # One for each card: its role on the first half of the key, and on the second.
        pairs = [pair for pair, copies in _PAIRS.items() for _copy in range(copies)]

        def hash_with_code(index: int) -> bytes:
            """Return a card's sort key, which looks random but follows from the key's code."""
            return hashlib.sha256(f"{code}:{index}".encode()).digest()

        # Sorting by SHA-256 is a uniform shuffle that, unlike `random`, no Python can change.
        order = sorted(range(len(pairs)), key=hash_with_code)
        first_half = tuple(pairs[index][0] for index in order)
        second_half = tuple(pairs[index][1] for index in order)
        return cls(code, first_half, second_half)

    def half(self, side: int) -> tuple[str, ...]:
        """Return each card's role (agent, bystander or assassin) on this side's half of the key.

        The side gives clues for the agents on its half, and guesses at its clues are judged by it.
        """
        return (self.a, self.b)[side]


def new_code() -> str:
    """Return a random code for a key. It has only consonants, so it spells no word."""
    return "".join(secrets.choice("bcdfghjkmnpqrstvwxz") for _letter in range(6))
