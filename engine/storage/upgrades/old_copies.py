"""What making a backup, or merging one, must know about the files of earlier releases."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace

from ...play.journal import Note
from ...players import names
from ...record.changes import Change
from ...record.name_lookup import NameLookup
from ...record.record import Record
from ...sheets import encoding
from .. import journal_file
from ..journal_folders import JournalFile
from ..spreadsheet import comparison, history_file


def withhold_notes_in_journal(file: JournalFile, private_notes: Collection[str]) -> bytes:
    """Return a journal's bytes for a backup, with any of `private_notes` blanked.

    Those are notes that the user has removed, which a backup must not give away. Today's notes are
    in the record, but an earlier release wrote them into the journal.
    """
    if not private_notes or b"\nnote," not in file.data:
        return file.data
    journal = file.replay()
    if not journal:
        return file.data
    entries = []
    for entry in journal.entries:
        is_private = isinstance(entry.action, Note) and entry.action.text in private_notes
        entries.append(replace(entry, action=Note("")) if is_private else entry)
    return journal_file.write(replace(journal, entries=tuple(entries)))


def reasons_rows_wait(history_data: bytes, changes: Sequence[Change]) -> list[str]:
    """Return a sentence on each game in an old backup's history.csv that cannot be accepted.

    `changes` are all that was read from the backup. Today's backups list such rows in a file of
    their own, but an older one has them only in history.csv.
    """
    sheet = history_file.parse(encoding.decode(history_data))
    findings = comparison.compare(Record().plus(changes), sheet)
    return [waiting.why for waiting in findings.waiting]


def names_split_by_old_renames(
    before: NameLookup, after: NameLookup, new_changes: Iterable[Change]
) -> Iterator[tuple[str, str]]:
    """Yield both names of each player who became two when we merged an earlier release's copy.

    A rename of that release reaches only the games that it lists. If the other copy renamed Sam to
    Samuel, and we have games that it never saw, we are left with both, and ("Sam", "Samuel") is
    yielded. `before` and `after` are our players around the merge, which brought `new_changes`.

    The merge then asks the user whether the two are one person.
    """
    for change in new_changes:
        if not change.sets or change.id in after.record.undone:
            continue
        for old_name, new_name in change.details("renamed"):
            old_id = names.key(old_name)  # A player of that release has their name as their id.
            if old_id in before.names_by_id and old_id in after.names_by_id:
                yield after.names_by_id[old_id], after.name_today(new_name)
