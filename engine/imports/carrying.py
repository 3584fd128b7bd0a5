"""A pocket's end of the way home and back. It runs under Pyodide, so it loads no other reader."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from ..errors import BadFile
from ..play.journal import Abandon, now
from ..storage import (
    backup,
    change_file,
    changes,
    disk,
    history_file,
    journal_file,
    pocket_notes,
    undoing,
)
from ..storage.pending_change import PendingChange
from ..storage.pocket_notes import state_of
from ..storage.shelves import ABANDONED, PLAYED, PLAYING, Shelves
from ..storage.snapshot import snapshot
from ..text.catalogue import _, ngettext
from . import limits, own
from .carried_intake import CarriedIntake, is_live
from .home_intake import HomeIntake
from .intake import Decisions
from .reading import Choices, Reading
from .sent_intake import FromAnotherPocket


class Parcel(NamedTuple):
    name: str
    data: bytes
    # For `mark_sent`: the games that only this file takes home, as they are in it.
    mark: str


def to_send(home: Path) -> Parcel:
    with disk.locked(home):
        notes = {pocket_notes.NAME: _notes(home).spelled()}
        name = f"tableside-pocket-{now():%Y-%m-%d-%H%M}.zip"
        return Parcel(name, backup.as_backup(home, notes), urlencode(_only_here(home)))


def mark_sent(home: Path, mark: str) -> None:
    with disk.locked(home):
        sent = _sent(home)
        if added := set(parse_qsl(mark)) - sent:
            disk.replace(home / pocket_notes.SENT, pocket_notes.spell_sent(sent | added))


def only_here(home: Path) -> int:
    """How many games were played or moved on here since they were sent or came from home."""
    return len(_only_here(home))


def _notes(home: Path) -> pocket_notes.Notes:
    return pocket_notes.read(disk.read(home / pocket_notes.NAME))


def _sent(home: Path) -> set[tuple[str, str]]:
    return pocket_notes.read_sent(disk.read(home / pocket_notes.SENT))


def _only_here(home: Path) -> dict[str, str]:
    shelves, states = Shelves(home), dict.fromkeys(snapshot(home).indexes, state_of(b""))
    for shelf in (PLAYING, ABANDONED, PLAYED):
        for game_id in shelves.ids(shelf):
            path = shelves.path(shelf, game_id)
            if state := _state_if_played(path, disk.stamp(path)):
                states[game_id] = state
    elsewhere = _sent(home).union(_notes(home).from_home.items())
    return dict(pair for pair in states.items() if pair not in elsewhere)


@lru_cache(maxsize=4096)
def _state_if_played(path: Path, stamp: object) -> str:
    data = disk.read(path)
    if path.parent.name != PLAYED:
        with suppress(BadFile):
            journal = journal_file.read(path.stem, data)
            if all(isinstance(step.move, Abandon) for step in journal.moves):
                return ""
    return state_of(data)


def take(data: bytes, file_name: str, home: Path) -> list[str]:
    """Read a backup from home, or another pocket's file. Returns what happened, in sentences."""
    reading = _read(data)
    kind = FromAnotherPocket if pocket_notes.NAME in reading.files else HomeIntake

    def plan(draft: PendingChange) -> list[str]:
        intake = kind(draft, reading, Decisions(), file_name)
        intake.write()
        return _told(intake)

    return changes.make(home, plan)


def _read(data: bytes) -> Reading:
    limits.require_size(len(data))
    if not data:
        raise BadFile(_("The file is empty."))
    if data.startswith(b"PK"):
        archive = limits.open_zip(data)
        if any(name.split("/")[-1] == history_file.NAME for name in archive.namelist()):
            return own.read_backup(archive, Choices())
    raise BadFile(
        _(
            "That file is neither a whole backup nor one from Send home. Import it on the "
            "computer, and bring a whole backup from there."
        )
    )


def _told(intake: CarriedIntake) -> list[str]:
    changed = (pair for pair in intake.changed if pair[0].id not in intake.second_versions)
    kinds = [(is_live(was), is_live(game)) for was, game in changed]
    said = []
    if n := kinds.count((False, True)):
        said.append(ngettext("Added {n} game.", "Added {n} games.", n))
    if n := kinds.count((True, True)):
        said.append(ngettext("Brought {n} game up to date.", "Brought {n} games up to date.", n))
    if n := kinds.count((True, False)):
        said.append(
            ngettext(
                "Removed {n} game that is gone at home.",
                "Removed {n} games that are gone at home.",
                n,
            )
        )
    if intake.changes_paper_wins:
        said.append(_("The cities won on paper are up to date."))
    said = said or [_("There is nothing new in this file.")]
    both = _("{game} went two ways. Both are kept: send them home, and choose in Import.")
    said += [both.format(game=game.title()) for game in intake.doubled]
    if isinstance(intake, HomeIntake):
        said += _what_stays(intake)
    if n := len(intake.report.skipped):
        said.append(ngettext("{n} row cannot be read.", "{n} rows cannot be read.", n))
    return said


def _what_stays(intake: HomeIntake) -> list[str]:
    said = []
    if n := len(intake.further):
        said.append(
            ngettext(
                "{n} game was played further here, and stays.",
                "{n} games were played further here, and stay.",
                n,
            )
        )
    if n := intake.left_deleted:
        said.append(
            ngettext(
                "{n} game that you deleted here is still at home.",
                "{n} games that you deleted here are still at home.",
                n,
            )
        )
    if intake.is_outdated:
        said.append(_("This backup is older than the last one, so it only adds games and moves."))
    return said


def _last_take(home: Path) -> str:
    """Its id, unless it has been undone."""
    last = change_file.all_in(home, change_file.RESTORED)[-1:]
    return last[0].id if last and not last[0].backwards else ""


def can_undo_take(home: Path) -> bool:
    """Not once a game that it brought has been played on."""
    return bool(change_id := _last_take(home)) and undoing.can_undo(home, change_id)


def undo_take(home: Path) -> None:
    """Raises IllegalMove, with the cause, if that would lose something done since."""
    if change_id := _last_take(home):
        undoing.undo(home, change_id)
