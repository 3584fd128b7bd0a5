"""Telling which of a game's migrated versions is the later.

Releases before the record corrected a game in place, so two copies can come to their upgrade with
different versions of it. A copy that kept its corrections lists the versions that it went through.
"""

from collections.abc import Sequence

from .changes import DATE, NOTE, GameFields
from .columns import MINUTE_LENGTH, SEAT_COLUMNS
from .hashing import bracketed, digest, named_cells

_SCORE = SEAT_COLUMNS.index("score")
_WON = SEAT_COLUMNS.index("won")
_MISSION = SEAT_COLUMNS.index("mission")


def summary(version: GameFields) -> dict[str, str]:
    """What a correction could change, apart from the players, whom a rename changes too."""
    results = sorted((seat[_SCORE], seat[_WON].lower(), seat[_MISSION]) for seat in version.seats)
    return {
        "date": version.value(DATE)[:MINUTE_LENGTH],
        "note": version.value(NOTE),
        "result": bracketed(results),
    }


def digest_of(version: GameFields) -> str:
    """It leaves out the note, which a backup may withhold."""
    return digest(named_cells(summary(version) | {"note": ""}), length=10)


def is_superseded(version: GameFields, versions_in_turn: Sequence[str]) -> bool:
    """Whether a copy had this version, and went on to another."""
    *earlier, last = versions_in_turn
    return digest_of(version) in set(earlier) - {last}
