"""Checking that a change from another copy is one that a Tableside could have written.

A checksum only shows accidents. A change that somebody made up must not get into the record either,
since it could never be removed from there.
"""

import re
from collections.abc import Callable, Mapping
from datetime import date, datetime

from ..players import names
from ..record import changes
from ..record.changes import LAST_TIME, NO, TICK, UNDO, YES, Cells, Change, FieldName, GameFields
from ..record.columns import COLUMNS_OF_0_4_0, SEAT_COLUMNS, format_cell, parse_cell
from ..record.hashing import LETTERS
from ..record.paper_wins import is_campaign_city
from ..record.withheld_notes import WITHHELD
from ..sheets import cells

_ACTIONS = {
    *(changes.PLAYED, changes.MIGRATED, changes.IMPORTED, changes.EDITED, changes.CHOSEN),
    *(changes.ADDED, changes.CORRECTED, changes.NOTED, changes.STARRED),
    *(changes.DELETED, changes.UNDELETED, changes.MARKED, changes.UNMARKED),
    *(changes.RENAMED, changes.MERGED, changes.RENAMED_IN_GAME, UNDO),
}
_CHANGE_ID = re.compile(r"[a-z0-9]{1,40}")
_GAME_KEY = re.compile(r"[a-z0-9][a-z0-9-]*|paper [a-z]+|typed \d{4}-\d\d-\d\d .+", re.DOTALL)
_COUNT = re.compile(r"[0-9]{0,9}")
_TAPS = re.compile(f"[{LETTERS}]*")
# How many cells each kind of detail may have. An empty last cell is not stored.
_CELL_COUNTS_BY_DETAIL = {
    "file": (0, 1),
    "games": (1,),
    "renamed": (2,),
    "renamed_here": (2,),
    "assumed": (1,),
    "skipped": (1, 2),
    "answer": (2, 3),
    "at": (1,),
}


def is_genuine(change: Change, all_changes: Mapping[str, Change]) -> bool:
    """Whether a Tableside could have written this change. `all_changes` are both copies', by id."""
    try:
        return (
            change.action in _ACTIONS
            and bool(_CHANGE_ID.fullmatch(change.id))
            and _has_possible_times(change, len(all_changes))
            and _has_valid_undoes(change, all_changes)
            and _has_valid_players(change)
            and all(map(_is_valid_detail, change.detail_rows))
            and all(changes.DATE in fields.values for fields in change.adds.values())
            and all(_is_valid_game(key, fields) for key, fields in change.adds.items())
            and all(_is_valid_game(key, fields) for key, fields in change.sets.items())
        )
    except ValueError:  # A time, a name or a cell cannot be parsed.
        return False


def _has_possible_times(change: Change, change_count: int) -> bool:
    """Whether the times of another copy's change are no later than any Tableside could write.

    Tableside never reads a clock as later than LAST_TIME, the year 2200. It goes past that only by
    a tick for each change, to keep them in order. So a later time was made up, and the backup is
    refused.
    """
    latest_possible = LAST_TIME + change_count * TICK
    times = [time for time in (change.at, change.clock) if time]
    return all(datetime.fromisoformat(time) <= latest_possible for time in times)


def _has_valid_undoes(change: Change, all_changes: Mapping[str, Change]) -> bool:
    """Whether an undo only takes back earlier changes, or any other change takes back none."""
    if change.action != UNDO:
        return not change.undoes
    does_more = change.adds or change.sets or change.new_names or change.merges
    if does_more or not change.undoes:
        return False
    if not all(map(_CHANGE_ID.fullmatch, change.undoes)):
        return False
    targets = [all_changes[target_id] for target_id in change.undoes if target_id in all_changes]
    return all(target.at < change.at for target in targets)


def _has_valid_players(change: Change) -> bool:
    """Whether a change's renames each name a player, and its merges two.

    Raises ValueError for an invalid name. A backup with a change that fails such a check is
    refused.
    """
    are_renames_valid = all(player_id and names.clean(name) for player_id, name in change.new_names)
    are_merges_valid = all(source_id and target_id for source_id, target_id in change.merges)
    return are_renames_valid and are_merges_valid


def _is_valid_detail(row: Cells) -> bool:
    """Whether a detail that describes a change, such as ("file", "log.csv"), is well formed.

    A backup with a change that fails such a check is refused.
    """
    kind, *values = row
    if len(values) not in _CELL_COUNTS_BY_DETAIL.get(kind, ()):
        return False
    if kind == "games":
        return bool(_COUNT.fullmatch(values[0]))
    return True


def _is_valid_game(key: str, fields: GameFields) -> bool:
    """Whether all that a change from another copy says about one game is well formed.

    A game that claims to be a second version of itself is not.
    """
    return (
        bool(_GAME_KEY.fullmatch(key))
        and fields.value(changes.BRANCH_OF) != key
        and all(_is_valid_field(name, value) for name, value in fields.values.items())
        and all(map(_is_valid_seat, fields.seats))
    )


def _is_valid_field(name: FieldName, value: Cells) -> bool:
    """Whether a field of a game, in another copy's change, is of a known kind and well formed."""
    check = _CHECKS_BY_FIELD_KIND.get(name[0])
    return check is not None and bool(check(name, value))


def _is_valid_date(_name: FieldName, value: Cells) -> bool:
    """Whether a field holds one date, written exactly as Tableside writes it."""
    played_at = parse_cell("played_at", value[0])
    return list(value) == [format_cell("played_at", played_at)]


def _is_valid_paper_win(_name: FieldName, value: Cells) -> bool:
    """Whether another copy's mark of a city as won on paper is well formed.

    It must hold a real city, YES or NO, and a team of at least two.
    """
    city, won, *player_ids = value
    is_team = len(player_ids) >= 2 and all(player_ids)
    return is_campaign_city(city) and won in (YES, NO) and is_team


def _is_valid_user_cell(name: FieldName, _value: Cells) -> bool:
    """Whether a cell, in another copy's change, is in a column that a user could have added.

    That is any heading but those that release 0.4.0 already had. A heading that Tableside took up
    later is allowed, since a user may have added it first. Any other cell gets the backup refused.
    """
    _kind, _seat_id, column = name
    return bool(column) and column not in COLUMNS_OF_0_4_0


def _is_valid_imported_row(name: FieldName, value: Cells) -> bool:
    """Check the field that says which imported row a game came from, in another copy's change.

    Later imports read a date from the id of a log's row. So one that does not begin with a date
    raises ValueError here, which gets the backup refused. Any other id is accepted.
    """
    _kind, row_id = name
    source = value[0]
    if source == "log":
        date.fromisoformat(row_id[:10])  # Called only for its ValueError.
    return True


# Each check takes a field's name and its value.
_CHECKS_BY_FIELD_KIND: dict[str, Callable[[FieldName, Cells], object]] = {
    changes.DATE[0]: _is_valid_date,
    changes.NOTE[0]: lambda _name, value: len(value) == 1 or list(value) == WITHHELD,
    changes.STAR[0]: lambda _name, value: _COUNT.fullmatch("".join(value[1:])),
    changes.IS_DELETED[0]: lambda _name, value: value[0] in (YES, NO),
    changes.MOVES[0]: lambda _name, value: len(value) == 2 and _TAPS.fullmatch(value[0]),
    changes.BRANCH_OF[0]: lambda _name, value: _GAME_KEY.fullmatch(value[0]),
    changes.PAPER_WIN[0]: _is_valid_paper_win,
    changes.CAMPAIGN[0]: lambda _name, value: all(value),
    changes.VERSIONS[0]: lambda _name, value: all(value),
    changes.SHEET_ROWS[0]: lambda _name, value: len(value) == 1,
    changes.USER_CELL: _is_valid_user_cell,
    changes.GIVEN_TO: lambda _name, value: len(value) == 1,
    changes.KNOWN_AS: _is_valid_imported_row,
}


def _is_valid_seat(seat: Cells) -> bool:
    """Whether each of a seat's cells is as Tableside writes it, or else text that is harmless.

    These cells go into history.csv as they are, so none may be a formula. Letter case does not
    count, since a spreadsheet may have saved True as TRUE.
    """
    for column, cell in zip(SEAT_COLUMNS, seat, strict=True):
        value = parse_cell(column, cell)
        is_as_written = cell.lower() == format_cell(column, value).lower()
        if is_as_written:
            continue
        is_harmless_text = isinstance(value, str) and cell == cells.guard(cell)
        if not is_harmless_text:
            return False
    return True
