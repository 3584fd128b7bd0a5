"""CSV text to a header and rows, whatever its separator and whatever stands above the header.

The caller says which headings it knows, by a function that scores a row. We split the start of the
text by each separator in turn, and take the separator and the row that score best.
"""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import islice

SEPARATORS = ",;\t|"
# A row with fewer known headings than this may have them by chance.
FEWEST_KNOWN_HEADINGS = 2
# A row with so many filled cells is no title.
_CELLS_IN_A_FULL_ROW = 3
# How far into a file the header is looked for.
_HEAD_CHARS = 20_000
_HEAD_ROWS = 30
# How many times over a file's lines may be read in search of closing quotes.
_MOST_REREADINGS = 10

# Counts the cells of a row that are headings which the caller knows.
HeaderScore = Callable[[list[str]], int]


# Measured: `is_filler` on 20,000 rows takes 18 ms with this cache, and 34 ms without.
@lru_cache(maxsize=4096)
def label(cell: str) -> str:
    """Return a heading or a keyword in the form for comparing it: "Game ID" is "gameid"."""
    lower_case = unicodedata.normalize("NFKC", cell).casefold()
    return re.sub(r"[\W_]+", "", lower_case).replace("ё", "е")


@dataclass
class Sheet:
    """A table of text cells: a header, the rows below it, and any rows above it, like a title."""

    header: list[str]
    rows: list[list[str]] = field(default_factory=list)
    above: list[list[str]] = field(default_factory=list)
    separator: str = ","

    # Measured: `is_filler` on 20,000 rows takes 18 ms with this cache, and 62 ms without.
    @cached_property
    def labels(self) -> list[str]:
        """The headings in the form for comparing them: "Game ID" is "gameid"."""
        return [label(cell) for cell in self.header]

    def place(self, column: str) -> int | None:
        """Return the index of the first column with this heading, however styled, or None."""
        wanted = label(column)
        return self.labels.index(wanted) if wanted in self.labels else None

    def column(self, name: str) -> list[str]:
        """Return each row's cell under this heading. A cell or column that is missing is empty."""
        place = self.place(name)
        if place is None:
            return [""] * len(self.rows)
        return [row[place] if place < len(row) else "" for row in self.rows]

    def row_number(self, index: int) -> int:
        """Return the number that a spreadsheet shows beside `rows[index]`."""
        header_number = len(self.above) + 1
        return header_number + 1 + index

    def is_filler(self, row: list[str]) -> bool:
        """Return whether a row is empty, or is the header again, as where two files were joined."""
        first_filled = next((cell for cell in row if cell.strip()), None)
        if first_filled is None:
            return True
        if label(first_filled) not in self.labels:  # One cell settles it for most rows.
            return False
        return [label(cell) for cell in row] == self.labels

    def text(self) -> str:
        """Return the whole sheet as CSV text, with its own separator.

        An import uses this to hand a workbook's sheet to the parser of Tableside's own CSV files.
        """
        return write([*self.above, self.header, *self.rows], self.separator)


def cell_at(row: Sequence[str], place: int | None) -> str:
    """Return a row's cell, or "" if the row is too short or `place` is None."""
    return row[place] if place is not None and place < len(row) else ""


def write(rows: Iterable[Sequence[str]], separator: str = ",") -> str:
    """Return rows as CSV text."""
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def split(text: str, separator: str) -> Iterator[list[str]]:
    """Yield the rows of a CSV text. A stray quote spoils its own line, and swallows no other.

    The text is parsed strictly. Where that fails, the line in which the bad row began is split
    leniently, and strict parsing starts again on the next line.
    """
    lines = io.StringIO(text, newline="").readlines()
    remaining_lines = iter(lines)
    lines_done = 0
    lines_reread = 0
    while lines_done < len(lines):
        start = lines_done
        reader = csv.reader(
            remaining_lines, delimiter=separator, strict=True, skipinitialspace=True
        )
        try:
            for row in reader:
                yield row
                lines_done = start + reader.line_num
        except csv.Error:
            lines_reread += start + reader.line_num - lines_done
            # If every line opened a quote that never closes, each would read all the others. So
            # after too much rereading, the whole rest is split leniently.
            gives_up = lines_reread > _MOST_REREADINGS * len(lines)
            end = len(lines) if gives_up else lines_done + 1
            for line in lines[lines_done:end]:
                yield _split_leniently(line.rstrip("\r\n"), separator)
            lines_done = end
            remaining_lines = (lines[index] for index in range(lines_done, len(lines)))


def _split_leniently(line: str, separator: str) -> list[str]:
    """Split one line that is not valid CSV. If its quotes do not pair up, they are plain text."""
    has_stray_quote = line.count('"') % 2 == 1
    if has_stray_quote or len(line) > csv.field_size_limit():
        return line.split(separator)
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))


def read(text: str, score: HeaderScore) -> Sheet:
    """Parse a whole CSV text, finding its separator and its header.

    `score` counts the cells of a row that are headings which the caller knows.
    """
    sheet = read_head(text, score)
    sheet.rows = list(read_body(text, sheet))
    return sheet


def read_head(text: str, score: HeaderScore) -> Sheet:
    """Find a text's separator and header from its start alone. The sheet has no rows yet.

    Each separator is tried, and the one that gives the best header wins. `score` counts the cells
    of a row that are headings which the caller knows.
    """
    first_lines = io.StringIO(text[:_HEAD_CHARS], newline="").readlines()[: 2 * _HEAD_ROWS]
    start = "".join(first_lines)
    candidates = [
        from_rows(list(split(start, separator)), score, separator)
        for separator in SEPARATORS
        if separator == "," or separator in start
    ]
    best = max(
        candidates, key=lambda sheet: (_rank_as_header(sheet.header, score), len(sheet.header))
    )
    best.rows = []
    return best


def read_body(text: str, sheet_head: Sheet) -> Iterator[list[str]]:
    """Yield a CSV text's rows below its header. `sheet_head` is what `read_head` found in it."""
    return islice(split(text, sheet_head.separator), len(sheet_head.above) + 1, None)


def from_rows(rows: list[list[str]], score: HeaderScore, separator: str = ",") -> Sheet:
    """Make a sheet of some rows. Its header is the first of those that look most like one.

    `score` counts the cells of a row that are headings which the caller knows.
    """
    if not rows:
        return Sheet([])
    ranks = [_rank_as_header(row, score) for row in rows[:_HEAD_ROWS]]
    place = ranks.index(max(ranks))
    return Sheet(
        header=rows[place], rows=rows[place + 1 :], above=rows[:place], separator=separator
    )


def _rank_as_header(row: list[str], score: HeaderScore) -> tuple[int, int]:
    """Return a sort key for finding a file's header: the row with the highest key is taken.

    `score` counts the headings that the caller knows in a row, and most of those wins. If no row
    has enough, a row with several filled cells beats a title of a cell or two.
    """
    known_headings = score(row)
    if known_headings >= FEWEST_KNOWN_HEADINGS:
        return known_headings, 0
    filled_cells = sum(bool(cell.strip()) for cell in row)
    return 0, min(filled_cells, _CELLS_IN_A_FULL_ROW)
