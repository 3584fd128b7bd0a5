"""Taking the history elsewhere."""

import io
import zipfile
from pathlib import Path

from ..sheets.table import Table
from . import disk, earlier, ledger
from .columns import COLUMNS
from .games import SHELVES, games_in


def as_csv(home: Path, separator: str = ",") -> bytes:
    """Every readable row, spelled our way whatever has saved history.csv since."""
    rows = [row for _, row in ledger.values(ledger.read(home / ledger.NAME))]
    sheet = Table(list(COLUMNS), separator=separator)
    sheet.rows = ledger.spelled(sheet, [row for row in rows if isinstance(row, dict)])
    return disk.encode(sheet.text())


def as_backup(home: Path) -> bytes:
    """A zip of the home folder, without the pairing secret."""
    games, out = games_in(home), io.BytesIO()
    with disk.locked(home), zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(ledger.NAME, disk.read(home / ledger.NAME))
        journals = [games.path(shelf, game) for shelf in SHELVES for game in games.ids(shelf)]
        for path in [*journals, *earlier.files(home)]:
            archive.writestr(path.relative_to(home).as_posix(), disk.read(path))
    return out.getvalue()
