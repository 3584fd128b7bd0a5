"""A backup or a pocket's file, and the report on taking in a copy.

The pocket uses this too, so it loads no other reader.
"""

import zipfile
from functools import cached_property
from pathlib import Path

from ..copies import backup
from ..copies.differences import Differences
from ..copies.merge import Merge, OtherCopy, copy_of
from ..errors import BadFile
from ..storage import disk, record_file, store
from ..storage.journals import journals_in
from ..storage.spreadsheet import history_file
from ..storage.upgrades import earlier_formats
from ..text.catalogue import _
from . import doubled_games, limits
from .reading import FoundGame, Skipped
from .report import Decisions, Report


def files_in(archive: zipfile.ZipFile) -> dict[str, bytes]:
    """A backup's files, by their path in a home folder."""
    histories = [name for name in archive.namelist() if name.split("/")[-1] == history_file.NAME]
    if not histories:
        raise BadFile(_("This zip file is not a Tableside backup or an Excel workbook."))
    root = min(histories, key=len).removesuffix(history_file.NAME)
    unpacker = limits.CsvUnpacker(archive)
    files = {}
    for name in archive.namelist():
        inside = name.removeprefix(root)
        is_of_today = inside in (record_file.NAME, backup.WAITING)
        if name.startswith(root) and (is_of_today or earlier_formats.FILES.fullmatch(inside)):
            files[inside] = unpacker.read(name, _most_lines_in(inside))
    return files


def _most_lines_in(name: str) -> int:
    if name == record_file.NAME:
        return limits.MOST_RECORD_LINES
    return limits.MOST_JOURNAL_LINES if name.startswith("games/") else limits.MOST_LINES


def copy_in(data: bytes, home: Path) -> OtherCopy:
    """The copy in a backup, for a pocket, which reads no other kind of file."""
    limits.require_size(len(data))
    if not data.startswith(b"PK"):
        raise BadFile(
            _(
                "That file is not a backup. Import it on the computer, then bring a "
                "backup from there."
            )
        )
    return copy_of(files_in(limits.open_zip(data)), store.read(home))


class CopyImport:
    """A merge, with its report."""

    def __init__(self, home: Path, other: OtherCopy, decisions: Decisions) -> None:
        self._merge = merge = Merge(home, other)
        doubles = doubled_games.find(merge, decisions.games)
        merge.add(doubles.changes)
        name_questions = merge.ask_about_names(decisions.names)
        self.changes_anything = merge.changes_anything
        differences = Differences(merge, name_questions)
        self.report = Report(
            added=tuple(game.id for game in differences.added),
            known=tuple(game.id for game in differences.unchanged if game.key in other.added_keys),
            skipped=tuple(Skipped(other.name or _("The file"), why) for why in merge.problems),
            replaced=tuple(differences.changed),
            deleted=tuple(game.id for game in differences.taken_out),
            changes=tuple(differences.sentences()),
            compared=tuple(doubles.compared),
            name_questions=tuple(name_questions),
        )

    @classmethod
    def carried_out(
        cls, home: Path, other: OtherCopy, file_name: str, decisions: Decisions
    ) -> Report:
        with disk.locked(home):
            journals_in(home).catch_up()
            planned = cls(home, other, decisions)
            if planned.changes_anything:
                report = planned.report
                games = len(report.added) + len(report.replaced) + len(report.deleted)
                planned._merge.carry_out([("games", str(games)), *report.kept_with(file_name)])
        return planned.report

    @cached_property
    def new(self) -> list[FoundGame]:
        return [FoundGame("", rows) for rows in self._merge.after.rows(self.report.added).values()]
