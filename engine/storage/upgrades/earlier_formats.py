"""Turning the homes, pockets, backups and sent files of releases before the record into changes.

In those releases history.csv was the truth, beside the journals and a few lists. Each of their
games becomes a change that adds it, and each note, star, deletion and rename a change of its own.
A change's id is a hash of its content, so reading the files twice, or on two devices, makes the
same changes. The players have no tag: each one's id is their name.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from ...duet.missions import MISSIONS
from ...errors import IllegalMove
from ...play.journal import Journal, Note, Star
from ...players import names
from ...record import game_fields, paper_wins
from ...record.changes import (
    BRANCH_OF,
    DELETED,
    GIVEN_TO,
    IS_DELETED,
    KNOWN_AS,
    MIGRATED,
    MOVES,
    NOTE,
    TICK,
    YES,
    Change,
    GameFields,
    fields_from_texts,
    format_time,
    with_id_from_content,
)
from ...record.columns import NAME_COLUMNS, HistoryRow, is_generated_id
from ...record.hashing import digest
from ...record.record import Record
from ...record.recorded_game import RecordedGame
from ...sheets.csv_sheet import cell_at, label
from .. import disk, journal_folders, record_file, tracked_games
from ..journal_folders import JOURNAL_PATH, PLAYING
from ..spreadsheet import history_file
from .old_changes import (
    TIME_IN_NAME,
    NamesByGame,
    OldFiles,
    RowsByGame,
    fields_from_rows,
    migrated_change,
)
from .old_layout import DELETED_FOLDER

# The paths, in a home folder or a backup, of all files that an upgrade reads.
FILES = re.compile(
    r"changes/[\w-]+/(change|before|after|games|renamed)\.csv|(earlier|imported)/\d[\w-]*\.csv"
    rf"|(history|paper_wins|paper_unmarked|pocket|sent)\.csv|{JOURNAL_PATH.pattern}"
)
# A game's earliest addition gives it its values. With these times, an upgraded game wins over any
# import, and a home's version of it over a pocket's.
_TIME_OF_A_HOME = datetime(1970, 1, 1, tzinfo=UTC)
_TIME_OF_A_POCKET = datetime(1970, 1, 2, tzinfo=UTC)
# A shorter row in a file under imported/ is cut.
_CELLS_IN_AN_IMPORT_ROW = 6
_CITIES_BY_LABEL = {label(city): city for city in MISSIONS}


def upgrade_record(home: Path, written: Record, is_of_earlier_format: bool) -> Record:
    """Return a home's whole record: `written`, which is record.csv, with what older files add.

    For a home of today's format that is `written` itself. Nothing is written to disk.
    """
    if not (home / record_file.NAME).exists():
        return Record(_changes_from_home(home))
    if is_of_earlier_format:
        return written.plus(_changes_missed_by_0_4_0(home, written))
    return written


def changes_from_backup(files: Mapping[str, bytes], our_record: Record) -> list[Change]:
    """Turn a backup, or a pocket's export, from before the record into changes to merge in.

    Its games are timed as a new import would be, and so overwrite nothing. It deletes no game that
    we have.
    """
    old_copy = _OldCopy(files)
    deletions = [
        deletion
        for deletion in old_copy.deletions()
        if our_record.all_games.keys().isdisjoint(deletion.sets)
    ]
    stars_and_notes = old_copy.stars_and_notes(with_corrections=False)
    return [*old_copy.additions(), *deletions, *stars_and_notes, *old_copy.other_changes()]


def _changes_from_home(home: Path) -> list[Change]:
    """Upgrade a home folder from before the record: return changes that hold all that it has.

    A new, empty home gives none. The games get fixed times in 1970, so that every reading makes the
    same changes, and an upgraded game wins over any import of it.
    """
    files = _read_old_files(home, "**/*.csv")
    if history_file.NAME not in files:
        # No game has ever ended, so no running game has a note or a star to upgrade.
        files = {path: data for path, data in files.items() if f"/{PLAYING}/" not in path}
    files = {path: data for path, data in files.items() if not _is_new_running_game(path, data)}
    old_copy = _OldCopy(files)
    first_time = _TIME_OF_A_POCKET if old_copy.is_pocket else _TIME_OF_A_HOME
    additions = [
        replace(addition, at=format_time(first_time + place * TICK))
        for place, addition in enumerate(old_copy.additions())
    ]
    stars_and_notes = old_copy.stars_and_notes(with_corrections=True)
    return [*additions, *old_copy.deletions(), *stars_and_notes, *old_copy.other_changes()]


def _is_new_running_game(path: str, data: bytes) -> bool:
    """Return whether a file is the journal of a running game that today's release wrote.

    The upgrade of an old home skips it, since the tracker records such a game itself when it can.
    Only today's journals have `player_id` rows.
    """
    return f"/{PLAYING}/" in path and b"\nplayer_id," in data


def _changes_missed_by_0_4_0(home: Path, record: Record) -> list[Change]:
    """Return the changes that release 0.4.0 should have made when it upgraded this home.

    They say which version of a corrected game is the later, and which deletions and renames were
    undone. Without them, merging an older copy could bring the old state back. They are read from
    the folder `changes`, which that release left in place.
    """
    old_files = OldFiles(_read_old_files(home, "changes/*/*.csv"))
    if not old_files.files:
        return []
    names_by_game = {
        key: set(map(names.key, game.seat_ids)) for key, game in record.all_games.items()
    }
    return old_files.changes_for_other_copies(names_by_game)


def _read_old_files(home: Path, pattern: str) -> dict[str, bytes]:
    """Read the files that match a glob and that an upgrade needs, keyed by their relative path."""
    paths = sorted(path.relative_to(home).as_posix() for path in home.glob(pattern))
    return {path: disk.read(home / path) for path in paths if FILES.fullmatch(path)}


class _OldCopy:
    """One home, pocket or backup of a release before the record, which yields today's changes."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        """Read the games of a home or backup from before the record. `files` are keyed by path."""
        self.is_pocket = "pocket.csv" in files or "sent.csv" in files
        self._old_files = OldFiles(files)
        # By game id, each journal that can be read, and its folder.
        self._journals: dict[str, Journal] = {}
        self._folders: dict[str, str] = {}
        for file in journal_folders.pick_journals(files):
            journal = None if file.id in self._journals else file.replay()
            if journal:
                self._journals[file.id] = journal
                self._folders[file.id] = file.folder
        self._history_rows = self._old_files.read_games(history_file.NAME)
        # By game key, when each game was deleted that is not back in history.csv.
        self._deleted_at = {
            key: at for key, at in self._find_deletions() if key not in self._history_rows
        }
        self._removed_rows: RowsByGame = {
            key: rows for key, rows, _at in self._find_removed_rows("deleted", "reopened")
        }

    def _find_removed_rows(self, *actions: str) -> Iterator[tuple[str, list[HistoryRow], datetime]]:
        """Yield each game that an earlier release took out of history.csv: its key, rows and when.

        `actions` are the kinds of old change to look at, such as "deleted". The rows get any
        renames that came after, so that they agree with the other files.
        """
        for change in self._old_files.changes_in_force(*actions):
            for key, rows in self._old_files.read_games(change.path_of_removed_rows).items():
                yield key, self._apply_later_renames(rows, change.at), change.at

    def _apply_later_renames(self, rows: list[HistoryRow], since: datetime) -> list[HistoryRow]:
        """Return an old deleted or reopened game's rows, with the renames made after time `since`.

        The earlier release had moved those rows out of history.csv, where its renames did not reach
        them. If renaming would give two seats one name, the rows stay as they are.
        """
        renamed_rows = []
        for row in rows:
            new_names = {
                column: self._old_files.follow_renames(row[column], since)
                for column in NAME_COLUMNS
                if column in row
            }
            renamed_rows.append(row | new_names)
        distinct_players = {names.key(row["player"]) for row in renamed_rows}
        return rows if len(distinct_players) < len(rows) else renamed_rows

    def _find_deletions(self) -> Iterator[tuple[str, datetime]]:
        """Yield the key of each game that was deleted in an earlier release, and when.

        That shows in a journal in the folder `deleted`, or in the release's list of changes. On a
        pocket the folder proves nothing, since it also got the games that seemed to be gone from
        the computer.
        """
        for game_id, folder in self._folders.items():
            if folder == DELETED_FOLDER and not self.is_pocket:
                yield game_id, self._journals[game_id].last_active
        for key, _rows, at in self._find_removed_rows("deleted"):
            has_live_journal = key in self._folders and self._folders[key] != DELETED_FOLDER
            if not has_live_journal:
                yield key, at

    def additions(self) -> Iterator[Change]:
        """Yield a change that adds each game of an earlier release's files, even a deleted game.

        The changes have no time yet. That depends on whether the files are our own home's or a
        backup's.
        """
        for key in dict.fromkeys([*self._history_rows, *self._deleted_at, *self._journals]):
            fields = self._fields_that_add_game(key)
            if fields.values:
                yield with_id_from_content(Change(MIGRATED, {key: fields}))

    def _fields_that_add_game(self, key: str) -> GameFields:
        """Return the fields that add an earlier release's game to the record.

        They come from its rows in history.csv and from its journal, either of which may be missing.
        They are empty for a game that has never ended.
        """
        journal = self._journals.get(key)
        folder = self._folders.get(key)
        is_in_history = key in self._history_rows
        # A pocket moved journals to that folder without anybody deleting their games.
        is_only_set_aside = folder == DELETED_FOLDER and key not in self._deleted_at
        if is_only_set_aside:
            rows = self._history_rows.get(key)
            is_finished = False
        else:
            rows = self._history_rows.get(key) or self._removed_rows.get(key)
            is_finished = bool(journal and journal.game.over)
        from_rows = fields_from_rows(rows) if rows else GameFields({}, seats=[])

        # The history may not have caught up with a journal that was still being played.
        may_journal_be_ahead = folder == PLAYING and is_in_history
        has_result = rows or is_finished
        if not journal or may_journal_be_ahead or not has_result:
            return from_rows
        from_journal = tracked_games.fields_from_journal(journal)
        if is_in_history and not from_journal.seats:
            del from_journal.values[MOVES]  # Moves without an end would take the result away.
        values = from_journal.values | from_rows.values
        if self._do_rows_give_result(key, from_rows, from_journal):
            return GameFields(values, from_rows.seats)
        return GameFields(values, from_journal.seats)

    def _do_rows_give_result(
        self, key: str, from_rows: GameFields, from_journal: GameFields
    ) -> bool:
        """Return whether an old game's result is upgraded from history.csv, and not its journal.

        The rows win, since the user may have corrected them. The journal wins if there are no rows,
        if the game was reopened after they were written, or if they are just the journal's with a
        player missing.
        """
        was_reopened = key not in self._history_rows and key not in self._deleted_at
        lack_a_row = set(from_rows.seats) < set(from_journal.seats)
        return bool(from_rows.seats) and not was_reopened and not lack_a_row

    def deletions(self) -> Iterator[Change]:
        """Yield a change that deletes each deleted game, at the time of its deletion."""
        for key, at in self._deleted_at.items():
            time = format_time(at)
            sets = {key: fields_from_texts({IS_DELETED: YES})}
            yield Change(DELETED, sets=sets, id=digest(key, time), at=time)

    def stars_and_notes(self, with_corrections: bool) -> Iterator[Change]:
        """Yield a change for each starred clue and each note in an earlier release's files.

        Each has the time at which it was made, so the latest wins. `with_corrections` is set when
        upgrading our own home, and not for a backup. A note that was edited by correcting the game
        is then timed after that correction.
        """
        corrections = self._old_files.changes_in_force("corrected") if with_corrections else []
        corrected_at = {change.details.get("game_id"): change.at for change in corrections}
        for key in dict.fromkeys([*self._history_rows, *self._journals]):
            yield from self._star_changes(key)
            for at, text in self._list_notes(key, corrected_at.get(key)):
                yield migrated_change({key: fields_from_texts({NOTE: text})}, at)

    def _star_changes(self, key: str) -> Iterator[Change]:
        """Yield a change for each time that a clue was starred as the best in an old journal.

        Earlier releases kept stars in the journal. Today they are in the record.
        """
        journal = self._journals.get(key)
        if not journal:
            return
        players = tuple(row["player"] for row in self._history_rows.get(key, ()))
        game = RecordedGame(key, key, seat_ids=players)
        for place, entry in enumerate(journal.entries):
            if isinstance(entry.action, Star):
                star_fields = tracked_games.fields_for_star(game, journal, entry.action)
                # A journal's times are whole seconds, so the ticks keep its entries in order.
                yield migrated_change({key: star_fields}, entry.at + place * TICK)

    def _list_notes(self, key: str, corrected_at: datetime | None) -> list[tuple[datetime, str]]:
        """Return the time and the text of each note that a game had in an earlier release.

        Those in its journal come first. If history.csv has another, that one is timed just after
        the last of them and after any correction of the game, so that it wins.
        """
        entries = self._journals[key].entries if key in self._journals else ()
        notes = [
            (entry.at + place * TICK, entry.action.text)
            for place, entry in enumerate(entries)
            if isinstance(entry.action, Note)
        ]
        times_to_follow = [corrected_at] if corrected_at else []
        last_tapped_note = ""
        if notes:
            last_tapped_at, last_tapped_note = notes[-1]
            times_to_follow.append(last_tapped_at)
        if key in self._history_rows and times_to_follow:
            note_in_rows = game_fields.joined_note(self._history_rows[key])
            if note_in_rows != last_tapped_note:
                notes.append((max(times_to_follow) + TICK, note_in_rows))
        return notes

    def other_changes(self) -> Iterator[Change]:
        """Yield the changes that upgrade the rest of an old copy, beyond its games and their notes.

        The rest is its renames, its undos, the Duet cities that were won without the app, its
        imports, and the games that were played on in two places.
        """
        names_by_game = self._list_names_by_game()
        yield from self._rename_changes(names_by_game)
        yield from self._old_files.changes_for_other_copies(names_by_game)
        yield from self._paper_win_changes()
        yield from self._import_changes()
        yield from self._branch_changes()

    def _list_names_by_game(self) -> NamesByGame:
        """Map each old game's key to its players, as `names.key`, from its rows and its journal.

        Upgrading a rename needs this, to tell which games still have the old name.
        """
        names_by_game = {}
        for key, rows in self._history_rows.items():
            names_by_game[key] = {names.key(row["player"]) for row in rows}
        for game_id, journal in self._journals.items():
            names_by_game.setdefault(game_id, set()).update(map(names.key, journal.game.players))
        return names_by_game

    def _rename_changes(self, names_by_game: NamesByGame) -> Iterator[Change]:
        """Yield a change for each rename in an earlier release, giving the seats to the new name.

        If Sam became Samuel, these files say Samuel already. But another copy of the same games may
        still say Sam, and the change renames him there once the two are merged. `names_by_game` has
        each game's players.
        """
        for rename in self._old_files.changes_in_force("renamed", "merged"):
            old = rename.details.get("old", "")
            new = self._old_files.follow_renames(rename.details.get("new", old), rename.at)
            if not (old and new):
                continue
            sets = {
                game_id: fields_from_texts({(GIVEN_TO, names.key(old)): new})
                for game_id in self._old_files.games_renamed_by(rename)
                if game_id in names_by_game and names.key(old) not in names_by_game[game_id]
            }
            yield replace(migrated_change(sets, rename.at), detail_rows=[("renamed", old, new)])

    def _paper_win_changes(self) -> Iterator[Change]:
        """Yield a change for each Duet city that an old copy marked, or unmarked, as won on paper.

        A team marks a city so if they won its mission without the app.
        """
        for file_name, is_won in (("paper_unmarked.csv", False), ("paper_wins.csv", True)):
            for row in self._old_files.read_rows(file_name):
                change = _parse_paper_win(row, is_won)
                if change:
                    yield change

    def _import_changes(self) -> Iterator[Change]:
        """Yield a change for each import by an earlier release, noting each game's row in the file.

        Importing the same file again then adds nothing.
        """
        for path in self._old_files.files:
            if not path.startswith("imported/"):
                continue
            try:
                at = datetime.strptime(Path(path).stem, TIME_IN_NAME).replace(tzinfo=UTC)
            except ValueError:
                continue
            yield migrated_change(self._read_import_list(path), at)

    def _read_import_list(self, path: str) -> dict[str, GameFields]:
        """Parse an earlier release's list of what one import added, from a file under imported/.

        Returns, by game id, `known_as` fields: the ids of the imported rows that are this game.
        """
        sets: dict[str, GameFields] = {}
        for row in self._old_files.read_rows(path):
            if len(row) < _CELLS_IN_AN_IMPORT_ROW:
                continue
            _file, source, row_id, game_id, *other_cells = row
            is_known = game_id in self._history_rows or game_id in self._deleted_at
            if is_generated_id(game_id) and is_known:
                fields = sets.setdefault(game_id, GameFields({}, seats=[]))
                fields.values[KNOWN_AS, row_id] = [source, cell_at(other_cells, 2)]
        return sets

    def _branch_changes(self) -> Iterator[Change]:
        """Yield a change for each game that an old pocket lists as a branch of another.

        A *branch* is the second version of a game that was played on in two places.
        """
        for row in self._old_files.read_rows("pocket.csv"):
            match row:
                case ["version_of", game_id, first_id] if game_id in self._journals:
                    sets = {game_id: fields_from_texts({BRANCH_OF: first_id})}
                    yield migrated_change(sets, _TIME_OF_A_POCKET)


def _parse_paper_win(row: list[str], is_won: bool) -> Change | None:
    """Turn an old row of `city, time, names…` into a change, or None if the row is unusable.

    The change marks that Duet city as won by the team without the app or, if not `is_won`, removes
    the mark.
    """
    try:
        at = datetime.fromisoformat(cell_at(row, 1)).astimezone(UTC)
    except (ValueError, OverflowError):
        at = _TIME_OF_A_POCKET
    team = [name for name in row[2:] if name]
    try:
        mark = paper_wins.make_mark_change(
            team, _CITIES_BY_LABEL[label(row[0])], is_won, at.isoformat(" ")
        )
    except (KeyError, IllegalMove):
        return None
    if is_won:  # Of a mark and its removal in one second, the mark is the later.
        at += TICK
    return replace(mark, action=MIGRATED, at=format_time(at))
