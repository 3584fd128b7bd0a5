"""Whether a change from another copy is one that a Tableside could have written.

A checksum shows accidents. A change that was made up must not get into the record either, where it
could never be removed.
"""

import re
from collections.abc import Callable, Mapping
from datetime import date, datetime
from functools import lru_cache

from ..duet.missions import MISSIONS
from ..players import names
from ..sheets import cells
from . import changes
from .changes import LAST_TIME, NO, TICK, UNDO, YES, Cells, Change, Field, GameFields
from .columns import FIRST_COLUMNS, SEAT_COLUMNS, format_cell, parse_cell
from .hashing import LETTERS
from .withheld_notes import WITHHELD

_ACTIONS = {
    *(changes.PLAYED, changes.MIGRATED, changes.IMPORTED, changes.EDITED, changes.CHOSEN),
    *(changes.ADDED, changes.CORRECTED, changes.NOTED, changes.STARRED),
    *(changes.DELETED, changes.BROUGHT_BACK, changes.MARKED, changes.UNMARKED),
    *(changes.RENAMED, changes.MERGED, changes.RENAMED_IN_GAME, UNDO),
}
_ID = re.compile(r"[a-z0-9]{1,40}")
_GAME_KEY = re.compile(r"[a-z0-9][a-z0-9-]*|paper [a-z]+|typed \d{4}-\d\d-\d\d .+", re.DOTALL)
_COUNT = re.compile(r"[0-9]{0,9}")
_TAPS = re.compile(f"[{LETTERS}]*")
# How many cells each kind of detail may have. An empty last cell is not stored.
_CELLS_OF_DETAILS = {
    "file": (0, 1),
    "games": (1,),
    "renamed": (2,),
    "renamed_here": (2,),
    "assumed": (1,),
    "skipped": (1, 2),
    "answer": (2, 3),
    "at": (1,),
}


def is_genuine(change: Change, every_change: Mapping[str, Change]) -> bool:
    """`every_change` are those of both copies, by id."""
    try:
        return (
            change.action in _ACTIONS
            and bool(_ID.fullmatch(change.id))
            and _has_possible_times(change, len(every_change))
            and _undoes_only_earlier_changes(change, every_change)
            and _names_real_players(change)
            and all(map(_is_detail, change.about))
            and all(changes.DATE in fields.values for fields in change.adds.values())
            and all(_is_game(key, fields) for key, fields in change.adds.items())
            and all(_is_game(key, fields) for key, fields in change.sets.items())
        )
    except ValueError:  # A time, a name or a cell cannot be read.
        return False


def _has_possible_times(change: Change, number_of_changes: int) -> bool:
    """Past the last time, each change can be only a tick later than another."""
    latest = LAST_TIME + number_of_changes * TICK
    return all(datetime.fromisoformat(time) <= latest for time in (change.at, change.clock) if time)


def _undoes_only_earlier_changes(change: Change, every_change: Mapping[str, Change]) -> bool:
    if change.action != UNDO:
        return not change.undoes
    if not change.undoes or change.adds or change.sets or change.namings or change.merges:
        return False
    if not all(map(_ID.fullmatch, change.undoes)):
        return False
    known = (every_change[target] for target in change.undoes if target in every_change)
    return all(target.at < change.at for target in known)


def _names_real_players(change: Change) -> bool:
    are_named = all(player_id and names.clean(name) for player_id, name in change.namings)
    return are_named and all(map(all, change.merges))


def _is_detail(row: Cells) -> bool:
    kind, *values = row
    if len(values) not in _CELLS_OF_DETAILS.get(kind, ()):
        return False
    return kind != "games" or bool(_COUNT.fullmatch(values[0]))


def _is_game(key: str, fields: GameFields) -> bool:
    return (
        bool(_GAME_KEY.fullmatch(key))
        and fields.value(changes.SECOND_OF) != key
        and all(_is_field(name, value) for name, value in fields.values.items())
        and all(map(_is_seat, fields.seats))
    )


def _is_field(name: Field, value: Cells) -> bool:
    check = _CHECKS_OF_FIELDS.get(name[0])
    return bool(check and check(name[1:], value))


def _is_date(_which: Field, value: Cells) -> bool:
    return list(value) == [format_cell("played_at", parse_cell("played_at", value[0]))]


def _is_paper_win(_which: Field, value: Cells) -> bool:
    city, won, *players = value
    return city in MISSIONS and won in (YES, NO) and len(players) >= 2 and all(players)


def _is_own_cell(which: Field, _value: Cells) -> bool:
    """A later release may have a column of the name that a user gave to one of their own."""
    _seat_id, column = which
    return bool(column) and column not in FIRST_COLUMNS


def _is_outside_row(which: Field, value: Cells) -> bool:
    """The id of a log's row begins with the row's date."""
    (row_id,) = which
    return value[0] != "log" or bool(date.fromisoformat(row_id[:10]))


_CHECKS_OF_FIELDS: dict[str, Callable[[Field, Cells], object]] = {
    changes.DATE[0]: _is_date,
    changes.NOTE[0]: lambda _which, value: len(value) == 1 or list(value) == WITHHELD,
    changes.STAR[0]: lambda _which, value: _COUNT.fullmatch("".join(value[1:])),
    changes.IS_DELETED[0]: lambda _which, value: value[0] in (YES, NO),
    changes.MOVES[0]: lambda _which, value: len(value) == 2 and _TAPS.fullmatch(value[0]),
    changes.SECOND_OF[0]: lambda _which, value: _GAME_KEY.fullmatch(value[0]),
    changes.PAPER_WIN[0]: _is_paper_win,
    changes.CAMPAIGN[0]: lambda _which, value: all(value),
    changes.VERSIONS[0]: lambda _which, value: all(value),
    changes.SHEET_ROWS[0]: lambda _which, value: len(value) == 1,
    changes.OWN: _is_own_cell,
    changes.GIVEN_TO: lambda _which, value: len(value) == 1,
    changes.KNOWN_AS: _is_outside_row,
}


@lru_cache(maxsize=8192)
def _is_seat(seat: Cells) -> bool:
    """Each cell is as we write it, so no spreadsheet would run it. One may have saved TRUE."""
    for column, cell in zip(SEAT_COLUMNS, seat, strict=True):
        value = parse_cell(column, cell)
        is_as_written = cell.lower() == format_cell(column, value).lower()
        is_harmless_text = isinstance(value, str) and cell == cells.guard(cell)
        if not (is_as_written or is_harmless_text):
            return False
    return True
