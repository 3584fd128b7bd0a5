"""What other programs do to history.csv: saving it as one column, and copying a part of it."""

import csv
import io
import re

from ...record.columns import CUT_SHORT, REQUIRED
from ...sheets import csv_sheet
from ...sheets.csv_sheet import SEPARATORS, cell_at, label
from .stamps import STAMP

_HEADER = re.compile(r"^(?=.*game.?id)(?=.*(?:played.?at|player)).*$", re.IGNORECASE | re.MULTILINE)
_OUR_DATE = re.compile(r"\d{4}-\d\d-\d\d-")
# The user's own columns stand between these two. Early releases wrote no digest.
_ALWAYS_FILLED = {"format", STAMP}
Rows = list[list[str]]


def rows_in(text: str) -> Rows:
    """As an ordinary sheet has them. There are none if no line is our header."""
    if not (header := _HEADER.search(text.replace("\r", "\n"))):
        return []
    inner, outer, *_others = sorted(SEPARATORS, key=header[0].count, reverse=True)
    folded = next(csv_sheet.split(header[0], outer))
    if cell_at(folded, 0).count(inner) >= len(REQUIRED) - 1 and folded != [header[0]]:
        own = next((at for at, heading in enumerate(folded) if at and heading), None)
        lines = (line[: csv.field_size_limit()] for line in io.StringIO(text, newline=""))
        cut_up = (next(csv.reader([line], delimiter=outer), []) for line in lines)
        rows = [_unfolded(row, inner, outer, own) for row in cut_up]
    else:
        # A line that held a quote may be in quotes itself.
        plain = csv_sheet.split(text, inner)
        rows = [_unfolded(row, inner, outer, None) if len(row) == 1 else row for row in plain]
    if not text.endswith(("\n", "\r")):
        _mark_cut(rows)
    return rows


def _unfolded(row: list[str], inner: str, outer: str, own: int | None) -> list[str]:
    """A spreadsheet took the line for one cell, but split a note at its own separator.

    The user's own columns begin at `own`.
    """
    line = outer.join(row[:own]).rstrip(outer)
    return [*next(csv_sheet.split(line, inner), []), *(row[own:] if own else [])]


def _mark_cut(rows: Rows) -> None:
    """Mark the last game as cut, if it is ours and its last row stops short of our last columns."""
    labels = list(map(label, rows[0]))
    not_reached = labels[len(rows[-1]) :]
    if labels[:1] == ["gameid"] and not _ALWAYS_FILLED.isdisjoint(not_reached):
        game_id = cell_at(rows[-1], 0).rstrip("\0")
        if _OUR_DATE.match(game_id + "0000-00-00-"[len(game_id) :]):
            for row in [row for row in rows if row and row[0].rstrip("\0") == game_id]:
                row[0] = CUT_SHORT + game_id
