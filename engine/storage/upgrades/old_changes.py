"""The lists of changes that releases before the record kept, under `changes/` and `earlier/`.

Those releases changed history.csv in place, so their changes are in its rows already. The lists
matter when two copies meet: they say which rows are the later, and what was undone.

The first release kept one file for each change, `earlier/TIME-ACTION.csv`, with the rows that it
took out. Later ones kept a folder, `changes/TIME…/`, in which `change.csv` says what was done, and
`before.csv` and `after.csv` hold the rows.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import PurePosixPath
from typing import NamedTuple

from ...errors import BadFile
from ...players import names
from ...record import game_fields, old_releases
from ...record.changes import (
    GIVEN_TO,
    IS_DELETED,
    MIGRATED,
    NO,
    VERSIONS,
    Change,
    GameFields,
    fields_from_texts,
    format_time,
    with_id_from_content,
)
from ...record.columns import HistoryRow
from ...sheets import encoding
from ...sheets.csv_sheet import cell_at
from .. import disk, journal_folders
from ..spreadsheet import history_file

# How those releases wrote a time into the name of a file or a folder.
TIME_IN_NAME = "%Y%m%d-%H%M%S-%f"
_TIME_LENGTH = len("20000101-000000-000000")

# By game key.
RowsByGame = dict[str, list[HistoryRow]]
# By game key, the keys of the names of the game's players.
NamesByGame = Mapping[str, set[str]]


class OldChange(NamedTuple):
    """One entry of an earlier release's list of changes."""

    # Its folder under changes/, or the first release's file under earlier/.
    path: str
    at: datetime
    action: str
    # The rows of its change.csv, such as {"old": "Sam", "new": "Samuel"}.
    details: Mapping[str, str]

    @property
    def id(self) -> str:
        """The name of this old change's folder or file, by which an undo refers to it."""
        return PurePosixPath(self.path).stem

    @property
    def is_undo(self) -> bool:
        """Whether this change of an earlier release is an undo. A redo is not.

        An undo has the `action` of what it took back, so only this tells a deletion from its undo.
        """
        return bool(self.details.get("backwards"))

    @property
    def path_of_removed_rows(self) -> str:
        """The file that holds the rows which this old change took out of history.csv.

        The first release kept them in the change's one file, and later ones in its folder.
        """
        return self.path if self.path.endswith(".csv") else f"{self.path}/before.csv"


def migrated_change(sets: Mapping[str, GameFields], at: datetime) -> Change:
    """Return a change that carries an earlier release's data, `sets`, into the record.

    `sets` has the fields to set, by game. The id is a hash of the content, so two copies that
    upgrade the same files make the same change, and a merge counts it once.
    """
    return with_id_from_content(Change(MIGRATED, sets=sets, at=format_time(at)))


def fields_from_rows(rows: list[HistoryRow]) -> GameFields:
    """Return the fields that add a game of an earlier release, where a player's id is the name."""
    return game_fields.for_new_game(rows, lambda name: name)


class OldFiles:
    """The CSV files of an earlier release's home or backup, and the changes that they list."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        """Find the changes that an earlier release listed. `files` are keyed by path in a home."""
        self.files = files
        self._journal_ids = {file.id for file in journal_folders.pick_journals(files)}
        changes = filter(None, map(self._parse_change, files))
        self._changes = sorted(changes, key=lambda change: change.at)
        undone_ids = {change.details.get("undoes") for change in self._changes}
        self._changes_in_force = [change for change in self._changes if change.id not in undone_ids]

    def _parse_change(self, name: str) -> OldChange | None:
        """Return the earlier release's change that the file at this path describes, or None.

        The first release wrote `earlier/TIME-ACTION.csv`, in local time. Later ones wrote
        `changes/TIME…/change.csv`, in UTC.
        """
        path = PurePosixPath(name)
        with suppress(ValueError, KeyError):
            if name.startswith("earlier/"):
                local_time = datetime.strptime(path.stem[:_TIME_LENGTH], TIME_IN_NAME)
                action = path.stem[_TIME_LENGTH + 1 :]
                return OldChange(name, local_time.astimezone(), action, {})
            if path.name == "change.csv":
                details = {row[0]: cell_at(row, 1) for row in self.read_rows(name)}
                time = datetime.strptime(path.parent.name[:_TIME_LENGTH], TIME_IN_NAME)
                at = time.replace(tzinfo=UTC)
                return OldChange(str(path.parent), at, details["action"], details)
        return None

    def read_rows(self, name: str) -> list[list[str]]:
        """Return the rows below a file's header. A missing or unreadable file has none."""
        try:
            return disk.parse_csv(self.files.get(name, b""))
        except BadFile:
            return []

    def read_games(self, name: str) -> RowsByGame:
        """Return the games of an old file like history.csv, by the key that each has in the record.

        A game with an unreadable row is left out.
        """
        try:
            sheet = history_file.parse(encoding.decode(self.files.get(name, b"")))
        except BadFile:
            return {}
        games: RowsByGame = {}
        for game_id, raw_rows in sheet.games.items():
            with suppress(BadFile):
                for row in sheet.parse_game(raw_rows):
                    is_tracked = game_id in self._journal_ids
                    key = game_id if is_tracked else game_fields.game_key_for_row(row)
                    games.setdefault(key, []).append(row)
        return games

    def changes_in_force(self, *actions: str) -> list[OldChange]:
        """Return an earlier release's changes that still stand, for the upgrade, oldest first.

        `actions` are the kinds wanted, such as "renamed". Undos, and what they took back, are left
        out.
        """
        changes = self._changes_in_force
        return [change for change in changes if change.action in actions and not change.is_undo]

    def _undos_in_force(self, *actions: str) -> list[OldChange]:
        """Return an earlier release's undos that were not redone, the earliest first.

        `actions` are the kinds of change that they took back, such as "deleted". The upgrade
        records them, so that merging another copy does not bring those changes back.
        """
        changes = self._changes_in_force
        return [change for change in changes if change.action in actions and change.is_undo]

    def follow_renames(self, name: str, since: datetime) -> str:
        """Return what a player came to be called, by an earlier release's renames after `since`.

        A merge of two players counts as a rename.
        """
        for rename in self.changes_in_force("renamed", "merged"):
            is_of_this_name = names.key(rename.details.get("old", "")) == names.key(name)
            if rename.at > since and is_of_this_name:
                name = rename.details.get("new", name)
        return name

    def games_renamed_by(self, rename: OldChange) -> list[str]:
        """Return the ids of the games in which an earlier release's rename changed a name.

        Its list also has rows for "paper wins", which are no games.
        """
        rows = self.read_rows(f"{rename.path}/renamed.csv")
        return [cell_at(row, 1) for row in rows if row[0] != "paper wins"]

    def changes_for_other_copies(self, names_by_game: NamesByGame) -> list[Change]:
        """Return changes that alter nothing in this old copy, but decide a merge with another.

        They say which version of a corrected game is the later, and what was undone here.
        `names_by_game` has each game's players, as `names.key`.
        """
        changes = [
            *self._list_corrected_versions(),
            *self._repeat_undone_deletions(),
            *self._repeat_undone_renames(names_by_game),
        ]
        return [change for change in changes if change.sets]

    def _list_corrected_versions(self) -> Iterator[Change]:
        """Yield a change for each game that an earlier release corrected, with each version's hash.

        The hashes are in order, so a merge can tell that another copy's version is out of date.
        """
        digests_by_game: dict[str, list[str]] = {}
        last_corrected_at = {}
        corrections = [change for change in self._changes if change.action == "corrected"]
        for correction in corrections:
            for file_name in ("before.csv", "after.csv"):
                for key, rows in self.read_games(f"{correction.path}/{file_name}").items():
                    version_digest = old_releases.version_digest(fields_from_rows(rows))
                    digests_by_game.setdefault(key, []).append(version_digest)
                    last_corrected_at[key] = correction.at
        for key, digests in digests_by_game.items():
            sets = {key: GameFields({VERSIONS: digests}, seats=[])}
            yield migrated_change(sets, last_corrected_at[key])

    def _repeat_undone_deletions(self) -> Iterator[Change]:
        """Yield a change for each deletion that an earlier release undid, so that the undo lasts.

        It marks the games as not deleted. They then stay, even after a merge with a copy that still
        has them deleted.
        """
        for undo in self._undos_in_force("deleted"):
            restored_games = self.read_games(f"{undo.path}/after.csv")
            sets = {key: fields_from_texts({IS_DELETED: NO}) for key in restored_games}
            yield migrated_change(sets, undo.at)

    def _repeat_undone_renames(self, names_by_game: NamesByGame) -> Iterator[Change]:
        """Yield a change for each rename that an earlier release undid, so that the undo lasts.

        Say that Sam was renamed Samuel, and back. Another copy may still have the rename, and may
        store his seat as "sam" or as "samuel". So in each game that the undo reached, both seats
        are given to Sam, unless another player of that game is called Samuel.
        """
        for undo in self._undos_in_force("renamed", "merged"):
            old_name = undo.details.get("old", "")
            both_keys = {names.key(old_name), names.key(undo.details.get("new", ""))}
            name_today = self.follow_renames(old_name, undo.at)
            sets = {}
            for game_id in self._games_renamed_back_by(undo):
                seated_keys = names_by_game.get(game_id, set())
                if names.key(name_today) in seated_keys:
                    unused_keys = both_keys - seated_keys
                    seat_keys = sorted(unused_keys | {names.key(name_today)})
                    sets[game_id] = fields_from_texts(
                        {(GIVEN_TO, key): name_today for key in seat_keys}
                    )
            yield migrated_change(sets, undo.at)

    def _games_renamed_back_by(self, undo: OldChange) -> list[str]:
        """Return the ids of the games in which an earlier release's undo put an old name back.

        The undo's own list lacks any game that was deleted at the time, so the list of the rename
        that it undid is added.
        """
        game_ids = set()
        for change in self._changes:
            if change.id in (undo.id, undo.details.get("undoes")):
                game_ids.update(self.games_renamed_by(change))
        return sorted(game_ids)
