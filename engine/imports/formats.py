"""Detecting a file's format from its content, and handing the file to that format's parser."""

import re
import zipfile

from ..errors import BadFile
from ..record import columns
from ..sheets import csv_sheet, encoding
from ..sheets.csv_sheet import Sheet, label
from ..text.catalogue import _, format_number
from . import backups, bgg, bgstats, limits, tableside_csv, workbook
from .logs import log_file, vocabulary
from .options import ImportOptions
from .parsed_file import ParsedFile, SkippedEntry

_ZIP_SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06")
_OLD_EXCEL_SIGNATURE = b"\xd0\xcf\x11\xe0"
_JSON_START = re.compile(r'\{\s*["}]|\[\s*[\[\]{"\d]')
_MAX_HEADING_LENGTH = 200


def parse_file(data: bytes, options: ImportOptions) -> ParsedFile:
    """Parse a file of any supported format. Raises BadFile if the file cannot be used at all."""
    limits.require_size(len(data))
    if data.startswith(_ZIP_SIGNATURES):
        return _parse_zip(data, options)
    if data.startswith(_OLD_EXCEL_SIGNATURE):
        raise BadFile(_("The file is an old or encrypted Excel workbook. Save it as .xlsx or CSV."))
    # No text format may have more lines than JSON with one value on each.
    if data.count(b"\n") > limits.MAX_JSON_VALUES:
        raise BadFile(_(limits.TOO_MANY_ROWS, limit=format_number(limits.MAX_LINES)))
    if options.encoding:
        parsed = _parse_text(_decode(data, options.encoding), options)
        parsed.encoding = options.encoding
        parsed.warn(_("The file is read as {encoding}.", encoding=options.encoding))
        return parsed
    parsed = _parse_text(encoding.decode(data), options)
    guess = encoding.guessed_code_page(data)
    if guess:
        parsed.encoding = guess
        parsed.warn(
            _("The file is not UTF-8, and is read as {encoding}. Check the names.", encoding=guess)
        )
    return parsed


def _decode(data: bytes, encoding_name: str) -> str:
    """Decode a file with the encoding that the user chose, and drop any byte-order mark."""
    try:
        return data.decode(encoding_name).lstrip("\ufeff")
    except LookupError:
        refusal = _("Tableside knows no encoding called “{encoding}”.", encoding=encoding_name)
        raise BadFile(refusal) from None
    except UnicodeError:
        raise BadFile(_("The file is not {encoding} text.", encoding=encoding_name)) from None


def _parse_zip(data: bytes, options: ImportOptions) -> ParsedFile:
    """Parse a zip archive, which is either an .xlsx workbook or a Tableside backup."""
    archive = limits.open_zip(data)
    if "content.xml" in archive.namelist():
        raise BadFile(_("This is an OpenDocument file. Save it as .xlsx or CSV."))
    if "[Content_Types].xml" in archive.namelist():
        return _parse_workbook(data, archive, options)
    return ParsedFile(backup_files=backups.unpack(archive))


def _parse_workbook(data: bytes, archive: zipfile.ZipFile, options: ImportOptions) -> ParsedFile:
    """Parse a workbook's visible sheets, and report its hidden ones as skipped."""
    visible_sheets, hidden_titles = workbook.read_sheets(data, archive)
    sheets = {}
    for title, rows in visible_sheets.items():
        has_content = any(any(row) for row in rows)
        if has_content:
            sheets[title] = csv_sheet.from_rows(rows, _count_known_headings)
    if not sheets and hidden_titles:
        raise BadFile(_("The workbook has nothing but hidden sheets."))
    if not sheets:
        raise BadFile(_("The workbook is empty."))
    parsed = _parse_sheets(sheets, options)
    for title in hidden_titles:
        where = _("Sheet “{sheet}”", sheet=title)
        parsed.warn(_("A hidden sheet is skipped."), where)
        parsed.skipped.append(SkippedEntry(where, _("It is hidden.")))
    return parsed


def _parse_text(text: str, options: ImportOptions) -> ParsedFile:
    """Parse a text file: BG Stats JSON, BoardGameGeek XML, our own CSV, or a log as CSV."""
    start = text.lstrip()[:2000]
    if not start:
        raise BadFile(_("The file is empty."))
    is_binary = "\0" in start
    if is_binary:
        raise BadFile(
            _(
                "Tableside cannot read this kind of file. Choose a CSV, an .xlsx "
                "workbook, BG Stats JSON or BoardGameGeek XML."
            )
        )
    bgg.refuse_if_unauthorized(text)
    if _JSON_START.match(start):
        return bgstats.parse(text, options)
    if start.startswith("<"):
        return bgg.parse(text, options)
    text = limits.strip_trailing_empty_rows(text)
    limits.require_small_csv(text)
    parsed = tableside_csv.parse(text, options)
    if parsed:
        return parsed
    return _parse_sheets({"": csv_sheet.read(text, _count_known_headings)}, options)


def _parse_sheets(sheets: dict[str, Sheet], options: ImportOptions) -> ParsedFile:
    """Parse sheets, given by title, as a Tableside export or else as home-made logs.

    The sheet with the most known headings decides which of the two the file is.
    """
    titles = sorted(sheets, key=lambda title: -_count_known_headings(sheets[title].header))
    best_sheet = sheets[titles[0]]
    if len(best_sheet.header) <= limits.MAX_COLUMNS:
        parsed = tableside_csv.parse(best_sheet.text(), options)
        if parsed:
            return parsed
    return log_file.parse({title: sheets[title] for title in titles}, options)


def _count_known_headings(row: list[str]) -> int:
    """Count the different headings in a row that we know from logs or from our own CSV.

    The count finds the header among a sheet's first rows, and the main sheet of a workbook.
    """
    known = set()
    for cell in row[: limits.MAX_COLUMNS]:
        if 0 < len(cell) < _MAX_HEADING_LENGTH:
            column_type = vocabulary.parse_heading(cell.strip()).column_type
            known.add(column_type or columns.COLUMNS_BY_LABEL.get(label(cell)))
    return len(known - {None})
