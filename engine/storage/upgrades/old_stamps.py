"""The stamps in a history.csv of release 0.4.0, which have the rows' digest but no version.

A sheet with such stamps may still be open, and be saved long after the upgrade.
"""

import re
from collections.abc import Iterable
from typing import Protocol, TypeVar

from ...record.columns import HistoryRow
from ...record.hashing import LETTERS
from ..spreadsheet.history_text import ROWS_DIGEST_LENGTH, Stamp, digest_rows

# Digits after the digest are ignored.
_OLD_STAMP = re.compile(rf"([{LETTERS}]{{{ROWS_DIGEST_LENGTH}}})[0-9]*")


class _HasRows(Protocol):
    """One version of a game."""

    @property
    def rows(self) -> list[HistoryRow]:
        """The game's rows in this version."""


_Version = TypeVar("_Version", bound=_HasRows)


def parse_old_stamp(cell: str) -> Stamp:
    """Parse the last cell of a row in release 0.4.0's history.csv: a hash of the game's rows.

    Unlike today's stamps it names no version. Any other cell gives an empty stamp.
    """
    match = _OLD_STAMP.fullmatch(cell.strip().lower())
    return Stamp(match[1]) if match else Stamp()


def find_stamped_version(stamp: Stamp, latest_first: Iterable[_Version]) -> _Version | None:
    """Return the version of a game that release 0.4.0 wrote into history.csv, or None.

    Its `stamp` has only a hash of the rows, so we take the latest version whose rows have that
    hash.
    """
    for version in latest_first:
        if digest_rows(version.rows) == stamp.digest:
            return version
    return None
