"""Keeping a removed note out of backups.

The record never forgets a note, but one that the user has removed or replaced is private. So in a
backup, the change that wrote it has the placeholder WITHHELD instead of the text. If an undo later
revives the note, the next backup from a copy that has the text carries it, and the other copies
fill their placeholders in.
"""

from collections.abc import Collection, Mapping
from dataclasses import replace

from .changes import NOTE, Cells, Change, GameFields

# Its first cell is empty, so it reads as no note.
WITHHELD = ["", "withheld"]
# An import's report quotes this many characters of a note.
QUOTED_LENGTH = 80


def note_texts(change: Change) -> set[str]:
    """Return the text of every note that a change writes.

    A backup gathers these to find the notes that the user has since removed, and leaves those out.
    """
    games = (*change.adds.values(), *change.sets.values())
    return {fields.value(NOTE) for fields in games} - {""}


def withhold(change: Change, private_notes: Collection[str]) -> Change:
    """Return a change as a backup holds it: without the notes that the user has since removed.

    Any sentence of an import's report that quotes such a note is left out too.
    """
    adds = _blank_private_notes(change.adds, private_notes)
    sets = _blank_private_notes(change.sets, private_notes)
    change = _with_games_replaced(change, adds, sets)
    public_details = [row for row in change.detail_rows if not _quotes_a_note(row, private_notes)]
    if len(public_details) < len(change.detail_rows):
        return replace(change, detail_rows=public_details)
    return change


def _blank_private_notes(
    games: Mapping[str, GameFields], private_notes: Collection[str]
) -> dict[str, GameFields]:
    """Return the games whose note the user has since removed, with a placeholder for the note.

    A backup stores these in place of the originals, so that it does not give the note away.
    """
    return {
        key: _with_note(fields, WITHHELD)
        for key, fields in games.items()
        if NOTE in fields.values and fields.value(NOTE) in private_notes
    }


def _quotes_a_note(detail: Cells, notes: Collection[str]) -> bool:
    """Whether a detail of a change is a sentence of an import's report that quotes such a note.

    A backup must drop that sentence, or it would give away a note that the user has removed.
    """
    kind = detail[0]
    sentence = detail[-1]
    if kind != "assumed" or "note: " not in sentence:
        return False
    return any(f"note: {note[:QUOTED_LENGTH]}" in sentence for note in notes)


def fill_in(change: Change, duplicate: Change) -> Change:
    """Restore the notes that a backup left out of a change, from another copy of the same change.

    If there is nothing to fill in, the very same object is returned.
    """
    adds = _recover_notes(change.adds, duplicate.adds)
    sets = _recover_notes(change.sets, duplicate.sets)
    return _with_games_replaced(change, adds, sets)


def _recover_notes(
    games: Mapping[str, GameFields], duplicates: Mapping[str, GameFields]
) -> dict[str, GameFields]:
    """Return the games whose note a backup left out, with its text taken from `duplicates`.

    Those are the same games in another copy of the change. A game with nothing to recover is left
    out.
    """
    recovered = {}
    for key, fields in games.items():
        is_withheld = list(fields.values.get(NOTE, ())) == WITHHELD
        if is_withheld and key in duplicates and duplicates[key].value(NOTE):
            recovered[key] = _with_note(fields, duplicates[key].values[NOTE])
    return recovered


def _with_note(fields: GameFields, note: Cells) -> GameFields:
    """Return a copy of a game's fields with the note replaced, to blank it or to restore it."""
    return GameFields(fields.values | {NOTE: note}, fields.seats)


def _with_games_replaced(
    change: Change, adds: Mapping[str, GameFields], sets: Mapping[str, GameFields]
) -> Change:
    """Return the change with new fields for these games, as when a note is blanked or restored.

    With no games, the very same object is returned, which tells a caller that nothing changed.
    """
    if not adds and not sets:
        return change
    return replace(change, adds={**change.adds, **adds}, sets={**change.sets, **sets})
