"""A backup that the player has chosen, and that is not imported yet.

It is stored in the home's cache folder, so that its preview outlasts a reload.
"""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from engine.imports.report import MatchAnswer, PreviewDecisions
from engine.record.hashing import digest_of_bytes
from engine.storage import disk

_BACKUP_FILE = "cache/chosen-backup.zip"
_ANSWERS_FILE = "cache/chosen-backup.csv"


@dataclass
class ChosenBackup:
    """A backup file, and what the player has answered so far in its preview."""

    name: str
    data: bytes
    # The names that the user has said are players of ours.
    same_players: set[str] = field(default_factory=set)
    # The ids of its games that look like ours, and that the user has said are others.
    other_games: set[str] = field(default_factory=set)

    @classmethod
    def load(cls, home: Path) -> Self | None:
        """Return the backup that waits in this home, or None."""
        data = disk.read(home / _BACKUP_FILE)
        if not data:
            return None
        rows = disk.parse_csv(disk.read(home / _ANSWERS_FILE))
        name = "".join(row[-1] for row in rows if row[0] == "file")
        same_players = {row[-1] for row in rows if row[0] == "same"}
        other_games = {row[-1] for row in rows if row[0] == "another"}
        return cls(name, data, same_players, other_games)

    @property
    def id(self) -> str:
        """The file's hash. Each tap names it, so that a late tap cannot import another file."""
        return digest_of_bytes(self.data)

    @property
    def decisions(self) -> PreviewDecisions:
        """The player's answers, in the form that the importer takes."""
        games = dict.fromkeys(self.other_games, MatchAnswer.ADD)
        return PreviewDecisions(games, dict.fromkeys(self.same_players, True))

    def save(self, home: Path) -> None:
        """Store the file and its answers, in place of any backup that was chosen before."""
        disk.replace(home / _BACKUP_FILE, self.data)
        self.save_answers(home)

    def save_answers(self, home: Path) -> None:
        """Store the file's name and the player's answers, as rows that `load` reads."""
        rows = [("file", self.name)]
        rows += [("same", name) for name in sorted(self.same_players)]
        rows += [("another", game_id) for game_id in sorted(self.other_games)]
        disk.replace(home / _ANSWERS_FILE, disk.format_csv(["what", "name"], rows))


def discard(home: Path) -> None:
    """Delete the chosen backup and its answers, if there is one."""
    disk.remove(home / _BACKUP_FILE)
    disk.remove(home / _ANSWERS_FILE)
