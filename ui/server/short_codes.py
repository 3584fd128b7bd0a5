"""Codes to type, for a home-screen app or a TV, which cannot scan one.

Each stands for a pairing token. They are kept in memory, so a restart ends them.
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


class State(Enum):
    OPEN = auto()
    USED = auto()
    EXPIRED = auto()
    GUESSED_AT = auto()


@dataclass
class ShortCode:
    digits: str
    expires: float
    tries_left: int = WRONG_TRIES
    used: bool = False

    @property
    def state(self) -> State:
        if self.used:
            return State.USED
        if self.tries_left <= 0:
            return State.GUESSED_AT
        return State.OPEN if time.time() < self.expires else State.EXPIRED

    @property
    def spaced(self) -> str:
        return f"{self.digits[: DIGITS // 2]} {self.digits[DIGITS // 2 :]}"


_by_token: dict[str, ShortCode] = {}
_lock = threading.Lock()


def issue(token: str) -> ShortCode:
    """The open code for `token`, or else a new one.

    Call it only when a person asks, or the limit on wrong tries would mean nothing.
    """
    with _lock:
        if token not in _by_token or _by_token[token].state is not State.OPEN:
            taken = {code.digits for code in _by_token.values()}
            while (digits := f"{secrets.randbelow(10**DIGITS):0{DIGITS}}") in taken:
                pass
            _by_token[token] = ShortCode(digits, time.time() + MINUTES * 60)
        return _by_token[token]


def digits_in(typed: str) -> str:
    return "".join(str(unicodedata.decimal(sign)) for sign in typed if sign.isdecimal())


def redeem(digits: str) -> str:
    """The token that `digits` stand for, once. A miss gives "", and counts against every code."""
    with _lock:
        waiting = {token: code for token, code in _by_token.items() if code.state is State.OPEN}
        for token, code in waiting.items():
            if pairing.same(digits, code.digits):
                code.used = True
                return token
        for code in waiting.values():
            code.tries_left -= 1
        return ""
