"""What the record must know about release 0.4.0 and earlier.

`storage/upgrades/` turns old files into changes as they are read. The four things here cannot be
settled there. They are in changes that are already stored, which are never rewritten, and what each
means depends on changes that may come later, from another copy or from an undo.

1. A player was only a name, so their id has no tag (see `roster.py`).
2. So a rename made another player of them. It gave their seat away in each game that it lists, and
   only its details say which name followed which.
3. A campaign's founder was renamed in the same way, through a seat that no game has.
4. Before there was a record, a correction overwrote the game. So two copies can each migrate a
   different version of one game. A copy that logged its corrections lists the versions that it went
   through, in the field VERSIONS, and that shows which is out of date.
"""

from collections.abc import Sequence

from ..players import names
from .changes import DATE, GIVEN_TO, NOTE, Change, FieldName, GameFields
from .columns import MINUTE_LENGTH, SEAT_COLUMNS
from .hashing import digest, format_for_hashing, format_named_cells

_SCORE = SEAT_COLUMNS.index("score")
_WON = SEAT_COLUMNS.index("won")
_MISSION = SEAT_COLUMNS.index("mission")


def renames_by_name(change: Change) -> list[tuple[str, str]]:
    """Return [(old name, new name)] if this change is a rename by release 0.4.0, or else [].

    Players had no ids then, so such a rename is known by having names in its details, but no id.
    The names are in the form of `names.key`.
    """
    if change.new_names or change.merges:
        return []
    return [(names.key(old), names.key(new)) for old, new in change.details("renamed")]


def renamed_founder_field(founder_id: str) -> FieldName:
    """Return the field of a game in which release 0.4.0 stored a campaign founder's new name.

    That release renamed players by giving their seats to the new name. A founder need not have a
    seat, so it used a made-up one, "campaign:ann". Such changes are still in records.
    """
    return (GIVEN_TO, names.key(f"campaign:{founder_id}"))


def summarize_version(version: GameFields) -> dict[str, str]:
    """Return the date, note and result of a game that was upgraded from an earlier release.

    Two copies may have upgraded the same game differently, and are compared by these. The players
    are left out, since a rename changes them too.
    """
    results = sorted((seat[_SCORE], seat[_WON].lower(), seat[_MISSION]) for seat in version.seats)
    return {
        "date": version.value(DATE)[:MINUTE_LENGTH],
        "note": version.value(NOTE),
        "result": format_for_hashing(results),
    }


def version_digest(version: GameFields) -> str:
    """Hash an upgraded game's date and result, to recognise this version in another copy.

    The note is left out, because a backup may withhold it.
    """
    summary = summarize_version(version) | {"note": ""}
    return digest(format_named_cells(summary), length=10)


def is_superseded(version: GameFields, version_digests: Sequence[str]) -> bool:
    """Whether a copy once had this version of a game, and then corrected it.

    If so, another copy that still has this version is out of date, and the corrected one wins.
    `version_digests` are hashes of the versions that the copy went through, the oldest first.
    """
    *earlier, final = version_digests
    return version_digest(version) in earlier and version_digest(version) != final
