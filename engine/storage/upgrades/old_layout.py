"""What earlier releases left in a home folder: deleted journals, a lock and temporary files.

Releases before the record deleted a game by moving its journal to `games/deleted/`. Today the
record says which games are deleted. Reading never writes, so those journals stay where they are,
and are found there if their game is brought back.
"""

import stat
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # `disk.py` imports this file, and has no need of the record.
    from ...record.recorded_game import RecordedGame

DELETED_FOLDER = "deleted"
# The writers' lock up to release 0.4.0. OneDrive refuses to sync a file of this name.
_OLD_LOCK = ".lock"


def is_discarded(folder: str | None, game: "RecordedGame") -> bool:
    """Return whether an earlier release threw away the journal of this game, which is in `folder`.

    Such a journal must not be played on or recorded. If the record has the game, the folder means
    nothing, and the record alone says whether the game is deleted.
    """
    return folder == DELETED_FOLDER and not game.is_added


def remove_old_lock(home: Path) -> None:
    """Delete the lock file of earlier releases, if it is there and can be deleted."""
    with suppress(OSError):
        (home / _OLD_LOCK).unlink()


def make_leftover_file_writable(path: Path) -> None:
    """Make a temporary file writable, if it exists, just before we write to it.

    An earlier release may have left one behind read-only, and the save would then fail.
    """
    with suppress(OSError):
        path.chmod(stat.S_IRUSR | stat.S_IWUSR)
