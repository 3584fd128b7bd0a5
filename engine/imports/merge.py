"""Bringing a file's games into a home folder, as one change that can be undone."""

from pathlib import Path

from ..storage import changes, pocket_notes
from ..storage.pending_change import PendingChange
from ..storage.transaction import Progress, unwatched
from .intake import Decisions, Intake
from .outside_intake import OutsideIntake
from .own_intake import OwnIntake
from .reading import Reading
from .report import Report
from .sent_intake import SentIntake

__all__ = ["Decisions", "Intake", "Report", "apply", "plan"]


def plan(
    reading: Reading, home: Path, file_name: str = "", decisions: Decisions | None = None
) -> Intake:
    """What an import would do. Nothing is written."""
    return _intake(PendingChange(home), reading, file_name, decisions)


def apply(
    reading: Reading,
    home: Path,
    file_name: str = "",
    decisions: Decisions | None = None,
    progress: Progress = unwatched,
) -> Report:
    def carry_out(draft: PendingChange) -> Report:
        intake = _intake(draft, reading, file_name, decisions)
        intake.write()
        return intake.report

    return changes.make(home, carry_out, progress)


def _intake(
    draft: PendingChange, reading: Reading, file_name: str, decisions: Decisions | None
) -> Intake:
    if pocket_notes.NAME in reading.files:
        return SentIntake(draft, reading, decisions or Decisions(), file_name)
    kind = OwnIntake if reading.ours else OutsideIntake
    return kind(draft, reading, decisions or Decisions(), file_name)
