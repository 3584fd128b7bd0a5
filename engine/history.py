"""The library's functions for the history of finished games. docs/library.md describes them.

`home` defaults to the folder that the app uses. Whatever needs pandas is imported inside its
function, so that a program which only imports or renames does not wait for it.
"""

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
from .imports.entry_values import recognise_game
from .imports.logs.setting_values import LogColumnType, NumberMeaning
from .imports.options import ImportOptions
from .imports.report import ImportReport
from .play.games import kind_named
from .rules.states import GameState
from .storage import disk, store
from .storage.disk import HomeLike
from .storage.journals import get_journals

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
_MOST_PROBLEMS_NAMED = 5


def load(home: HomeLike = None) -> "pd.DataFrame":
    """Return the history: one row per player per game, with the columns of history.csv.

    What cannot be read is named in a warning.
    """
    from .record import history_dataframe

    snapshot = store.read_snapshot(disk.home_folder(home))
    _warn_about(snapshot.problems, "Left out of the history")
    return history_dataframe.build_dataframe(snapshot.record, snapshot.findings.user_columns)


def game(game_id: str, home: HomeLike = None) -> GameState:
    """Return the state of a tracked game, or of a sample game, after its last move.

    Raises ValueError if the game is unknown or has no moves.
    """
    from .samples import simulation

    folder = disk.home_folder(home)
    journals = get_journals(folder)
    game_id = str(game_id)
    if journals.find_folder(game_id) is None:
        if game_id.startswith("sample-") and game_id in simulation.sample_journals():
            return simulation.sample_journals()[game_id].game
        if game_id in store.read(folder).games:
            raise UnknownGame(
                f"The game “{game_id}” was entered or imported: it has a result, but no moves."
            )
    return journals.open(game_id).game


def moves(
    home: HomeLike = None, *, progress: Callable[[int, int], None] | None = None
) -> "pd.DataFrame":
    """Return one row for each move of every finished, tracked game, without those undone.

    Moves are in order of play. The first call reads every journal, and calls `progress(done,
    total)` as it goes. A journal that cannot be read is named in a warning.
    """
    from .moves import load as load_moves
    from .record import history_dataframe

    folder = disk.home_folder(home)
    loaded = load_moves(folder, history_dataframe.build_dataframe(store.read(folder)), progress)
    _warn_about(loaded.problems, "Left out of the moves")
    return loaded.moves


def _warn_about(problems: list[str], heading: str) -> None:
    """Give the library's caller one warning that names the first few problems, if there are any."""
    if not problems:
        return
    sentences = problems[:_MOST_PROBLEMS_NAMED]
    unnamed_count = len(problems) - len(sentences)
    if unnamed_count:
        sentences.append(f"And {unnamed_count} more.")
    warnings.warn(f"{heading}: {' '.join(sentences)}", stacklevel=3)


def sample() -> "pd.DataFrame":
    """Return a history of simulated games, in the shape of `load`. Nothing is stored."""
    from .record import history_dataframe
    from .samples import simulation

    return history_dataframe.build_dataframe(
        simulation.build_record(simulation.sample_journals().values())
    )


def sample_moves() -> "pd.DataFrame":
    """Return the moves of the games in `sample`, in the shape of `moves`."""
    from .moves import from_journals
    from .samples import simulation

    return from_journals(simulation.sample_journals().values(), sample())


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
) -> ImportReport:
    """Import a file's new games. Raises ValueError, changing nothing, if it cannot be used.

    `day_first` settles dates such as 01/02/2024, and `encoding` a text that is not Unicode. For a
    home-made log, `columns` maps our names to its headings, `game` names the game of a log that has
    no such column, and `numbers` says whether the players have "places" or "scores". If a log
    leaves it unclear who played or won, the error names the argument that settles it, such as a key
    of `answers`.
    """
    if numbers not in (None, *NumberMeaning):
        raise ValueError(f'numbers is "places" or "scores", not {numbers!r}.')
    headings = _headings_by_role(columns or {})
    game_name = _find_game_name(game) if game else None
    all_answers = {"numbers": numbers, "game": game_name, **(answers or {})}
    given_answers = {question: answer for question, answer in all_answers.items() if answer}
    options = ImportOptions(day_first, encoding, answers=given_answers, columns=headings)
    return importer.import_path(Path(path), disk.home_folder(home), options)


def _headings_by_role(columns: Mapping[str, str | list[str] | None]) -> dict[str, list[str]]:
    """Check the `columns` argument of `import_file`, and make each of its values a list.

    A *role* is what a column of a log means to us, and its value names the log's headings for it.
    None becomes an empty list.
    """
    headings_by_role = {}
    for role, headings in columns.items():
        if role not in set(LogColumnType):
            raise ValueError(f"“{role}” is not one of {', '.join(LogColumnType)}.")
        if isinstance(headings, str):
            headings_by_role[role] = [headings.strip()]
        else:
            headings_by_role[role] = headings or []
    return headings_by_role


def _find_game_name(title: str) -> str:
    """Return a game's stored name, like "duet", from that or its title, or raise ValueError."""
    return recognise_game(title) or kind_named(title).name


def export_csv(path: str | os.PathLike[str], home: HomeLike = None) -> None:
    """Write the history as CSV that Excel opens, and that `import_file` reads."""
    backups.write_export(Path(path), backups.export_csv(disk.home_folder(home)))


def export_bgstats(path: str | os.PathLike[str], home: HomeLike = None) -> None:
    """Write every game as a play in a .bgsplay file, which BG Stats and `import_file` read.

    A game with a row that cannot be read is left out, and the row is named in a warning.
    """
    folder = disk.home_folder(home)
    backups.write_export(Path(path), bgstats.export_file(folder))
    _warn_about(store.read_snapshot(folder).problems, "Left out of the file")


def export_workbook(path: str | os.PathLike[str], home: HomeLike = None) -> None:
    """Write an Excel workbook for people to read: a row for each game, and the standings."""
    from .exports.workbook_export import export_workbook_file

    disk.replace(Path(path), export_workbook_file(disk.home_folder(home)))


def backup(path: str | os.PathLike[str], home: HomeLike = None) -> None:
    """Write a zip of the record and every journal, which `import_file` restores."""
    backups.write_export(Path(path), backups.make_backup(disk.home_folder(home)))


def rename(old: str, new: str, home: HomeLike = None) -> int:
    """Rename a player, and return how many games changed. A name in use merges the two players."""
    return renames.rename(disk.home_folder(home), old, new)


def delete(game_id: str, home: HomeLike = None) -> None:
    """Take a game out of the history. Raises ValueError if it is not there."""
    edits.delete(disk.home_folder(home), str(game_id))


def changes(home: HomeLike = None) -> "pd.DataFrame":
    """Return one row for each change, the newest first: `change_id`, `at`, `what` and `undone`."""
    import pandas as pd

    rows = [
        (item.change.id, item.at.replace(tzinfo=None), item.one_line, item.is_undone)
        for item in change_list.list_changes(disk.home_folder(home))
    ]
    dtypes = {"change_id": "str", "at": "datetime64[us]", "what": "str", "undone": "bool"}
    return pd.DataFrame(rows, columns=list(dtypes)).astype(dtypes)


def undo(change_id: str, home: HomeLike = None) -> None:
    """Take a change back. The undo is a change too, and undoing that one is Redo."""
    edits.undo(disk.home_folder(home), str(change_id))
