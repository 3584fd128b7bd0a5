"""What an import refuses, so that a small or odd file cannot take the machine's time or memory.

Most checks count characters in the raw file, such as "<" or ",", before a parser builds anything.
"""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from ..errors import BadFile
from ..sheets.csv_sheet import SEPARATORS
from ..text.catalogue import N_, _, format_number

MAX_MEGABYTES = 50
MAX_BYTES = MAX_MEGABYTES * 2**20
MAX_UNPACKED_BYTES = 4 * MAX_BYTES
MAX_GAMES = 100_000
MAX_HISTORY_ROWS = 400_000
MAX_LINES = 500_000
MAX_JOURNAL_LINES = 20_000
MAX_RECORD_LINES = 2_000_000
MAX_CELLS = 12_000_000
MAX_FILLED_LOG_CELLS = 1_000_000
# A backup may hold more: in each of its files, and in all of them together.
MAX_CELLS_IN_A_FILE = 2 * MAX_CELLS
MAX_CELLS_IN_A_BACKUP = 4 * MAX_CELLS
MAX_LINE_LENGTH = 2**20
MAX_COLUMNS = 200
MAX_PLAYERS = 20
# How many games one entry may stand for, and how many such repeats a whole file may have.
MAX_QUANTITY = 100
MAX_REPEATED_GAMES = 10_000
# How many entries may be skipped as unreadable. Plays of other games do not count.
MAX_FAULTS = 20_000
MAX_JSON_RECORDS = 500_000
MAX_JSON_VALUES = 4_000_000
MAX_XML_TAGS = 400_000
MAX_WORKBOOK_TAGS = 3_000_000
MAX_XML_ATTRIBUTES = 1_000_000

TOO_MANY_GAMES = N_("The file holds more than {limit} games, which is the limit.")
TOO_MANY_ROWS = N_("The file has more than {limit} rows, which is the limit. Split it.")
TOO_MANY_CELLS = N_("The file has more than {limit} cells, which is the limit. Split it.")
TOO_MANY_COLUMNS = N_("The file has more than {limit} columns, which is the limit.")
TOO_LONG_A_LINE = N_("The file has a line of more than {limit} characters, which is the limit.")
TOO_MANY_ENTRIES = N_("The file has more than {limit} entries, which is the limit. Split it.")


def require_at_most(count: int, limit: int, refusal: str) -> None:
    """Raise BadFile if something in a file to import is counted more than `limit` times.

    `refusal` is the untranslated message, with {limit} in it, such as `TOO_MANY_ROWS`.
    """
    if count > limit:
        raise BadFile(_(refusal, limit=format_number(limit)))


def require_size(size: int) -> None:
    """Raise BadFile if a file of so many bytes is too large to import."""
    if size > MAX_BYTES:
        raise BadFile(
            _("The file is larger than {limit} MB, which is the limit.", limit=MAX_MEGABYTES)
        )


def require_few_repeats(repeat_count: int) -> None:
    """Raise BadFile if quantities, as in "Duet x100", would swell a small file into many games.

    `repeat_count` is how many games they add, beyond one for each row or play.
    """
    if repeat_count > MAX_REPEATED_GAMES:
        raise BadFile(
            _("With its repeated plays, the file has too many games for one import. Split it.")
        )


def require_few_faults(fault_count: int, example: object) -> None:
    """Raise BadFile, quoting one `example`, if too many rows or plays are unreadable."""
    if fault_count > MAX_FAULTS:
        refusal = _("More than {limit} of the file's entries cannot be read. One of them: {why}")
        raise BadFile(refusal.format(limit=format_number(MAX_FAULTS), why=example))


def require_small_csv(text: str) -> None:
    """Raise BadFile if a CSV has too many rows, cells or columns, whichever its separator is."""
    lines = text.count("\n") + text.count("\r") - text.count("\r\n")
    require_at_most(lines, MAX_LINES, TOO_MANY_ROWS)
    require_at_most(max(map(text.count, SEPARATORS)), MAX_CELLS, TOO_MANY_CELLS)
    first_line = re.split(r"[\r\n]", text[:20_000], maxsplit=1)[0].rstrip(SEPARATORS)
    require_at_most(max(map(first_line.count, SEPARATORS)), MAX_COLUMNS, TOO_MANY_COLUMNS)


def strip_trailing_empty_rows(text: str) -> str:
    """Cut the empty rows off the end of a CSV, so that they count towards no limit.

    A spreadsheet may write such rows all the way down to the last one that it can hold.
    """
    last_filled = len(text.rstrip(SEPARATORS + "\r\n "))
    line_end = re.compile(r"\r\n?|\n").search(text, last_filled)
    return text[: line_end.end()] if line_end else text


def open_zip(data: bytes) -> zipfile.ZipFile:
    """Open a zip archive. Raises BadFile if it is damaged, or too large when unpacked."""
    # Each member has this signature once, and a backup has a member or two for a game.
    require_at_most(data.count(b"PK\x01\x02"), 2 * MAX_GAMES, TOO_MANY_ENTRIES)
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise BadFile(_("The file is a damaged zip archive or workbook.")) from None
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
        limit = MAX_UNPACKED_BYTES // 2**20
        raise BadFile(
            _("Unpacked, the file is larger than {limit} MB, which is the limit.", limit=limit)
        )
    return archive


@contextmanager
def _refusing_damage() -> Iterator[None]:
    """Turn the errors of unpacking a damaged or encrypted zip archive into BadFile."""
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError) as error:
        raise BadFile(_("The file is damaged or encrypted: {error}.", error=error)) from None


def unpack_member(archive: zipfile.ZipFile, name: str) -> bytes:
    """Return one file of a zip archive. Raises BadFile if it is damaged or encrypted."""
    with _refusing_damage():
        return archive.read(name)


class CsvUnpacker:
    """Unpacks a backup's files piece by piece, and stops as soon as a limit is passed."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._cells_so_far = 0

    def read(self, name: str, max_lines: int) -> bytes:
        """Unpack one CSV file of the backup. Raises BadFile if it passes a limit.

        Lines and cells are counted piece by piece, so that a small zip which unpacks to a huge file
        is refused before it fills the memory.
        """
        pieces = []
        lines = 0
        cells = 0
        with _refusing_damage(), self._archive.open(name) as file:
            while piece := file.read(MAX_LINE_LENGTH):
                pieces.append(piece)
                line_ends = max(piece.count(b"\n"), piece.count(b"\r"))
                lines += line_ends
                cells += max(map(piece.count, SEPARATORS.encode()))
                if not line_ends:  # A whole piece with none is part of a longer line.
                    require_at_most(len(piece) + 1, MAX_LINE_LENGTH, TOO_LONG_A_LINE)
                require_at_most(lines, max_lines, TOO_MANY_ROWS)
                require_at_most(cells, MAX_CELLS_IN_A_FILE, TOO_MANY_CELLS)
                require_at_most(self._cells_so_far + cells, MAX_CELLS_IN_A_BACKUP, TOO_MANY_CELLS)
        self._cells_so_far += cells
        return b"".join(pieces)
