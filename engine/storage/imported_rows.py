"""Which row of an outside file became which game.

Each import has a file of its own under imported/, so imports can be undone in any order, and the
files of two home folders can be put together.
"""

from collections.abc import Iterable
from datetime import UTC, datetime
from functools import cache
from typing import NamedTuple

from ..sheets import cells, csv_sheet, encoding
from . import disk
from .pending_change import PendingChange

FOLDER = "imported"


class ImportedRow(NamedTuple):
    file: str
    source: str
    # The id that the row would give to a game of its own. It begins with the row's date.
    row_id: str
    game_id: str
    # As the file had them, whatever has become of the game since.
    game: str
    players: str
    # Its uuid in BG Stats. Older files have no such column.
    play_id: str = ""


def read(draft: PendingChange) -> list[list[ImportedRow]]:
    """The rows of each import, the earliest import first."""
    width, text = len(ImportedRow._fields), cache(cells.text)
    imports = []
    for name in disk.names_in(draft.home / FOLDER):
        if name.endswith(".csv") and name[0].isdecimal():
            content = encoding.decode(draft.read(draft.home / FOLDER / name))
            rows = csv_sheet.read(content, lambda row: "row_id" in row).rows
            whole = (row[:width] for row in rows if len(row) >= width - 1)
            imports.append([ImportedRow(*map(text, row)) for row in whole])
    return imports


def add(draft: PendingChange, rows: Iterable[ImportedRow]) -> None:
    guard = cache(cells.guard)
    if lines := [list(map(guard, row)) for row in rows]:
        data = disk.encode(csv_sheet.write([ImportedRow._fields, *lines]))
        draft.set_file(f"{FOLDER}/{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.csv", data)
