"""The history of finished games. `home` defaults to the folder that the app uses."""

import os
import warnings
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from .copies import backup as backups
from .editing import change_list, edits, renames
from .errors import UnknownGame
from .exports import bgstats
from .imports import importer
from .imports.logs.mapping import Numbers, Role
from .imports.reading import Choices, game_of
from .imports.report import Report
from .play.games import Game, kind_named
from .storage import disk, store
from .storage.disk import HomeLike
from .storage.journals import journals_in

if TYPE_CHECKING:
    import pandas as pd

__all__ = [
    "backup",
    "changes",
    "delete",
    "export_bgstats",
    "export_csv",
    "export_workbook",
    "game",
    "import_file",
    "load",
    "moves",
    "rename",
    "sample",
    "sample_moves",
    "undo",
]
_PROBLEMS_NAMED = 5


def load(home: HomeLike = None) -> "pd.DataFrame":
    """One row per player per game, with the columns of history.csv.

    What cannot be read is named in a warning.
    """
    from .record import history_dataframe

    stored = store.stored(disk.home_folder(home))
    _warn_of(stored.problems, "Left out of the history")
    return history_dataframe.of(stored.record, stored.history.own_columns)


def game(game_id: str, home: HomeLike = None) -> Game:
    """A tracked game as its moves leave it. Raises ValueError if the game has none."""
    from .samples import simulation

    folder = disk.home_folder(home)
    journals, game_id = journals_in(folder), str(game_id)
    if journals.folder_of(game_id) is None:
        if game_id.startswith("sample-") and game_id in simulation.samples():
            return simulation.samples()[game_id].game
        if game_id in store.read(folder).games:
            raise UnknownGame(
                f"The game “{game_id}” was entered or imported: it has a result, but no moves."
            )
    return journals.open(game_id).game


def moves(
    home: HomeLike = None, *, progress: Callable[[int, int], None] | None = None
) -> "pd.DataFrame":
    """One row for each move that stands in a finished, tracked game, in order of play.

    The first call reads every journal, and tells `progress` how many of how many are done. A
    journal that cannot be read is named in a warning.
    """
    from .moves import load as load_moves
    from .record import history_dataframe

    folder = disk.home_folder(home)
    loaded = load_moves(folder, history_dataframe.of(store.read(folder)), progress)
    _warn_of(loaded.problems, "Left out of the moves")
    return loaded.moves


def _warn_of(problems: list[str], heading: str) -> None:
    if problems:
        named, more = problems[:_PROBLEMS_NAMED], len(problems) - _PROBLEMS_NAMED
        ending = f" And {more} more." if more > 0 else ""
        warnings.warn(f"{heading}: {' '.join(named)}{ending}", stacklevel=3)


def sample() -> "pd.DataFrame":
    """Made-up games in the shape of `load`, simulated through the rules. Nothing is stored."""
    from .record import history_dataframe
    from .samples import simulation

    return history_dataframe.of(simulation.record_of(simulation.samples().values()))


def sample_moves() -> "pd.DataFrame":
    """The moves of `sample`, in the shape of `moves`."""
    from .moves import of_journals
    from .samples import simulation

    return of_journals(simulation.samples().values(), sample())


def import_file(
    path: str | os.PathLike[str],
    home: HomeLike = None,
    *,
    day_first: bool | None = None,
    columns: Mapping[str, str | list[str] | None] | None = None,
    game: str | None = None,
    encoding: str | None = None,
    numbers: str | None = None,
    answers: Mapping[str, str] | None = None,
) -> Report:
    """Add what is new in the file. Raises ValueError, changing nothing, if it cannot be used.

    `day_first` settles dates such as 01/02/2024, and `encoding` a text that is not Unicode. For a
    home-made log, `columns` maps our names to its headings, `game` names the game of a log that
    has no such column, and `numbers` says whether the players have "places" or "scores". A log that
    leaves a player or a winner open raises, and names the argument that settles it.
    """
    if numbers not in (None, *Numbers):
        raise ValueError(f'numbers is "places" or "scores", not {numbers!r}.')
    headings = {
        role: [named.strip()] if isinstance(named, str) else named or []
        for role, named in (columns or {}).items()
    }
    for role in headings.keys() - set(Role):
        raise ValueError(f"“{role}” is not one of {', '.join(Role)}.")
    said = {"numbers": numbers, "game": game and (game_of(game) or kind_named(game).name)}
    said |= answers or {}
    given = {key: value for key, value in said.items() if value}
    choices = Choices(day_first, encoding, given, columns=headings)
    return importer.import_path(Path(path), disk.home_folder(home), choices)


def export_csv(path: str | os.PathLike[str], home: HomeLike = None) -> None:
    """Write the history as CSV that Excel opens, and that `import_file` reads."""
    backups.write(Path(path), backups.as_csv(disk.home_folder(home)))


def export_bgstats(path: str | os.PathLike[str], home: HomeLike = None) -> None:
    """Write every game as a play in a .bgsplay file, which BG Stats and `import_file` read.

    A game with a row that cannot be read is left out, and the row is named in a warning.
    """
    folder = disk.home_folder(home)
    backups.write(Path(path), bgstats.as_file(folder))
    _warn_of(store.stored(folder).problems, "Left out of the file")


def export_workbook(path: str | os.PathLike[str], home: HomeLike = None) -> None:
    """Write an Excel workbook for people to read: a row for each game, and the standings."""
    from .exports.workbook_export import as_workbook

    disk.replace(Path(path), as_workbook(disk.home_folder(home)))


def backup(path: str | os.PathLike[str], home: HomeLike = None) -> None:
    """Write a zip of the record and every journal, which `import_file` restores."""
    backups.write(Path(path), backups.as_backup(disk.home_folder(home)))


def rename(old: str, new: str, home: HomeLike = None) -> int:
    """Give a player another name, or that of another player. Returns how many games changed."""
    return renames.rename(disk.home_folder(home), old, new)


def delete(game_id: str, home: HomeLike = None) -> None:
    """Take a game out of the history. Raises ValueError if it is not there."""
    edits.delete(disk.home_folder(home), str(game_id))


def changes(home: HomeLike = None) -> "pd.DataFrame":
    """One row for each change, the newest first: `change_id`, `at`, `what` and `undone`."""
    import pandas as pd

    rows = [
        (one.change.id, one.at.replace(tzinfo=None), one.in_full, one.is_undone)
        for one in change_list.newest_first(disk.home_folder(home))
    ]
    dtypes = {"change_id": "str", "at": "datetime64[us]", "what": "str", "undone": "bool"}
    return pd.DataFrame(rows, columns=list(dtypes)).astype(dtypes)


def undo(change_id: str, home: HomeLike = None) -> None:
    """Take a change back. The undo is a change too, and undoing that one is Redo."""
    edits.undo(disk.home_folder(home), str(change_id))
