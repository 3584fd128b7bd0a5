"""The last cell of each row in history.csv: a digest of its game's rows, and their version.

"bcdfghjkmn-pqrstvbc-3" is the game's third version, which the change "pqrstvbc…" made. Release
0.4.0 wrote the digest with no version.
"""

import re
from collections.abc import Sequence
from operator import itemgetter
from typing import NamedTuple

from ...record.columns import COLUMNS, FIRST_COLUMNS, MINUTE_LENGTH, HistoryRow, format_cell
from ...record.hashing import LETTERS, digest, named_cells
from ...record.versions import Version

# The heading of the column that holds the stamps.
STAMP = "digest"
_STAMP = re.compile(rf"([{LETTERS}]{{10}})(?:-([a-z0-9]+)-([0-9]{{1,9}})|[0-9]*)")
_PLAYED_AT = list(COLUMNS).index("played_at")
# A digest takes these by their place, as release 0.4.0 did, and any other column by its name.
_BY_PLACE = [column for column in FIRST_COLUMNS if column not in ("game_id", "played_at", "format")]
_cells_by_place = itemgetter(*map(list(COLUMNS).index, _BY_PLACE))
_LATER_COLUMNS = {name: place for place, name in enumerate(COLUMNS) if name not in FIRST_COLUMNS}


class Stamp(NamedTuple):
    digest: str = ""
    version: Version | None = None


def format_stamp(rows_digest: str, version: Version) -> str:
    return f"{rows_digest}-{version.change}-{version.number}"


def parse_stamp(cell: str) -> Stamp:
    """An empty stamp for a cell that holds none."""
    if not (match := _STAMP.fullmatch(cell.strip().lower())):
        return Stamp()
    return Stamp(match[1], Version(match[2], int(match[3])) if match[2] else None)


def digest_of_cells(rows: Sequence[Sequence[str]], own_columns: Sequence[str]) -> str:
    """It is the same after a sort, and without seconds, offsets or empty columns."""
    lines = []
    for row in rows:
        line = "\x1f".join([row[_PLAYED_AT][:MINUTE_LENGTH], *_cells_by_place(row)])
        if own_columns or _LATER_COLUMNS:
            by_name = dict(zip(own_columns, row[len(COLUMNS) :], strict=True))
            by_name |= {name: row[place] for name, place in _LATER_COLUMNS.items()}
            if any(by_name.values()):
                line += named_cells(by_name)
        lines.append(line)
    return digest(*sorted(lines), length=10)


def digest_of_rows(rows: Sequence[HistoryRow]) -> str:
    """The digest that these rows would have if we wrote them."""
    own_columns = list(dict.fromkeys(c for row in rows for c in row if c not in COLUMNS))
    columns = [*COLUMNS, *own_columns]
    cells = [[format_cell(column, row.get(column)) for column in columns] for row in rows]
    return digest_of_cells(cells, own_columns)
