"""A note or a star from the table, which goes into the journal and the history in one change.

So the history never lags behind a note, and its own, which Edit can change, is the one that counts.
The journal's copy takes a note home from a pocket, and is the way back to an earlier one.
"""

from dataclasses import replace

from ..errors import IllegalMove
from ..play import remarks
from ..play.journal import Entry, Journal, Note
from ..sheets import cells
from ..text.catalogue import _
from . import best_clues, journal_file
from .pending_change import PendingChange
from .shelves import PLAYED
from .stored_rows import StoredRow


def plan_remark(draft: PendingChange, journal: Journal, entry: Entry) -> None:
    rows = draft.stored_rows([journal.id]).get(journal.id)
    if not rows or draft.journal(journal.id)[0] != PLAYED:
        raise IllegalMove(_("The history lacks this result so far, so that was not saved."))
    if isinstance(entry.action, Note):
        present = next(filter(None, (cells.text(row.get("note", "")) for row in rows)), "")
        if present and [present] != remarks.notes(journal.entries)[-1:]:
            journal = journal.add(replace(entry, action=Note(present), tap=""))
        rows = [row | {"note": cells.guard(entry.action.text)} for row in rows]
    journal = journal.add(entry)
    draft.set_stored_rows({journal.id: with_star(rows, journal)})
    draft.follow_journal(journal.id, PLAYED, journal_file.write(journal))


def with_star(rows: list[StoredRow], journal: Journal) -> list[StoredRow]:
    stars = best_clues.cells_for([cells.text(row.get("player", "")) for row in rows], journal)
    return [
        row | {column: cells.guard(text) for column, text in star.items() if text or column in row}
        for row, star in zip(rows, stars, strict=True)
    ]
