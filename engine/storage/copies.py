"""Copies that sync tools and people leave in the home folder, and what each holds that we lack.

No copy counts until it is taken. Taking one, or putting it aside, is a change like any other.
"""

import hashlib
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import islice
from pathlib import Path

from ..errors import BadFile, DiskTrouble, IllegalMove
from ..play.journal import Journal
from ..text.catalogue import _
from . import (
    change_file,
    changes,
    disk,
    history_file,
    journal_file,
    reopening,
)
from .columns import HistoryRow
from .comparing import Copy, Relation, compare
from .journals import journals_in
from .pending_change import PendingChange
from .shelves import ABANDONED, COPY, DELETED, PLAYED, PLAYING, SHELVES, is_journal
from .snapshot import Snapshot, derived, of_bytes, snapshot

ASIDE = "set-aside"
_ID_LETTERS = "bcdfghjkmnpqrstv"
_NOTHING_NEW = (Relation.SAME, Relation.AHEAD)


@dataclass(frozen=True)
class HistoryCopy:
    # Its path in the home folder.
    name: str
    new: dict[str, list[HistoryRow]]
    different: dict[str, list[HistoryRow]]
    unreadable_rows: int
    # The history's own rows of the games that differ.
    ours: dict[str, list[HistoryRow]]


class Finding(Enum):
    NOTHING_NEW = auto()
    LATER_MOVES = auto()
    OTHER_MOVES = auto()
    UNKNOWN_GAME = auto()
    DAMAGE = auto()


@dataclass(frozen=True)
class JournalCopy:
    name: str
    finding: Finding
    journal: Journal | None = None


def of_history(home: Path) -> list[HistoryCopy]:
    found = []
    for name in disk.names_in(home):
        is_like = "history" in name.lower() and name.lower().endswith(".csv")
        is_hidden = name.startswith((".", "~"))
        if is_like and not is_hidden and not _is_the_history(home, name):
            with suppress(BadFile, DiskTrouble):  # Then it is some other file of the user's.
                found.append(_compared_once(snapshot(home), home, name, disk.stamp(home / name)))
    return found


def _is_the_history(home: Path, name: str) -> bool:
    return (home / name).resolve() == (home / history_file.NAME).resolve()


@derived
def _compared_once(history: Snapshot, home: Path, name: str, stamp: object) -> HistoryCopy:
    return _compared(PendingChange(home), name)


def _compared(draft: PendingChange, name: str) -> HistoryCopy:
    copy = of_bytes(draft.read(draft.home / name), name)
    games, left_out = copy.readable(copy.indexes), set(_unfinished_ids(draft))
    broken = {g: len(at) - len(games.get(g, [])) for g, at in copy.indexes.items()}
    whole = {g: rows for g, rows in games.items() if not broken[g] and g not in left_out}
    ours = draft.history.readable(whole)
    new = {g: rows for g, rows in whole.items() if g not in draft.indexes}
    different = {
        g: rows
        for g, rows in whole.items()
        if g not in new
        and (g not in ours or compare(Copy(ours[g]), Copy(rows)) not in _NOTHING_NEW)
    }
    here = {game_id: ours.get(game_id, []) for game_id in different}
    return HistoryCopy(name, new, different, sum(broken.values()), here)


def _unfinished_ids(draft: PendingChange) -> list[str]:
    """A game that was reopened here gets its rows from its moves again."""
    unfinished = [*draft.journals.ids(PLAYING), *draft.journals.ids(ABANDONED)]
    return [g for g in unfinished if draft.journals.shelf_of(g) in (PLAYING, ABANDONED)]


def take_history(home: Path, name: str, with_different: bool = False) -> None:
    """Add the copy's new games, and perhaps its versions of ours. Once spent, it goes aside."""

    def plan(draft: PendingChange) -> None:
        copy = _compared(draft, name)
        games = copy.new | (copy.different if with_different else {})
        draft.set_rows(games)
        for game_id in set(games) & set(draft.journals.ids(DELETED)):
            draft.set_journal(game_id, PLAYED)
        if (with_different or not copy.different) and not copy.unreadable_rows:
            _plan_aside(draft, name)
        added = len(copy.new)
        draft.describe(change_file.TAKEN, file=name, added=added, replaced=len(games) - added)

    changes.make(home, plan)


def of_journals(home: Path) -> list[JournalCopy]:
    journals, names = journals_in(home), []
    files = {shelf: disk.names_in(home / "games" / shelf) for shelf in SHELVES}
    for shelf, in_shelf in files.items():
        elsewhere = {name for other in SHELVES if other != shelf for name in files[other]}
        for name in in_shelf:
            if not is_journal(name):
                is_copy = name.endswith(".csv") and name[0] != "." and bool(COPY.fullmatch(name))
            else:
                is_copy = name in elsewhere and journals.shelf_of(name[:-4]) != shelf
            if is_copy:
                names.append(f"games/{shelf}/{name}")
    return [_examined(PendingChange(home), name) for name in names]


def _examined(draft: PendingChange, name: str) -> JournalCopy:
    match = COPY.fullmatch(Path(name).stem)
    game_id = match[1] if match else Path(name).stem
    try:
        theirs = journal_file.read(game_id, draft.read(draft.home / name))
    except (BadFile, DiskTrouble):
        return JournalCopy(name, Finding.DAMAGE)
    try:
        ours = journal_file.read(game_id, draft.journal(game_id)[1])
    except BadFile:
        return JournalCopy(name, Finding.UNKNOWN_GAME, theirs)
    relation = compare(Copy(journal=ours), Copy(journal=theirs))
    if relation in _NOTHING_NEW:
        return JournalCopy(name, Finding.NOTHING_NEW, theirs)
    if relation is Relation.BEHIND:
        return JournalCopy(name, Finding.LATER_MOVES, in_our_names(theirs, ours))
    return JournalCopy(name, Finding.OTHER_MOVES, theirs)


def in_our_names(theirs: Journal, ours: Journal) -> Journal:
    """As if the copy had been here through every rename, if it is one of the same table."""
    with suppress(ValueError):
        (then,) = islice(theirs.so_far(), ours.position, ours.position + 1)
        named = dict(zip(then.game.players, ours.game.players, strict=True))
        return journal_file.read(theirs.id, journal_file.write(theirs), lambda n: named.get(n, n))
    return theirs


def id_of_its_own(journal: Journal, data: bytes) -> str:
    letters = (_ID_LETTERS[int(digit, 16)] for digit in hashlib.sha256(data).hexdigest()[:10])
    return f"{journal.started_at:%Y-%m-%d}-{''.join(letters)}"


def shelf_for(journal: Journal) -> str:
    return PLAYED if journal.game.over else ABANDONED if journal.abandoned else PLAYING


def take_journal(home: Path, name: str) -> None:
    """Let the copy be its game's journal. One that went another way becomes a game of its own."""

    def plan(draft: PendingChange) -> None:
        copy = _examined(draft, name)
        if not copy.journal or copy.finding is Finding.NOTHING_NEW:
            raise IllegalMove(_("{file} has no moves to take.", file=name))
        journal, data = copy.journal, draft.read(home / name)
        if copy.finding is Finding.OTHER_MOVES:
            journal = replace(journal, id=id_of_its_own(journal, data))
        elif copy.finding is Finding.LATER_MOVES:
            data = journal_file.write(journal)
        _plan_aside(draft, name)
        over = journal.game.over
        draft.set_journal(journal.id, shelf_for(journal), data)
        if not (journal.id in draft.indexes and over and copy.finding is Finding.UNKNOWN_GAME):
            draft.set_rows(
                {journal.id: reopening.rows_with_remarks(draft, journal) if over else []}
            )
        draft.describe(change_file.TAKEN, file=name, journals=1)

    changes.make(home, plan)


def put_aside(home: Path, name: str) -> None:
    def plan(draft: PendingChange) -> None:
        _plan_aside(draft, name)
        draft.describe(change_file.SET_ASIDE, file=name)

    changes.make(home, plan)


def _plan_aside(draft: PendingChange, name: str) -> None:
    if not (draft.home / name).is_file():
        raise IllegalMove(_("{file} is no longer in the home folder.", file=name))
    data, path = draft.read(draft.home / name), Path(ASIDE, Path(name).name)
    if (draft.home / path).exists():
        path = path.with_stem(f"{path.stem} {hashlib.sha256(data).hexdigest()[:6]}")
    draft.set_file(path.as_posix(), data)
    draft.set_file(name, None)
