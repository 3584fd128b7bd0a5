"""Cities that were won on the paper map. They open routes, and count in no statistics.

A row is a city, when it was marked, and then a cell for each player. A row that cannot be
understood marks nothing, and is kept as it is. Marks that were taken back are listed in a second
file of the same form, so that a copy from another device does not bring them back.
"""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

from ..duet.missions import MISSIONS
from ..errors import BadFile, IllegalMove
from ..play.journal import now
from ..players import names
from ..sheets import cells, csv_sheet, encoding
from ..sheets.csv_sheet import Sheet, cell_at, label
from ..text.catalogue import _
from . import disk

NAME, UNMARKED = FILES = "paper_wins.csv", "paper_unmarked.csv"
_HEADERS = {NAME: ["city", "marked_at"], UNMARKED: ["city", "unmarked_at"]}
_FIRST_PLAYER = 2
_CITIES = {label(city): city for city in MISSIONS}


@dataclass(frozen=True)
class PaperWin:
    city: str
    players: tuple[str, ...]
    marked_at: datetime | None


def team_key(players: Iterable[str]) -> frozenset[str]:
    return frozenset(map(names.key, players))


def read(home: Path) -> list[PaperWin]:
    wins = []
    for row in _sheet(disk.read(home / NAME)).rows:
        city, team = _what(row)
        if city in MISSIONS and len(team) > 1:
            wins.append(PaperWin(city, _players(row), _marked_at(row)))
    return wins


def mark(home: Path, players: Sequence[str], city: str, won: bool = True) -> None:
    """Mark a city as won by these players, or take the mark back."""
    if len(team_key(players)) < 2:
        raise IllegalMove(_("A campaign needs at least two players."))
    row = [MISSIONS[city].city, now().isoformat(), *map(cells.guard, players)]
    with disk.locked(home):
        marks, gone = (_sheet(disk.read(home / name), name) for name in FILES)
        # Each comes after the one before, even if that was made by a clock that runs fast.
        times = [_marked_at(old) for old in marks.rows + gone.rows if _what(old) == _what(row)]
        row[1] = max([now(), *(at + timedelta(seconds=1) for at in times if at)]).isoformat()
        others = [old for old in marks.rows if _what(old) != _what(row)]
        if not won and others != marks.rows:
            gone.rows = [*(old for old in gone.rows if _what(old) != _what(row)), row]
            disk.replace(home / UNMARKED, _encoded(gone))
        marks.rows = [*others, row] if won else others
        disk.replace(home / NAME, _encoded(marks))


def merged(home: Path, data: bytes) -> dict[Path, bytes]:
    """The file to write when a backup's copy is restored, if that holds anything new."""
    sheet = _sheet(disk.read(home / NAME))
    known = set(map(_what, sheet.rows))
    added = {_what(row): row for row in _sheet(data).rows if _what(row) not in known}
    sheet.rows += added.values()
    return {home / NAME: _encoded(sheet)} if added else {}


def carried(
    ours: Mapping[str, bytes], theirs: Mapping[str, bytes], they_are_home: bool
) -> dict[str, bytes]:
    """Our FILES with another device's new marks. Only home takes a mark from the other side."""
    marks, gone = (_sheet(ours[name], name) for name in FILES)
    their_marks, their_gone = (_sheet(theirs[name], name).rows for name in FILES)
    before = {NAME: list(marks.rows), UNMARKED: list(gone.rows)}
    if they_are_home:
        gone.rows += [row for row in their_gone if not _is_covered(row, gone.rows)]
        marks.rows = [
            row
            for row in marks.rows
            if _is_among(row, their_marks) or not _is_covered(row, their_gone)
        ]
    for row in their_marks:
        if not (_is_among(row, marks.rows) or _is_covered(row, gone.rows)):
            marks.rows.append(row)
    sheets = {NAME: marks, UNMARKED: gone}
    return {n: ours[n] if s.rows == before[n] else _encoded(s) for n, s in sheets.items()}


def _is_among(row: list[str], rows: list[list[str]]) -> bool:
    """A mark is known by its time too, where only one side has renamed a player."""
    (city, team), at = _what(row), _marked_at(row)
    return any(
        city == other_city and (team == others or (at and at == _marked_at(old) and team & others))
        for old in rows
        for other_city, others in [_what(old)]
    )


def _is_covered(row: list[str], unmarked: list[list[str]]) -> bool:
    at = _marked_at(row)
    times = [_marked_at(old) for old in unmarked if _what(old) == _what(row)]
    return any(not at or not later or at <= later for later in times)


def _sheet(data: bytes, name: str = NAME) -> Sheet:
    text, header = encoding.decode(data), _HEADERS[name]
    if not text.strip():
        return Sheet(list(header))
    wanted = list(map(label, header))
    sheet = csv_sheet.read(text, lambda row: sum(label(cell) in wanted for cell in row))
    if sheet.labels[:_FIRST_PLAYER] != wanted:
        raise BadFile(
            _(
                "{file} must begin with the columns {columns}. Put them back in the header row.",
                file=name,
                columns=", ".join(header),
            )
        )
    sheet.rows = [row for row in sheet.rows if not sheet.is_filler(row)]
    return sheet


def _encoded(sheet: Sheet) -> bytes:
    for place in range(len(sheet.header), max(map(len, sheet.rows), default=0)):
        sheet.header.append(f"player_{place - _FIRST_PLAYER + 1}")
    sheet.rows = [row + [""] * (len(sheet.header) - len(row)) for row in sheet.rows]
    return disk.encode(sheet.text())


def _players(row: list[str]) -> tuple[str, ...]:
    return tuple(filter(None, map(cells.text, row[_FIRST_PLAYER:])))


def _what(row: list[str]) -> tuple[str, frozenset[str]]:
    """What makes two rows the same mark."""
    city = cell_at(row, 0)
    return _CITIES.get(label(city), city), team_key(_players(row))


def _marked_at(row: list[str]) -> datetime | None:
    with suppress(ValueError, OverflowError):  # The time only orders the teams.
        return datetime.fromisoformat(cell_at(row, 1).strip()).astimezone()
    return None
