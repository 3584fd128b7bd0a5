"""How history.csv differs from the record: edits that count, rows that wait, and missing games."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ...record.changes import Change
from ...record.columns import HistoryRow
from ...record.hashing import digest, format_named_cells


@dataclass(frozen=True)
class WaitingRows:
    """One game's rows in history.csv that do not count yet.

    They stay in the file until the user corrects them, or says whether to take or to drop them.
    """

    # A sentence that names the row and the cause.
    why: str
    # Each row's cells by column, as the file has them.
    cells: Sequence[dict[str, str]]
    # The key of the game that they are about, if the record has it.
    game_key: str = ""
    # Their values, if they can be parsed.
    rows: Sequence[HistoryRow] = ()
    # The change that would make them count, if they are a possible result.
    edit: Change | None = None

    @property
    def id(self) -> str:
        """A hash of these unaccepted rows of history.csv.

        The user's answer about them names this id, and so cannot apply to rows that were edited
        since.
        """
        return digest(*map(format_named_cells, self.cells))


@dataclass
class SheetFindings:
    """The result of comparing history.csv with the record."""

    # One change that holds all the edits that count, or none.
    changes: list[Change] = field(default_factory=list)
    waiting: list[WaitingRows] = field(default_factory=list)
    # The ids of the games of which the file lacks some rows, or all.
    missing: list[str] = field(default_factory=list)
    # The headings of the columns that the user has added.
    user_columns: list[str] = field(default_factory=list)
    # Whether the file differs from what we would write, in more than its form.
    needs_rewriting: bool = False
    # Whether the file was written from changes that the record no longer has.
    shows_lost_changes: bool = False
