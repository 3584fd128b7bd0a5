"""The sheets of an .xlsx workbook, as rows of text."""

import io
import re
import zipfile
from datetime import date, time

from ..errors import BadFile
from ..text.catalogue import _
from . import limits

# `workbook_export.MARK`, which cannot be imported without pandas.
_FOR_PEOPLE = b"tableside-for-people"
# A row's number, or the address of a cell that holds something.
_ADDRESS = re.compile(rb"""<(?:\w+:)?(?:c|row)\s[^<>]*?\br=["']([A-Z]*)(\d+)[^<>]*(?<!/)>""")


def sheets(data: bytes, archive: zipfile.ZipFile) -> tuple[dict[str, list[list[str]]], list[str]]:
    """The sheets that are shown, and the names of those that are hidden."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    _require_small(archive)
    if "docProps/core.xml" in archive.namelist() and _FOR_PEOPLE in archive.read(
        "docProps/core.xml"
    ):
        raise BadFile(
            _(
                "This is Tableside's workbook to read, which lacks what tells one game "
                "from another. To move games, import the CSV or the whole backup."
            )
        )
    found = {}
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        hidden = [s.name for s in book.sheets_metadata if s.visible != SheetVisibleEnum.Visible]
        for name in (name for name in book.sheet_names if name not in hidden):
            sheet = book.get_sheet_by_name(name, load_merged_cells=True)
            rows = [list(map(_spelled, row)) for row in sheet.to_python(skip_empty_area=False)]
            # What is merged downwards is each row's. What is merged across is a title.
            for (top, left), (bottom, _right) in sheet.merged_cell_ranges or ():
                for row in rows[top + 1 : bottom + 1]:
                    row[left : left + 1] = rows[top][left : left + 1]
            found[sheet.name] = rows
    except CalamineError as error:
        raise BadFile(_("The workbook is damaged ({error}). Save it again.", error=error)) from None
    return found, hidden


def _require_small(archive: zipfile.ZipFile) -> None:
    """A sheet is held as a full grid, so one far cell could take all of the memory."""
    cells = 0
    for name in (name for name in archive.namelist() if name.endswith(".xml")):
        part = limits.unpacked(archive, name)
        limits.require(part.count(b"<"), limits.MOST_WORKBOOK_TAGS, limits.TOO_MANY_ENTRIES)
        if found := _ADDRESS.findall(part):
            width = max(len(letters) for letters, _row in found)
            cells += max(int(row[:10]) for _letters, row in found) * 26 ** max(width, 1)
    limits.require(cells, limits.MOST_CELLS, limits.TOO_MANY_CELLS)


def _spelled(value: object) -> str:
    if isinstance(value, date | time):
        return value.isoformat()
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
