"""Pairing codes to type, for a home-screen app or a TV, which cannot scan a QR code.

Each stands for a pairing token. They are held in memory, so a restart ends them.
"""

import secrets
import threading
import time
import unicodedata
from dataclasses import dataclass
from enum import Enum, auto

from . import pairing

DIGITS = 6
MINUTES = 10
WRONG_TRIES = 5


class CodeState(Enum):
    """Whether a code can still be typed in, or else why not."""

    OPEN = auto()
    USED = auto()
    EXPIRED = auto()
    GUESSED_AT = auto()


@dataclass
class ShortCode:
    """A code that pairs one device, if it is typed in time and after few wrong tries."""

    digits: str
    expires: float
    tries_left: int = WRONG_TRIES
    used: bool = False

    @property
    def state(self) -> CodeState:
        """Whether the code is open now, or else what ended it."""
        if self.used:
            return CodeState.USED
        if self.tries_left <= 0:
            return CodeState.GUESSED_AT
        return CodeState.OPEN if time.time() < self.expires else CodeState.EXPIRED

    @property
    def spaced(self) -> str:
        """The digits in two groups, for reading: "123 456"."""
        middle = DIGITS // 2
        return f"{self.digits[:middle]} {self.digits[middle:]}"


_codes_by_token: dict[str, ShortCode] = {}
_lock = threading.Lock()


def issue(token: str) -> ShortCode:
    """Return the open code for a pairing token, or else a new one.

    Call this only when a person asks, or the limit on wrong tries would mean nothing.
    """
    with _lock:
        code = _codes_by_token.get(token)
        if code is None or code.state is not CodeState.OPEN:
            code = ShortCode(_draw_unused_digits(), expires=time.time() + MINUTES * 60)
            _codes_by_token[token] = code
        return code


def _draw_unused_digits() -> str:
    """Return random digits for a new code, which no other code has."""
    taken = {code.digits for code in _codes_by_token.values()}
    while True:
        digits = str(secrets.randbelow(10**DIGITS)).zfill(DIGITS)
        if digits not in taken:
            return digits


def extract_digits(typed: str) -> str:
    """Return the digits in a text as ASCII, whichever script they were typed in."""
    return "".join(str(unicodedata.decimal(sign)) for sign in typed if sign.isdecimal())


def redeem(digits: str) -> str:
    """Use up the code with these digits, and return the token that it stands for.

    Wrong digits give "", and cost every open code one try.
    """
    with _lock:
        open_codes = {
            token: code for token, code in _codes_by_token.items() if code.state is CodeState.OPEN
        }
        for token, code in open_codes.items():
            if pairing.tokens_match(digits, code.digits):
                code.used = True
                return token
        for code in open_codes.values():
            code.tries_left -= 1
        return ""
