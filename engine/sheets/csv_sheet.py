"""CSV text to a header and rows, whatever its separator and whatever stands above the header."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import islice

SEPARATORS = ",;\t|"
_HEAD_CHARS = 20_000
_HEAD_ROWS = 30
_MOST_REREADINGS = 10

# How many of a row's cells are column names that the reader knows.
HeaderScore = Callable[[list[str]], int]


@lru_cache(maxsize=4096)
def label(cell: str) -> str:
    """A column name or keyword without its styling: "Game ID" and "gameId" are "gameid"."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", cell).casefold()).replace("ё", "е")


@dataclass
class Sheet:
    header: list[str]
    rows: list[list[str]] = field(default_factory=list)
    above: list[list[str]] = field(default_factory=list)
    separator: str = ","

    @cached_property
    def labels(self) -> list[str]:
        return [label(cell) for cell in self.header]

    def place(self, column: str) -> int | None:
        return self.labels.index(label(column)) if label(column) in self.labels else None

    def column(self, name: str) -> list[str]:
        """Each row's cell under that heading."""
        place = self.place(name)
        if place is None:
            return [""] * len(self.rows)
        return [row[place] if place < len(row) else "" for row in self.rows]

    def row_number(self, index: int) -> int:
        """As a spreadsheet counts."""
        return len(self.above) + index + 2

    def is_filler(self, row: list[str]) -> bool:
        """An empty row, or the header again, as in two files joined."""
        first = next((cell for cell in row if cell.strip()), None)
        if first is None:
            return True
        return label(first) in self.labels and [label(cell) for cell in row] == self.labels

    def text(self) -> str:
        return write([*self.above, self.header, *self.rows], self.separator)


def cell_at(row: Sequence[str], place: int | None) -> str:
    return row[place] if place is not None and place < len(row) else ""


def write(rows: Iterable[Sequence[str]], separator: str = ",") -> str:
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(rows)
    return out.getvalue()


def split(text: str, separator: str) -> Iterator[list[str]]:
    """The rows of `text`. A stray quote spoils its own line and swallows no other."""
    lines = io.StringIO(text, newline="").readlines()
    remaining = iter(lines)
    done = reread = 0
    while done < len(lines):
        start = done
        reader = csv.reader(remaining, delimiter=separator, strict=True, skipinitialspace=True)
        try:
            for row in reader:
                yield row
                done = start + reader.line_num
        except csv.Error:
            reread += start + reader.line_num - done
            # If every line opens a quote that never closes, each would read all the others.
            end = len(lines) if reread > _MOST_REREADINGS * len(lines) else done + 1
            for line in lines[done:end]:
                yield _split_leniently(line.rstrip("\r\n"), separator)
            done = end
            remaining = (lines[i] for i in range(done, len(lines)))


def _split_leniently(line: str, separator: str) -> list[str]:
    if line.count('"') % 2 or len(line) > csv.field_size_limit():
        return line.split(separator)
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))


def from_rows(rows: list[list[str]], score: HeaderScore, separator: str = ",") -> Sheet:
    """The header is the row that scores best; where none scores, the first that is fullest."""
    if not rows:
        return Sheet([])
    ranks = [_rank(row, score) for row in rows[:_HEAD_ROWS]]
    at = ranks.index(max(ranks))
    return Sheet(rows[at], rows[at + 1 :], rows[:at], separator)


def _rank(row: list[str], score: HeaderScore) -> tuple[int, int]:
    known = score(row)
    if known >= 2:
        return known, 0
    return 0, min(sum(bool(cell.strip()) for cell in row), 3)


def head(text: str, score: HeaderScore) -> Sheet:
    """The sheet's header and separator, read from its start alone."""
    start = "".join(io.StringIO(text[:_HEAD_CHARS], newline="").readlines()[: 2 * _HEAD_ROWS])
    marks = [mark for mark in SEPARATORS if mark == "," or mark in start]
    sheets = [from_rows(list(split(start, mark)), score, mark) for mark in marks]
    best = max(sheets, key=lambda sheet: (_rank(sheet.header, score), len(sheet.header)))
    best.rows = []
    return best


def body(text: str, start: Sheet) -> Iterator[list[str]]:
    """The rows below the header that `head` found."""
    return islice(split(text, start.separator), len(start.above) + 1, None)


def read(text: str, score: HeaderScore) -> Sheet:
    sheet = head(text, score)
    sheet.rows = list(body(text, sheet))
    return sheet
