"""From a file to its games in the history, as one change that can be undone."""

from pathlib import Path

from ..errors import BadFile
from ..storage import store
from ..storage.merge import copy_of
from ..text.catalogue import _
from . import formats, limits
from .backups import CopyImport
from .games_import import Decisions, GamesImport
from .logs.layout import NumbersNeeded
from .reading import Choices, Reading
from .report import Report


def plan(reading: Reading, home: Path, decisions: Decisions) -> CopyImport | GamesImport:
    """What an import would do. Nothing is written."""
    if reading.files:
        return CopyImport(home, copy_of(reading.files, store.read(home)), decisions.names)
    return GamesImport(home, reading, decisions)


def apply(reading: Reading, home: Path, file_name: str, decisions: Decisions) -> Report:
    if reading.files:
        other = copy_of(reading.files, store.read(home))
        return CopyImport.carried_out(home, other, file_name, decisions.names)
    return GamesImport.carried_out(home, reading, file_name, decisions)


def import_path(path: Path, home: Path, choices: Choices) -> Report:
    try:
        with path.open("rb") as file:
            data = file.read(limits.MOST_BYTES + 1)
    except OSError as error:
        refusal = _("Cannot read {path}: {cause}.", path=path, cause=error.strerror)
        raise BadFile(refusal) from error
    try:
        reading = formats.read(data, choices)
    except NumbersNeeded as question:
        raise BadFile(f'{question} (numbers="places", numbers="scores")') from None
    return apply(reading, home, path.name, Decisions())
