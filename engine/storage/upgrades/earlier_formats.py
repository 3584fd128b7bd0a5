"""The homes, pockets, backups and sent files of releases that had no record, as changes.

Each id comes from the content, so reading them twice, or on two devices, makes the same changes.
Their players have no tag: each one's id is their name.
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from ...duet.missions import MISSIONS
from ...errors import IllegalMove
from ...play.journal import Journal, Note, Star
from ...players import names
from ...record import game_fields, paper_wins
from ...record.changes import (
    DELETED,
    GIVEN_TO,
    IS_DELETED,
    KNOWN_AS,
    MIGRATED,
    MOVES,
    NOTE,
    SECOND_OF,
    TICK,
    YES,
    Change,
    GameFields,
    format_time,
    setting,
    with_id_from_content,
)
from ...record.columns import NAME_COLUMNS, HistoryRow, is_our_id
from ...record.hashing import digest
from ...record.record import Record
from ...record.recorded_game import RecordedGame
from ...sheets.csv_sheet import cell_at, label
from .. import disk, journal_folders, tracked_games
from ..spreadsheet import history_file
from .old_changes import STAMP, Games, OldFiles, migrated
from .old_layout import DELETED_FOLDER

FILES = re.compile(
    r"changes/[\w-]+/(change|before|after|games|renamed)\.csv|(earlier|imported)/\d[\w-]*\.csv"
    rf"|(history|paper_wins|paper_unmarked|pocket|sent)\.csv|{journal_folders.PATH.pattern}"
)
# Migrated games rank before any import, and a home's before a pocket's.
_HOME_RANK = datetime(1970, 1, 1, tzinfo=UTC)
_POCKET_RANK = datetime(1970, 1, 2, tzinfo=UTC)
_CITIES = {label(city): city for city in MISSIONS}


def of_home(home: Path) -> list[Change]:
    """The changes of a home folder that has no record."""
    files = _files_in(home, "**/*.csv")
    if history_file.NAME not in files:  # No game has been over, so none has a remark.
        files = {n: data for n, data in files.items() if f"/{journal_folders.PLAYING}/" not in n}
    earlier = _EarlierCopy(files)
    rank = _POCKET_RANK if earlier.is_pocket else _HOME_RANK
    additions = [
        replace(change, at=format_time(rank + place * TICK))
        for place, change in enumerate(earlier.additions())
    ]
    return [*additions, *earlier.deletions(), *earlier.remarks(is_own=True), *earlier.others()]


def of_file(files: Mapping[str, bytes], ours: Record) -> list[Change]:
    """The changes of a backup or a sent file. Its games rank as imports, and overwrite nothing."""
    earlier = _EarlierCopy(files)
    deletions = [c for c in earlier.deletions() if ours.all_games.keys().isdisjoint(c.sets)]
    return [*earlier.additions(), *deletions, *earlier.remarks(is_own=False), *earlier.others()]


def left_out_of(home: Path, record: Record) -> list[Change]:
    """What release 0.4.0 did not take from the files that it left in a home that it migrated."""
    old = OldFiles(_files_in(home, "changes/*/*.csv"))
    if not old.files:
        return []
    players = {key: set(map(names.key, game.seat_ids)) for key, game in record.all_games.items()}
    return _what_two_copies_need(old, players)


def _what_two_copies_need(old: OldFiles, players: Mapping[str, set[str]]) -> list[Change]:
    found = [*old.versions(), *old.undone_deletions(), *old.undone_renames(players)]
    return [change for change in found if change.sets]


def _files_in(home: Path, pattern: str) -> dict[str, bytes]:
    found = sorted(path.relative_to(home).as_posix() for path in home.glob(pattern))
    return {name: disk.read(home / name) for name in found if FILES.fullmatch(name)}


class _EarlierCopy:
    def __init__(self, files: Mapping[str, bytes]) -> None:
        self.is_pocket = "pocket.csv" in files or "sent.csv" in files
        self._old = OldFiles(files)
        self._journals: dict[str, Journal] = {}
        self._folders: dict[str, str] = {}
        for file in journal_folders.among(files):
            if file.id not in self._journals and (journal := file.replayed()):
                self._journals[file.id] = journal
                self._folders[file.id] = file.folder
        self._games = self._old.games_in(history_file.NAME)
        self._deleted = {key: at for key, at in self._deletions() if key not in self._games}
        self._put_aside: Games = {
            key: rows for key, rows, _at in self._rows_taken_out("deleted", "reopened")
        }

    def _rows_taken_out(self, *actions: str) -> Iterator[tuple[str, list[HistoryRow], datetime]]:
        """The rows that such changes took out, under the names that the other files have."""
        for change in self._old.standing(*actions):
            name = change.path if change.path.endswith(".csv") else f"{change.path}/before.csv"
            for key, rows in self._old.games_in(name).items():
                yield key, self._renamed_since(rows, change.at), change.at

    def _renamed_since(self, rows: list[HistoryRow], since: datetime) -> list[HistoryRow]:
        renamed = [
            row | {c: self._old.name_after(row[c], since) for c in NAME_COLUMNS if c in row}
            for row in rows
        ]
        would_fuse_two = len({names.key(row["player"]) for row in renamed}) < len(rows)
        return rows if would_fuse_two else renamed

    def _deletions(self) -> Iterator[tuple[str, datetime]]:
        """Only real ones. A pocket also put aside what it took to be gone at home."""
        for game_id, folder in self._folders.items():
            if folder == DELETED_FOLDER and not self.is_pocket:
                yield game_id, self._journals[game_id].last_active
        for key, _rows, at in self._rows_taken_out("deleted"):
            if self._folders.get(key, DELETED_FOLDER) == DELETED_FOLDER:
                yield key, at

    def additions(self) -> Iterator[Change]:
        """They have no time yet."""
        for key in dict.fromkeys([*self._games, *self._deleted, *self._journals]):
            fields = self._first_fields(key)
            if fields.values:
                yield with_id_from_content(Change(MIGRATED, {key: fields}))

    def _first_fields(self, key: str) -> GameFields:
        """What a game's rows say, with what its journal adds."""
        journal = self._journals.get(key)
        folder = self._folders.get(key)
        if folder == DELETED_FOLDER and key not in self._deleted:
            rows = self._games.get(key)
            is_finished = False
        else:
            rows = self._games.get(key) or self._put_aside.get(key)
            is_finished = bool(journal and journal.game.over)
        in_rows = game_fields.for_new_game(rows, str) if rows else GameFields({}, [])
        # The history may not have caught up with a journal that was still being played.
        is_journal_ahead = folder == journal_folders.PLAYING and key in self._games
        if not journal or is_journal_ahead or not (rows or is_finished):
            return in_rows
        tracked = tracked_games.state_of(journal)
        if key in self._games and not tracked.seats:
            del tracked.values[MOVES]
        seats = (
            in_rows.seats if self._rows_give_the_result(key, in_rows, tracked) else tracked.seats
        )
        return GameFields(tracked.values | in_rows.values, seats)

    def _rows_give_the_result(self, key: str, in_rows: GameFields, tracked: GameFields) -> bool:
        """They may hold a correction. They count unless they are cut, or the game reopened."""
        has_rows = key in self._games or key in self._deleted
        lacks_a_row = set(in_rows.seats) < set(tracked.seats)
        return has_rows and bool(in_rows.seats) and not lacks_a_row

    def deletions(self) -> Iterator[Change]:
        for key, at in self._deleted.items():
            sets = {key: setting({IS_DELETED: YES})}
            yield Change(DELETED, sets=sets, id=digest(key, format_time(at)), at=format_time(at))

    def remarks(self, is_own: bool) -> Iterator[Change]:
        """Notes and stars from the table, each at its time. A home's own rows are the latest."""
        corrections = self._old.standing("corrected") if is_own else []
        corrected_at = {change.about.get("game_id"): change.at for change in corrections}
        for key in dict.fromkeys([*self._games, *self._journals]):
            yield from self._stars(key)
            for at, text in self._notes(key, corrected_at.get(key)):
                yield migrated(Change(MIGRATED, sets={key: setting({NOTE: text})}), at)

    def _stars(self, key: str) -> Iterator[Change]:
        if not (journal := self._journals.get(key)):
            return
        players = tuple(row["player"] for row in self._games.get(key, ()))
        game = RecordedGame(key, key, seat_ids=players)
        for place, entry in enumerate(journal.entries):
            if isinstance(entry.action, Star):
                star = tracked_games.starring(game, journal, entry.action)
                yield migrated(Change(MIGRATED, sets={key: star}), entry.at + place * TICK)

    def _notes(self, key: str, corrected_at: datetime | None) -> list[tuple[datetime, str]]:
        """Each note that a game had, with its time. The one in its rows comes last."""
        entries = self._journals[key].entries if key in self._journals else ()
        notes = [
            (entry.at + place * TICK, entry.action.text)
            for place, entry in enumerate(entries)
            if isinstance(entry.action, Note)
        ]
        times = [at for at, _text in notes[-1:]]
        if corrected_at:
            times.append(corrected_at)
        if key in self._games and times:
            in_rows = game_fields.note_of(self._games[key])
            at_the_table = notes[-1][1] if notes else ""
            if in_rows != at_the_table:
                notes.append((max(times) + TICK, in_rows))
        return notes

    def others(self) -> Iterator[Change]:
        players = self._players_by_game()
        yield from self._renames(players)
        yield from _what_two_copies_need(self._old, players)
        yield from self._paper_wins()
        yield from self._imports()
        yield from self._second_ways()

    def _players_by_game(self) -> dict[str, set[str]]:
        """The keys of the names in each game."""
        players = {
            key: {names.key(row["player"]) for row in rows} for key, rows in self._games.items()
        }
        for game_id, journal in self._journals.items():
            players.setdefault(game_id, set()).update(map(names.key, journal.game.players))
        return players

    def _renames(self, players: Mapping[str, set[str]]) -> Iterator[Change]:
        """The files have them already, so they serve only for another copy of the same games."""
        for rename in self._old.standing("renamed", "merged"):
            old = rename.about.get("old", "")
            new = self._old.name_after(rename.about.get("new", old), rename.at)
            sets = {
                game_id: setting({(GIVEN_TO, names.key(old)): new})
                for game_id in self._old.games_renamed_by(rename)
                if game_id in players and names.key(old) not in players[game_id]
            }
            if old and new:
                change = Change(MIGRATED, sets=sets, about=[("renamed", old, new)])
                yield migrated(change, rename.at)

    def _paper_wins(self) -> Iterator[Change]:
        for name, won in (("paper_unmarked.csv", False), ("paper_wins.csv", True)):
            for row in self._old.rows_in(name):
                at = _POCKET_RANK
                with suppress(ValueError, OverflowError):
                    at = datetime.fromisoformat(cell_at(row, 1)).astimezone(UTC)
                with suppress(KeyError, IllegalMove):  # Such a row marked nothing.
                    team = list(filter(None, row[2:]))
                    mark = paper_wins.marking(team, _CITIES[label(row[0])], won, at.isoformat(" "))
                    # Of a mark and its removal in one second, the mark is the later.
                    yield replace(mark, action=MIGRATED, at=format_time(at + won * TICK))

    def _imports(self) -> Iterator[Change]:
        """Which outside row each imported game is."""
        for name in (name for name in self._old.files if name.startswith("imported/")):
            sets: dict[str, GameFields] = {}
            whole_rows = (row for row in self._old.rows_in(name) if len(row) > 5)
            for _file, source, row_id, game_id, *rest in whole_rows:
                if is_our_id(game_id) and (game_id in self._games or game_id in self._deleted):
                    fields = sets.setdefault(game_id, GameFields({}, []))
                    fields.values[KNOWN_AS, row_id] = [source, cell_at(rest, 2)]
            with suppress(ValueError):
                at = datetime.strptime(Path(name).stem, STAMP).replace(tzinfo=UTC)
                yield migrated(Change(MIGRATED, sets=sets), at)

    def _second_ways(self) -> Iterator[Change]:
        for row in self._old.rows_in("pocket.csv"):
            match row:
                case ["version_of", game_id, first_id] if game_id in self._journals:
                    sets = {game_id: setting({SECOND_OF: first_id})}
                    yield migrated(Change(MIGRATED, sets=sets), _POCKET_RANK)
