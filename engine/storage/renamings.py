"""A rename's effect on a game's rows and on its journal, and on the copies that changes keep.

A change's copies keep the names of their day. When one is brought back, it is carried through the
renames that were made since.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

from ..errors import BadFile
from ..players import names
from ..sheets import cells, csv_sheet, encoding
from ..sheets.csv_sheet import cell_at, label
from . import change_file, disk, journal_file
from .change_file import Change
from .columns import NAME_COLUMNS
from .stored_rows import StoredRow

IN_HISTORY, IN_JOURNAL, IN_PAPER_WINS = "history", "journal", "paper wins"


class SameTable(Exception):
    """Both names sat in this game."""


@dataclass
class Renaming:
    old: str
    new: str
    # The places and ids that it is limited to, as when it takes another back.
    only: set[tuple[str, str]] | None = None
    # Those in which it has found the name.
    found: set[tuple[str, str]] = field(default_factory=set)
    # Each journal as it was and as it becomes, so that a plan which runs again is quick.
    journals_done: dict[bytes, bytes] = field(default_factory=dict)

    def reaches(self, place: str, which: str) -> bool:
        return self.only is None or (place, which) in self.only

    def _finds_among(self, players: Iterable[str]) -> bool:
        players = list(players)
        if self.old not in players:
            return False
        if any(name != self.old and names.key(name) == names.key(self.new) for name in players):
            raise SameTable
        return True

    def of_rows(self, game_id: str, rows: list[StoredRow]) -> list[StoredRow]:
        players = (cells.text(row.get("player", "")) for row in rows)
        if not self.reaches(IN_HISTORY, game_id) or not self._finds_among(players):
            return rows
        self.found.add((IN_HISTORY, game_id))
        return [
            row
            | {c: self._cell for c in NAME_COLUMNS if c in row and cells.text(row[c]) == self.old}
            for row in rows
        ]

    @cached_property
    def _cell(self) -> str:
        return cells.guard(self.new)

    def of_paper_wins(self, data: bytes) -> bytes:
        sheet = csv_sheet.read(encoding.decode(data), lambda row: sum(map(bool, row)))
        seats = [at for at, heading in enumerate(sheet.labels) if heading.startswith("player")]
        changed = False
        for row in sheet.rows:
            for seat in seats:
                which = " ".join([*row[: seats[0]], sheet.header[seat]])
                is_theirs = names.key(cells.text(cell_at(row, seat))) == names.key(self.old)
                if is_theirs and self.reaches(IN_PAPER_WINS, which):
                    row[seat], changed = self._cell, True
                    self.found.add((IN_PAPER_WINS, which))
        return disk.encode(sheet.text()) if changed else data

    def of_journal(self, game_id: str, data: bytes) -> bytes:
        """One that is too damaged to tell who sat in it is left as it is."""
        if not self.reaches(IN_JOURNAL, game_id):
            return data
        if data not in self.journals_done:
            try:
                self.journals_done[data] = self._renamed(game_id, data)
            except BadFile:
                return data
        if self.journals_done[data] != data:
            self.found.add((IN_JOURNAL, game_id))
        return self.journals_done[data]

    def _renamed(self, game_id: str, data: bytes) -> bytes:
        """Cell by cell, since replaying thousands of journals would take many times as long."""
        text = encoding.decode(data)
        if self.old.replace('"', '""') not in text:
            return data
        head = journal_file.head_of(text)
        sheet = replace(head, rows=list(csv_sheet.body(text, head)))
        spelled = {*sheet.column("player"), *sheet.column("guesser")} - {""}
        # Only the moves can tell who is still called so, or whether the two sat together.
        is_plain = not {"rename", "joined"} & set(map(label, set(sheet.column("event"))))
        players = (
            map(cells.text, spelled) if is_plain else journal_file.read(game_id, data).game.players
        )
        if not self._finds_among(players):
            return data
        # If the new name sat there until an Undo or a rename took it out, it gets the old one.
        swapped = {cell: cells.guard(self._swapped(cells.text(cell))) for cell in spelled}
        for place in (at for at, name in enumerate(sheet.labels) if name in ("player", "guesser")):
            for row in sheet.rows:
                if cell := cell_at(row, place):
                    row[place] = swapped[cell]
        is_ended = text.endswith(("\r", "\n"))  # A torn last row must stay torn.
        return disk.encode(sheet.text() if is_ended else sheet.text().removesuffix("\r\n"))

    def _swapped(self, name: str) -> str:
        both = {names.key(self.new): self.old, names.key(self.old): self.new}
        return both.get(names.key(name), name)


def is_rename(change: Change) -> bool:
    return change.action in (change_file.RENAMED, change_file.MERGED)


def since(change: Change, changes: list[Change]) -> list[tuple[Change, Renaming]]:
    """The renames after `change`, and their undos, in order."""
    return among(changes[[other.id for other in changes].index(change.id) + 1 :])


def among(changes: list[Change]) -> list[tuple[Change, Renaming]]:
    found: dict[str, tuple[Change, Renaming]] = {}
    for later in filter(is_rename, changes):
        renaming = Renaming(later.details["old"], later.details["new"])
        if later.backwards:
            # It takes back what the rename will have done to the same copy, or did to its game.
            undone = found.get(later.undoes)
            only = undone[1].found if undone else change_file.renamed_in(later)
            renaming = Renaming(renaming.new, renaming.old, only)
        found[later.id] = later, renaming
    return list(found.values())


def carry_rows(through: Iterable[Renaming], game_id: str, rows: list[StoredRow]) -> list[StoredRow]:
    """Two who were merged since, and who both sat in this game, stay two in it."""
    for renaming in through:
        try:
            rows = renaming.of_rows(game_id, rows)
        except SameTable:
            continue
    return rows


def carry_journal(through: Iterable[Renaming], game_id: str, data: bytes) -> bytes:
    for renaming in through:
        try:
            data = renaming.of_journal(game_id, data)
        except SameTable:
            continue
    return data
