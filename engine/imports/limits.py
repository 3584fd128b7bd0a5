"""What an import refuses, so that a small or odd file cannot take the machine's time or memory.

Each check counts marks in the raw file, before a parser builds anything from them.
"""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from ..errors import BadFile
from ..sheets.csv_sheet import SEPARATORS
from ..text.catalogue import N_, _, spell_number

MOST_MEGABYTES = 50
MOST_BYTES = MOST_MEGABYTES * 2**20
MOST_UNPACKED_BYTES = 4 * MOST_BYTES
MOST_GAMES = 100_000
MOST_HISTORY_ROWS = 400_000
MOST_LINES = 500_000
MOST_JOURNAL_LINES, MOST_RECORD_LINES = 20_000, 2_000_000
MOST_CELLS = 12_000_000
# Of a backup: each file, whose own columns count too, and all of them together.
MOST_CELLS_IN_A_FILE = 2 * MOST_CELLS
MOST_CELLS_IN_A_BACKUP = 4 * MOST_CELLS
LONGEST_LINE = 2**20
MOST_COLUMNS = 200
MOST_PLAYERS = 20
MOST_REPEATS = 100
MOST_REPEATED_GAMES = 10_000
MOST_FAULTS = 20_000
MOST_JSON_RECORDS = 500_000
MOST_JSON_VALUES = 4_000_000
MOST_XML_TAGS = 400_000
MOST_WORKBOOK_TAGS = 3_000_000
MOST_XML_ATTRIBUTES = 1_000_000

TOO_MANY_GAMES = N_("The file holds more than {limit} games, which is the limit.")
TOO_MANY_ROWS = N_("The file has more than {limit} rows, which is the limit. Split it.")
TOO_MANY_CELLS = N_("The file has more than {limit} cells, which is the limit. Split it.")
TOO_MANY_COLUMNS = N_("The file has more than {limit} columns, which is the limit.")
TOO_LONG_A_LINE = N_("The file has a line of more than {limit} characters, which is the limit.")
TOO_MANY_ENTRIES = N_("The file has more than {limit} entries, which is the limit. Split it.")


def require(count: int, limit: int, refusal: str) -> None:
    if count > limit:
        raise BadFile(_(refusal, limit=spell_number(limit)))


def require_size(size: int) -> None:
    if size > MOST_BYTES:
        raise BadFile(
            _("The file is larger than {limit} MB, which is the limit.", limit=MOST_MEGABYTES)
        )


def require_few_repeats(games: int) -> None:
    """A few plays with large quantities must not swell into a history of their own."""
    if games > MOST_REPEATED_GAMES:
        raise BadFile(
            _("With its repeated plays, the file has too many games for one import. Split it.")
        )


def require_few_faults(faults: int, latest: object) -> None:
    """`latest` is a fault to quote, as `str` gives it."""
    if faults > MOST_FAULTS:
        refusal = _("More than {limit} of the file's entries cannot be read. One of them: {why}")
        raise BadFile(refusal.format(limit=spell_number(MOST_FAULTS), why=latest))


def require_small_csv(text: str) -> None:
    lines = text.count("\n") + text.count("\r") - text.count("\r\n")
    require(lines, MOST_LINES, TOO_MANY_ROWS)
    require(max(map(text.count, SEPARATORS)), MOST_CELLS, TOO_MANY_CELLS)
    first_line = re.split(r"[\r\n]", text[:20_000], maxsplit=1)[0].rstrip(SEPARATORS)
    require(max(map(first_line.count, SEPARATORS)), MOST_COLUMNS, TOO_MANY_COLUMNS)


def without_empty_end(text: str) -> str:
    """CSV text without the empty rows that a spreadsheet may write down to its last one."""
    last_filled = len(text.rstrip(SEPARATORS + "\r\n "))
    line_end = re.compile(r"\r\n?|\n").search(text, last_filled)
    return text[: line_end.end()] if line_end else text


def open_zip(data: bytes) -> zipfile.ZipFile:
    # Each member has this mark once, and a backup has a member or two for a game.
    require(data.count(b"PK\x01\x02"), 2 * MOST_GAMES, TOO_MANY_ENTRIES)
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise BadFile(_("The file is a damaged zip archive or workbook.")) from None
    if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED_BYTES:
        limit = MOST_UNPACKED_BYTES >> 20
        raise BadFile(
            _("Unpacked, the file is larger than {limit} MB, which is the limit.", limit=limit)
        )
    return archive


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError) as error:
        raise BadFile(_("The file is damaged or encrypted: {error}.", error=error)) from None


def unpacked(archive: zipfile.ZipFile, name: str) -> bytes:
    with _refusing_damage():
        return archive.read(name)


class CsvUnpacker:
    """Unpacks a backup's files piece by piece, and stops as soon as a limit is passed."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._cells_in_all = 0

    def read(self, name: str, most_lines: int) -> bytes:
        pieces = []
        lines = 0
        cells = 0
        with _refusing_damage(), self._archive.open(name) as file:
            while piece := file.read(LONGEST_LINE):
                pieces.append(piece)
                line_ends = max(piece.count(b"\n"), piece.count(b"\r"))
                lines += line_ends
                cells += max(map(piece.count, SEPARATORS.encode()))
                if not line_ends:  # A whole piece with none is part of a longer line.
                    require(len(piece) + 1, LONGEST_LINE, TOO_LONG_A_LINE)
                require(lines, most_lines, TOO_MANY_ROWS)
                require(cells, MOST_CELLS_IN_A_FILE, TOO_MANY_CELLS)
                require(self._cells_in_all + cells, MOST_CELLS_IN_A_BACKUP, TOO_MANY_CELLS)
        self._cells_in_all += cells
        return b"".join(pieces)
