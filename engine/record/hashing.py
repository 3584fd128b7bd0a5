"""Digests, and the forms in which values are written out before they are hashed.

Digests are stored, and other copies work them out again, so no form here may ever change.
"""

import hashlib
import secrets
from collections.abc import Iterable, Mapping, Sequence

# No spreadsheet takes these for a number or a date.
LETTERS = "bcdfghjkmnpqrstv"
_HEX_TO_LETTERS = bytes.maketrans(b"0123456789abcdef", LETTERS.encode())


def digest(*texts: str, length: int = 16) -> str:
    return digest_of_bytes("\x1f".join(texts).encode(errors="replace"), length)


def digest_of_bytes(data: bytes, length: int = 16) -> str:
    return _as_letters(hashlib.sha256(data).hexdigest()[:length])


def random_letters(length: int) -> str:
    return _as_letters(secrets.token_hex(length // 2))


def _as_letters(hex_digits: str) -> str:
    return hex_digits.encode().translate(_HEX_TO_LETTERS).decode()


def named_cells(cells: Mapping[str, str]) -> str:
    """The filled cells with their names, in order of name. An empty column changes nothing."""
    return bracketed(sorted((name, cell) for name, cell in cells.items() if cell))


def bracketed(rows: Iterable[Sequence[str]]) -> str:
    """Rows of text, written as `[('a', 'b'), ('c', 'd')]`."""
    written_rows = ("(" + ", ".join(map(repr, row)) + ")" for row in rows)
    return "[" + ", ".join(written_rows) + "]"
