"""The homes, pockets, backups and sent files of releases that had no record, as changes.

Nothing else knows of their files. Each id comes from the content, so reading them twice, or on two
devices, makes the same changes.
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from ...duet.missions import MISSIONS
from ...errors import BadFile, IllegalMove
from ...play.journal import Journal, Note, Star
from ...players import names
from ...record import changes, paper_wins
from ...record.changes import (
    IS_DELETED,
    KNOWN_AS,
    MOVES,
    NAME,
    NOTE,
    SECOND_OF,
    YES,
    Change,
    Parts,
    setting,
)
from ...record.columns import NAME_COLUMNS, HistoryRow, is_our_id
from ...record.record import Record
from ...record.recorded_game import RecordedGame, first_values, note_of, subject_of
from ...sheets import encoding
from ...sheets.csv_sheet import cell_at, label
from .. import disk, journal_folders, tracked_games
from ..journal_folders import DELETED, PLAYING
from ..spreadsheet import history_file

FILES = re.compile(
    r"changes/[\w-]+/(change|before|games|renamed)\.csv|(earlier|imported)/\d[\w-]*\.csv"
    rf"|(history|paper_wins|paper_unmarked|pocket|sent)\.csv|{journal_folders.PATH.pattern}"
)
# Migrated games rank before any import, and a home's before a pocket's.
_HOME_RANK, _POCKET_RANK = (datetime(1970, 1, day, tzinfo=UTC) for day in (1, 2))
_STAMP, _STAMP_LENGTH = "%Y%m%d-%H%M%S-%f", len("20000101-000000-000000")
_TICK = timedelta(microseconds=1)
_CITIES = {label(city): city for city in MISSIONS}
Games = dict[str, list[HistoryRow]]


class _OldChange(NamedTuple):
    # Its folder under changes/, or the first release's file under earlier/.
    path: str
    at: datetime
    action: str
    about: Mapping[str, str]


def of_home(home: Path) -> list[Change]:
    found = [path.relative_to(home).as_posix() for path in home.rglob("*.csv")]
    if history_file.NAME not in found:  # No game has been over, so none has a remark.
        found = [name for name in found if f"/{PLAYING}/" not in name]
    files = {name: disk.read(home / name) for name in sorted(found) if FILES.fullmatch(name)}
    earlier = _Earlier(files)
    rank = _POCKET_RANK if earlier.is_pocket else _HOME_RANK
    ranked = [_at(rank + n * _TICK, change) for n, change in enumerate(earlier.additions())]
    return [*ranked, *earlier.deletions(), *earlier.remarks(is_own=True), *earlier.others()]


def of_file(files: Mapping[str, bytes], ours: Record) -> list[Change]:
    """A backup or a sent file. Its games rank as imports, so they overwrite nothing."""
    earlier = _Earlier(files)
    deletions = (c for c in earlier.deletions() if ours.ever_said.keys().isdisjoint(c.sets))
    return [*earlier.additions(), *deletions, *earlier.remarks(is_own=False), *earlier.others()]


def _at(moment: datetime, change: Change) -> Change:
    return replace(change, at=changes.time_of(moment))


def _migrated(action: str = changes.MIGRATED, **what: object) -> Change:
    return Change(action, id=changes.digest(action, what), **what)  # type: ignore[arg-type]


class _Earlier:
    def __init__(self, files: Mapping[str, bytes]) -> None:
        self._files, self.is_pocket = files, "pocket.csv" in files or "sent.csv" in files
        self._journals: dict[str, tuple[str, Journal]] = {}
        for file in journal_folders.among(files):
            if journal := file.replayed():
                self._journals.setdefault(file.id, (file.folder, journal))
        self._changes = self._standing_changes()
        self._games = self._games_in(history_file.NAME)
        self._deleted = {s: at for s, at in self._deletions() if s not in self._games}

    def _rows(self, name: str) -> list[list[str]]:
        with suppress(BadFile):
            return disk.rows_in(self._files.get(name, b""))
        return []

    def _games_in(self, name: str) -> Games:
        """By subject. One with a row that cannot be read is left to the working copy."""
        games: Games = {}
        with suppress(BadFile):
            sheet = history_file.parse(encoding.decode(self._files.get(name, b"")))
            for game_id, numbered in sheet.games.items():
                with suppress(BadFile):
                    for row in sheet.game_in(numbered):
                        subject = game_id if game_id in self._journals else subject_of(row)
                        games.setdefault(subject, []).append(row)
        return games

    def _standing_changes(self) -> list[_OldChange]:
        """The earliest first."""
        found, undone = [], set()
        for name in self._files:
            with suppress(ValueError, KeyError):
                if name.startswith("earlier/"):
                    stem = Path(name).stem
                    at = datetime.strptime(stem[:_STAMP_LENGTH], _STAMP).astimezone()
                    found.append(_OldChange(name, at, stem[_STAMP_LENGTH + 1 :], {}))
                elif name.endswith("/change.csv"):
                    about = {row[0]: cell_at(row, 1) for row in self._rows(name)}
                    folder = name.rpartition("/")[0]
                    at = datetime.strptime(Path(folder).name[:_STAMP_LENGTH], _STAMP)
                    undone.add(about.get("undoes"))
                    if not about.get("backwards"):
                        found.append(
                            _OldChange(folder, at.replace(tzinfo=UTC), about["action"], about)
                        )
        standing = (change for change in found if Path(change.path).stem not in undone)
        return sorted(standing, key=lambda change: change.at)

    def _done(self, *actions: str) -> list[_OldChange]:
        return [change for change in self._changes if change.action in actions]

    def _name_after(self, name: str, since: datetime) -> str:
        for rename in self._done("renamed", "merged"):
            if rename.at > since and names.key(rename.about.get("old", "")) == names.key(name):
                name = rename.about.get("new", name)
        return name

    def _put_aside(self, *actions: str) -> Iterator[tuple[str, list[HistoryRow], datetime]]:
        """The rows that such changes took out, under the names that the other files have."""
        for change in self._done(*actions):
            name = change.path if change.path.endswith(".csv") else f"{change.path}/before.csv"
            for subject, rows in self._games_in(name).items():
                named = [
                    row | {c: self._name_after(row[c], change.at) for c in NAME_COLUMNS if c in row}
                    for row in rows
                ]
                stay_two = len({names.key(row["player"]) for row in named}) < len(rows)
                yield subject, rows if stay_two else named, change.at

    def _deletions(self) -> Iterator[tuple[str, datetime]]:
        """Only real ones. A pocket also put aside what it took to be gone at home."""
        for game_id, (folder, journal) in self._journals.items():
            if folder == DELETED and not self.is_pocket:
                yield game_id, journal.last_active
        for subject, _rows, at in self._put_aside("deleted"):
            if self._journals.get(subject, (DELETED,))[0] == DELETED:
                yield subject, at

    def additions(self) -> Iterator[Change]:
        aside = {subject: rows for subject, rows, _at in self._put_aside("deleted", "reopened")}
        for subject in dict.fromkeys([*self._games, *self._deleted, *self._journals]):
            folder, journal = self._journals.get(subject, ("", None))
            is_gone = folder == DELETED and subject not in self._deleted
            rows = self._games.get(subject) or (None if is_gone else aside.get(subject))
            parts = first_values(rows) if rows else Parts({}, [])
            # The history may not have caught up with a journal that was still being played.
            is_noted = journal and (folder != PLAYING or subject not in self._games)
            if journal and is_noted and (rows or (journal.game.over and not is_gone)):
                state = tracked_games.state_of(journal)
                has_rows = subject in self._games or subject in self._deleted
                is_whole = has_rows and parts.seats and not _lacks_a_row(parts, state)
                if rows and not state.seats and subject in self._games:
                    del state.values[MOVES]
                parts = Parts(state.values | parts.values, parts.seats if is_whole else state.seats)
            if parts.values:
                yield _migrated(adds={subject: parts})

    def deletions(self) -> Iterator[Change]:
        for subject, at in self._deleted.items():
            change = Change(changes.DELETED, sets={subject: setting({IS_DELETED: YES})})
            yield _at(at, replace(change, id=changes.digest(subject, changes.time_of(at))))

    def remarks(self, is_own: bool) -> Iterator[Change]:
        """Notes and stars from the table, each at its time. A home's own rows are the latest."""
        corrected = {c.about.get("game_id"): c.at for c in self._done("corrected")}
        for subject in dict.fromkeys([*self._games, *self._journals]):
            _folder, journal = self._journals.get(subject, ("", None))
            rows, notes = self._games.get(subject), []
            game = RecordedGame(subject, subject, seats=first_values(rows).seats if rows else [])
            for n, entry in enumerate(journal.entries if journal else ()):
                if isinstance(entry.action, Note):
                    notes.append((entry.at + n * _TICK, entry.action.text))
                elif isinstance(entry.action, Star) and journal:
                    star = tracked_games.starring(game, journal, entry.action)
                    change = _migrated(sets={subject: star}, about=[("at", str(entry.at))])
                    yield _at(entry.at + n * _TICK, change)
            times = [at for at, _text in notes[-1:]]
            times += [corrected[subject]] if is_own and subject in corrected else []
            if rows and times and [note_of(rows)] != [text for _at, text in notes[-1:]]:
                notes += [(max(times) + _TICK, note_of(rows))] if notes or note_of(rows) else []
            for at, text in notes:
                about = [("at", changes.time_of(at))]
                yield _at(at, _migrated(sets={subject: setting({NOTE: text})}, about=about))

    def others(self) -> Iterator[Change]:
        yield from self._renames()
        yield from self._paper_wins()
        for name in self._files:
            if name.startswith("imported/"):
                with suppress(ValueError):
                    at = datetime.strptime(Path(name).stem, _STAMP).replace(tzinfo=UTC)
                    yield _at(at, _migrated(sets=self._imported(name)))
        for note, game_id, first in (row for row in self._rows("pocket.csv") if len(row) == 3):
            if note == "version_of" and game_id in self._journals:
                yield _at(_POCKET_RANK, _migrated(sets={game_id: setting({SECOND_OF: first})}))

    def _imported(self, name: str) -> dict[str, Parts]:
        sets: dict[str, Parts] = {}
        for _file, source, row_id, game_id, *rest in (r for r in self._rows(name) if len(r) > 5):
            if is_our_id(game_id) and (game_id in self._games or game_id in self._deleted):
                parts = sets.setdefault(game_id, Parts({}, []))
                parts.values[KNOWN_AS, row_id] = [source, cell_at(rest, 2)]
        return sets

    def _renames(self) -> Iterator[Change]:
        """The files have them already, so they serve only for names that arrive."""
        for rename in self._done("renamed", "merged"):
            old = rename.about.get("old", "")
            new = self._name_after(rename.about.get("new", old), rename.at)
            sets = {}
            for place, game_id in (row[:2] for row in self._rows(f"{rename.path}/renamed.csv")):
                _folder, journal = self._journals.get(game_id, ("", None))
                players = [row["player"] for row in self._games.get(game_id, ())]
                players += journal.game.players if journal else ()
                if (
                    place != "paper wins"
                    and players
                    and names.key(old) not in map(names.key, players)
                ):
                    sets[game_id] = setting({(NAME, names.key(old)): new})
            yield _at(rename.at, _migrated(sets=sets, about=[("renamed", old, new)]))

    def _paper_wins(self) -> Iterator[Change]:
        for name, won in (("paper_unmarked.csv", False), ("paper_wins.csv", True)):
            for row in self._rows(name):
                at, players = _POCKET_RANK, list(filter(None, row[2:]))
                with suppress(ValueError, OverflowError):
                    at = datetime.fromisoformat(cell_at(row, 1)).astimezone(UTC)
                with suppress(KeyError, IllegalMove):  # Such a row marked nothing.
                    mark = paper_wins.marking(players, _CITIES[label(row[0])], won, at)
                    yield _at(at + won * _TICK, replace(mark, action=changes.MIGRATED))


def _lacks_a_row(stored: Parts, tracked: Parts) -> bool:
    """The file was cut between two rows of the game."""
    return set(stored.seats) < set(tracked.seats)
