"""A note that was removed or replaced is private, so a backup leaves its text out.

The change that set it still travels, with a mark in place of the text. If an undo revives the note,
the next backup from a copy that has the text carries it, and the mark is filled in.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace

from .changes import NOTE, Cells, Change, GameFields

WITHHELD = ["", "withheld"]
# An import's report quotes so much of a note.
QUOTED_LENGTH = 80


def notes_in(change: Change) -> set[str]:
    every_game = (*change.adds.values(), *change.sets.values())
    return {fields.value(NOTE) for fields in every_game} - {""}


def without(change: Change, private_notes: Collection[str]) -> Change:
    """The change as a backup has it: without these notes, and without remarks that quote one."""

    def withhold(_verb: str, _key: str, note: Cells) -> Cells:
        return WITHHELD if note[0] in private_notes else note

    def quotes_one(row: Cells) -> bool:
        if row[0] != "assumed" or "note: " not in row[-1]:
            return False
        return any(f"note: {note[:QUOTED_LENGTH]}" in row[-1] for note in private_notes)

    change = _with_notes(change, withhold)
    if any(map(quotes_one, change.about)):
        return replace(change, about=[row for row in change.about if not quotes_one(row)])
    return change


def filled_in(change: Change, other_copy: Change) -> Change:
    """The change, with any text that it lacks and that another copy of it has."""

    def fill(verb: str, key: str, note: Cells) -> Cells:
        theirs = (other_copy.adds if verb == "add" else other_copy.sets).get(key)
        if theirs and theirs.value(NOTE) and list(note) == WITHHELD:
            return theirs.values[NOTE]
        return note

    return _with_notes(change, fill)


def _with_notes(change: Change, new_note: Callable[[str, str, Cells], Cells]) -> Change:
    """Replace each note. If none differs, the change itself is returned."""

    def replaced(verb: str, games: Mapping[str, GameFields]) -> dict[str, GameFields]:
        differing = {}
        for key, fields in games.items():
            old = fields.values.get(NOTE)
            if old is not None and (new := new_note(verb, key, old)) is not old:
                differing[key] = GameFields(fields.values | {NOTE: new}, fields.seats)
        return differing

    adds = replaced("add", change.adds)
    sets = replaced("set", change.sets)
    if not (adds or sets):
        return change
    return replace(change, adds={**change.adds, **adds}, sets={**change.sets, **sets})
