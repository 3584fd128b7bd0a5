"""A backup that was chosen and is not taken in yet. It is kept, so a reload keeps its preview."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from engine.imports.report import Answer, Decisions
from engine.record.hashing import digest_of_bytes
from engine.storage import disk

_DATA = "cache/chosen-backup.zip"
_ANSWERS = "cache/chosen-backup.csv"


@dataclass
class ChosenBackup:
    name: str
    data: bytes
    # The names that the user has said are players of ours.
    same_players: set[str] = field(default_factory=set)
    # The ids of its games that look like ours, and that the user has said are others.
    other_games: set[str] = field(default_factory=set)

    @classmethod
    def in_home(cls, home: Path) -> Self | None:
        if not (data := disk.read(home / _DATA)):
            return None
        rows = disk.rows_in(disk.read(home / _ANSWERS))
        name = "".join(row[-1] for row in rows if row[0] == "file")
        same_players = {row[-1] for row in rows if row[0] == "same"}
        return cls(name, data, same_players, {row[-1] for row in rows if row[0] == "another"})

    @property
    def id(self) -> str:
        """A tap names it, so that a late one cannot take in another file."""
        return digest_of_bytes(self.data)

    @property
    def decisions(self) -> Decisions:
        games = dict.fromkeys(self.other_games, Answer.ADD)
        return Decisions(games, dict.fromkeys(self.same_players, True))

    def save(self, home: Path) -> None:
        disk.replace(home / _DATA, self.data)
        self.save_answers(home)

    def save_answers(self, home: Path) -> None:
        rows = [("file", self.name), *(("same", name) for name in sorted(self.same_players))]
        rows += [("another", game_id) for game_id in sorted(self.other_games)]
        disk.replace(home / _ANSWERS, disk.as_csv(["what", "name"], rows))


def discard(home: Path) -> None:
    disk.remove(home / _DATA)
    disk.remove(home / _ANSWERS)
