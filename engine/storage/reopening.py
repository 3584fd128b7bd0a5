"""A tracked game's rows as its journal ends, reopens or is fixed, and what becomes of their edits.

A date, a note and the user's own cells carry over. A corrected result is put aside, as a change
that is listed and can be undone.
"""

from contextlib import suppress
from typing import Any

from ..play import remarks
from ..play.journal import Journal, Rename, Undo
from ..rules.events import Fix
from ..sheets import cells
from . import best_clues, change_file, columns, remarking, renamings, stored_rows, tracked_games
from .change_file import AFTER, BEFORE, CARRIED, REOPENED, RESTORED
from .columns import HistoryRow
from .pending_change import PendingChange
from .renamings import Renaming, SameTable
from .stored_rows import StoredRow, meaning

# A detail of the change: its rows had the result that the moves gave.
ONLY_REMARKS = "only_remarks"


def plan_rows(draft: PendingChange, journal: Journal) -> None:
    """Give the game the rows of its moves, or none while it runs."""
    game_id, is_over = journal.id, journal.game.over
    if not (present := _present(draft, game_id)):
        if is_over:
            rows = tracked_games.history_rows(journal)
            draft.set_rows({game_id: _with_remarks(rows, _put_aside(draft, journal), journal)})
        return
    # The rows may be those of any earlier end, since the file may have been locked meanwhile.
    ends = [tracked_games.history_rows(end) for end in reversed(journal.ends())]
    written = next((end for end in ends if _has_result(present, end)), None)
    as_tracked = written or ends[min(is_over, len(ends) - 1)]
    if is_over and written is None and len(ends) > 1 and journal.last_changed_a_name:
        with suppress(SameTable):
            for old, new in zip(ends[1], ends[0], strict=True):
                present = Renaming(old["player"], new["player"]).of_rows(game_id, present)
            draft.set_stored_rows({game_id: present})
            return
    if is_over and as_tracked == ends[0]:
        # The result stands, and so does whatever was edited. The starred clue may have changed.
        if (starred := remarking.with_star(present, journal)) != present:
            draft.set_stored_rows({game_id: starred})
        return

    draft.set_rows({game_id: rows_with_remarks(draft, journal) if is_over else []})
    # Remarks that go straight into the new rows need no putting aside. Those that were removed
    # since they were last put aside must not come back.
    if not written or (
        not is_over
        and any(
            _has_remarks(_with_remarks(written, old, journal, draft.day_first), written)
            for old in (present, _put_aside(draft, journal))
        )
    ):
        details = change_file.about_game(draft.history.readable([game_id]).get(game_id, as_tracked))
        draft.describe(REOPENED, **details, **({ONLY_REMARKS: "yes"} if written else {}))


def rows_with_remarks(draft: PendingChange, journal: Journal) -> list[HistoryRow]:
    """A finished game's rows from its moves, with the remarks that it has in the history."""
    old = _present(draft, journal.id)
    rows = _with_remarks(tracked_games.history_rows(journal), old, journal, draft.day_first)
    return rows if old else with_later_note(rows, journal, None)


def rows_after_later_taps(
    draft: PendingChange, journal: Journal, earlier: Journal | None
) -> list[HistoryRow]:
    """For taps that come from another device: the game may be open here, with its remarks aside."""
    if not journal.game.over:
        return []
    old = _present(draft, journal.id) or _put_aside(draft, journal)
    rows = _with_remarks(tracked_games.history_rows(journal), old, journal, draft.day_first)
    # A note that came while the game was open found no rows to go into.
    has_missed_it = earlier and not earlier.game.over and not rows[0].get("note")
    return with_later_note(rows, journal, None if has_missed_it else earlier)


def with_later_note(
    rows: list[HistoryRow], journal: Journal, earlier: Journal | None
) -> list[HistoryRow]:
    """With the last note that was typed at the table since the `earlier` state of the journal."""
    notes = remarks.notes(journal.entries[earlier.position if earlier else 0 :])
    return [row | {"note": notes[-1]} for row in rows] if notes else rows


def _present(draft: PendingChange, game_id: str) -> list[StoredRow]:
    return draft.stored_rows([game_id]).get(game_id, [])


def result_in(rows: list[StoredRow]) -> list[dict[str, Any]]:
    """All that they mean but the date and the remarks, in whatever order they stand."""
    return [
        {c: v for c, v in meaning(row).items() if c != "played_at" and not columns.is_remark(c)}
        for row in sorted(rows, key=_player)
    ]


def _player(row: StoredRow) -> str:
    return cells.text(row.get("player", ""))


def _has_result(present: list[StoredRow], tracked: list[HistoryRow]) -> bool:
    return result_in(present) == result_in([stored_rows.of_values(row) for row in tracked])


def _has_remarks(rows: list[HistoryRow], tracked: list[HistoryRow]) -> bool:
    return rows[0]["played_at"] != tracked[0]["played_at"] or any(
        cell
        for row in rows
        for column, cell in row.items()
        if columns.is_remark(column) and column not in best_clues.COLUMNS
    )


def _put_aside(draft: PendingChange, journal: Journal) -> list[StoredRow]:
    """The rows that the game had when it was last reopened, under today's names."""
    if not any(isinstance(entry.action, Undo | Fix) for entry in journal.entries):
        return []
    changes = change_file.all_in(draft.home, REOPENED)
    if len(journal.ends()) > journal.game.over:  # The last tap of most games need not look.
        changes += change_file.all_in(draft.home, RESTORED)
    for change in sorted(changes, key=lambda change: change.id, reverse=True):
        if _reopened(change, journal.id):
            later = renamings.since(change, change_file.all_in(draft.home))
            old = change_file.rows_at(change, BEFORE).get(journal.id, [])
            return renamings.carry_rows([renaming for _, renaming in later], journal.id, old)
    return []


def _reopened(change: change_file.Change, game_id: str) -> bool:
    """Here, or on another device whose taps it took."""
    if change.undoes or CARRIED not in change.details:
        return not change.undoes and change.details.get("game_id") == game_id
    rows_at = change_file.rows_at
    return game_id in rows_at(change, BEFORE) and game_id not in rows_at(change, AFTER)


def _with_remarks(
    rows: list[HistoryRow], old: list[StoredRow], journal: Journal, day_first: bool | None = None
) -> list[HistoryRow]:
    """New rows, with the date, the note and the user's columns that the `old` ones had."""
    if not old:
        return best_clues.starred(rows, journal)
    with suppress(ValueError):
        at = columns.moment(old[0].get("played_at", ""), day_first)
        # A spreadsheet drops the seconds and the offset, which is no edit.
        if f"{at:%Y%m%d %H%M}" != f"{rows[0]['played_at']:%Y%m%d %H%M}":
            rows = [row | {"played_at": at} for row in rows]
    had = {
        _player(row): {c: cells.text(cell) for c, cell in row.items() if columns.is_remark(c)}
        for row in old
    }
    note = {"note": next(filter(None, (own.get("note") for own in had.values())), "")}
    then = _names_then(journal, set(had))
    rows = [row | had.get(then.get(row["player"]) or row["player"], note) for row in rows]
    return best_clues.starred(rows, journal)


def _names_then(journal: Journal, old: set[str]) -> dict[str, str]:
    """What those who were renamed in the tracker were called when the rows had the `old` names."""
    renames = [entry.action for entry in journal.entries if isinstance(entry.action, Rename)]
    renamed = {name for rename in renames for name in (rename.old, rename.new)}
    for end in reversed(journal.ends()) if renames else ():
        if set(end.game.players) == old:
            seats = zip(journal.game.players, end.game.players, strict=False)
            return {name: was for name, was in seats if was in renamed}
    return {}
