"""What an import has decided about a file's games, and writing that down as a change."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field

from ..storage import change_file, history_file
from ..storage.columns import HistoryRow
from ..storage.pending_change import PendingChange
from .reading import FoundGame, Reading
from .report import Difference, Pairing, Report, with_places


@dataclass(frozen=True)
class Decisions:
    # By the id of a game that differs, whether to take the file's version.
    take: Mapping[str, bool] = field(default_factory=dict)
    # The ids of lookalikes that are games of their own.
    apart: frozenset[str] = frozenset()


class Intake(ABC):
    """Nothing in the history is replaced or removed but by the user's decision."""

    def __init__(
        self, draft: PendingChange, reading: Reading, decisions: Decisions, file_name: str
    ) -> None:
        self._file_name = file_name
        self._draft, self._reading, self._decisions = draft, reading, decisions
        self.new: list[FoundGame] = []
        self._paired: list[Pairing] = []
        self._known: list[str] = []
        self._differing: list[Difference] = []
        self._skipped = list(reading.skipped)
        self._assumed = dict(reading.assumed)
        self._replaced: list[str] = []
        self._rows: dict[str, list[HistoryRow]] = {}
        self._journals: dict[str, tuple[str, bytes | None]] = {}
        self._merge()
        self.report = Report(
            added=tuple(found.id for found in self.new),
            known=tuple(self._known),
            skipped=tuple(self._skipped),
            journals=sum(data is not None for _shelf, data in self._journals.values()),
            replaced=tuple(self._replaced),
            differing=tuple(self._differing),
            paired=tuple(self._paired),
            doubts=tuple(with_places(*assumed) for assumed in self._assumed.items()),
            read_as=tuple(line for log in reading.logs for line in log.lines()),
        )

    @abstractmethod
    def _merge(self) -> None:
        """Decide what becomes of each game."""

    @property
    def changes_anything(self) -> bool:
        """Ask only of a preview, whose draft is never written."""
        return bool(self.new or self._rows or self._journals or self._draft.files())

    def write(self) -> None:
        draft, report, files = self._draft, self.report, self._reading.files
        self._write_rows()
        for game_id, (shelf, data) in self._journals.items():
            draft.set_journal(game_id, shelf, data)
        draft.skipped = [(skipped.where, skipped.why) for skipped in report.skipped]
        draft.assumed = list(report.assumed)
        draft.describe(
            change_file.RESTORED if files else change_file.IMPORTED,
            file=self._file_name,
            added=len(report.added),
            replaced=len(report.replaced),
            journals=report.journals,
        )

    def _write_rows(self) -> None:
        draft, files = self._draft, self._reading.files
        takes_all = self._reading.is_verbatim and len(self.new) == len(self._reading.games)
        if files and takes_all and not draft.indexes:
            # As it was, with any rows that cannot be read.
            draft.set_whole_history(files[history_file.NAME])
        else:
            draft.set_rows(self._rows | {found.id: found.rows for found in self.new})

    def _takes(self, game_id: str, title: str, told: list[str], by_default: bool) -> bool:
        taken = self._decisions.take.get(game_id, by_default)
        self._differing.append(Difference(game_id, title, told[0], told[1], taken))
        return taken
