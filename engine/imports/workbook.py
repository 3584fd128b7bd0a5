"""Reading the sheets of an .xlsx workbook as rows of text, with the calamine library.

A workbook is a zip archive of XML parts. Before calamine opens it, the raw XML is checked for its
size, and patched so that cells with errors do not look empty.
"""

import io
import re
import zipfile
from datetime import date, time

from ..errors import BadFile
from ..text.catalogue import _
from . import limits
from .logs.cell_text import UNCALCULATED

# What marks our own workbook for reading. It equals `workbook_export.MARK`, which cannot be
# imported without pandas.
_READ_ONLY_EXPORT_MARK = b"tableside-for-people"
# The address of a cell that holds something.
_CELL_ADDRESS = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Z]*)(\d+)[^<>]*(?<!/)>(?!\s*</)""")
# The number of a row whose cells have no addresses.
_ROW_WITHOUT_ADDRESSES = re.compile(
    rb"""<(?:\w+:)?row\s[^<>]*?\br=["'](\d+)[^<>]*>\s*<(?:\w+:)?c\b(?![^<>]*\br=)"""
)
# How many columns such a row is assumed to have.
_WIDTH_WITHOUT_ADDRESSES = 26
# The t="e" that gives a cell the type of an error, such as #REF!.
_ERROR_TYPE = re.compile(rb"""(<(?:\w+:)?c\s[^<>]*?\bt=["'])e(?=["'])""")
_FORMULA_WITHOUT_VALUE = re.compile(
    rb"""<(?P<prefix>(?:\w+:)?)c\b(?P<attributes>[^<>]*)>\s*
    <(?P=prefix)f\b[^<>]*(?:/>|>[^<]*</(?P=prefix)f>)\s*
    (?P<value><(?P=prefix)v\s*(?:/>|></(?P=prefix)v>))?\s*
    </(?P=prefix)c>""",
    re.VERBOSE,
)
_CELL_TYPE = re.compile(rb"""\st=["'](\w+)["']""")


def read_sheets(
    data: bytes, archive: zipfile.ZipFile
) -> tuple[dict[str, list[list[str]]], list[str]]:
    """Return the rows of each visible sheet by its title, and the titles of the hidden sheets.

    `data` is the .xlsx file, and `archive` is the same file opened as a zip.
    """
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    _require_small(archive)
    _refuse_read_only_export(archive)
    visible_sheets = {}
    hidden_titles = []
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(_expose_broken_cells(data, archive)))
        for metadata in book.sheets_metadata:
            if metadata.typ == SheetTypeEnum.ChartSheet:
                continue
            if metadata.visible != SheetVisibleEnum.Visible:
                hidden_titles.append(metadata.name)
                continue
            sheet = book.get_sheet_by_name(metadata.name, load_merged_cells=True)
            rows = [list(map(_format_value, row)) for row in sheet.to_python(skip_empty_area=False)]
            _fill_merged_cells(rows, sheet.merged_cell_ranges or [])
            visible_sheets[sheet.name] = rows
    except (CalamineError, OSError) as error:
        raise BadFile(_("The workbook is damaged ({error}). Save it again.", error=error)) from None
    return visible_sheets, hidden_titles


def _refuse_read_only_export(archive: zipfile.ZipFile) -> None:
    """Raise BadFile for the workbook that Tableside exports for reading, which has no game ids."""
    properties = "docProps/core.xml"
    if properties in archive.namelist() and _READ_ONLY_EXPORT_MARK in archive.read(properties):
        raise BadFile(
            _(
                "This workbook from Tableside is only for reading: it cannot tell one "
                "game from another. To move games, import the CSV or the whole backup."
            )
        )


def _fill_merged_cells(
    rows: list[list[str]], merged_ranges: list[tuple[tuple[int, int], tuple[int, int]]]
) -> None:
    """Copy a merged cell's text into each row that it spans, as for a date beside several games.

    The text is not copied sideways, since a cell that is merged across is a title.
    """
    for (top, left), (bottom, _right) in merged_ranges:
        for row in rows[top + 1 : bottom + 1]:
            row[left : left + 1] = rows[top][left : left + 1]


def _require_small(archive: zipfile.ZipFile) -> None:
    """Raise BadFile if the workbook has too many XML tags or cells.

    calamine holds a sheet as a full grid, so one far cell could take all of the memory.
    """
    cell_count = 0
    for name in archive.namelist():
        if name.endswith(".xml"):
            xml = limits.unpack_member(archive, name)
            tag_count = xml.count(b"<")
            limits.require_at_most(tag_count, limits.MAX_WORKBOOK_TAGS, limits.TOO_MANY_ENTRIES)
            cell_count += _count_grid_cells(xml)
    limits.require_at_most(cell_count, limits.MAX_CELLS, limits.TOO_MANY_CELLS)


def _count_grid_cells(xml: bytes) -> int:
    """Count a sheet's cells from A1 to the last row and the last column that hold something.

    The Excel reader, calamine, would hold all of those in memory, even the empty ones. So a
    workbook with too many is refused before it is opened.
    """
    addresses = _CELL_ADDRESS.findall(xml)
    row_numbers = {row_number for _letters, row_number in addresses}
    column_letters = {letters for letters, _row_number in addresses}
    width = max(map(_column_number, column_letters), default=1)
    # A cell may lack its address, such as "B7". Its row is then assumed to have a fixed width.
    rows_without_addresses = _ROW_WITHOUT_ADDRESSES.findall(xml)
    if rows_without_addresses:
        row_numbers.update(rows_without_addresses)
        width = max(width, _WIDTH_WITHOUT_ADDRESSES)
    height = max((int(row_number[:10]) for row_number in row_numbers), default=0)
    return height * width


def _column_number(letters: bytes) -> int:
    """Convert a spreadsheet's column letters to a number: A is 1, and AA is 27."""
    number = 0
    for letter in letters[:10]:
        number = 26 * number + letter - ord("A") + 1
    return max(number, 1)


def _expose_broken_cells(data: bytes, archive: zipfile.ZipFile) -> bytes:
    """Return the workbook with each error, and each formula that has no stored value, as text.

    calamine gives both as empty cells, which would read as a player who was away.
    """
    patched_parts = {}
    for name in archive.namelist():
        if name.endswith(".xml") and "worksheets/" in name:
            xml = limits.unpack_member(archive, name)
            patched = _ERROR_TYPE.sub(rb"\1str", xml)
            patched = _FORMULA_WITHOUT_VALUE.sub(_mark_as_uncalculated, patched)
            if patched != xml:
                patched_parts[name] = patched
    if not patched_parts:
        return data
    patched_workbook = io.BytesIO()
    with zipfile.ZipFile(patched_workbook, "w") as copy:
        for name in dict.fromkeys(archive.namelist()):
            copy.writestr(name, patched_parts.get(name) or limits.unpack_member(archive, name))
    return patched_workbook.getvalue()


def _mark_as_uncalculated(cell: re.Match[bytes]) -> bytes:
    """Return the XML of a text cell that says UNCALCULATED, in place of a formula with no value.

    A formula whose value is the empty text has been calculated, and stays as it is.
    """
    has_empty_text = cell["value"] and _CELL_TYPE.findall(cell["attributes"]) == [b"str"]
    if has_empty_text:
        return cell[0]
    prefix = cell["prefix"]
    attributes = _CELL_TYPE.sub(b"", cell["attributes"])
    value = b"<%sv>%s</%sv>" % (prefix, UNCALCULATED.encode(), prefix)
    return b'<%sc%s t="str">%s</%sc>' % (prefix, attributes, value, prefix)


def _format_value(value: object) -> str:
    """Return a cell's value as a CSV would have it: a date in ISO form, and 7.0 as "7"."""
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value)
