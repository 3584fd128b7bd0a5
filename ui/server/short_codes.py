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
MOST_WRONG_GUESSES = 5


class CodeState(Enum):
    """Whether a code can still be typed in, or else why not."""

    OPEN = auto()
    USED = auto()
    EXPIRED = auto()
    GUESSED_AT = auto()


@dataclass
class ShortCode:
    """A code that pairs one device, if it is typed in time and after few wrong guesses."""

    digits: str
    expires: float
    wrong_guesses_left: int = MOST_WRONG_GUESSES
    used: bool = False

    @property
    def state(self) -> CodeState:
        """Whether this pairing code can still be typed in (OPEN), or else what ended it.

        GUESSED_AT means that too many wrong codes were typed. The Devices page tells the user why.
        """
        if self.used:
            return CodeState.USED
        if self.wrong_guesses_left <= 0:
            return CodeState.GUESSED_AT
        return CodeState.OPEN if time.time() < self.expires else CodeState.EXPIRED

    @property
    def spaced(self) -> str:
        """The pairing code's digits in two groups, for reading: "123 456"."""
        middle = DIGITS // 2
        return f"{self.digits[:middle]} {self.digits[middle:]}"


_codes_by_token: dict[str, ShortCode] = {}
_lock = threading.Lock()


def issue(token: str) -> ShortCode:
    """Return a short code that a device can type in place of this long pairing token.

    A code that is still valid is reused. Call this only when a person asks: if codes renewed
    themselves, the limit on wrong guesses would mean nothing.
    """
    with _lock:
        code = _codes_by_token.get(token)
        if code is None or code.state is not CodeState.OPEN:
            code = ShortCode(_draw_unused_digits(), expires=time.time() + MINUTES * 60)
            _codes_by_token[token] = code
        return code


def _draw_unused_digits() -> str:
    """Return random digits for a new pairing code, which no other code has."""
    taken = {code.digits for code in _codes_by_token.values()}
    while True:
        digits = str(secrets.randbelow(10**DIGITS)).zfill(DIGITS)
        if digits not in taken:
            return digits


def extract_digits(typed: str) -> str:
    """Return the digits of a typed pairing code in ASCII: "123 456" and "١٢٣٤٥٦" give "123456"."""
    return "".join(str(unicodedata.decimal(sign)) for sign in typed if sign.isdecimal())


def redeem(digits: str) -> str:
    """Use up the pairing code with these digits, and return the token that it stands for.

    Wrong digits give "". They count as a wrong guess at every valid code, so that none can be
    found by trying many.
    """
    with _lock:
        valid_codes = {
            token: code for token, code in _codes_by_token.items() if code.state is CodeState.OPEN
        }
        for token, code in valid_codes.items():
            if pairing.tokens_match(digits, code.digits):
                code.used = True
                return token
        for code in valid_codes.values():
            code.wrong_guesses_left -= 1
        return ""
