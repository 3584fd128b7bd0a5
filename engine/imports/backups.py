"""A backup or a pocket's file, and what taking in a copy changes, in words.

The pocket uses this too, so it loads no other reader.
"""

import zipfile
from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path

from ..copies.merge import Merge, OtherCopy, copy_of
from ..errors import BadFile
from ..record import game_wording, paper_wins
from ..record.changes import DELETED, IS_DELETED, KNOWN_AS, YES, Change, digest, setting
from ..record.columns import identity
from ..record.record import Record
from ..storage import disk, record_file, store
from ..storage.journals import as_shown, journals_in
from ..storage.spreadsheet import history_file
from ..storage.upgrades.earlier_formats import FILES
from ..text.catalogue import _, listed
from . import limits
from .reading import DIGEST_LENGTH, FoundGame, Skipped, sent_as
from .report import Report


def files_in(archive: zipfile.ZipFile) -> dict[str, bytes]:
    """By their path in a home folder."""
    histories = [name for name in archive.namelist() if name.split("/")[-1] == history_file.NAME]
    if not histories:
        raise BadFile(_("The zip archive is neither a Tableside backup nor an .xlsx workbook."))
    root, files = min(histories, key=len).removesuffix(history_file.NAME), {}
    for name in archive.namelist():
        inside = name.removeprefix(root)
        if name.startswith(root) and (inside == record_file.NAME or FILES.fullmatch(inside)):
            data = files[inside] = limits.unpacked(archive, name)
            most = limits.MOST_JOURNAL_LINES if "games/" in inside else limits.MOST_LINES
            most = limits.MOST_RECORD_LINES if inside == record_file.NAME else most
            limits.require(max(map(data.count, b"\n\r")), most, limits.TOO_MANY_ROWS)
            if inside != record_file.NAME:  # Twice, since a home's own columns count too.
                limits.require(data.count(b","), 2 * limits.MOST_CELLS, limits.TOO_MANY_CELLS)
    return files


def take_in(data: bytes, file_name: str, home: Path) -> Report:
    """For a pocket, which reads no other kind of file."""
    limits.require_size(len(data))
    if not data.startswith(b"PK"):
        raise BadFile(
            _("That file is no backup. Import it on the computer, and bring one from there.")
        )
    files = files_in(limits.open_zip(data))
    return CopyImport.carried_out(home, copy_of(files, store.read(home)), file_name, {})


class CopyImport:
    """A merge, with its report."""

    def __init__(self, home: Path, other: OtherCopy, answers: Mapping[str, bool]) -> None:
        self._merge = merge = Merge(home, other, answers)
        merge.after = merge.after.plus(_echoes(merge.after))
        self.changes_anything = merge.changes_anything
        before, after = (_by_subject(record) for record in (merge.before, merge.after))
        self._added = [game_id for subject, game_id in after.items() if subject not in before]
        self._gone = [game_id for subject, game_id in before.items() if subject not in after]
        self._changed = dict(self._differences(before, after))
        theirs = {subject for change in other.changes for subject in change.adds}
        known = (after[s] for s in before if s in after and s in theirs)
        self.report = Report(
            added=tuple(self._added),
            known=tuple(game_id for game_id in known if game_id not in self._changed),
            skipped=tuple(Skipped(other.name or _("The file"), why) for why in merge.problems),
            replaced=tuple(self._changed),
            deleted=tuple(self._gone),
            changes=(*self._renames(), *self._changed.values(), *self._others()),
            new_names=tuple(merge.new_names),
        )

    @classmethod
    def carried_out(
        cls, home: Path, other: OtherCopy, file_name: str, answers: Mapping[str, bool]
    ) -> Report:
        with disk.locked(home):
            journals_in(home).catch_up()
            planned = cls(home, other, answers)
            if planned.changes_anything:
                report = planned.report
                games = len(report.added) + len(report.replaced) + len(report.deleted)
                planned._merge.carry_out([("games", str(games)), *report.kept_with(file_name)])
        return planned.report

    @cached_property
    def new(self) -> list[FoundGame]:
        return [FoundGame("", rows) for rows in self._merge.after.rows(self._added).values()]

    def _differences(
        self, before: Mapping[str, str], after: Mapping[str, str]
    ) -> Iterator[tuple[str, str]]:
        """A rename is told once, and not for each of its games."""
        old_record, record = self._merge.before, self._merge.after
        for subject in (subject for subject in before if subject in after):
            old, new = old_record.subjects[subject], record.subjects[subject]
            if (old.seats, old.values) != (new.seats, new.values):
                here, there = record.rows_of(old.with_names_of(new)), record.rows_of(new)
                if game_wording.differing_columns(here, there) or len(here) != len(there):
                    was, now = game_wording.versions(here, there)
                    said = _("{game} changes. It was: {was}. It becomes: {now}.")
                    yield new.id, said.format(game=game_wording.title(here[0]), was=was, now=now)

    def _renames(self) -> Iterator[str]:
        """Those that reach a game of ours. Names that arrive are told by `new_names`."""
        before, after = self._merge.before, self._merge.after
        pairs: dict[tuple[str, str], None] = {}
        for subject, game in before.subjects.items():
            old, new = (
                r.shown(r.subjects.get(subject, game), game.players) for r in (before, after)
            )
            pairs |= dict.fromkeys((old[name], new[name]) for name in old if old[name] != new[name])
        asked = {(name.old, name.new) for name in self._merge.new_names}
        for old_name, new_name in (pair for pair in pairs if pair not in asked):
            yield _("{old} becomes {new}.", old=old_name, new=new_name)

    def _others(self) -> Iterator[str]:
        before, after = self._merge.before, self._merge.after
        for game_id in self._gone:
            game = game_wording.in_full(before.rows_of(before.games[game_id]))
            if after.game(game_id).is_deleted:
                yield _("This game is deleted: {game}.", game=game)
            else:
                yield _("This game is reopened or taken back: {game}.", game=game)
        for file in self._merge.journals.values():
            recorded = after.game(file.id)
            is_news = recorded.is_in_doubt or not (recorded.seats or recorded.is_deleted)
            if is_news and (journal := file.replayed()):
                game = game_wording.of_journal(as_shown(after, journal))
                if recorded.is_in_doubt:
                    said = _(
                        "A game was played on in two places. History asks if this counts: {game}."
                    )
                    yield said.format(game=game)
                elif journal.running:
                    yield _("This game can be resumed: {game}.", game=game)
        old, new = ({w.marked_at: w for w in paper_wins.of(record)} for record in (before, after))
        for at, win in (old | new).items():
            if (at in old) != (at in new):
                said = (
                    _("Won on paper: {city}, {team}.")
                    if at in new
                    else _("No longer won on paper: {city}, {team}.")
                )
                yield said.format(city=_(win.city), team=listed(win.players, "&"))


def _echoes(record: Record) -> Iterator[Change]:
    """A game that came by way of BG Stats makes room when the game itself arrives."""
    came = {identity(g.id)[:DIGEST_LENGTH]: g for g in record.games.values() if g.every(KNOWN_AS)}
    for echo in filter(None, (came.get(sent_as(game_id)) for game_id in record.games if came)):
        sets = {echo.subject: setting({IS_DELETED: YES})}
        yield Change(DELETED, sets=sets, id=digest("echo", echo.subject))


def _by_subject(record: Record) -> dict[str, str]:
    return {game.subject: game.id for game in record.games.values()}
