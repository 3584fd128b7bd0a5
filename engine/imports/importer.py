"""From a file to its games in the history, as one change that can be undone."""

from dataclasses import replace
from pathlib import Path

from ..copies.merge import copy_of
from ..errors import BadFile
from ..players import names
from ..record.record import Record
from ..storage import store
from ..text.catalogue import _
from . import formats, limits
from .backups import CopyImport
from .games_import import GamesImport
from .logs.mapping import EVERYONE_IS_LISTED, KEEPER, OUTCOME, Acceptance
from .reading import Choices, Reading
from .report import Decisions, Report


@store.no_garbage_collection()
def read(data: bytes, home: Path, choices: Choices) -> Reading:
    record = store.read(home)
    remembered: dict[str, dict[str, str]] = {}
    for change in record.in_force:
        for headings, key, *answer in change.details("answer"):
            remembered.setdefault(headings, {})[key] = "".join(answer)
    choices = replace(choices, remembered=remembered, players=_names_ever_in(record))
    return formats.read(data, choices)


def _names_ever_in(record: Record) -> dict[str, set[str]]:
    """For each name that one of our players has or had, all names of those who had it.

    A rename only ever adds to this, so it cannot make a row that was read before a new one.
    """
    found: dict[str, set[str]] = {}
    for name_today, every_name in record.roster.names_ever().items():
        if name_today in record.games_played:
            for name in {names.key(name_today), *every_name}:
                found.setdefault(name, set()).update(every_name)
    return found


@store.no_garbage_collection()
def plan(reading: Reading, home: Path, decisions: Decisions) -> CopyImport | GamesImport:
    """What an import would do. Nothing is written."""
    if reading.files:
        return CopyImport(home, copy_of(reading.files, store.read(home)), decisions)
    return GamesImport(home, reading, decisions)


@store.no_garbage_collection()
def apply(reading: Reading, home: Path, file_name: str, decisions: Decisions) -> Report:
    if reading.files:
        other = copy_of(reading.files, store.read(home))
        return CopyImport.carried_out(home, other, file_name, decisions)
    return GamesImport.carried_out(home, reading, file_name, decisions)


def import_path(path: Path, home: Path, choices: Choices) -> Report:
    try:
        with path.open("rb") as file:
            data = file.read(limits.MOST_BYTES + 1)
    except OSError as error:
        refusal = _("Cannot read {path}: {cause}.", path=path, cause=error.strerror)
        raise BadFile(refusal) from error
    reading = read(data, home, choices)
    if reading.questions:
        asked = reading.questions.items()
        lines = (f"{setting.question} Give {_argument(key, reading)}." for key, setting in asked)
        raise BadFile("\n".join(lines))
    return apply(reading, home, path.name, Decisions())


def _argument(key: str, reading: Reading) -> str:
    """The argument of `import_file` that answers a question."""
    kind, _colon, heading = key.partition(":")
    if kind == "column":
        return _columns_argument([heading])
    if key == "date":
        return 'columns={"date": HEADING}'
    if key == KEEPER:
        return f'answers={{"{KEEPER}": NAME}}, or "{EVERYONE_IS_LISTED}" for the name'
    if key == OUTCOME:
        accept = f'answers={{"{OUTCOME}": "{Acceptance.ACCEPTED}"}} if the log is read rightly'
        suspects = [name for log in reading.logs for name in log.suspect_columns]
        return f"{_columns_argument(suspects)}, or {accept}" if suspects else accept
    values = " or ".join(f'"{value}"' for value in reading.questions[key].options)
    return f"{key}={values}" if key in ("game", "numbers") else f'answers={{"{key}": {values}}}'


def _columns_argument(headings: list[str]) -> str:
    roles = ("left_out", "one_player", "players", "winner", "result", "score", "place", "play_id")
    quoted = " or ".join(f'"{heading}"' for heading in headings)
    return f"columns={{ROLE: {quoted}}}, with one of {roles}"
