"""Parsing all the logs in one file. A CSV is one log, and a workbook may hold several."""

from datetime import date

from ...errors import BadFile
from ...sheets.csv_sheet import Sheet
from ...text.catalogue import _
from .. import limits
from ..options import ImportOptions
from ..parsed_file import ParsedFile, SkippedEntry
from .log_parser import LogParser
from .log_table import LogTable, make_tables
from .setting_values import SHEET_PREFIX, Handling, as_options


def parse(sheets: dict[str, Sheet], options: ImportOptions) -> ParsedFile:
    """Parse every sheet that has dates as a log. `sheets` come by title, the likeliest log first.

    If no sheet has dates, the first is parsed anyway, so that the user is asked where they are.
    """
    _require_small(sheets)
    tables = make_tables(sheets)
    _require_named_columns(tables, options)
    logs = [LogParser(table, options) for table in tables]
    dated_logs = [log for log in logs if log.has_dates] or logs[:1]
    for log in dated_logs:
        log.parse()
    if len(dated_logs) > 1:
        wanted_logs = _offer_to_skip_sheets(dated_logs)
        _ask_about_overlapping_sheets(wanted_logs)
    parsed = ParsedFile()
    for log in logs:
        if log in dated_logs:
            parsed.extend(log.parsed)
        else:
            parsed.skipped.append(SkippedEntry(_describe_sheet(log), _("It has no dates.")))
    return parsed


def _require_small(sheets: dict[str, Sheet]) -> None:
    """Raise BadFile if the sheets together have too many filled rows or cells."""
    filled_by_row = [len(row) - row.count("") for sheet in sheets.values() for row in sheet.rows]
    filled_rows = len(filled_by_row) - filled_by_row.count(0)
    limits.require_at_most(filled_rows, limits.MAX_GAMES, limits.TOO_MANY_ROWS)
    limits.require_at_most(sum(filled_by_row), limits.MAX_FILLED_LOG_CELLS, limits.TOO_MANY_CELLS)


def _require_named_columns(tables: list[LogTable], options: ImportOptions) -> None:
    """Raise BadFile if the library's `columns` argument names a heading that no sheet has."""
    named = {heading for headings in options.columns.values() for heading in headings}
    present = {column.name for table in tables for column in table.columns}
    missing = named - present
    if missing:
        raise BadFile(_("The file has no column “{heading}”.", heading=min(missing)))


def _offer_to_skip_sheets(logs: list[LogParser]) -> list[LogParser]:
    """Let the user leave out any of a workbook's logs, and return those that are not left out.

    Each log gets that choice in the preview. One that is left out loses its games and its other
    choices.
    """
    wanted_logs = []
    options = as_options(Handling.READ, Handling.SKIP)
    for log in logs:
        key = _sheet_setting_key(log)
        handling = log.mapping.propose(key, _describe_sheet(log), options, proposal=Handling.READ)
        if handling == Handling.READ:
            wanted_logs.append(log)
        else:
            log.mapping.settings = {key: log.mapping.settings[key]}
            skipped = SkippedEntry(_describe_sheet(log), _("It is left out."))
            log.parsed = ParsedFile(skipped=[skipped], log_mappings=[log.mapping])
    return wanted_logs


def _ask_about_overlapping_sheets(logs: list[LogParser]) -> None:
    """Ask whether a sheet counts, if another has the same game on the same day.

    The two may list the same games twice, as a sheet of nights and a sheet of scores do. A sheet's
    other questions are dropped until it is known to count.
    """
    days = {log: _collect_game_days(log) for log in logs}
    for log in logs:
        key = _sheet_setting_key(log)
        overlaps = any(days[log] & days[other] for other in logs if other is not log)
        if overlaps and not log.mapping.settings[key].is_answered:
            for setting in log.mapping.settings.values():
                setting.question = ""
            question = _(
                "{sheet} covers the same days as another sheet. Should it be imported?",
                sheet=_describe_sheet(log),
            )
            log.mapping.ask(key, question)


def _collect_game_days(log: LogParser) -> set[tuple[str, date]]:
    """Return (game's name, day) for each game parsed from a log, to compare it with another."""
    first_rows = (game.rows[0] for game in log.parsed.games)
    return {(row["game"], row["played_at"].date()) for row in first_rows}


def _sheet_setting_key(log: LogParser) -> str:
    """Return the key, as "sheet:Nights", of the user's choice whether to import a log's sheet."""
    return SHEET_PREFIX + log.mapping.sheet


def _describe_sheet(log: LogParser) -> str:
    """Name a log's sheet, for the report and for questions."""
    return _("Sheet “{sheet}”", sheet=log.mapping.sheet)
