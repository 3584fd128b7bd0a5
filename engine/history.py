"""The history of finished games. `home` defaults to the folder that the app uses."""

import os
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from .imports import importer
from .imports.merge import Report
from .imports.reading import Choices
from .storage import backup as backups
from .storage import disk, history_file
from .storage.disk import HomeLike

if TYPE_CHECKING:
    import pandas as pd

__all__ = ["backup", "export_csv", "import_file", "load", "sample"]


def load(home: HomeLike = None) -> "pd.DataFrame":
    """One row per player per game, with the columns of history.csv.

    A row that cannot be read stays in the file, and is named in a warning.
    """
    from .storage import history_dataframe

    games, problems, _ = history_dataframe.load(disk.home_folder(home) / history_file.NAME)
    if problems:
        more = f" And {len(problems) - 5} more." if len(problems) > 5 else ""
        warnings.warn(
            f"Left out of {history_file.NAME}: {' '.join(problems[:5])}{more}", stacklevel=2
        )
    return games


def sample() -> "pd.DataFrame":
    """Made-up games in the shape of `load`, simulated through the rules. Nothing is stored."""
    from . import simulation
    from .storage import history_dataframe

    return history_dataframe.of_sheet(simulation.sheet_of(simulation.samples().values())).games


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
    return importer.import_path(
        Path(path), disk.home_folder(home), Choices(day_first, columns or {}, game)
    )


def export_csv(path: str | os.PathLike[str], home: HomeLike = None) -> None:
    """Write the history as CSV that Excel opens, and that `import_file` reads."""
    backups.write_csv(Path(path), disk.home_folder(home))


def backup(path: str | os.PathLike[str], home: HomeLike = None) -> None:
    """Write a zip of the history and every journal, which `import_file` restores."""
    backups.write_backup(Path(path), disk.home_folder(home))
