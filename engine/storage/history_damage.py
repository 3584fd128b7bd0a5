"""What other programs do to history.csv: saving it as one column, and copying a part of it."""

import csv
import io
import re
from itertools import islice

from ..sheets import csv_sheet
from ..sheets.csv_sheet import SEPARATORS, cell_at, label
from . import columns

_HEAD_CHARS = 20_000
_TAIL_CHARS = 200_000
HEADER = re.compile(r"^(?=.*game.?id)(?=.*(?:played.?at|player)).*$", re.IGNORECASE | re.MULTILINE)
_OUR_DATE = re.compile(r"\d{4}-\d\d-\d\d-")
_ROWS_TO_TRY = 20


def mended(text: str) -> str:
    """The text as an ordinary sheet, with a game that it stops in the middle of marked so."""
    found = HEADER.search(text[:_HEAD_CHARS].replace("\r", "\n"))
    if not found:
        return text
    above, text = text[: found.start()], text[found.start() :]
    # A header that was saved as one cell may stand in quotes.
    inner = max(SEPARATORS, key=found[0].count)
    if folding := _folding(text, found[0], inner):
        text = _unfolded(text, inner, *folding)
    return above + _with_cut_marked(text, inner)


def _cells(line: str, separator: str) -> list[str]:
    return next(csv_sheet.split(line, separator), [])


def _folding(text: str, header: str, inner: str) -> tuple[str, int] | None:
    """The separator of a spreadsheet that took each line for one cell, and that cell's place."""
    first_rows = text[:_HEAD_CHARS].splitlines()[1:_ROWS_TO_TRY]
    others = sorted(SEPARATORS.replace(inner, ""), key=header.count, reverse=True)
    outer, headings = others[0], _cells(header, others[0])
    place = max(range(len(headings)), key=lambda at: headings[at].count(inner))
    width = len(_cells(headings[place], inner))
    if width < len(columns.REQUIRED):
        return None
    if len(headings) > 1 and all(outer in line for line in first_rows if line.strip()):
        return outer, place
    if '"' not in text:
        return None
    # A line that held a quote is now in quotes itself.
    whole_lines = re.finditer(rf'\n"(?:[^"\n{inner}]*[{inner}]){{3}}.*', text)
    for line in [header, *(match[0][1:] for match in islice(whole_lines, _ROWS_TO_TRY))]:
        if len(_cells(cell_at(_cells(line, outer), 0), inner)) == width and line.startswith('"'):
            return outer, place
    return None


def _unfolded(text: str, inner: str, outer: str, place: int) -> str:
    rows: list[list[str]] = []
    width = 0
    for line in io.StringIO(text, newline=""):
        row = next(csv.reader([line[: csv.field_size_limit()]], delimiter=outer), [])
        # The spreadsheet will have split a note at its own separator, so join until it is whole.
        end, joined = place + 1, cell_at(row, place)
        while any(inner in cell for cell in row[end:]) and _stops_short(joined, inner, width):
            end, joined = end + 1, f"{joined}{outer}{row[end]}"
        ours = _cells(joined, inner)
        width = width or len(ours)
        gap = [""] * (width - len(ours) + end - place - 1)
        rows.append([*row[:place], *ours, *(gap + row[end:] if any(row[end:]) else [])])
    unfolded = csv_sheet.write(rows, inner)
    return unfolded if text.endswith(("\n", "\r")) else unfolded.rstrip("\r\n")


def _stops_short(line: str, separator: str, width: int) -> bool:
    return bool(line.count('"') % 2) or len(_cells(line, separator)) < width


def _with_cut_marked(text: str, separator: str) -> str:
    """We end every row, and fill its `format`. A last row of ours with neither was cut."""
    if text.endswith(("\n", "\r")):
        return text
    start, lines = text[:_HEAD_CHARS].splitlines()[0], text[-_TAIL_CHARS:].splitlines(keepends=True)
    labels = list(map(label, _cells(start, separator)))
    if len(lines) < 2 or not {"gameid", "format"} <= set(labels):
        return text
    at_id, at_format = labels.index("gameid"), labels.index("format")
    last = _cells(lines[-1].rstrip("\0"), separator)
    game_id = cell_at(last, at_id)
    is_ours = _OUR_DATE.match(game_id + "0000-00-00-"[len(game_id) :])
    if len(last) > at_format or not is_ours or not (game_id or lines[-1].endswith("\0")):
        return text
    marked = []
    while len(lines) > 1:
        row = _cells(lines[-1].rstrip("\0"), separator) or [""] * (at_id + 1)
        if cell_at(row, at_id) != game_id or len(row) <= at_id:
            break
        row[at_id] = columns.CUT_SHORT + game_id
        marked.append(row)
        text = text[: -len(lines.pop())]
    return text + csv_sheet.write(marked[::-1], separator)
