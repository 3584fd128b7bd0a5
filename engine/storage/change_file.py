"""A change as it is kept: a folder of CSV files under changes/. docs/editing.md describes it."""

import base64
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from ..sheets import cells, csv_sheet, encoding
from . import disk, history_file, stored_rows
from .stored_rows import StoredRow

FOLDER = "changes"
# Where the first release kept a game's rows from before a change. It is read, and never written.
EARLIER = "earlier"
ADDED, CORRECTED, DELETED, REOPENED = "added", "corrected", "deleted", "reopened"
RENAMED, MERGED, IMPORTED, RESTORED = "renamed", "merged", "imported", "restored"
RECOVERED, FORGOTTEN, SET_ASIDE, TAKEN = "recovered", "forgotten", "set-aside", "taken"
ABOUT, BEFORE, AFTER = "change.csv", "before.csv", "after.csv"
ASSUMED = "assumed.csv"
# A detail of a change that read a file on its way between a pocket and home.
CARRIED = "carried"
GAMES, FILES, SKIPPED, RENAMES = "games.csv", "files.csv", "skipped.csv", "renamed.csv"
_STAMP = "%Y%m%d-%H%M%S-%f"
_STAMP_LENGTH = len("20000101-000000-000000")


@dataclass(frozen=True)
class Change:
    # Its folder, or its file under earlier/.
    path: Path
    at: datetime
    action: str
    details: Mapping[str, str]
    # The id of the change that this one took back, whose action and details it repeats.
    undoes: str = ""
    # Whether it ran against its action: so for an undo, and not so for the undo of an undo.
    backwards: bool = False
    # The backup's files, if it is a change of another home folder.
    files: Mapping[str, bytes] | None = field(default=None, compare=False, repr=False)

    @property
    def id(self) -> str:
        return self.path.stem

    @property
    def is_from_first_release(self) -> bool:
        return self.path.parent.name == EARLIER


class Touched(NamedTuple):
    """What a change did to a game, besides its rows. A row of games.csv."""

    game_id: str
    # The game whose rows stood above this one's.
    follows: str = ""
    shelf_before: str = ""
    shelf_after: str = ""
    # How many lines the journal was left with, if the change wrote it.
    lines_after: str = ""


def all_in(home: Path, action: str = "") -> list[Change]:
    """The earliest first. A folder that cannot be read is passed over."""
    found = []
    for folder in (home / EARLIER, home / FOLDER):
        for name in _names_in(folder):
            if name.removesuffix(".csv").endswith(action):
                with suppress(ValueError, KeyError):
                    found.append(_read(folder / name))
    return found


def all_of_backup(files: Mapping[str, bytes]) -> list[Change]:
    """As `all_in`, without the first release's."""
    found = []
    for name in sorted(files):
        if name.startswith(f"{FOLDER}/") and name.endswith(f"/{ABOUT}"):
            with suppress(ValueError, KeyError):
                found.append(_read(Path(name).parent, files))
    return found


def _names_in(folder: Path) -> list[str]:
    return [name for name in disk.names_in(folder) if name[:8].isdecimal()]


def _read(path: Path, files: Mapping[str, bytes] | None = None) -> Change:
    if path.parent.name == EARLIER:
        at = datetime.strptime(path.name[:_STAMP_LENGTH], _STAMP).astimezone()
        rows = [r for _, r in history_file.values(history_file.read(path)) if isinstance(r, dict)]
        if not rows:
            raise ValueError("no game")
        action = path.stem[_STAMP_LENGTH + 1 :]
        return Change(path, at, CORRECTED if action == "replaced" else action, about_game(rows))
    about = dict(row[:2] for row in _listed(path / ABOUT, files))
    about.pop("format")
    at, action = datetime.fromisoformat(about.pop("at")), about.pop("action")
    undoes, backwards = about.pop("undoes", ""), bool(about.pop("backwards", ""))
    return Change(path, at, action, about, undoes, backwards, files)


def about_game(rows: Sequence[Mapping[str, object]]) -> dict[str, str]:
    """The details by which a change to one game is told from a change to its twin."""
    details = {column: str(rows[0][column]) for column in ("game_id", "game", "played_at")}
    details |= {column: str(rows[0].get(column) or "") for column in ("mode", "mission")}
    for seat, row in enumerate(rows, 1):
        details[f"player_{seat}"] = str(row["player"])
        if row.get("score") is not None:
            details[f"score_{seat}"] = str(row["score"])
        if row.get("won") is not None:
            details[f"won_{seat}"] = str(row["won"])
    return details


def new_folder(home: Path, action: str) -> Path:
    """Named after the time in UTC, and after every other, even if the clock was put back."""
    moment = datetime.now(UTC).replace(tzinfo=None)
    for name in _names_in(home / FOLDER)[-1:]:
        with suppress(ValueError):
            latest = datetime.strptime(name[:_STAMP_LENGTH], _STAMP)
            moment = max(moment, latest + timedelta(microseconds=1))
    return home / FOLDER / f"{moment.strftime(_STAMP)}-{action}"


def spell_about(change: Change) -> bytes:
    about = {"format": "1", "at": change.at.isoformat(), "action": change.action}
    if change.undoes:
        about |= {"undoes": change.undoes, "backwards": "yes" if change.backwards else ""}
    return spell(("name", "value"), (about | dict(change.details)).items())


def spell(header: Sequence[str], rows: Iterable[Sequence[str]]) -> bytes:
    return disk.encode(csv_sheet.write([header, *(list(map(cells.guard, row)) for row in rows)]))


def _listed(path: Path, files: Mapping[str, bytes] | None = None) -> list[list[str]]:
    return unspell(disk.read(path) if files is None else files.get(path.as_posix(), b""))


def unspell(data: bytes) -> list[list[str]]:
    """The rows that `spell` was given."""
    rows = list(csv_sheet.split(encoding.decode(data), ","))
    return [list(map(cells.text, row)) for row in rows[1:] if row]


def touched(change: Change) -> list[Touched]:
    if change.is_from_first_release:
        return [Touched(change.details["game_id"])]
    rows = _listed(change.path / GAMES, change.files)
    return [Touched(*row[: len(Touched._fields)]) for row in rows]


def rows_at(change: Change, when: str) -> dict[str, list[StoredRow]]:
    """The rows of each game that the change set, BEFORE or AFTER it."""
    if change.is_from_first_release and when == AFTER:
        return {}
    path = change.path if change.is_from_first_release else change.path / when
    return stored_rows.by_game(history_file.read(path))


def skipped(change: Change) -> list[tuple[str, str]]:
    """Where each row that an import left out stood, and why."""
    return [(row[0], csv_sheet.cell_at(row, 1)) for row in _listed(change.path / SKIPPED)]


def assumed(change: Change) -> list[str]:
    """What an import took for granted, in the words that it used then."""
    return [row[0] for row in _listed(change.path / ASSUMED)]


def renamed_in(change: Change) -> set[tuple[str, str]]:
    """Each place and id in which a rename found the name."""
    rows = _listed(change.path / RENAMES, change.files)
    return {(row[0], csv_sheet.cell_at(row, 1)) for row in rows}


def spell_renamed(places: Iterable[tuple[str, str]]) -> bytes:
    return spell(("place", "id"), sorted(places))


def spell_files(before: Mapping[str, bytes], digests_after: Mapping[str, str]) -> bytes:
    """Files that were replaced or removed, line by line. Bytes that are not UTF-8 are Base64."""
    rows = [[name, "after", digest] for name, digest in digests_after.items()]
    for name, data in before.items():
        for line in data.splitlines(keepends=True) or [b""]:
            try:
                # The bars keep a line's own spaces, and keep a spreadsheet from running it.
                rows.append([name, "line", f"|{line.decode()}|"])
            except UnicodeDecodeError:
                rows.append([name, "base64", f"|{base64.b64encode(line).decode()}|"])
    return disk.encode(csv_sheet.write([["file", "kept", "text"], *rows]))


def kept_files(change: Change) -> tuple[dict[str, bytes], dict[str, str]]:
    """The reverse of `spell_files`. A name that leads out of the home folder is dropped."""
    lines: dict[str, list[bytes]] = {}
    digests = {}
    for name, kept, text in (row for row in _listed(change.path / FILES) if len(row) == 3):
        if Path(name).anchor or ".." in Path(name).parts:
            continue
        if kept == "after":
            digests[name] = text
        else:
            line = text[1:-1].encode()
            lines.setdefault(name, []).append(line if kept == "line" else base64.b64decode(line))
    return {name: b"".join(parts) for name, parts in lines.items()}, digests
