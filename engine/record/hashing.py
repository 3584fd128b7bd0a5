"""Digests and random ids, and the forms in which values are written out before they are hashed.

Digests are stored, and other copies work them out again, so no form here may ever change.
"""

import hashlib
import secrets
from collections.abc import Iterable, Mapping, Sequence

# These stand for the 16 hex digits, so that no spreadsheet takes an id for a number or a date.
LETTERS = "bcdfghjkmnpqrstv"
_HEX_TO_LETTERS = bytes.maketrans(b"0123456789abcdef", LETTERS.encode())
_UNIT_SEPARATOR = "\x1f"


def digest(*texts: str, length: int = 16) -> str:
    """Hash some texts into `length` letters.

    Ids that every copy must work out alike, such as that of a finished game's change, are made so.
    """
    data = _UNIT_SEPARATOR.join(texts).encode(errors="replace")
    return digest_of_bytes(data, length)


def digest_of_bytes(data: bytes, length: int = 16) -> str:
    """Hash some bytes into `length` letters, which spell the start of their SHA-256."""
    return _hex_to_letters(hashlib.sha256(data).hexdigest()[:length])


def random_letters(length: int) -> str:
    """Return an even number of random letters, for a new id."""
    return _hex_to_letters(secrets.token_hex(length // 2))


def _hex_to_letters(hex_digits: str) -> str:
    """Replace each hex digit by a letter, which no spreadsheet converts: "01f" becomes "bcv"."""
    return hex_digits.encode().translate(_HEX_TO_LETTERS).decode()


def format_named_cells(cells: Mapping[str, str]) -> str:
    """Write out the filled cells with their names, sorted by name, ready to be hashed.

    Empty cells are left out, so that a column which a later release adds changes no old digest.
    """
    filled = [(name, cell) for name, cell in cells.items() if cell]
    return format_for_hashing(sorted(filled))


def format_for_hashing(rows: Iterable[Sequence[str]]) -> str:
    """Write out rows of text as `[('a', 'b'), ('c', 'd')]`, ready to be hashed into a stored id.

    It is built by hand so that lists and tuples give the same text, which earlier releases hashed
    too.
    """
    written_rows = ("(" + ", ".join(map(repr, row)) + ")" for row in rows)
    return "[" + ", ".join(written_rows) + "]"
