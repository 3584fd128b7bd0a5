"""One game as the home folder or a file of ours has it: its rows, its journal, or both."""

from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property

from ..errors import BadFile
from ..play.games import kind_of
from ..play.journal import Journal, Remark
from ..storage import comparing, journal_file, tracked_games
from ..storage.columns import HistoryRow
from ..storage.comparing import Relation
from ..storage.shelves import ABANDONED, DELETED, FINISHED_FIRST, PLAYED, PLAYING
from ..text.catalogue import _, ngettext
from . import wording


@dataclass
class Copy:
    id: str
    rows: list[HistoryRow] = field(default_factory=list)
    shelf: str = ""
    data: bytes = b""
    was_deleted: bool = False

    @cached_property
    def journal(self) -> Journal | None:
        with suppress(BadFile):
            return journal_file.read(self.id, self.data) if self.shelf else None
        return None

    @property
    def is_deleted(self) -> bool:
        return not self.rows and (self.shelf == DELETED if self.shelf else self.was_deleted)

    @property
    def is_unfinished(self) -> bool:
        return not self.rows and self.shelf in (PLAYING, ABANDONED)

    @property
    def players(self) -> list[str]:
        if self.rows or not self.journal:
            return [row["player"] for row in self.rows]
        return list(self.journal.game.players)

    @property
    def is_corrected(self) -> bool:
        """Whether its rows have another result than its moves."""
        if not (self.rows and self.journal and self.journal.game.over):
            return False
        is_same_mission = (self.rows[0].get("mission") or "") == self.journal.mission
        return not (is_same_mission and tracked_games.agree(self.rows, self.journal))

    def title(self) -> str:
        if self.rows:
            return wording.title(self.rows[0]["played_at"], self.rows[0]["game"])
        if self.journal:
            return wording.title(self.journal.started_at, kind_of(self.journal.start).name)
        return ""

    def state(self) -> str:
        if self.rows:
            return wording.state(self.rows)
        if self.is_deleted:
            return _("Deleted")
        if not self.journal:
            return _("A journal that cannot be read")
        moves, players = len(self.journal.moves), ", ".join(self.journal.game.players)
        if self.shelf == ABANDONED:
            state = ngettext("Abandoned after {n} move", "Abandoned after {n} moves", moves)
        elif self.journal.game.over:
            state = ngettext("Finished after {n} move", "Finished after {n} moves", moves)
        else:
            state = ngettext("Unfinished after {n} move", "Unfinished after {n} moves", moves)
        return f"{players} · {state}"


class Standing(Enum):
    """How a file's copy of a game stands to the home folder's."""

    SAME = auto()
    NEW = auto()
    # The file has an earlier state of the game, and no result.
    OUTDATED = auto()
    DIFFERENT = auto()


def by_taps(here: Copy, there: Copy) -> Relation:
    """A journal that cannot be read is behind one that can."""
    if here.data == there.data or not (here.shelf and there.shelf):
        return Relation.SAME
    if here.journal and there.journal:
        return comparing.compare(
            comparing.Copy(journal=here.journal), comparing.Copy(journal=there.journal)
        )
    if here.journal:
        return Relation.AHEAD
    return Relation.BEHIND if there.journal else Relation.DIFFERENT


def only_adds_remarks(earlier: Copy, later: Copy) -> bool:
    """For a copy that continues another: whether its later taps are all notes and stars."""
    if not (earlier.journal and later.journal):
        return False
    added = later.journal.entries[earlier.journal.position :]
    return all(isinstance(entry.action, Remark) for entry in added)


def standing(here: Copy, there: Copy) -> Standing:
    if not here.rows and not here.shelf and not here.is_deleted:
        return Standing.NEW
    if here.is_deleted and not there.rows:
        return Standing.OUTDATED
    if by_taps(here, there) in (Relation.BEHIND, Relation.DIFFERENT) or there.is_deleted:
        return Standing.DIFFERENT
    if not there.rows:
        return Standing.SAME if there.shelf == PLAYED else Standing.OUTDATED
    if here.rows:
        rows = comparing.compare(comparing.Copy(here.rows), comparing.Copy(there.rows))
        return Standing.SAME if rows is Relation.SAME else Standing.DIFFERENT
    return Standing.NEW if here.shelf == PLAYED else Standing.DIFFERENT


def loses_nothing(here: Copy, there: Copy) -> bool:
    """Whether the file's copy can be taken with no move and no result lost."""
    if not here.is_unfinished:
        return here.is_deleted
    if there.shelf:
        return by_taps(here, there) in (Relation.SAME, Relation.BEHIND) and not there.is_deleted
    return bool(there.rows) and not (here.journal and here.journal.ever_over)


def versions(here: Copy, there: Copy) -> list[str]:
    if here.rows and there.rows and (columns := comparing.differing_columns(here.rows, there.rows)):
        return wording.versions(here.rows, there.rows, columns)
    if here.state() == there.state():
        return [here.state(), _("{game}, with other moves", game=there.state())]
    return [here.state(), there.state()]


def journals_in_backup(files: dict[str, bytes]) -> dict[str, tuple[str, bytes]]:
    """Each game's shelf and journal. Of two, the finished one counts."""
    return {
        name.removeprefix(folder).removesuffix(".csv"): (shelf, data)
        for shelf in reversed(FINISHED_FIRST)
        for name, data in files.items()
        if name.startswith(folder := f"games/{shelf}/")
    }
