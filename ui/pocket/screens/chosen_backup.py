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
    names_of_our_players: set[str] = field(default_factory=set)
    # The ids of its games that look like ours, and that the user has said are others.
    lookalikes_to_add: set[str] = field(default_factory=set)

    @classmethod
    def load(cls, home: Path) -> Self | None:
        """Return the backup that the player has picked and not yet imported, or None.

        It is stored with their answers to its preview's questions, so that both outlast a reload.
        """
        data = disk.read(home / _BACKUP_FILE)
        if not data:
            return None
        rows = disk.parse_csv(disk.read(home / _ANSWERS_FILE))
        name = "".join(row[-1] for row in rows if row[0] == "file")
        names_of_our_players = {row[-1] for row in rows if row[0] == "same"}
        lookalikes_to_add = {row[-1] for row in rows if row[0] == "another"}
        return cls(name, data, names_of_our_players, lookalikes_to_add)

    @property
    def id(self) -> str:
        """The file's hash. Each tap names it, so that a late tap cannot import another file."""
        return digest_of_bytes(self.data)

    @property
    def decisions(self) -> PreviewDecisions:
        """The player's answers in the import's preview, in the form that the importer takes.

        They say which look-alike games to add all the same, and which names are players of ours.
        """
        games_to_add = dict.fromkeys(self.lookalikes_to_add, MatchAnswer.ADD)
        is_our_player_by_name = dict.fromkeys(self.names_of_our_players, True)
        return PreviewDecisions(games_to_add, is_our_player_by_name)

    def save(self, home: Path) -> None:
        """Store a picked backup, in place of any other, so that its preview outlasts a reload."""
        disk.replace(home / _BACKUP_FILE, self.data)
        self.save_answers(home)

    def save_answers(self, home: Path) -> None:
        """Store the backup's name and the player's answers in its preview, to outlast a reload.

        A row "same" names a player who is one of ours. A row "another" has the id of a game that
        only looks like one of ours.
        """
        rows = [("file", self.name)]
        rows += [("same", name) for name in sorted(self.names_of_our_players)]
        rows += [("another", game_id) for game_id in sorted(self.lookalikes_to_add)]
        disk.replace(home / _ANSWERS_FILE, disk.format_csv(["what", "name"], rows))


def discard(home: Path) -> None:
    """Delete the backup that waited to be imported, and the answers given in its preview."""
    disk.remove(home / _BACKUP_FILE)
    disk.remove(home / _ANSWERS_FILE)
