"""Comparing one game's rows in a saved sheet with the `original` rows that the sheet began with.

A save changes more than the user meant to. It may drop a column, the seconds of a date, or the
letters that its encoding lacks. And a user who edits the date or the note does so on one row only.
"""

from datetime import datetime

from ...errors import IllegalMove
from ...players import names
from ...record.columns import NAME_COLUMNS, HistoryRow, format_cell, mode_for_player_count
from ...record.game_fields import joined_note, replace_players, truncate_to_minute
from ...text.catalogue import _

Rows = list[HistoryRow]
# Columns that a new player's row can take from any other row of the game.
_WHOLE_GAME_COLUMNS = ("game_id", "played_at", "game", "source")
_UNCOMPARED_COLUMNS = ("game_id", "format")
_LAST_ONE_UNIT_CHARACTER = "\uffff"  # Later ones, such as emoji, take two units in UTF-16.


def as_meant(rows: Rows, original: Rows) -> Rows:
    """Return a game's rows from a saved sheet as the user meant them, given the `original` rows.

    A column that the sheet lacks stays as it was, and so does a cell whose letters the save turned
    into "?". A date or a note that was edited in one row goes for all. A name that was corrected in
    the player's column is corrected wherever else it stands.
    """
    rows = _restore_lost_letters(rows, original)
    replacements = replaced_players(rows, original)
    original_by_player = {names.key(row["player"]): row for row in original}
    original_by_player |= {
        names.key(new_name): original_by_player[old_key]
        for old_key, new_name in replacements.items()
    }
    date_and_note = {
        "played_at": _choose_date(rows, original),
        "note": _choose_note(rows, original, set(original_by_player)),
    }
    whole_game_values = _whole_game_values(original)
    meant = []
    for row in rows:
        defaults = original_by_player.get(names.key(row["player"]), whole_game_values)
        meant.append(defaults | row | date_and_note)
    return with_mode(replace_players(meant, replacements))


def fill_missing_columns(rows: Rows, present: Rows) -> Rows:
    """Return an imported game's rows, with any column that they lack taken from `present`.

    `present` are the rows that the history has for that game, which the import is about to replace.
    """
    present_by_player = {names.key(row["player"]): row for row in present}
    whole_game_values = _whole_game_values(present)
    return [
        present_by_player.get(names.key(row["player"]), whole_game_values) | row for row in rows
    ]


def _whole_game_values(rows: Rows) -> HistoryRow:
    """Return the values that all rows of a game share, as defaults for a new player's row."""
    return {column: rows[0][column] for column in _WHOLE_GAME_COLUMNS}


def with_mode(rows: Rows) -> Rows:
    """Return a game's rows with `mode`, competitive or cooperative, filled in where it is empty.

    It is the first row's, or else the usual one for that game with so many players.
    """
    mode = rows[0].get("mode") or mode_for_player_count(rows[0]["game"], len(rows))
    return [row | {"mode": row.get("mode") or mode} for row in rows]


def replaced_players(rows: Rows, original: Rows) -> dict[str, str]:
    """Find the players whose names were retyped in a game's rows, compared with `original`.

    If Bob was retyped as Bo, the result is {"bob": "Bo"}, keyed by `names.key`, and Bo takes over
    Bob's seat. If several names were retyped, each new one must stand in the row of one that is
    gone. If the number of rows has changed, or a name is empty, nobody was replaced.
    """
    old_keys = [names.key(row["player"]) for row in original]
    new_names = [row["player"] for row in rows]
    new_keys = set(map(names.key, new_names))
    gone = [key for key in old_keys if key not in new_keys]
    newcomers = [name for name in new_names if names.key(name) not in old_keys]
    has_empty_name = not all([*gone, *newcomers])
    if len(rows) != len(original) or has_empty_name:
        return {}
    if len(gone) == len(newcomers) == 1:
        return {gone[0]: newcomers[0]}
    in_same_row = {old: new for old, new in zip(old_keys, new_names, strict=True) if old in gone}
    return in_same_row if list(in_same_row.values()) == newcomers else {}


def differing_columns(rows: Rows, other_rows: Rows) -> list[str]:
    """Return the columns in which two sets of a game's rows differ, whatever the rows' order.

    This is how the edits in a saved history.csv are found.
    """
    columns = dict.fromkeys(column for row in (*rows, *other_rows) for column in row)
    return [
        column
        for column in columns
        if column not in _UNCOMPARED_COLUMNS
        and _values_by_player(column, rows) != _values_by_player(column, other_rows)
    ]


def comparable_cells(rows: Rows) -> set[tuple[str, str, object]]:
    """Return each cell of a game's rows as (column, player's key, value).

    Subtracting one version's set from another's gives the values that a spreadsheet edit replaced.
    """
    if not rows:
        return set()
    cells = set()
    for column in rows[0]:
        if column not in _UNCOMPARED_COLUMNS:
            cells |= {(column, player, value) for player, value in _values_by_player(column, rows)}
    return cells


def _values_by_player(column: str, rows: Rows) -> set[tuple[str, object]]:
    """Return one column of a game as a set of (player, value), to compare in any order of rows."""
    return {(names.key(row["player"]), _comparable_value(column, row)) for row in rows}


def _comparable_value(column: str, row: HistoryRow) -> object:
    """Return a value without what does not count: a date's seconds and offset, a name's case."""
    if column == "played_at":
        return truncate_to_minute(row[column])
    if column in NAME_COLUMNS:
        return names.key(row.get(column) or "")
    return format_cell(column, row.get(column))


def lacks_only_rows(rows: Rows, original: Rows) -> bool:
    """Return whether the user only removed some players' rows from a game's `original` rows.

    That does not count as an edit. The game is reported as missing from history.csv instead.
    """
    players = {names.key(row["player"]) for row in rows}
    remaining = [row for row in original if names.key(row["player"]) in players]
    return len(remaining) < len(original) and not differing_columns(rows, remaining)


def require_whole_texts(rows: Rows, original: Rows) -> None:
    """Raise IllegalMove if an edited text lost letters in the save, as "Юля" becomes "???".

    An unedited text can be restored from the `original` rows, but an edited one cannot. The edit
    then waits until the user mends it.
    """
    old_texts = {value for row in original for value in row.values() if isinstance(value, str)}
    had_non_ascii_text = not all(text.isascii() for text in old_texts)
    for row in rows:
        for column, text in row.items():
            if not isinstance(text, str) or text in old_texts:
                continue
            is_damaged_name = column in NAME_COLUMNS and "?" in text
            if is_damaged_name or (had_non_ascii_text and "??" in text):
                raise IllegalMove(
                    _("“{text}” lost some letters when the file was saved.", text=text[:40])
                )


def _choose_date(rows: Rows, original: Rows) -> datetime:
    """Return a game's date from its saved rows: the first that differs from `original`, if any.

    A user edits the date in one row only. The same moment in another zone is no edit, nor is the
    same clock without seconds or offset.
    """
    old_date: datetime = original[0]["played_at"]
    for row in rows:
        date: datetime = row.get("played_at", old_date)
        if date != old_date and truncate_to_minute(date) != truncate_to_minute(old_date):
            return date
    return old_date


def _choose_note(rows: Rows, original: Rows, old_players: set[str]) -> str:
    """Return the note that a game should have after its rows in history.csv were edited.

    The note is repeated in each player's row, and editing or emptying it in one row goes for all.
    But an empty note in the row of a newly added player removes nothing. `original` has the rows
    before the edit, and `old_players` the `names.key` of each player who is not new.
    """
    old_note = joined_note(original)
    changed_rows = [row for row in rows if row.get("note", old_note) != old_note]
    new_note = joined_note(changed_rows)
    if new_note:
        return new_note
    was_removed = any(names.key(row["player"]) in old_players for row in changed_rows)
    return "" if was_removed else old_note


def _restore_lost_letters(rows: Rows, original: Rows) -> Rows:
    """Undo a save in an encoding that lacks some letters, which turns "Юля" into "???".

    If the players' column is gone, it is filled in too, by the order of the rows.
    """
    has_same_length = len(rows) == len(original)
    restored_rows = []
    for place, row in enumerate(rows):
        # The row in the same place is tried first, since "???" may fit several players' names.
        candidates = [original[place], *original] if has_same_length else original
        if "player" not in row:
            row = {"player": original[place]["player"] if has_same_length else ""} | row
        restored_texts = {
            column: _restore_text(value, column, candidates)
            for column, value in row.items()
            if isinstance(value, str) and "?" in value
        }
        restored_rows.append(row | restored_texts)
    return restored_rows


def _restore_text(text: str, column: str, candidates: Rows) -> str:
    """Return the text that a save turned into `text`, such as "Юля" for "???", or else `text`.

    It is looked for in this column of the `candidates`, the game's rows from before the save.
    """
    for row in candidates:
        old_text = str(row.get(column) or "")
        if _is_damaged_form(text, old_text):
            return old_text
    return text


def _is_damaged_form(text: str, old_text: str) -> bool:
    """Return whether `text` is `old_text` with "?" in place of some non-ASCII letters.

    Excel writes two question marks for an emoji, and other programs one, so both are tried.

    If so, the spreadsheet saved in an encoding that lacks those letters, and `old_text` is
    restored.
    """
    with_emoji_doubled = "".join(
        letter * 2 if letter > _LAST_ONE_UNIT_CHARACTER else letter for letter in old_text
    )
    return any(
        len(form) == len(text) and all(map(_may_have_become, form, text))
        for form in (old_text, with_emoji_doubled)
    )


def _may_have_become(old_letter: str, letter: str) -> bool:
    """Return whether saving a sheet could have turned `old_letter` into `letter`, or kept it.

    An encoding that lacks "Ю" writes "?" for it. Such a text is restored, and not taken for an
    edit.
    """
    return letter == old_letter or (letter == "?" and not old_letter.isascii())
