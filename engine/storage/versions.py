"""A game's rows as they were before a change to the history: the way back."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from ..sheets.csv_sheet import Sheet
from . import history_file
from .columns import COLUMNS, HistoryRow

FOLDER = "earlier"
_REOPENED = "reopened"


@dataclass(frozen=True)
class Version:
    path: Path
    changed_at: datetime
    change: str
    rows: list[HistoryRow]


def files(home: Path, change: str = "*") -> list[Path]:
    """The latest first."""
    return sorted((home / FOLDER).glob(f"[0-9]*-{change}.csv"), reverse=True)


def latest(home: Path, change: str = "*", most: int | None = 20) -> list[Version]:
    found = []
    for path in files(home, change)[:most]:
        try:
            stamp, made_by = path.stem.rsplit("-", 1)
            changed_at = datetime.strptime(stamp, "%Y%m%d-%H%M%S-%f")
            rows = [
                row
                for _, row in history_file.values(history_file.read(path))
                if isinstance(row, dict)
            ]
        except ValueError:
            continue
        if rows:
            found.append(Version(path, changed_at, made_by, rows))
    return found


def replace(
    home: Path,
    game_id: str,
    rows: list[HistoryRow],
    change: str,
    unless: list[HistoryRow] | None = None,
) -> None:
    """Set a game's rows, having put its present ones aside `unless` they are just those."""
    sheet = history_file.read(home / history_file.NAME)
    old = [sheet.rows[index] for index in history_file.indexes_of(sheet, game_id)]
    if not old and not rows:
        return
    aside = home / FOLDER / f"{datetime.now():%Y%m%d-%H%M%S-%f}-{change}.csv"
    if old and _filled(old) != _filled(history_file.spelled(sheet, unless or [])):
        history_file.write(aside, Sheet(sheet.header, old, separator=sheet.separator))
    history_file.put(sheet, game_id, rows)
    try:
        history_file.write(home / history_file.NAME, sheet)
    except OSError:
        aside.unlink(missing_ok=True)
        raise


def _filled(rows: list[list[str]]) -> list[dict[int, str]]:
    return [{place: cell for place, cell in enumerate(row) if cell} for row in rows]


def take_back(home: Path, as_tracked: list[HistoryRow]) -> None:
    """Take a reopened game out of the history. Rows that were edited since are put aside."""
    game_id = as_tracked[0]["game_id"]
    if history_file.mentions(history_file.text_of(home / history_file.NAME), game_id):
        replace(home, game_id, [], _REOPENED, unless=as_tracked)


def with_remarks(home: Path, rows: list[HistoryRow]) -> list[HistoryRow]:
    """A reopened game's new rows, with the note and the user's own columns that it had."""
    for version in latest(home, _REOPENED, most=None):
        if version.rows[0]["game_id"] == rows[0]["game_id"]:
            remarks = {
                old["player"]: {c: v for c, v in old.items() if c == "note" or c not in COLUMNS}
                for old in version.rows
            }
            return [row | remarks.get(row["player"], {}) for row in rows]
    return rows
