"""The secret that lets a device in, and the narrower tokens that are derived from it.

The secret itself lets a device play. One derived token lets a TV watch, and others each open what
one side of one game may see. A new secret therefore ends them all.
"""

import hmac
import secrets
from contextlib import suppress
from enum import IntEnum
from pathlib import Path

from engine.errors import BadFile, DiskTrouble
from engine.sheets import csv_sheet, encoding
from engine.storage import disk

SECRET_FILE = "pairing.csv"
_TOKEN_LENGTH = 24
_ALPHABET = "abcdefghijkmnpqrstuvwxyz23456789"
_FOR_WATCHING = "watch"


class Access(IntEnum):
    """What a device may do. A higher value includes the lower."""

    NONE = 0
    WATCH = 1
    PLAY = 2


def secret(home: Path) -> str:
    """Return the home's secret, from which all pairing tokens come. Create one if it has none."""
    if stored := _read_secret(home):
        return stored
    with disk.locked(home):  # Another process may be creating it too.
        return _read_secret(home) or reset(home)


def reset(home: Path) -> str:
    """Store a new secret, which unpairs every device, and return it."""
    new_secret = "".join(secrets.choice(_ALPHABET) for _ in range(_TOKEN_LENGTH))
    text = csv_sheet.write([["format", "secret"], ["1", new_secret]])
    with disk.locked(home):
        disk.replace(home / SECRET_FILE, disk.encode_with_bom(text))
        with suppress(OSError):
            (home / SECRET_FILE).chmod(0o600)
    return new_secret


def token(home: Path, access: Access) -> str:
    """Return the token that pairs a device for playing, or the one for watching."""
    if access is Access.PLAY:
        return secret(home)
    return _derive_token(secret(home), _FOR_WATCHING)


def access_for_token(home: Path, offered: str) -> Access:
    """Return what a device that offers this token may do."""
    stored = _read_secret(home)
    if tokens_match(offered, stored):
        return Access.PLAY
    if tokens_match(offered, _derive_token(stored, _FOR_WATCHING)):
        return Access.WATCH
    return Access.NONE


def side_token(home: Path, game_id: str, side: int) -> str:
    """Return the token for a link to one side's secret in one game, such as its half of Duet's key.

    It opens nothing else, so it can be given to a guest's phone.
    """
    return _derive_token(secret(home), f"{game_id}:{side}")


def is_side_token(home: Path, game_id: str, side: int, offered: str) -> bool:
    """Say whether a token opens this side's secret in this game, such as its half of Duet's key.

    Anyone can cause this check, so it only reads the pairing secret, and never creates one.
    """
    return tokens_match(offered, _derive_token(_read_secret(home), f"{game_id}:{side}"))


def tokens_match(offered: str, expected: str) -> bool:
    """Compare two tokens in constant time. Nothing matches an `expected` that is empty."""
    if not expected:
        return False
    return hmac.compare_digest(offered.encode(errors="replace"), expected.encode())


def _read_secret(home: Path) -> str:
    """Return the pairing secret, or "" if its file is missing or damaged, or it is too short."""
    try:
        text = encoding.decode(disk.read(home / SECRET_FILE))
        rows = list(csv_sheet.split(text, ","))
    except (BadFile, DiskTrouble):
        return ""
    if len(rows) < 2:
        return ""
    stored = csv_sheet.cell_at(rows[1], 1)  # under the headings "format" and "secret"
    return stored if len(stored) >= _TOKEN_LENGTH else ""


def _derive_token(pairing_secret: str, purpose: str) -> str:
    """Return a token that grants one thing, such as "watch", and does not reveal the secret.

    With no secret the token is "", which matches nothing.
    """
    if not pairing_secret:
        return ""
    signature = hmac.new(pairing_secret.encode(), purpose.encode(errors="replace"), "sha256")
    return signature.hexdigest()[:_TOKEN_LENGTH]
