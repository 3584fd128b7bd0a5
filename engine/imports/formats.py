"""Telling a file's format from its content, and handing it to that format's reader."""

import re

from ..errors import BadFile
from ..sheets import csv_sheet, encoding
from ..sheets.csv_sheet import Sheet, label
from ..storage import columns
from . import bgg, bgstats, log, log_columns, own, workbook
from .reading import MOST_BYTES, MOST_GAMES, Choices, Reading, Skipped, open_zip

_MOST_LINES = 10 * MOST_GAMES


def require_size(size: int) -> None:
    if size > MOST_BYTES:
        raise BadFile(f"The file is larger than {MOST_BYTES >> 20} MB, which is the limit.")


def _header_score(row: list[str]) -> int:
    known = {
        log_columns.field_of(cell) or columns.OUR_LABELS.get(label(cell)) for cell in row[:200]
    }
    return len(known - {None})


def _open(data: bytes, choices: Choices) -> tuple[Reading | Sheet, list[Skipped]]:
    require_size(len(data))
    if data.startswith(b"PK\x03\x04") or data.startswith(b"PK\x05\x06"):
        archive = open_zip(data)
        if "content.xml" in archive.namelist():
            raise BadFile("The file is an OpenDocument one. Save it as .xlsx or CSV.")
        if "[Content_Types].xml" not in archive.namelist():
            return own.read_backup(archive, choices), []
        return _best_sheet(data)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise BadFile("The file is an old or encrypted Excel workbook. Save it as .xlsx or CSV.")
    text = encoding.decode(data)
    start = text[:2000].lstrip()
    if not text.strip():
        raise BadFile("The file is empty.")
    if "\0" in start:
        raise BadFile("The file is not text: expected CSV, .xlsx, BG Stats JSON or plays XML.")
    if re.match(r'\{\s*["}]|\[\s*[\[\]{"\d]', start):
        return bgstats.read(text, choices), []
    if start.startswith("<"):
        return bgg.read(text, choices), []
    if max(text.count("\n"), text.count("\r")) > _MOST_LINES:
        raise BadFile(f"The file has more than {_MOST_LINES:,} lines, which is the limit.")
    return csv_sheet.read(text, _header_score), []


def _best_sheet(data: bytes) -> tuple[Sheet, list[Skipped]]:
    sheets = {
        title: csv_sheet.from_rows(rows, _header_score)
        for title, rows in workbook.sheets(data).items()
        if any(map(any, rows))
    }
    if not sheets:
        raise BadFile("The workbook is empty.")
    title = max(sheets, key=lambda title: _header_score(sheets[title].header))
    best, others = sheets.pop(title), []
    for other, sheet in sheets.items():
        if sheet.labels == best.labels:  # such as a sheet for each year
            best.rows += sheet.rows
        else:
            others.append(Skipped(f"Sheet “{other}”", f"Its columns differ from “{title}”."))
    return best, others


def read(data: bytes, choices: Choices) -> Reading:
    opened, skipped = _open(data, choices)
    if isinstance(opened, Sheet):
        opened = (own.read if own.is_ours(opened) else log.read)(opened, choices)
    opened.skipped += skipped
    return opened


def log_sheet(data: bytes) -> Sheet | None:
    """The file's table, if it is a home-made log, whose columns the user may map."""
    try:
        opened, _ = _open(data, Choices(day_first=True))
    except BadFile:
        return None
    return opened if isinstance(opened, Sheet) and not own.is_ours(opened) else None
