"""The lists of changes that releases before the record kept, under `changes/` and `earlier/`.

Those releases changed history.csv in place, so their changes are in its rows already. They matter
when two copies meet: they say which rows are the later, and what was undone.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import PurePosixPath
from typing import NamedTuple

from ...errors import BadFile
from ...players import names
from ...record import game_fields, migrated_versions
from ...record.changes import (
    GIVEN_TO,
    IS_DELETED,
    MIGRATED,
    NO,
    VERSIONS,
    Change,
    Field,
    GameFields,
    format_time,
    setting,
    with_id_from_content,
)
from ...record.columns import HistoryRow
from ...sheets import encoding
from ...sheets.csv_sheet import cell_at
from .. import disk, journal_folders
from ..spreadsheet import history_file

STAMP = "%Y%m%d-%H%M%S-%f"
_STAMP_LENGTH = len("20000101-000000-000000")
# Each game's rows, by its key.
Games = dict[str, list[HistoryRow]]


class OldChange(NamedTuple):
    # Its folder under changes/, or the first release's file under earlier/.
    path: str
    at: datetime
    action: str
    about: Mapping[str, str]

    @property
    def id(self) -> str:
        return PurePosixPath(self.path).stem

    @property
    def is_backwards(self) -> bool:
        """Whether it is an undo, and not the undo of an undo."""
        return bool(self.about.get("backwards"))


def migrated(change: Change, at: datetime) -> Change:
    """Give a migrated change its time, and the id that any copy would."""
    return with_id_from_content(replace(change, at=format_time(at)))


class OldFiles:
    def __init__(self, files: Mapping[str, bytes]) -> None:
        """`files` are by their path in a home folder."""
        self.files = files
        self._journal_ids = {file.id for file in journal_folders.among(files)}
        found = filter(None, map(self._change_at, files))
        self._changes = sorted(found, key=lambda change: change.at)
        undone_ids = {change.about.get("undoes") for change in self._changes}
        self._last_words = [change for change in self._changes if change.id not in undone_ids]

    def _change_at(self, name: str) -> OldChange | None:
        path = PurePosixPath(name)
        with suppress(ValueError, KeyError):
            if name.startswith("earlier/"):
                at = datetime.strptime(path.stem[:_STAMP_LENGTH], STAMP).astimezone()
                return OldChange(name, at, path.stem[_STAMP_LENGTH + 1 :], {})
            if path.name == "change.csv":
                about = {row[0]: cell_at(row, 1) for row in self.rows_in(name)}
                at = datetime.strptime(path.parent.name[:_STAMP_LENGTH], STAMP)
                return OldChange(str(path.parent), at.replace(tzinfo=UTC), about["action"], about)
        return None

    def rows_in(self, name: str) -> list[list[str]]:
        with suppress(BadFile):
            return disk.rows_in(self.files.get(name, b""))
        return []

    def games_in(self, name: str) -> Games:
        """The games of a file like history.csv. One with an unreadable row is left out."""
        games: Games = {}
        with suppress(BadFile):
            sheet = history_file.parse(encoding.decode(self.files.get(name, b"")))
            for game_id, numbered in sheet.games.items():
                with suppress(BadFile):
                    for row in sheet.game_in(numbered):
                        key = game_id if game_id in self._journal_ids else game_fields.key_of(row)
                        games.setdefault(key, []).append(row)
        return games

    def standing(self, *actions: str) -> list[OldChange]:
        """The changes of these kinds that were not undone, the earliest first."""
        return [c for c in self._last_words if c.action in actions and not c.is_backwards]

    def _undos(self, *actions: str) -> list[OldChange]:
        return [c for c in self._last_words if c.action in actions and c.is_backwards]

    def name_after(self, name: str, since: datetime) -> str:
        """What the renames since that time have made of a name."""
        for rename in self.standing("renamed", "merged"):
            if rename.at > since and names.key(rename.about.get("old", "")) == names.key(name):
                name = rename.about.get("new", name)
        return name

    def games_renamed_by(self, rename: OldChange) -> list[str]:
        listed = self.rows_in(f"{rename.path}/renamed.csv")
        return [cell_at(row, 1) for row in listed if row[0] != "paper wins"]

    def versions(self) -> Iterator[Change]:
        """For each game that was corrected, the versions that it went through."""
        digests: dict[str, list[str]] = {}
        times = {}
        for correction in (change for change in self._changes if change.action == "corrected"):
            for file_name in ("before.csv", "after.csv"):
                for key, rows in self.games_in(f"{correction.path}/{file_name}").items():
                    version = game_fields.for_new_game(rows, str)
                    digests.setdefault(key, []).append(migrated_versions.digest_of(version))
                    times[key] = correction.at
        for key, in_turn in digests.items():
            sets = {key: GameFields({VERSIONS: in_turn}, [])}
            yield migrated(Change(MIGRATED, sets=sets), times[key])

    def undone_deletions(self) -> Iterator[Change]:
        """A game that was brought back stays, also beside a copy that still has it deleted."""
        for undo in self._undos("deleted"):
            keys = self.games_in(f"{undo.path}/after.csv")
            sets = {key: setting({IS_DELETED: NO}) for key in keys}
            yield migrated(Change(MIGRATED, sets=sets), undo.at)

    def undone_renames(self, players: Mapping[str, set[str]]) -> Iterator[Change]:
        """A name that was changed back stays, also beside a copy that still has the other.

        `players` holds the keys of the names in each game, as this copy has it.
        """
        for undo in self._undos("renamed", "merged"):
            old = undo.about.get("old", "")
            given_up = names.key(undo.about.get("new", ""))
            today = self.name_after(old, undo.at)
            sets = {}
            for game_id in self._games_renamed_back_by(undo):
                if names.key(today) in players.get(game_id, ()):
                    spellings = {names.key(old), given_up} - players[game_id] | {names.key(today)}
                    seats: list[Field] = [(GIVEN_TO, spelling) for spelling in sorted(spellings)]
                    sets[game_id] = setting(dict.fromkeys(seats, today))
            yield migrated(Change(MIGRATED, sets=sets), undo.at)

    def _games_renamed_back_by(self, undo: OldChange) -> list[str]:
        """An undo lists no game that was deleted at the time, so its rename's list counts too."""
        both = (c for c in self._changes if c.id in (undo.id, undo.about.get("undoes")))
        return sorted({game_id for change in both for game_id in self.games_renamed_by(change)})
