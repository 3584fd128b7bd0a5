"""The sheets of an .xlsx workbook, as rows of text."""

import io
import re
import zipfile
from datetime import date, time

from ..errors import BadFile
from ..text.catalogue import _
from . import limits
from .logs.cell_text import UNCALCULATED

# `workbook_export.MARK`, which cannot be imported without pandas.
_FOR_PEOPLE = b"tableside-for-people"
# The address of a cell that holds something.
_CELL_ADDRESS = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Z]*)(\d+)[^<>]*(?<!/)>(?!\s*</)""")
# The number of a row whose cells have no addresses.
_ROW_NUMBER = re.compile(
    rb"""<(?:\w+:)?row\s[^<>]*?\br=["'](\d+)[^<>]*>\s*<(?:\w+:)?c\b(?![^<>]*\br=)"""
)
_WIDTH_WITHOUT_ADDRESSES = 26
_ERROR_TYPE = re.compile(rb"""(<(?:\w+:)?c\s[^<>]*?\bt=["'])e(?=["'])""")
_FORMULA_WITHOUT_VALUE = re.compile(
    rb"""<(?P<prefix>(?:\w+:)?)c\b(?P<attributes>[^<>]*)>\s*
    <(?P=prefix)f\b[^<>]*(?:/>|>[^<]*</(?P=prefix)f>)\s*
    (?P<value><(?P=prefix)v\s*(?:/>|></(?P=prefix)v>))?\s*
    </(?P=prefix)c>""",
    re.VERBOSE,
)
_CELL_TYPE = re.compile(rb"""\st=["'](\w+)["']""")


def sheets(data: bytes, archive: zipfile.ZipFile) -> tuple[dict[str, list[list[str]]], list[str]]:
    """The sheets that are shown, and the names of those that are hidden."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    _require_small(archive)
    if "docProps/core.xml" in archive.namelist() and _FOR_PEOPLE in archive.read(
        "docProps/core.xml"
    ):
        raise BadFile(
            _(
                "This workbook from Tableside is only for reading: it cannot tell one "
                "game from another. To move games, import the CSV or the whole backup."
            )
        )
    found = {}
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(_with_faults_as_text(data, archive)))
        tables = [s for s in book.sheets_metadata if s.typ != SheetTypeEnum.ChartSheet]
        hidden = [sheet.name for sheet in tables if sheet.visible != SheetVisibleEnum.Visible]
        for name in (sheet.name for sheet in tables if sheet.name not in hidden):
            sheet = book.get_sheet_by_name(name, load_merged_cells=True)
            rows = [list(map(_as_text, row)) for row in sheet.to_python(skip_empty_area=False)]
            # What is merged downwards is each row's. What is merged across is a title.
            for (top, left), (bottom, _right) in sheet.merged_cell_ranges or ():
                for row in rows[top + 1 : bottom + 1]:
                    row[left : left + 1] = rows[top][left : left + 1]
            found[sheet.name] = rows
    except (CalamineError, OSError) as error:
        raise BadFile(_("The workbook is damaged ({error}). Save it again.", error=error)) from None
    return found, hidden


def _require_small(archive: zipfile.ZipFile) -> None:
    """A sheet is held as a full grid, so one far cell could take all of the memory."""
    cells = 0
    for name in (name for name in archive.namelist() if name.endswith(".xml")):
        part = limits.unpacked(archive, name)
        limits.require(part.count(b"<"), limits.MOST_WORKBOOK_TAGS, limits.TOO_MANY_ENTRIES)
        cells += _grid_size(part)
    limits.require(cells, limits.MOST_CELLS, limits.TOO_MANY_CELLS)


def _grid_size(part: bytes) -> int:
    """The cells from A1 to the last row and column that hold something."""
    addresses = _CELL_ADDRESS.findall(part)
    rows = {row for _letters, row in addresses}
    width = max(map(_column_number, {letters for letters, _row in addresses}), default=1)
    if bare_rows := _ROW_NUMBER.findall(part):
        rows.update(bare_rows)
        width = max(width, _WIDTH_WITHOUT_ADDRESSES)
    return max((int(row[:10]) for row in rows), default=0) * width


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters[:10]:
        number = 26 * number + letter - ord("A") + 1
    return max(number, 1)


def _with_faults_as_text(data: bytes, archive: zipfile.ZipFile) -> bytes:
    """The workbook with text for each error, and for each formula that has no stored value.

    calamine gives both as empty cells, which would read as a player who was away.
    """
    changed = {}
    for name in archive.namelist():
        if name.endswith(".xml") and "worksheets/" in name:
            part = limits.unpacked(archive, name)
            as_text = _FORMULA_WITHOUT_VALUE.sub(_uncalculated, _ERROR_TYPE.sub(rb"\1str", part))
            if as_text != part:
                changed[name] = as_text
    if not changed:
        return data
    rewritten = io.BytesIO()
    with zipfile.ZipFile(rewritten, "w") as copy:
        for name in dict.fromkeys(archive.namelist()):
            copy.writestr(name, changed.get(name) or limits.unpacked(archive, name))
    return rewritten.getvalue()


def _uncalculated(cell: re.Match[bytes]) -> bytes:
    has_empty_text = cell["value"] and _CELL_TYPE.findall(cell["attributes"]) == [b"str"]
    if has_empty_text:
        return cell[0]
    prefix = cell["prefix"]
    attributes = _CELL_TYPE.sub(b"", cell["attributes"])
    value = b"<%sv>%s</%sv>" % (prefix, UNCALCULATED.encode(), prefix)
    return b'<%sc%s t="str">%s</%sc>' % (prefix, attributes, value, prefix)


def _as_text(value: object) -> str:
    if isinstance(value, date | time):
        return value.isoformat()
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
