"""What was added to a game's rows by hand, while Undo has taken the game out of the history.

This happens during a tap, so it is no transaction: the rows are put aside, and then taken out.
"""

import shutil
from dataclasses import replace
from pathlib import Path

from ..events import Fix
from ..journal import Journal, Undo, now
from ..sheets import cells
from . import change_file, columns, disk, history_file, renamings, stored_rows, tracked_games
from .change_file import REOPENED, Change, Touched
from .columns import HistoryRow


def record(home: Path, journal: Journal) -> None:
    """Write a finished game's rows. It has some already if it was fixed after its end."""
    rows = tracked_games.history_rows(journal)
    # A game without rows has had remarks put aside only if an Undo or a fix reopened it.
    may_have_remarks = any(isinstance(entry.action, Undo | Fix) for entry in journal.entries)
    text = history_file.text_of(home / history_file.NAME)
    if history_file.mentions(text, journal.id):
        earlier = replace(journal, entries=journal.entries[:-1]).at_last_end()
        as_tracked = tracked_games.history_rows(earlier) if earlier.game.over else rows
        sheet = history_file.parse(text)
        if indexes := history_file.indexes_of(sheet, journal.id):
            old = _filled([sheet.rows[index] for index in indexes])
            written = _filled(history_file.spelled(sheet, _with_remarks(home, rows)))
            if as_tracked == rows or old == written:
                return  # The result stands, and so does whatever was edited.
            take_back(home, as_tracked, then=rows)
            return
    rows = _with_remarks(home, rows) if may_have_remarks else rows
    history_file.record(home, journal.id, rows, text)


def take_back(
    home: Path, as_tracked: list[HistoryRow], then: list[HistoryRow] | None = None
) -> None:
    """Take a game's rows out of the history, `then` put these in. Edited rows are put aside."""
    game_id, path = as_tracked[0]["game_id"], home / history_file.NAME
    if not history_file.mentions(history_file.text_of(path), game_id):
        return
    sheet = history_file.read(path)
    if not (indexes := history_file.indexes_of(sheet, game_id)):
        return
    old, folder = [sheet.rows[index] for index in indexes], change_file.new_folder(home, REOPENED)
    rows = [row for _, row in history_file.values(sheet, indexes) if isinstance(row, dict)]
    try:
        if _filled(old) != _filled(history_file.spelled(sheet, as_tracked)) or _latest(
            home, game_id
        ):
            change = Change(folder, now(), REOPENED, change_file.about_game(rows or as_tracked))
            excerpt = stored_rows.excerpt(sheet, old, history_file.date_order(sheet))
            disk.replace(folder / change_file.BEFORE, excerpt)
            disk.replace(
                folder / change_file.GAMES, change_file.spell(Touched._fields[:1], [[game_id]])
            )
            disk.replace(folder / change_file.ABOUT, change_file.spell_about(change))
        history_file.put(sheet, game_id, _with_remarks(home, then) if then else [])
        history_file.write(path, sheet)
    except OSError:
        shutil.rmtree(folder, ignore_errors=True)
        raise


def _filled(rows: list[list[str]]) -> list[dict[int, str]]:
    return [{place: cell for place, cell in enumerate(row) if cell} for row in rows]


def _latest(home: Path, game_id: str) -> Change | None:
    reopenings = change_file.all_in(home, REOPENED)[::-1]
    return next(
        (c for c in reopenings if c.details.get("game_id") == game_id and not c.undoes), None
    )


def _with_remarks(home: Path, rows: list[HistoryRow]) -> list[HistoryRow]:
    """A reopened game's new rows, with the note and the user's own columns that it had."""
    game_id = rows[0]["game_id"]
    if not (change := _latest(home, game_id)):
        return rows
    through = [renaming for _, renaming in renamings.since(change, change_file.all_in(home))]
    old = change_file.rows_at(change, change_file.BEFORE).get(game_id, [])
    remarks = {
        cells.text(row.get("player", "")): {
            column: cells.text(cell) for column, cell in row.items() if columns.is_remark(column)
        }
        for row in renamings.carry_rows(through, game_id, old)
    }
    # A player who was renamed in the tracker has the same seat.
    seats = list(remarks.values()) if len(remarks) == len(rows) else []
    note = {"note": next(iter(remarks.values()), {}).get("note", "")}
    return [
        row | remarks.get(row["player"], seats[seat] if seats else note)
        for seat, row in enumerate(rows)
    ]
