"""What history.csv says that the record does not."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ...record.changes import Change
from ...record.columns import HistoryRow
from ...record.hashing import digest, named_cells


@dataclass(frozen=True)
class Waiting:
    """One game's rows that do not count. They stay in the file until mended or answered."""

    # A sentence that names the row and the cause.
    why: str
    # Each row's cells by column, as the file has them.
    cells: Sequence[dict[str, str]]
    # The key of the game that they are about, if the record has it.
    game_key: str = ""
    # What they say, if they can be read.
    rows: Sequence[HistoryRow] = ()
    # The change that would make them count, if they are a possible result.
    taking: Change | None = None

    @property
    def id(self) -> str:
        """An answer names it, so that it cannot be taken for an answer to a later save."""
        return digest(*map(named_cells, self.cells))


@dataclass
class Findings:
    # The edits that count, as one change.
    changes: list[Change] = field(default_factory=list)
    waiting: list[Waiting] = field(default_factory=list)
    # The ids of games of which the file lacks some rows, or all.
    missing: list[str] = field(default_factory=list)
    own_columns: list[str] = field(default_factory=list)
    # Whether it differs from what we would write in more than its form.
    is_behind: bool = False
    # Whether it was written from changes that the record no longer has.
    is_ahead: bool = False
