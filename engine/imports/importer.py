"""The three stages of an import: parse the file, plan the change, and carry it out."""

from dataclasses import replace
from pathlib import Path

from ..copies.merge import read_copy
from ..errors import BadFile
from ..players import names
from ..record.record import Record
from ..storage import store
from ..text.catalogue import _
from . import formats, limits
from .backups import CopyImport
from .games_import import ANSWER_DETAIL, GamesImport
from .logs.setting_values import (
    AUTHOR_SETTING,
    COLUMN_PREFIX,
    DATE_COLUMN_SETTING,
    EVERYONE_IS_LISTED,
    GAME_SETTING,
    NUMBERS_SETTING,
    SANITY_CHECK_SETTING,
    Acceptance,
)
from .options import ImportOptions
from .parsed_file import ParsedFile
from .report import ImportReport, PreviewDecisions

# The column types that an error message suggests.
_USUAL_COLUMN_TYPES = (
    "left_out",
    "one_player",
    "players",
    "winner",
    "result",
    "score",
    "place",
    "play_id",
)


@store.no_garbage_collection()
def parse_for_home(data: bytes, home: Path, options: ImportOptions) -> ParsedFile:
    """Parse a file to import, with the help of what this home's history knows.

    That is the players' names, and the user's answers about logs with the same headings in earlier
    imports, which are then not asked for again.
    """
    record = store.read(home)
    options = replace(
        options, remembered_answers=_remembered_answers(record), known_names=_known_names(record)
    )
    return formats.parse_file(data, options)


@store.no_garbage_collection()
def plan_import(
    parsed: ParsedFile, home: Path, decisions: PreviewDecisions
) -> CopyImport | GamesImport:
    """Work out what importing a parsed file would change, for the preview. Nothing is written."""
    if parsed.backup_files:
        other_copy = read_copy(parsed.backup_files, store.read(home))
        return CopyImport(home, other_copy, decisions)
    return GamesImport(home, parsed, decisions)


@store.no_garbage_collection()
def carry_out_import(
    parsed: ParsedFile, home: Path, file_name: str, decisions: PreviewDecisions
) -> ImportReport:
    """Write what is new in a parsed file to the history, and return the report of it."""
    if parsed.backup_files:
        other_copy = read_copy(parsed.backup_files, store.read(home))
        return CopyImport.carry_out(home, other_copy, file_name, decisions)
    return GamesImport.carry_out(home, parsed, file_name, decisions)


def import_path(path: Path, home: Path, options: ImportOptions) -> ImportReport:
    """Import a file with no preview, for the library's `history.import_file`.

    Where the preview would ask a question, this raises BadFile with the question and the argument
    that answers it.
    """
    try:
        with path.open("rb") as file:
            # One byte over the limit is enough for the parser to refuse the file.
            data = file.read(limits.MAX_BYTES + 1)
    except OSError as error:
        refusal = _("Cannot read {path}: {cause}.", path=path, cause=error.strerror)
        raise BadFile(refusal) from error
    parsed = parse_for_home(data, home, options)
    if parsed.questions:
        lines = [
            f"{setting.question} Give {_suggest_argument(key, parsed)}."
            for key, setting in parsed.questions.items()
        ]
        raise BadFile("\n".join(lines))
    return carry_out_import(parsed, home, path.name, PreviewDecisions())


def _remembered_answers(record: Record) -> dict[str, dict[str, str]]:
    """Return what the user answered in earlier imports about how to read each log.

    A log is known by the hash of its headings, so the result is {hash: {setting's key: answer}}.
    The latest answer counts, and an undone import's answers are forgotten.
    """
    answers: dict[str, dict[str, str]] = {}
    for change in record.changes_in_force:
        # An empty answer may have no cell at all.
        for headings_hash, key, *answer in change.details(ANSWER_DETAIL):
            answers.setdefault(headings_hash, {})[key] = "".join(answer)
    return answers


def _known_names(record: Record) -> dict[str, set[str]]:
    """Map each name that a player of the history has or had to all of that player's names.

    After Sam is renamed Samuel, both "sam" and "samuel" give {"sam", "samuel"}. A rename only adds
    to the map, so a log is parsed as it was before the rename, and its games keep their ids.
    """
    known_names: dict[str, set[str]] = {}
    for name_today, all_names in record.roster.name_keys_by_person().items():
        if name_today in record.games_played:
            for name in {names.key(name_today), *all_names}:
                known_names.setdefault(name, set()).update(all_names)
    return known_names


def _suggest_argument(key: str, parsed: ParsedFile) -> str:
    """Return, for an error message, the argument of `history.import_file` that answers a question.

    `key` says which question about the log is open. For "numbers", the result is `numbers="scores"
    or "places" or "marks"`.
    """
    if key.startswith(COLUMN_PREFIX):
        return _suggest_columns_argument([key.removeprefix(COLUMN_PREFIX)])
    if key == DATE_COLUMN_SETTING:
        return 'columns={"date": HEADING}'
    if key == AUTHOR_SETTING:
        return f'answers={{"{key}": NAME}}, or "{EVERYONE_IS_LISTED}" for the name'
    if key == SANITY_CHECK_SETTING:
        accept = f'answers={{"{key}": "{Acceptance.ACCEPTED}"}} if the log is read rightly'
        suspects = [name for mapping in parsed.log_mappings for name in mapping.suspect_columns]
        if suspects:
            return f"{_suggest_columns_argument(suspects)}, or {accept}"
        return accept
    values = " or ".join(f'"{value}"' for value in parsed.questions[key].options)
    has_own_argument = key in (GAME_SETTING, NUMBERS_SETTING)
    if has_own_argument:
        return f"{key}={values}"
    return f'answers={{"{key}": {values}}}'


def _suggest_columns_argument(headings: list[str]) -> str:
    """Return, for an error message, the `columns` argument that gives these headings a type."""
    quoted = " or ".join(f'"{heading}"' for heading in headings)
    return f"columns={{ROLE: {quoted}}}, with one of {_USUAL_COLUMN_TYPES}"
