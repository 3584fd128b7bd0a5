"""Telling a file's format from its content, and handing it to that format's reader."""

import re

from ..errors import BadFile
from ..record import columns
from ..sheets import csv_sheet, encoding
from ..sheets.csv_sheet import Sheet, label
from ..text.catalogue import _, spell_number
from . import backups, bgg, bgstats, limits, own_csv, workbook
from .logs import sheets as logs
from .logs import words
from .reading import Choices, Reading, Skipped

_LONGEST_HEADING = 200


def read(data: bytes, choices: Choices) -> Reading:
    limits.require_size(len(data))
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return _read_zip(data, choices)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise BadFile(_("The file is an old or encrypted Excel workbook. Save it as .xlsx or CSV."))
    if data.count(b"\n") > limits.MOST_JSON_VALUES:
        raise BadFile(_(limits.TOO_MANY_ROWS, limit=spell_number(limits.MOST_LINES)))
    if choices.encoding:
        reading = _read_text(_decoded(data, choices.encoding), choices)
        reading.encoding = choices.encoding
        reading.assume(_("The file is read as {encoding}.", encoding=choices.encoding))
        return reading
    reading = _read_text(encoding.decode(data), choices)
    if page := encoding.guessed_page(data):
        reading.encoding = page
        reading.assume(
            _("The file is not UTF-8, and is read as {encoding}. Check the names.", encoding=page)
        )
    return reading


def _decoded(data: bytes, name: str) -> str:
    try:
        return data.decode(name).lstrip("\ufeff")
    except LookupError:
        raise BadFile(
            _("Tableside knows no encoding called “{encoding}”.", encoding=name)
        ) from None
    except UnicodeError:
        raise BadFile(_("The file is not {encoding} text.", encoding=name)) from None


def _read_zip(data: bytes, choices: Choices) -> Reading:
    archive = limits.open_zip(data)
    if "content.xml" in archive.namelist():
        raise BadFile(_("This is an OpenDocument file. Save it as .xlsx or CSV."))
    if "[Content_Types].xml" not in archive.namelist():
        return Reading(files=backups.files_in(archive))
    shown, hidden = workbook.sheets(data, archive)
    sheets = {
        title: csv_sheet.from_rows(rows, _header_score)
        for title, rows in shown.items()
        if any(map(any, rows))
    }
    if not sheets:
        raise BadFile(
            _("The workbook has nothing but hidden sheets.")
            if hidden
            else _("The workbook is empty.")
        )
    reading = _read_sheets(sheets, choices)
    for title in hidden:
        reading.assume(_("A hidden sheet is skipped."), where := _("Sheet “{sheet}”", sheet=title))
        reading.skipped.append(Skipped(where, _("It is hidden.")))
    return reading


def _read_text(text: str, choices: Choices) -> Reading:
    start = text.lstrip()[:2000]
    if not start:
        raise BadFile(_("The file is empty."))
    if "\0" in start:
        raise BadFile(
            _(
                "Tableside cannot read this kind of file. Choose a CSV, an .xlsx "
                "workbook, BG Stats JSON or BoardGameGeek XML."
            )
        )
    bgg.refuse_if_unauthorized(text)
    if re.match(r'\{\s*["}]|\[\s*[\[\]{"\d]', start):
        return bgstats.read(text, choices)
    if start.startswith("<"):
        return bgg.read(text, choices)
    text = limits.without_empty_end(text)
    limits.require_small_csv(text)
    if reading := own_csv.read(text, choices):
        return reading
    return _read_sheets({"": csv_sheet.read(text, _header_score)}, choices)


def _read_sheets(sheets: dict[str, Sheet], choices: Choices) -> Reading:
    """The sheet with the best header says what kind of file this is."""
    ranked = sorted(sheets, key=lambda title: -_header_score(sheets[title].header))
    best = sheets[ranked[0]]
    ours = len(best.header) <= limits.MOST_COLUMNS and own_csv.read(best.text(), choices)
    return ours or logs.read({title: sheets[title] for title in ranked}, choices)


def _header_score(row: list[str]) -> int:
    known = {
        words.heading(cell.strip()).role or columns.OUR_LABELS.get(label(cell))
        for cell in row[: limits.MOST_COLUMNS]
        if 0 < len(cell) < _LONGEST_HEADING
    }
    return len(known - {None})
