"""Taking in another copy: a backup, a pocket's file, or a sync tool's conflict copy.

We take the changes that we lack, then the journals that continue ours. Stopped half-way, it can be
run again.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from ..errors import BadFile
from ..play.journal import Journal
from ..players import names
from ..record import change_check
from ..record.changes import PLAYED, SECOND_OF, Cells, Change, setting
from ..record.hashing import digest, digest_of_bytes
from ..record.name_lookup import NameLookup, NameQuestion, companions_of
from ..record.record import Record
from ..sheets import encoding
from ..storage import disk, journal_folders, merge_list, record_file, store, tracked_games
from ..storage.journal_folders import ABANDONED, FOLDERS, PLAYING, JournalFile, folder_for
from ..storage.journal_names import lookup_among
from ..storage.journals import journals_in
from ..storage.spreadsheet import history_file, working_copy
from ..storage.tracked_games import TAP_LETTERS, order_among_copies, taps_of
from ..storage.upgrades import earlier_formats, old_layout
from ..text.catalogue import _
from . import backup, name_questions, unsaved

SET_ASIDE = "set-aside"


@dataclass
class OtherCopy:
    changes: list[Change] = field(default_factory=list)
    journals: list[JournalFile] = field(default_factory=list)
    # A sentence about each part of it that cannot be read.
    problems: list[str] = field(default_factory=list)
    # Its path in our home folder, if it lies there. Once it is taken in, it is put aside.
    name: str = ""
    is_of_earlier_format: bool = False
    # Files to keep for the user, by their path in our home folder.
    to_put_aside: dict[str, bytes] = field(default_factory=dict)

    @cached_property
    def added_keys(self) -> set[str]:
        """The keys of the games that it has ever added."""
        return {key for change in self.changes for key in change.adds}


def copy_of(files: Mapping[str, bytes], ours: Record) -> OtherCopy:
    """The copy in some files, which are by their path in a home folder."""
    if record_file.NAME in files:
        other = copy_of_record(files[record_file.NAME], record_file.NAME, ours)
    else:
        other = OtherCopy(earlier_formats.of_file(files, ours), is_of_earlier_format=True)
    other.journals = journal_folders.among(files)
    if backup.WAITING in files:
        whys = (row[0] for row in disk.rows_in(files[backup.WAITING]))
        _keep_waiting_rows(other, whys, backup.WAITING, files[backup.WAITING])
    elif other.is_of_earlier_format:  # Its rows that cannot be read are in its history.csv.
        sheet = history_file.parse(encoding.decode(files[history_file.NAME]))
        found = working_copy.compare(Record().plus(other.changes), sheet)
        whys = (waiting.why for waiting in found.waiting)
        _keep_waiting_rows(other, whys, history_file.NAME, files[history_file.NAME])
    return other


def _keep_waiting_rows(other: OtherCopy, whys: Iterable[str], name: str, data: bytes) -> None:
    """Rows that waited in the other copy do not count here either. Their file is put aside."""
    path = path_aside(name, data)
    for why in dict.fromkeys(whys):
        other.problems.append(_("{why} These rows are kept in {file}.", why=why, file=path))
        other.to_put_aside[path] = data


def copy_of_record(data: bytes, file_name: str, ours: Record) -> OtherCopy:
    """The copy in a record.csv. Raises BadFile if it holds a change that was made up."""
    contents = record_file.read(data, file_name)
    theirs = {change.id: change for change in reversed(contents.changes)}
    every_change = ours.changes | theirs
    news = filter(ours.would_gain, contents.changes)
    are_genuine = all(change_check.is_genuine(change, every_change) for change in news)
    if contents.has_made_up_change or not are_genuine:
        raise BadFile(
            _("This backup has a change that Tableside did not write, so it cannot be imported.")
        )
    return OtherCopy(
        contents.changes,
        problems=contents.problems,
        is_of_earlier_format=contents.is_of_earlier_format,
    )


class Merge:
    """What taking in a copy would do. Nothing is written until `carry_out`."""

    def __init__(self, home: Path, other: OtherCopy) -> None:
        self.home = home
        self.other = other
        self.problems = list(other.problems)
        self.before = store.read(home)
        self.after = self.before.plus(other.changes)
        self._folders = journals_in(home)
        # The journals to write, by id. A branch comes before the journal that it makes room for.
        self.journals: dict[str, JournalFile] = {}
        self._replaced_ids: set[str] = set()
        self._set_aside = {
            name: data for name, data in other.to_put_aside.items() if not (home / name).exists()
        }
        for file in other.journals:
            self._place(file)

        # The running and the abandoned games, by id.
        self.unfinished_before = _replayed(self._folders.files(PLAYING, ABANDONED))
        arriving = _replayed(list(filter(self._may_be_unrecorded, self.journals.values())))
        journals = self.unfinished_before | arriving
        self.unfinished_after = {id: one for id, one in journals.items() if not one.game.over}
        self._record_results(journals)

    @property
    def changes_anything(self) -> bool:
        return (
            bool(self.journals or self._set_aside or self.other.name)
            or self.after is not self.before
        )

    def add(self, changes: Iterable[Change]) -> None:
        """Make these changes too, as part of the merge."""
        self.after = self.after.plus(changes)

    def _place(self, theirs: JournalFile) -> None:
        ours = self.journals.get(theirs.id)
        if not ours and (folder := self._folders.folder_of(theirs.id)):
            ours = self._folders.file(folder, theirs.id)
        if not ours:
            self.journals[theirs.id] = theirs
        elif ours.data != theirs.data:
            self._compare(ours, theirs)

    def _compare(self, ours: JournalFile, theirs: JournalFile) -> None:
        """Keep the journal that has gone further. If they went two ways, keep both."""
        our_journal = ours.replayed()
        their_journal = theirs.replayed()
        if not their_journal:
            self.problems.append(_("The moves in {file} cannot be read.", file=theirs.name))
        elif not our_journal:
            self._set_aside[path_aside(ours.name, ours.data)] = ours.data
            self._take(their_journal, theirs)
        elif order_among_copies(their_journal) < order_among_copies(our_journal):
            self._branch_if_parted(their_journal, our_journal, ours.data)
            self._take(their_journal, theirs)
        else:
            self._branch_if_parted(our_journal, their_journal, theirs.data)

    def _take(self, journal: Journal, file: JournalFile) -> None:
        self.journals.pop(file.id, None)
        self.journals[file.id] = file._replace(folder=folder_for(journal))
        self._replaced_ids.add(file.id)

    def _branch_if_parted(self, first: Journal, second: Journal, second_data: bytes) -> None:
        """Give the second way an id from its first differing tap, so every copy gives the same."""
        first_taps = taps_of(first)
        second_taps = taps_of(second)
        if first_taps.startswith(second_taps):
            return
        length = TAP_LETTERS
        while first_taps[:length] == second_taps[:length]:
            length += TAP_LETTERS
        game_id = self.after.game_by_key(first.id).value(SECOND_OF) or first.id
        letters = digest(game_id, second_taps[:length], length=10)
        second_id = f"{second.started_at:%Y-%m-%d}-{letters}"
        sets = {second_id: setting({SECOND_OF: game_id})}
        self.add([Change(PLAYED, sets=sets, id=digest(second_id))])
        self._place(JournalFile(second_id, folder_for(second), second_data))

    def _may_be_unrecorded(self, file: JournalFile) -> bool:
        """Only these are replayed, so that a restore stays quick."""
        game = self.after.game_by_key(file.id)
        is_new = not game.is_added and not old_layout.is_discarded(file.folder, game)
        return is_new or file.folder in (PLAYING, ABANDONED) or file.id in self._replaced_ids

    def _record_results(self, journals: Mapping[str, Journal]) -> None:
        results = []
        for journal in journals.values():
            results += tracked_games.changes_for(self.after, journal)
        self.add(results)

    def _lookup_after(self) -> NameLookup:
        return lookup_among(self.after, self.unfinished_after.values())

    def ask_about_names(self, answers: Mapping[str, bool]) -> list[NameQuestion]:
        """Find players who may be one. Each name whose answer is yes makes one more merge."""
        before = lookup_among(self.before, self.unfinished_before.values())
        arrived = [change for change in self.other.changes if change.id not in self.before.changes]
        lookup = self._lookup_after()
        matches = name_questions.possible_matches(before, lookup, arrived)
        questions = []
        for name, known_as in matches.items():
            name_today = lookup.name_today(known_as)  # An earlier answer may have merged them too.
            if names.key(name_today) not in companions_of(name, lookup.tables):
                questions.append(NameQuestion(name, known_as, answers.get(name, False)))
                if questions[-1].is_same:
                    self.add([lookup.merging(name, name_today)])
                    lookup = self._lookup_after()
        return questions

    def carry_out(self, about: Sequence[Cells]) -> None:
        """Call with the lock held since the merge was worked out. `about` is for its wording."""
        our_folders = {
            id: folder for id in self.journals if (folder := self._folders.folder_of(id))
        }
        files = self._files_to_write(our_folders)
        every_place = [
            JournalFile(id, folder, b"").name for id in our_folders for folder in FOLDERS
        ]
        marks_before = merge_list.save_way_back(self.home, dict.fromkeys([*files, *every_place]))
        store.write(self.home, self.after.changes.values())
        for game_id, folder in our_folders.items():
            if folder != PLAYING:
                self._folders.move(game_id, folder, PLAYING)
        disk.replace_all({self.home / name: data for name, data in files.items()})
        self._folders.unfinished()
        merge_list.add(self.home, about, marks_before)

    def _files_to_write(self, our_folders: Mapping[str, str]) -> dict[str, bytes]:
        """By their path in the home folder. One with no bytes is to be removed."""
        files = dict(self._set_aside)
        if conflict_copy := self.other.name:
            data = disk.read(self.home / conflict_copy)
            files[path_aside(conflict_copy, data)] = data
            files[conflict_copy] = b""
        for file in self.journals.values():
            # A journal is replaced in `playing`, from where it moves on as after a tap.
            folder = PLAYING if file.id in our_folders else file.folder
            files[file._replace(folder=folder).name] = file.data
        if not conflict_copy:
            marks = unsaved.marks_of(self.other.changes, self.other.journals)
            files[unsaved.NAME] = unsaved.list_with(self.home, marks)
        return files


def _replayed(files: Sequence[JournalFile]) -> dict[str, Journal]:
    """Those that can be read, by id."""
    return {file.id: journal for file in files if (journal := file.replayed())}


def path_aside(name: str, data: bytes) -> str:
    """Where in the home folder a file is kept that is no longer in use."""
    return f"{SET_ASIDE}/{Path(name).stem} {digest_of_bytes(data, length=6)}.csv"
