"""Taking the history elsewhere."""

import io
import zipfile
from pathlib import Path

from ..sheets.csv_sheet import Sheet
from . import disk, history_file, versions
from .columns import COLUMNS
from .journals import SHELVES, journals_in


def as_csv(home: Path, separator: str = ",") -> bytes:
    """Every readable row, spelled our way whatever has saved history.csv since."""
    rows = [row for _, row in history_file.values(history_file.read(home / history_file.NAME))]
    sheet = Sheet(list(COLUMNS), separator=separator)
    sheet.rows = history_file.spelled(sheet, [row for row in rows if isinstance(row, dict)])
    return disk.encode(sheet.text())


def as_backup(home: Path) -> bytes:
    """A zip of the home folder, without the pairing secret."""
    games, out = journals_in(home), io.BytesIO()
    with disk.locked(home), zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(history_file.NAME, disk.read(home / history_file.NAME))
        journals = [games.path(shelf, game) for shelf in SHELVES for game in games.ids(shelf)]
        for path in [*journals, *versions.files(home)]:
            archive.writestr(path.relative_to(home).as_posix(), disk.read(path))
    return out.getvalue()


def write_csv(path: Path, home: Path) -> None:
    path.write_bytes(as_csv(home))


def write_backup(path: Path, home: Path) -> None:
    path.write_bytes(as_backup(home))
