"""Adding to a home folder what is new in a file."""

from dataclasses import dataclass
from pathlib import Path

from .. import names
from ..phrases import count
from ..sheets import cells
from ..sheets.csv_sheet import Sheet, cell_at
from ..storage import disk, history_file
from ..storage.columns import HistoryRow, identity, is_our_id
from ..storage.journals import DELETED, PLAYED, SHELVES, journals_in
from . import own
from .reading import Reading, Skipped


@dataclass(frozen=True)
class Report:
    added: tuple[str, ...]
    known: tuple[str, ...]
    skipped: tuple[Skipped, ...]
    journals: int = 0

    @property
    def summary(self) -> str:
        journals = f" and {count(self.journals, 'journal')}" if self.journals else ""
        return (
            f"Added {count(len(self.added), 'game')}{journals}. "
            f"Known already: {len(self.known):,}. Skipped: {len(self.skipped):,}."
        )

    def __str__(self) -> str:
        return "\n".join([self.summary, *map(str, self.skipped)])


@dataclass(frozen=True)
class Plan:
    report: Report
    games: list[list[HistoryRow]]
    sheet: Sheet
    files: dict[Path, bytes]


def plan(reading: Reading, home: Path) -> Plan:
    """What an import would do. Nothing is written."""
    sheet = history_file.read(home / history_file.NAME)
    ids = history_file.ids(sheet)
    have = set(map(identity, ids))
    typed = [index for index, game_id in enumerate(ids) if game_id and not is_our_id(game_id)]
    typed_games = {
        row["game_id"]: own.id_apart([row])
        for _, row in history_file.values(sheet, typed)
        if isinstance(row, dict)
    }
    at_player = sheet.place("player")
    players = dict.fromkeys(cells.text(cell_at(row, at_player)) for row in sheet.rows)
    spellings = {names.key(player): player for player in players}

    new, known = [], []
    for rows in reading.games:
        game_id = rows[0]["game_id"]
        if game_id in typed_games and typed_games[game_id] != own.id_apart(rows):
            game_id = own.id_apart(rows)
        if identity(game_id) in have:
            known.append(game_id)
            continue
        have.add(identity(game_id))
        rows = [row | {"game_id": game_id} for row in rows]
        if reading.foreign:
            for row in rows:
                row["player"] = spellings.setdefault(names.key(row["player"]), row["player"])
        new.append(rows)

    files = _new_files(reading, home)
    journals = sum(path.parent.name in SHELVES for path in files)
    added = tuple(rows[0]["game_id"] for rows in new)
    return Plan(Report(added, tuple(known), tuple(reading.skipped), journals), new, sheet, files)


def _new_files(reading: Reading, home: Path) -> dict[Path, bytes]:
    """A backup's journals and earlier versions, where the home has none of that name."""
    if not reading.files:
        return {}
    here = {game_id for shelf in SHELVES for game_id in journals_in(home).ids(shelf)}
    paths = {home / name: data for name, data in reading.files.items() if name != history_file.NAME}
    return {p: data for p, data in paths.items() if p.stem not in here and not p.exists()}


def apply(reading: Reading, home: Path) -> Report:
    with disk.locked(home):
        todo = plan(reading, home)
        files, sheet = dict(todo.files), todo.sheet
        if reading.files.get(history_file.NAME) and not sheet.rows:
            # A backup is restored as it was, with any rows that cannot be read.
            files[home / history_file.NAME] = reading.files[history_file.NAME]
        elif todo.games:
            sheet.rows += history_file.spelled(sheet, [row for rows in todo.games for row in rows])
            files[home / history_file.NAME] = disk.encode(sheet.text())
        disk.replace_all(files)
        games = journals_in(home)
        for game_id in set(todo.report.added) & set(games.ids(DELETED)):
            games.shelve(game_id, PLAYED)
    return todo.report
