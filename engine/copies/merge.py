"""Merging another copy into a home: a backup, a pocket's file, or a sync tool's conflict copy.

The record gains the changes that it lacks. Then each of the other copy's journals is compared with
ours for the same game:

    our taps    its taps
    a b         a b c       it has played on, so its journal replaces ours
    a b c       a b         ours stays
    a b c       a b d       they diverge: one keeps the game's id, and the other becomes a branch

A merge that is stopped half-way can simply be run again.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from ..errors import BadFile
from ..play.journal import Journal
from ..players import names
from ..record.changes import BRANCH_OF, PLAYED, Cells, Change, fields_from_texts
from ..record.hashing import digest, digest_of_bytes
from ..record.name_lookup import NameLookup, NameQuestion, companion_keys
from ..record.record import Record
from ..storage import disk, journal_folders, merge_list, record_file, store, tracked_games
from ..storage.journal_folders import ABANDONED, FOLDERS, PLAYING, JournalFile, folder_for
from ..storage.journal_names import build_name_lookup
from ..storage.journals import get_journals
from ..storage.spreadsheet import history_file
from ..storage.tracked_games import TAP_LETTERS, order_among_copies, tap_digests
from ..storage.upgrades import earlier_formats, old_copies, old_layout
from ..text.catalogue import _
from . import backup, change_check, name_questions, unsaved

# The folder of a home that keeps, for the user, the files that are no longer in use.
SET_ASIDE = "set-aside"


@dataclass
class OtherCopy:
    """What another copy of the history holds, read and ready to be merged."""

    changes: list[Change] = field(default_factory=list)
    journals: list[JournalFile] = field(default_factory=list)
    # A sentence about each part of it that cannot be read.
    problems: list[str] = field(default_factory=list)
    # Its path in our home folder, if it is a conflict copy. Once merged, that file is set aside.
    name: str = ""
    is_of_earlier_format: bool = False
    # Files to keep for the user, by their path in our home folder.
    files_to_set_aside: dict[str, bytes] = field(default_factory=dict)

    # Measured: asking about each of 2,000 games takes 1 ms with this cache, and 250 ms without.
    @cached_property
    def added_keys(self) -> set[str]:
        """The keys of all the games that this copy has ever added, even if deleted by now.

        A game of ours that is not among them may be a duplicate of one that arrives under another
        id.
        """
        return {key for change in self.changes for key in change.adds}


def read_copy(files: Mapping[str, bytes], our_record: Record) -> OtherCopy:
    """Read the copy in a backup's files, which are given by their paths in a home folder."""
    if record_file.NAME in files:
        other = read_record_copy(files[record_file.NAME], record_file.NAME, our_record)
    else:
        other = OtherCopy(
            earlier_formats.changes_from_backup(files, our_record), is_of_earlier_format=True
        )
    other.journals = journal_folders.pick_journals(files)

    if backup.WAITING_FILE in files:
        data = files[backup.WAITING_FILE]
        reasons = [row[0] for row in disk.parse_csv(data)]
        _report_waiting_rows(other, reasons, backup.WAITING_FILE, data)
    elif other.is_of_earlier_format:
        data = files[history_file.NAME]
        reasons = old_copies.reasons_rows_wait(data, other.changes)
        _report_waiting_rows(other, reasons, history_file.NAME, data)
    return other


def _report_waiting_rows(
    other: OtherCopy, reasons: Iterable[str], file_name: str, data: bytes
) -> None:
    """Report the spreadsheet rows that a backup's user had not yet accepted, and keep their file.

    Rows that did not count in the other copy do not count here either.
    """
    path = set_aside_path(file_name, data)
    for reason in dict.fromkeys(reasons):
        other.problems.append(_("{why} These rows are kept in {file}.", why=reason, file=path))
        other.files_to_set_aside[path] = data


def read_record_copy(data: bytes, file_name: str, our_record: Record) -> OtherCopy:
    """Read another copy's record.csv. Raises BadFile if it holds a change that was made up."""
    contents = record_file.read(data, file_name)
    # Reversed, so that of two changes with one id the first in the file is kept.
    changes_in_file = {change.id: change for change in reversed(contents.changes)}
    all_changes = our_record.changes | changes_in_file
    new_changes = filter(our_record.would_gain, contents.changes)
    are_genuine = all(change_check.is_genuine(change, all_changes) for change in new_changes)
    if contents.has_made_up_change or not are_genuine:
        raise BadFile(
            _("This backup has a change that Tableside did not write, so it cannot be imported.")
        )
    return OtherCopy(
        contents.changes,
        problems=contents.problems,
        is_of_earlier_format=contents.is_of_earlier_format,
    )


def set_aside_path(name: str, data: bytes) -> str:
    """Return where in a home to keep a file that is no longer in use.

    The path has a digest of the content, so that two different files of one name are both kept.
    """
    return f"{SET_ASIDE}/{Path(name).stem} {digest_of_bytes(data, length=6)}.csv"


class Merge:
    """The plan for merging a copy into a home. It can be previewed: only `carry_out` writes."""

    def __init__(self, home: Path, other: OtherCopy) -> None:
        """Plan the merge of another copy into a home, for a preview or for `carry_out`."""
        self.home = home
        self.other = other
        self.problems = list(other.problems)
        # The record without the merge, and with it.
        self.before = store.read(home)
        self.after = self.before.plus(other.changes)
        self._our_journals = get_journals(home)
        # The journals to write, by id. A branch comes before the journal that it makes room for, so
        # that a merge which is stopped between the two loses nothing.
        self.journals: dict[str, JournalFile] = {}
        self._replaced_ids: set[str] = set()
        self._files_to_set_aside = {
            path: data
            for path, data in other.files_to_set_aside.items()
            if not (home / path).exists()
        }
        for file in other.journals:
            self._plan_journal(file)

        # The running and the abandoned games, by id, without the merge and with it.
        self.unfinished_before = _replay_all(self._our_journals.files(PLAYING, ABANDONED))
        arriving = _replay_all(filter(self._needs_replay, self.journals.values()))
        journals = self.unfinished_before | arriving
        self.unfinished_after = {
            game_id: journal for game_id, journal in journals.items() if not journal.game.over
        }
        self._record_results(journals.values())

    @property
    def changes_anything(self) -> bool:
        """Whether the merge would write anything, if only to set a conflict copy aside."""
        is_conflict_copy = bool(self.other.name)
        writes_files = bool(self.journals or self._files_to_set_aside) or is_conflict_copy
        return writes_files or self.after is not self.before

    def add(self, changes: Iterable[Change]) -> None:
        """Make these changes too, as part of the merge."""
        self.after = self.after.plus(changes)

    def _plan_journal(self, incoming: JournalFile) -> None:
        """Plan to add an arriving journal or, if we have that game too, to reconcile the two."""
        existing = self._existing_journal(incoming.id)
        if not existing:
            self.journals[incoming.id] = incoming
        elif existing.data != incoming.data:
            self._reconcile(existing, incoming)

    def _existing_journal(self, game_id: str) -> JournalFile | None:
        """Return our journal for a game: one that is already planned, or else the one on disk."""
        if game_id in self.journals:
            return self.journals[game_id]
        folder = self._our_journals.find_folder(game_id)
        return self._our_journals.file(folder, game_id) if folder else None

    def _reconcile(self, existing_file: JournalFile, incoming_file: JournalFile) -> None:
        """Of two different journals for one game, keep the one that has gone further.

        If they diverge, the other is kept too, as a branch. If ours is unreadable, it is set aside.

        A branch is a second version of the game, about which History then asks.
        """
        existing = existing_file.replay()
        incoming = incoming_file.replay()
        if not incoming:
            self.problems.append(_("The moves in {file} cannot be read.", file=incoming_file.name))
        elif not existing:
            path = set_aside_path(existing_file.name, existing_file.data)
            self._files_to_set_aside[path] = existing_file.data
            self._replace_our_journal(incoming, incoming_file)
        elif order_among_copies(incoming) < order_among_copies(existing):
            self._branch_if_diverged(incoming, existing, existing_file.data)
            self._replace_our_journal(incoming, incoming_file)
        else:
            self._branch_if_diverged(existing, incoming, incoming_file.data)

    def _replace_our_journal(self, journal: Journal, file: JournalFile) -> None:
        """Plan to write the other copy's journal for a game in place of ours.

        It goes last in the plan, so that a branch which keeps our own taps is written before they
        are overwritten.
        """
        self.journals.pop(file.id, None)
        self.journals[file.id] = file._replace(folder=folder_for(journal))
        self._replaced_ids.add(file.id)

    def _branch_if_diverged(self, winner: Journal, loser: Journal, loser_data: bytes) -> None:
        """Keep the losing one of a game's two journals as a branch, if it has taps of its own.

        The winner keeps the game's id. The branch's id comes from its taps up to the first that
        differs. So every copy gives it the same id, however much further it has been played there.
        """
        winner_taps = tap_digests(winner)
        loser_taps = tap_digests(loser)
        if winner_taps.startswith(loser_taps):
            return
        length = TAP_LETTERS
        while winner_taps[:length] == loser_taps[:length]:
            length += TAP_LETTERS
        # A branch of a branch belongs to the same original.
        original_id = self.after.game_by_key(winner.id).value(BRANCH_OF) or winner.id
        letters = digest(original_id, loser_taps[:length], length=10)
        branch_id = f"{loser.started_at:%Y-%m-%d}-{letters}"
        sets = {branch_id: fields_from_texts({BRANCH_OF: original_id})}
        self.add([Change(PLAYED, sets=sets, id=digest(branch_id))])
        self._plan_journal(JournalFile(branch_id, folder_for(loser), loser_data))

    def _needs_replay(self, file: JournalFile) -> bool:
        """Whether an arriving journal may say more than the record does, so must be replayed.

        It may if its game is unfinished, if it replaces ours, or if the record lacks its result,
        unless an earlier release threw that game away. Most journals are of finished games whose
        results came with the changes, and skipping those keeps a restore quick.
        """
        if file.folder in (PLAYING, ABANDONED) or file.id in self._replaced_ids:
            return True
        game = self.after.game_by_key(file.id)
        return not game.is_added and not old_layout.is_discarded(file.folder, game)

    def _record_results(self, journals: Iterable[Journal]) -> None:
        """Plan the changes that bring the record up to date with these journals.

        A journal may have finished or reopened its game without the record knowing, as when it
        arrives alone from a sync tool.
        """
        changes = []
        for journal in journals:
            changes += tracked_games.changes_to_record(self.after, journal)
        self.add(changes)

    def _lookup_after(self) -> NameLookup:
        """Return a way to find players by name, as they will be after the plan so far."""
        return build_name_lookup(self.after, self.unfinished_after.values())

    def ask_about_names(self, answers: Mapping[str, bool]) -> list[NameQuestion]:
        """Return a question about each name that may mean another player, and apply the answers.

        `answers` are by name. Where one is yes, merging the two players becomes part of the plan.
        """
        lookup_before = build_name_lookup(self.before, self.unfinished_before.values())
        lookup = self._lookup_after()
        new_changes = [
            change for change in self.other.changes if change.id not in self.before.changes
        ]
        matches = name_questions.find_possible_matches(lookup_before, lookup, new_changes)
        questions = []
        for name, known_as in matches.items():
            # An earlier answer may have merged that player into one who sat with this one.
            target_name = lookup.name_today(known_as)
            if names.key(target_name) in companion_keys(name, lookup.name_lineups):
                continue
            is_same = answers.get(name, False)
            questions.append(NameQuestion(name, known_as, is_same))
            if is_same:
                self.add([lookup.make_merge(name, target_name)])
                lookup = self._lookup_after()
        return questions

    def carry_out(self, details: Sequence[Cells]) -> None:
        """Write the merge to disk, having first saved what is needed to take it back.

        The home's lock must have been held since the merge was planned. `details` describe it in
        the list of changes.
        """
        replaced_folders = self._folders_of_replaced_journals()
        files = self._files_to_write(replaced_folders)
        # A replaced journal may end up in any folder, so taking the merge back must cover them all.
        possible_paths = [
            JournalFile(game_id, folder, b"").name
            for game_id in replaced_folders
            for folder in FOLDERS
        ]
        paths_to_save = dict.fromkeys([*files, *possible_paths])
        state_before = merge_list.save_for_undo(self.home, paths_to_save)

        store.write(self.home, self.after.changes.values())
        # Our journals are overwritten in `playing`, so move them there first.
        for game_id, folder in replaced_folders.items():
            if folder != PLAYING:
                self._our_journals.move(game_id, folder, PLAYING)
        disk.replace_all({self.home / path: data for path, data in files.items()})
        # Listing the running games also moves each that is over on to its own folder.
        self._our_journals.settle_and_list_running()
        merge_list.add(self.home, details, state_before)

    def _folders_of_replaced_journals(self) -> dict[str, str]:
        """Map the id of each journal that the merge overwrites to the folder that it is in now."""
        folders = {game_id: self._our_journals.find_folder(game_id) for game_id in self.journals}
        return {game_id: folder for game_id, folder in folders.items() if folder}

    def _files_to_write(self, replaced_folders: Mapping[str, str]) -> dict[str, bytes]:
        """Return the files to write besides the record, by path. Empty bytes remove a file."""
        files = dict(self._files_to_set_aside)
        # The path of the stray file in our home that is being merged. It is empty for a backup.
        conflict_copy = self.other.name
        if conflict_copy:
            data = disk.read(self.home / conflict_copy)
            files[set_aside_path(conflict_copy, data)] = data
            files[conflict_copy] = b""
        for file in self.journals.values():
            # A journal that replaces ours is written in `playing`. If its game is over, it is then
            # moved to its own folder, just as after a game's last tap.
            folder = PLAYING if file.id in replaced_folders else file.folder
            files[file._replace(folder=folder).name] = file.data
        if not conflict_copy:
            # What came from a backup is in a backup, so it needs no reminder.
            item_ids = unsaved.list_item_ids(self.other.changes, self.other.journals)
            files[unsaved.NAME] = unsaved.saved_list_with(self.home, item_ids)
        return files


def _replay_all(files: Iterable[JournalFile]) -> dict[str, Journal]:
    """Replay some journals' files, and return the journals by id. An unreadable one is left out."""
    journals = {}
    for file in files:
        journal = file.replay()
        if journal:
            journals[file.id] = journal
    return journals
