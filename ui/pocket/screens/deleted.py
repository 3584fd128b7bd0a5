"""The games that were deleted, and can be brought back."""

from pathlib import Path

from engine.storage import change_file, changes
from engine.storage.change_file import Change
from engine.storage.snapshot import snapshot


def deletions(home: Path) -> dict[str, Change]:
    """The change that deleted each, by the game's id, the latest first."""
    every = change_file.all_in(home, change_file.DELETED)
    taken_back, present = changes.undone(every), snapshot(home).indexes
    standing = {
        c.details["game_id"]: c for c in every if not c.backwards and c.id not in taken_back
    }
    return {game_id: c for game_id, c in reversed(standing.items()) if game_id not in present}
