"""Importing another copy of the history, from a backup or from the file that a pocket saves.

The pocket imports backups too, so this module loads none of the other parsers.
"""

import zipfile
from pathlib import Path

from ..copies import backup
from ..copies.differences import Differences
from ..copies.merge import Merge, OtherCopy, read_copy
from ..errors import BadFile
from ..storage import disk, record_file, store
from ..storage.journals import get_journals
from ..storage.spreadsheet import history_file
from ..storage.upgrades import earlier_formats
from ..text.catalogue import _
from . import duplicate_games, limits
from .parsed_file import ParsedGame, SkippedEntry
from .report import ImportReport, PreviewDecisions


def unpack(archive: zipfile.ZipFile) -> dict[str, bytes]:
    """Return the files of a backup, by their path in a home folder. Other files are ignored.

    The user may have zipped a home folder by hand, so the home is wherever history.csv is.
    """
    histories = [name for name in archive.namelist() if name.split("/")[-1] == history_file.NAME]
    if not histories:
        raise BadFile(_("This zip file is not a Tableside backup or an Excel workbook."))
    home_prefix = min(histories, key=len).removesuffix(history_file.NAME)
    unpacker = limits.CsvUnpacker(archive)
    files = {}
    for name in archive.namelist():
        path = name.removeprefix(home_prefix)
        if name.startswith(home_prefix) and _is_backup_file(path):
            files[path] = unpacker.read(name, _line_limit(path))
    return files


def _is_backup_file(path: str) -> bool:
    """Whether a file in a zip is one that Tableside's backups hold, and so is to be unpacked.

    Earlier releases' files count too. `WAITING_FILE` has the rows of that copy's history.csv which
    wait for the user's answer.
    """
    if path in (record_file.NAME, backup.WAITING_FILE):
        return True
    return bool(earlier_formats.FILES.fullmatch(path))


def _line_limit(path: str) -> int:
    """Return how many lines this file of a backup may have before the backup is refused."""
    if path == record_file.NAME:
        return limits.MAX_RECORD_LINES
    if path.startswith("games/"):
        return limits.MAX_JOURNAL_LINES
    return limits.MAX_LINES


def read_backup(data: bytes, home: Path) -> OtherCopy:
    """Read the copy of the history in a backup. The pocket imports no other kind of file.

    `data` is the zip file. The copy is checked against the record in `home`, but not merged yet.
    """
    limits.require_size(len(data))
    if not data.startswith(b"PK"):
        raise BadFile(
            _(
                "That file is not a backup. Import it on the computer, then bring a "
                "backup from there."
            )
        )
    files = unpack(limits.open_zip(data))
    return read_copy(files, store.read(home))


class CopyImport:
    """The plan for merging another copy into this home, and its report. Planning writes nothing."""

    def __init__(self, home: Path, other: OtherCopy, decisions: PreviewDecisions) -> None:
        """Plan the merge, less any game that it would count twice, by the user's `decisions`."""
        merge = Merge(home, other)
        duplicates = duplicate_games.find_duplicates(merge, decisions.games)
        merge.add(duplicates.deletions)
        name_questions = merge.ask_about_names(decisions.names)
        self._merge = merge
        self.changes_anything = merge.changes_anything
        differences = Differences(merge, name_questions)
        copy_name = other.name or _("The file")
        self.report = ImportReport(
            added=tuple(game.id for game in differences.added),
            known=tuple(game.id for game in differences.unchanged if game.key in other.added_keys),
            skipped=tuple(SkippedEntry(copy_name, problem) for problem in merge.problems),
            replaced=tuple(differences.changed),
            deleted=tuple(game.id for game in differences.removed),
            changes=tuple(differences.sentences()),
            compared=tuple(duplicates.comparisons),
            name_questions=tuple(name_questions),
        )

    @classmethod
    def carry_out(
        cls, home: Path, other: OtherCopy, file_name: str, decisions: PreviewDecisions
    ) -> ImportReport:
        """Merge the other copy into this home, and return the report.

        The merge is planned afresh under the lock, since the home may have changed after the
        preview.
        """
        with disk.locked(home):
            get_journals(home).catch_up()
            plan = cls(home, other, decisions)
            report = plan.report
            if plan.changes_anything:
                game_count = len(report.added) + len(report.replaced) + len(report.deleted)
                details = [("games", str(game_count)), *report.as_change_details(file_name)]
                plan._merge.carry_out(details)
        return report

    @property
    def new_games(self) -> list[ParsedGame]:
        """The games that the merge would add, for the preview."""
        rows_by_id = self._merge.after.rows(self.report.added)
        return [ParsedGame(where="", rows=rows) for rows in rows_by_id.values()]
