"""Taking in another copy: a backup, a pocket's file, or a sync tool's conflict copy.

We take the changes that we lack, then the journals that continue ours. Stopped half-way, it can be
run again.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..editing import renames
from ..editing.renames import Names, NewName
from ..errors import BadFile
from ..play.journal import Journal
from ..record.changes import MERGED, PLAYED, SECOND_OF, Cells, Change, digest, setting
from ..record.record import Record
from ..record.recorded_game import in_order_of_play
from ..sheets import encoding
from ..storage import disk, journal_folders, merge_list, record_file, store, tracked_games
from ..storage.journal_folders import ABANDONED, DELETED, FOLDERS, PLAYING, JournalFile, folder_for
from ..storage.journals import journals_in
from ..storage.spreadsheet import history_file
from ..storage.spreadsheet.working_copy import compare
from ..storage.tracked_games import TAP_LETTERS, taps_of
from ..storage.upgrades import earlier_formats
from ..text.catalogue import _
from . import backup

SET_ASIDE = "set-aside"


@dataclass
class OtherCopy:
    changes: list[Change] = field(default_factory=list)
    journals: list[JournalFile] = field(default_factory=list)
    # A sentence about each part of it that cannot be read.
    problems: list[str] = field(default_factory=list)
    # Its path in our home folder, if it lies there. Once it is taken in, it is put aside.
    name: str = ""


def copy_of(files: Mapping[str, bytes], ours: Record) -> OtherCopy:
    """`files` are by their path in a home folder."""
    other = OtherCopy(journals=journal_folders.among(files))
    if record_file.NAME in files:
        other.changes, other.problems, _mended = record_file.read(files[record_file.NAME])
    else:
        other.changes = earlier_formats.of_file(files, ours)
        sheet = history_file.parse(encoding.decode(files[history_file.NAME]))
        other.problems = compare(Record().plus(other.changes), sheet).why_unread
    return other


class Merge:
    """What taking in a copy would do. `answers` say whether an old name takes its new one."""

    def __init__(self, home: Path, other: OtherCopy, answers: Mapping[str, bool]) -> None:
        self.home, self.other, self.before = home, other, store.read(home)
        self._folders = journals_in(home)
        self.problems = list(other.problems)
        # The journals to write, by id. A branch comes before the journal that it makes room for.
        self.journals: dict[str, JournalFile] = {}
        self._replayed: dict[str, Journal] = {}
        self._set_aside: dict[str, bytes] = {}
        self.after = self.before.plus(_checked(other.changes, self.before))
        for file in other.journals:
            self._place(file)
        unfinished = {file.id: file for file in self._folders.files(PLAYING, ABANDONED)}
        unfinished |= {g: file for g, file in self.journals.items() if self._is_unrecorded(file)}
        replayed = filter(None, (file.replayed() for file in unfinished.values()))
        self.after = self.after.plus(
            change for own in replayed for change in tracked_games.changes_for(self.after, own)
        )
        self.new_names: list[NewName] = []
        if any(change.details("renamed") for change in self.after.in_force if change.about):
            self._follow_renames(Names(self.after, unfinished.values()), answers)
        self._flag_near_names(answers)

    @property
    def changes_anything(self) -> bool:
        return bool(self.journals or self.other.name) or self.after is not self.before

    def _is_unrecorded(self, file: JournalFile) -> bool:
        is_new = file.folder != DELETED and not self.after.game(file.id).is_added
        return is_new or file.folder in (PLAYING, ABANDONED) or file.id in self._replayed

    def _place(self, theirs: JournalFile) -> None:
        folder = self._folders.folder_of(theirs.id)
        ours = self.journals.get(theirs.id) or (folder and self._folders.file(folder, theirs.id))
        if not ours:
            self.journals[theirs.id] = theirs
        elif ours.data != theirs.data:
            self._compare(ours, theirs)

    def _compare(self, ours: JournalFile, theirs: JournalFile) -> None:
        here, there = ours.replayed(), theirs.replayed()
        if not there:
            self.problems.append(_("The journal {file} cannot be read.", file=theirs.name))
            return
        if not here:
            self._set_aside[aside(ours.name, ours.data)] = ours.data
            self._take(there, theirs)
            return
        in_turn = sorted(
            [(here, ours), (there, theirs)], key=lambda w: in_order_of_play(taps_of(w[0]))
        )
        (first, kept), (second, other) = in_turn
        if not taps_of(first).startswith(taps_of(second)):
            self._branch(first, second, other.data)
        if kept is theirs:
            self._take(there, theirs)

    def _take(self, journal: Journal, file: JournalFile) -> None:
        self.journals.pop(file.id, None)
        self.journals[file.id] = file._replace(folder=folder_for(journal))
        self._replayed[file.id] = journal

    def _branch(self, first: Journal, second: Journal, data: bytes) -> None:
        """The second way's id comes from its first differing tap, so every copy gives the same."""
        taps, game_id = taps_of(second), self.after.game(first.id).value(SECOND_OF) or first.id
        pairs = enumerate(zip(taps, taps_of(first), strict=False))
        shared = next(at for at, (one, other) in pairs if one != other) // TAP_LETTERS
        letters = digest(game_id, taps[: (shared + 1) * TAP_LETTERS], length=10)
        second_id = f"{second.started_at:%Y-%m-%d}-{letters}"
        sets = {second_id: setting({SECOND_OF: game_id})}
        self.after = self.after.plus([Change(PLAYED, sets=sets, id=digest(second_id))])
        self._place(JournalFile(second_id, folder_for(second), data))

    def _follow_renames(self, both: Names, answers: Mapping[str, bool]) -> None:
        theirs = (file for file in self.other.journals if file.folder in (PLAYING, ABANDONED))
        here, there = Names.at(self.home), Names(Record().plus(self.other.changes), theirs)
        found = renames.following(here, there, both) | renames.following(there, here, both)
        for (old, new), change in found.items():
            if change.id not in self.after.changes:
                self.new_names.append(NewName(old, new, answers.get(old, True)))
                self.after = self.after.plus([change] if self.new_names[-1].is_taken else [])

    def _flag_near_names(self, answers: Mapping[str, bool]) -> None:
        added = (game for game in self.after.games.values() if game.id not in self.before.games)
        tables = [list(game.today.values()) for game in added] if self.before.games else []
        for name in (n for n in Names.at(self.home).arriving(tables, answers) if n.is_alike):
            self.new_names.append(name)
            if name.is_taken:
                sets = renames.giving(name.new, Names(self.after, ()).reached(name.old))
                about = [("renamed", name.old, name.new), ("games", str(len(sets)))]
                self.after = self.after.plus([Change(MERGED, sets=sets, about=about)])

    def carry_out(self, about: Sequence[Cells]) -> None:
        """Call with the lock held since the merge was worked out. `about` is for its wording."""
        files, name = dict(self._set_aside), self.other.name
        if name:
            files |= {aside(name, data := disk.read(self.home / name)): data, name: b""}
        # A journal is replaced in `playing`, from where it moves on as after a tap.
        ours = {g: folder for g in self.journals if (folder := self._folders.folder_of(g))}
        for file in self.journals.values():
            files[file._replace(folder=PLAYING if file.id in ours else file.folder).name] = (
                file.data
            )
        arrived = [change.id for change in self.other.changes]
        arrived += [digest(file.data) for file in self.other.journals if file.folder == PLAYING]
        files |= {} if name else backup.marked_as_saved(self.home, arrived)
        places = [JournalFile(g, folder, b"").name for g in ours for folder in FOLDERS]
        merge_list.save_files(self.home, dict.fromkeys([*files, *places]))
        store.write(self.home, self.after.changes.values())
        for game_id, folder in ours.items():
            if folder != PLAYING:
                self._folders.move(game_id, folder, PLAYING)
        disk.replace_all({self.home / name: data for name, data in files.items()})
        self._folders.unfinished()
        merge_list.add(self.home, about)


def aside(name: str, data: bytes) -> str:
    return f"{SET_ASIDE}/{Path(name).stem} {digest(data, length=6)}.csv"


def _checked(changes: list[Change], ours: Record) -> list[Change]:
    """A checksum shows accidents. A change that was made up must not get into the record either."""
    try:
        for change in changes:
            if change.id not in ours.changes:
                record_file.check(change)
    except (ValueError, LookupError):
        raise BadFile(_("The file holds a change that no Tableside wrote.")) from None
    return changes
