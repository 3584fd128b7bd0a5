"""What a game's rows in a saved sheet mean, beside the rows that the sheet began with."""

from collections.abc import Sequence

from ...errors import IllegalMove
from ...players import names
from ...record.columns import NAME_COLUMNS, HistoryRow, format_cell, mode_of
from ...record.game_fields import minute_of, note_of, with_players
from ...text.catalogue import _

Rows = list[HistoryRow]
_OF_THE_WHOLE_GAME = ("game_id", "played_at", "game", "source")
_NOT_COMPARED = ("game_id", "format")


def as_meant(rows: Rows, original: Rows) -> Rows:
    """The rows with what the save lost put back, and with one date and one note.

    A column that the sheet lacks stays as it was, and so does a cell that only lost its letters.
    A player whose name was mended is mended among the guessers too.
    """
    rows = _with_letters_restored(rows, original)
    mended = replaced_players(rows, original)
    by_player = {names.key(row["player"]): row for row in original}
    by_player |= {names.key(new): by_player[old] for old, new in mended.items()}
    of_the_game = {column: original[0][column] for column in _OF_THE_WHOLE_GAME}
    remarks = {"played_at": _date(rows, original), "note": _note(rows, original, set(by_player))}
    whole = [by_player.get(names.key(row["player"]), of_the_game) | row | remarks for row in rows]
    return with_mode(with_players(whole, mended))


def with_mode(rows: Rows) -> Rows:
    """A mode that is missing follows from the number of rows."""
    mode = rows[0].get("mode") or mode_of(rows[0]["game"], len(rows))
    return [row | {"mode": row.get("mode") or mode} for row in rows]


def replaced_players(rows: Rows, original: Rows) -> dict[str, str]:
    """By the key of each name that is gone, the name that has taken its place."""
    old_keys = [names.key(row["player"]) for row in original]
    new_names = [row["player"] for row in rows]
    gone = [key for key in old_keys if key not in map(names.key, new_names)]
    newcomers = [name for name in new_names if names.key(name) not in old_keys]
    if len(rows) != len(original) or not all([*gone, *newcomers]):
        return {}
    if len(gone) == len(newcomers) == 1:
        return {gone[0]: newcomers[0]}
    in_place = {old: new for old, new in zip(old_keys, new_names, strict=True) if old in gone}
    return in_place if list(in_place.values()) == newcomers else {}


def differing_columns(rows: Rows, other_rows: Rows) -> list[str]:
    """In any order of the rows. Letter case in a name, seconds and offsets do not count."""
    columns = dict.fromkeys(column for row in (*rows, *other_rows) for column in row)
    compared = (column for column in columns if column not in _NOT_COMPARED)
    return [c for c in compared if _cells_under(c, rows) != _cells_under(c, other_rows)]


def cells_in(rows: Rows) -> set[tuple[str, str, object]]:
    """Each cell's column, player and value, in the form in which they are compared."""
    columns = (column for row in rows[:1] for column in row if column not in _NOT_COMPARED)
    return {(column, *cell) for column in columns for cell in _cells_under(column, rows)}


def _cells_under(column: str, rows: Rows) -> set[tuple[str, object]]:
    return {(names.key(row["player"]), _comparable(column, row)) for row in rows}


def _comparable(column: str, row: HistoryRow) -> object:
    if column == "played_at":
        return minute_of(row[column])
    if column in NAME_COLUMNS:
        return names.key(row.get(column) or "")
    return format_cell(column, row.get(column))


def lacks_only_rows(rows: Rows, original: Rows) -> bool:
    """Whether some players' rows are gone, and nothing else has changed."""
    players = {names.key(row["player"]) for row in rows}
    remaining = [row for row in original if names.key(row["player"]) in players]
    return len(remaining) < len(original) and not differing_columns(rows, remaining)


def require_whole_texts(rows: Rows, original: Rows) -> None:
    """Refuse a text that was edited in a save which turned some letters into question marks."""
    old_texts = {text for row in original for text in row.values() if isinstance(text, str)}
    had_other_letters = not all(text.isascii() for text in old_texts)
    for column, text in (cell for row in rows for cell in row.items()):
        if isinstance(text, str) and text not in old_texts:
            is_name_damaged = column in NAME_COLUMNS and "?" in text
            if is_name_damaged or (had_other_letters and "??" in text):
                raise IllegalMove(
                    _("“{text}” lost some letters when the file was saved.", text=text[:40])
                )


def _date(rows: Rows, original: Rows) -> object:
    """A new date on one row is the whole game's. The same moment in another zone is not new."""
    old = original[0]["played_at"]
    dates = (row["played_at"] for row in rows if row.get("played_at", old) != old)
    return next((date for date in dates if minute_of(date) != minute_of(old)), old)


def _note(rows: Rows, original: Rows, old_players: set[str]) -> str:
    """A note that was changed or removed on one row is the whole game's."""
    old = note_of(original)
    changed = [row for row in rows if row.get("note", old) != old]
    is_removed = any(names.key(row["player"]) in old_players for row in changed)
    return note_of(changed) or ("" if is_removed else old)


def _with_letters_restored(rows: Rows, original: Rows) -> Rows:
    """Undo a save in an encoding that lacks some letters. Fill in the players if they are lost."""
    restored = []
    for place, row in enumerate(rows):
        in_its_place = original[place : place + 1] if len(rows) == len(original) else []
        if "player" not in row:
            row = {"player": in_its_place[0]["player"] if in_its_place else ""} | row
        damaged = [c for c, text in row.items() if isinstance(text, str) and "?" in text]
        candidates = [*in_its_place, *original]
        restored.append(row | {c: _restored(row[c], c, candidates) for c in damaged})
    return restored


def _restored(text: str, column: str, original: Sequence[HistoryRow]) -> str:
    old_texts = (str(row.get(column) or "") for row in original)
    return next((old for old in old_texts if _is_damaged_form(text, old)), text)


def _is_damaged_form(text: str, old: str) -> bool:
    """Excel writes two question marks for an emoji, and other programs one."""
    for marks in ("?", "??"):
        widened = "".join(letter * len(marks) if ord(letter) > 0xFFFF else letter for letter in old)
        if len(widened) == len(text) and all(map(_may_have_become, widened, text)):
            return True
    return False


def _may_have_become(old_letter: str, letter: str) -> bool:
    return letter == old_letter or (letter == "?" and not old_letter.isascii())


def completed(rows: Rows, present: Rows) -> Rows:
    """The rows of an imported file, in which each column that it lacks stays as it is here."""
    seated = {names.key(row["player"]): row for row in present}
    of_the_game = {column: present[0][column] for column in _OF_THE_WHOLE_GAME}
    return [seated.get(names.key(row["player"]), of_the_game) | row for row in rows]
