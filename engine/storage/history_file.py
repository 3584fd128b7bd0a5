"""history.csv on disk. A write changes the rows it is about, and keeps every other cell."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, partial
from pathlib import Path
from typing import Any

from .. import names
from ..errors import BadFile
from ..sheets import cells, csv_sheet, dates, encoding
from ..sheets.csv_sheet import Sheet, cell_at
from . import columns, disk
from .columns import COLUMNS, HistoryRow

NAME = "history.csv"


def head_of(text: str, name: str = NAME) -> Sheet:
    """The table without its rows."""
    sheet = csv_sheet.head(text, columns.header_score)
    if missing := [column for column in columns.REQUIRED if sheet.place(column) is None]:
        raise BadFile(f"{name} has no “{missing[0]}” column. Put it back in the header row.")
    return sheet


def text_of(path: Path) -> str:
    text = encoding.decode(disk.read(path))
    return text if text and not text.isspace() else csv_sheet.write([list(COLUMNS)])


def read(path: Path, having: str | None = None) -> Sheet:
    """With `having`, only the rows that have something in that column."""
    text = text_of(path)
    sheet = head_of(text, path.name)
    rows, place = csv_sheet.body(text, sheet), sheet.place(having) if having else None
    sheet.rows = [row for row in rows if not having or cell_at(row, place)]
    return sheet


def write(path: Path, sheet: Sheet) -> None:
    disk.replace(path, disk.encode(sheet.text()))


def places(sheet: Sheet) -> dict[str, int | None]:
    """Where each column stands: ours, present or not, then the user's own."""
    found = {column: sheet.place(column) for column in COLUMNS}
    ours = set(found.values())
    for place, heading in enumerate(sheet.header):
        if place not in ours and (name := heading.strip()):
            found[name if name not in found else f"{name} ({place + 1})"] = place
    return found


def date_order(sheet: Sheet) -> bool | None:
    at_id, at_date = sheet.place("game_id"), sheet.place("played_at")
    return columns.date_order(
        (cell_at(row, at_id) for row in sheet.rows), [cell_at(row, at_date) for row in sheet.rows]
    )


def complaint(column: str, cell: str, error: ValueError) -> str:
    if isinstance(error, BadFile):
        return str(error)
    return f"Its {column} is {f'“{cell[:40]}”' if cell.strip() else 'empty'}, not {error}."


def values(
    sheet: Sheet,
    only: Iterable[int] | None = None,
    day_first: bool | None = None,
    wanted: Iterable[str] | None = None,
) -> Iterator[tuple[int, HistoryRow | BadFile]]:
    """Each row's index, with its values or with why it cannot be read."""
    where = places(sheet)
    readers: dict[str, Any] = {c: COLUMNS[c][1] if c in COLUMNS else cells.text for c in where}
    order = date_order(sheet) if day_first is None else day_first
    readers["played_at"] = partial(dates.read, day_first=order)
    plan = [(column, where[column], cache(readers[column])) for column in wanted or where]
    for index in range(len(sheet.rows)) if only is None else only:
        cells_of_row, row = sheet.rows[index], {}
        try:
            for column, place, reader in plan:  # the handler names the column
                row[column] = reader(cell := cell_at(cells_of_row, place))
        except ValueError as error:
            if not sheet.is_filler(cells_of_row):
                known = isinstance(error, BadFile)
                yield index, error if known else BadFile(complaint(column, cell, error))  # type: ignore[misc]
        else:
            yield index, row


def ids(sheet: Sheet) -> list[str]:
    """Each row's game id, whether or not the rest of it can be read."""
    place, reader = sheet.place("game_id"), cache(COLUMNS["game_id"][1])
    return [reader(cell) if (cell := cell_at(row, place)).strip() else "" for row in sheet.rows]


def indexes_of(sheet: Sheet, game_id: str) -> list[int]:
    place, wanted = sheet.place("game_id"), game_id.casefold()
    near = [i for i, row in enumerate(sheet.rows) if wanted in cell_at(row, place).casefold()]
    return [i for i in near if cells.text(cell_at(sheet.rows[i], place)).casefold() == wanted]


def spelled(sheet: Sheet, rows: list[HistoryRow]) -> list[list[str]]:
    """`rows` as cells in the sheet's order. The sheet gains any column that it lacks."""
    for column in dict.fromkeys([*COLUMNS, *(column for row in rows for column in row)]):
        if places(sheet).get(column) is None and (column in COLUMNS or sheet.place(column) is None):
            sheet.add_column(column)
    where = places(sheet)
    lines = []
    for row in rows:
        line = [""] * len(sheet.header)
        for column, value in row.items():
            place = where[column] if column in where else sheet.place(column)
            assert place is not None
            line[place] = columns.spell(column, value)
        lines.append(line)
    return lines


def put(sheet: Sheet, game_id: str, rows: list[HistoryRow]) -> None:
    """Make `rows` the game's rows, where its old ones stood."""
    old = indexes_of(sheet, game_id)
    lines = spelled(sheet, rows)
    for index in reversed(old):
        del sheet.rows[index]
    at = old[0] if old else len(sheet.rows)
    sheet.rows[at:at] = lines


def mentions(text: str, game_id: str) -> bool:
    """If not, the game has no rows, and that is known without a parse."""
    return game_id.encode().lower() in text.encode().lower()


def record(home: Path, game_id: str, rows: list[HistoryRow]) -> None:
    """Set a game's rows. A new game needs no parse of the old ones."""
    path = home / NAME
    with disk.locked(home):
        text = text_of(path)
        if not mentions(text, game_id):
            head = head_of(text)
            if all(head.place(column) is not None for column in {*COLUMNS, *rows[0]}):
                ending = "" if text.endswith(("\n", "\r")) else "\r\n"
                added = csv_sheet.write(spelled(head, rows), head.separator)
                disk.replace(path, disk.encode(text + ending + added))
                return
        sheet = read(path)
        put(sheet, game_id, rows)
        write(path, sheet)


def regulars(home: Path) -> list[str]:
    """Players of the last few hundred games, the most frequent first."""
    text = text_of(home / NAME)
    sheet = head_of(text)
    tail = list(csv_sheet.split(text[-150_000:], sheet.separator))[1:]
    at_player, at_game = sheet.place("player"), sheet.place("game")
    is_game = cache(columns.game_named)
    seen = Counter(cell_at(row, at_player) for row in tail[::-1] if is_game(cell_at(row, at_game)))
    spellings: dict[str, str] = {}
    for cell, _ in seen.most_common():
        if name := cells.text(cell):
            spellings.setdefault(names.key(name), name)
    return list(spellings.values())
