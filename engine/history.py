"""The history of finished games. `home` defaults to the folder that the app uses."""

import os
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from .errors import BadFile
from .imports import formats, merge
from .imports.merge import Report
from .imports.reading import Choices
from .storage import disk, export, ledger
from .storage.disk import HomeLike

if TYPE_CHECKING:
    import pandas as pd

__all__ = ["backup", "export_csv", "import_file", "load", "sample"]


def load(home: HomeLike = None) -> "pd.DataFrame":
    """One row per player per game, with the columns of history.csv.

    A row that cannot be read stays in the file, and is named in a warning.
    """
    from .storage import frame

    games, problems, _ = frame.load(disk.home_folder(home) / ledger.NAME)
    if problems:
        more = f" And {len(problems) - 5} more." if len(problems) > 5 else ""
        warnings.warn(f"Left out of {ledger.NAME}: {' '.join(problems[:5])}{more}", stacklevel=2)
    return games


def sample() -> "pd.DataFrame":
    """Made-up games in the shape of `load`, simulated through the rules. Nothing is stored."""
    from . import simulation
    from .storage import frame

    return frame.of_table(simulation.table_of(simulation.samples().values())).games


def import_file(
    path: str | os.PathLike[str],
    home: HomeLike = None,
    *,
    day_first: bool | None = None,
    columns: Mapping[str, str | None] | None = None,
    game: str | None = None,
) -> Report:
    """Add what is new in the file. Raises ValueError, changing nothing, if it cannot be used.

    `day_first` settles dates such as 01/02/2024. For a home-made log, `columns` maps our names
    to its headings, and `game` names the game of a log that has no such column.
    """
    try:
        formats.require_size(Path(path).stat().st_size)
        data = Path(path).read_bytes()
    except OSError as error:
        raise BadFile(f"Cannot read {path}: {error.strerror}.") from error
    reading = formats.read(data, Choices(day_first, columns or {}, game))
    return merge.apply(reading, disk.home_folder(home))


def export_csv(path: str | os.PathLike[str], home: HomeLike = None) -> None:
    """Write the history as CSV that Excel opens, and that `import_file` reads."""
    Path(path).write_bytes(export.as_csv(disk.home_folder(home)))


def backup(path: str | os.PathLike[str], home: HomeLike = None) -> None:
    """Write a zip of the history and every journal, which `import_file` restores."""
    Path(path).write_bytes(export.as_backup(disk.home_folder(home)))
