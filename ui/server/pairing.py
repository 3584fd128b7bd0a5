"""The secret that lets a device in, and the narrower tokens for a TV and for half of a key."""

import hmac
import secrets
from contextlib import suppress
from enum import IntEnum
from pathlib import Path

from engine.errors import BadFile, DiskTrouble
from engine.sheets import csv_sheet, encoding
from engine.storage import disk

NAME = "pairing.csv"
_LENGTH = 24


class Access(IntEnum):
    NONE = 0
    WATCH = 1
    PLAY = 2


def _read(home: Path) -> str:
    with suppress(BadFile, DiskTrouble):
        rows = list(csv_sheet.split(encoding.decode(disk.read(home / NAME)), ","))
        if len(rows) > 1 and len(stored := csv_sheet.cell_at(rows[1], 1)) >= _LENGTH:
            return stored
    return ""


def secret(home: Path) -> str:
    if known := _read(home):
        return known
    with disk.locked(home):
        return _read(home) or reset(home)


def reset(home: Path) -> str:
    """Unpair every device."""
    fresh = "".join(secrets.choice("abcdefghijkmnpqrstuvwxyz23456789") for _ in range(_LENGTH))
    with disk.locked(home):
        disk.replace(
            home / NAME, disk.encode(csv_sheet.write([["format", "secret"], ["1", fresh]]))
        )
        with suppress(OSError):
            (home / NAME).chmod(0o600)
    return fresh


def same(offered: str, expected: str) -> bool:
    return bool(expected) and hmac.compare_digest(
        offered.encode(errors="replace"), expected.encode()
    )


def _derived(known: str, purpose: str) -> str:
    """A token from which the secret cannot be worked out. With no secret there is none."""
    digest = hmac.new(known.encode(), purpose.encode(errors="replace"), "sha256").hexdigest()
    return known and digest[:_LENGTH]


def token(home: Path, access: Access) -> str:
    return secret(home) if access is Access.PLAY else _derived(secret(home), "watch")


def access(home: Path, offered: str) -> Access:
    known = _read(home)
    if same(offered, known):
        return Access.PLAY
    return Access.WATCH if same(offered, _derived(known, "watch")) else Access.NONE


def half_token(home: Path, game_id: str, side: int) -> str:
    """Opens one half of one game's key, and nothing else."""
    return _derived(secret(home), f"{game_id}:{side}")


def opens_half(home: Path, game_id: str, side: int, offered: str) -> bool:
    return same(offered, _derived(_read(home), f"{game_id}:{side}"))
