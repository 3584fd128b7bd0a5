"""The text of history.csv. Its last column holds a digest of each game as we wrote it."""

from collections.abc import Sequence
from itertools import chain
from operator import itemgetter
from typing import NamedTuple

from ...record.changes import EDITED
from ...record.columns import COLUMNS, FIRST_COLUMNS
from ...record.hashing import digest, named_cells
from ...record.record import Record
from ...record.recorded_game import RecordedGame
from ...sheets import cells, csv_sheet
from .. import disk
from .history_file import DIGEST

_MINUTE_LENGTH = len("2000-01-01T00:00")
_PLAYED_AT = list(COLUMNS).index("played_at")
# A digest takes these by their place, as release 0.4.0 did, and any other column by its name.
_BY_PLACE = [column for column in FIRST_COLUMNS if column not in ("game_id", "played_at", "format")]
_cells_by_place = itemgetter(*map(list(COLUMNS).index, _BY_PLACE))
_LATER_COLUMNS = {name: place for place, name in enumerate(COLUMNS) if name not in FIRST_COLUMNS}

Rows = Sequence[Sequence[str]]


class _Lines(NamedTuple):
    """A game's lines, and what they were made from."""

    rows: Rows
    empty_cells: int
    data: bytes


# Those of the last file that was made. Making all of them takes 0.2 s at 10,000 games.
_last_lines: dict[RecordedGame, _Lines] = {}


def digest_of_rows(rows: Rows, own_columns: Sequence[str]) -> str:
    """It is the same after a sort, and without seconds, offsets or empty columns."""
    lines = []
    for row in rows:
        line = "\x1f".join([row[_PLAYED_AT][:_MINUTE_LENGTH], *_cells_by_place(row)])
        if own_columns or _LATER_COLUMNS:
            by_name = dict(zip(own_columns, row[len(COLUMNS) :], strict=True))
            by_name |= {name: row[place] for name, place in _LATER_COLUMNS.items()}
            if any(by_name.values()):
                line += named_cells(by_name)
        lines.append(line)
    return digest(*sorted(lines), length=10)


def digest_of_game(record: Record, game: RecordedGame) -> str:
    """It also says how often a spreadsheet has edited the game, so that no edit counts twice."""
    edits = sum(fact.change.action == EDITED and not fact.is_addition for fact in game.facts)
    return digest_of_rows(record.cells[game.id], record.own_columns) + str(edits or "")


def history_bytes(
    record: Record, own_columns: Sequence[str] = (), unread: Sequence[dict[str, str]] = ()
) -> bytes:
    """history.csv. The `own_columns` stay even if empty, and `unread` rows go as they came."""
    global _last_lines
    header = _header(record, own_columns, unread)
    empty_cells = len(header) - len(COLUMNS) - len(record.own_columns)
    lines = {}
    for game, rows in zip(record.games.values(), record.cells.values(), strict=True):
        known = _last_lines.get(game)
        if not known or known.rows is not rows or known.empty_cells != empty_cells:
            ending = [*[""] * empty_cells, digest_of_game(record, game)]
            text = csv_sheet.write([row + ending for row in rows])
            known = _Lines(rows, empty_cells, text.encode(errors="replace"))
        lines[game] = known
    _last_lines = lines
    start = disk.encode(csv_sheet.write([[*map(cells.guard, header), DIGEST]]))
    end = csv_sheet.write(_in_columns(unread, header)).encode(errors="replace")
    return b"".join([start, *(known.data for known in lines.values()), end])


def export_bytes(
    record: Record, own_columns: Sequence[str], unread: Sequence[dict[str, str]], separator: str
) -> bytes:
    """The same rows without their digests."""
    header = _header(record, own_columns, unread)
    ending = [""] * (len(header) - len(COLUMNS) - len(record.own_columns))
    rows = [list(map(cells.guard, header))]
    rows += [row + ending for row in chain.from_iterable(record.cells.values())]
    rows += _in_columns(unread, header)
    return disk.encode(csv_sheet.write(rows, separator))


def _header(
    record: Record, own_columns: Sequence[str], unread: Sequence[dict[str, str]]
) -> list[str]:
    return list(dict.fromkeys(chain(COLUMNS, record.own_columns, own_columns, *unread)))


def _in_columns(rows: Sequence[dict[str, str]], header: Sequence[str]) -> list[list[str]]:
    return [[row.get(column, "") for column in header] for row in rows]
