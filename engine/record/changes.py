"""A change to the record. It is never altered, and all else is derived from a set of them."""

import hashlib
import secrets
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

# What was done. The first two follow from a journal or from an earlier release, and are not listed.
PLAYED, MIGRATED = "played", "migrated"
ADDED, CORRECTED, NOTED, STARRED, DELETED = "added", "corrected", "noted", "starred", "deleted"
RENAMED, MERGED, RENAMED_IN_GAME = "renamed", "merged", "renamed_in_game"
IMPORTED, EDITED, MARKED, UNMARKED, CHOSEN = "imported", "edited", "marked", "unmarked", "chosen"
UNDO, COPY_TAKEN, BROUGHT_BACK = "undo", "copy_taken", "brought_back"

# A part of a game is named by its kind and, where a game may have several, by which one it is.
Part = tuple[str, ...]
DATE, NOTE, STAR, IS_DELETED = ("date",), ("note",), ("star",), ("deleted",)
MOVES, SECOND_OF, PAPER_WIN, CAMPAIGN = ("moves",), ("second_of",), ("paper_win",), ("campaign",)
OWN, NAME, KNOWN_AS = "own", "name", "known_as"
# How many cells say which one it is: a player and a column, a player, and an outside id.
KEY_CELLS = {OWN: 2, NAME: 1, KNOWN_AS: 1}
YES, NO = "yes", "no"

Cells = Sequence[str]
# No spreadsheet takes these for a number or a date.
_LETTERS = str.maketrans("0123456789abcdef", "bcdfghjkmnpqrstv")


class Parts(NamedTuple):
    """What one change says of one game."""

    values: dict[Part, Cells]
    # The result, as cells of `columns.SEAT_COLUMNS`. Empty if the change leaves it alone.
    seats: list[Cells]


@dataclass(frozen=True, slots=True, eq=False)
class Change:
    action: str
    # Both are by subject, which is a game's id or a paper win's.
    adds: Mapping[str, Parts] = field(default_factory=dict)
    sets: Mapping[str, Parts] = field(default_factory=dict)
    undoes: Sequence[str] = ()
    # For its wording: rows that each begin with what they are, such as ("file", "log.csv").
    about: Sequence[Cells] = ()
    id: str = field(default_factory=lambda: secrets.token_hex(8).translate(_LETTERS))
    # In UTC, so that later is greater. It is empty until the change joins a record.
    at: str = ""

    def details(self, name: str) -> list[Cells]:
        return [row[1:] for row in self.about if row[0] == name]

    def detail(self, name: str) -> str:
        return next((cell for row in self.details(name) for cell in row), "")


def setting(values: Mapping[Part, str]) -> Parts:
    return Parts({part: [value] for part, value in values.items()}, [])


def digest(*texts: object, length: int = 16) -> str:
    content = "\x1f".join(map(str, texts)).encode(errors="replace")
    return hashlib.sha256(content).hexdigest()[:length].translate(_LETTERS)


def clock() -> datetime:
    return datetime.now(UTC)


def time_of(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="microseconds")


def timed(changes: Iterable[Change], latest: str) -> list[Change]:
    """A change with no time gets the clock's, but later than `latest` and than the others."""
    changes = list(changes)
    latest = max([latest, *(change.at for change in changes)])
    start = max(clock(), datetime.fromisoformat(latest)) if latest else clock()
    return [
        change if change.at else replace(change, at=time_of(start + timedelta(microseconds=n)))
        for n, change in enumerate(changes, 1)
    ]


def undone_among(changes: Sequence[Change]) -> set[str]:
    """`changes` are the oldest first. Redo is the undo of an undo, so the newest decide."""
    undone: set[str] = set()
    for change in reversed(changes):
        if change.undoes and change.id not in undone:
            undone.update(change.undoes)
    return undone
