"""A file's logs. A workbook may hold one for each game, or tell of the same games twice."""

from datetime import date

from ...errors import BadFile
from ...sheets.csv_sheet import Sheet
from ...text.catalogue import _
from .. import limits
from ..reading import Choices, Reading, Skipped
from .log import Log
from .mapping import Use, worded
from .table import Table, tables_of

_MOST_CELLS = 1_000_000


def read(sheets: dict[str, Sheet], choices: Choices) -> Reading:
    """Read every sheet that has dates. The likeliest of `sheets` comes first."""
    _require_small(sheets)
    tables = tables_of(sheets)
    _require_columns(tables, choices)
    logs = [Log(table, choices) for table in tables]
    dated = [log for log in logs if log.has_dates] or logs[:1]
    for log in dated:
        log.read()
    if len(dated) > 1:
        _choose_sheets(dated)
    whole = Reading()
    for log in logs:
        if log in dated:
            whole.join(log.reading)
        else:
            whole.skipped.append(Skipped(_where(log), _("It has no dates.")))
    return whole


def _require_small(sheets: dict[str, Sheet]) -> None:
    filled = [len(row) - row.count("") for sheet in sheets.values() for row in sheet.rows]
    limits.require(len(filled) - filled.count(0), limits.MOST_GAMES, limits.TOO_MANY_ROWS)
    limits.require(sum(filled), _MOST_CELLS, limits.TOO_MANY_CELLS)


def _require_columns(tables: list[Table], choices: Choices) -> None:
    named = {heading for headings in choices.columns.values() for heading in headings}
    missing = named - {column.name for table in tables for column in table.columns}
    if missing:
        raise BadFile(_("The file has no column “{heading}”.", heading=min(missing)))


def _choose_sheets(logs: list[Log]) -> None:
    """Ask which sheet counts, where two have the same game on the same day.

        Nights:  Date, Host
        Scores:  Date, Player, Score

    A sheet's other questions wait until it is known to count.
    """
    wanted = []
    for log in logs:
        key = _key(log)
        if log.mapping.propose(key, _where(log), worded(Use.READ, Use.SKIP), Use.READ) == Use.READ:
            wanted.append(log)
        else:
            log.mapping.settings = {key: log.mapping.settings[key]}
            skipped = Skipped(_where(log), _("It is left out."))
            log.reading = Reading(skipped=[skipped], logs=[log.mapping])
    days = {log: _days_played(log) for log in wanted}
    for log in wanted:
        overlaps = any(days[log] & days[other] for other in wanted if other is not log)
        if overlaps and not log.mapping.settings[_key(log)].is_answered:
            for setting in log.mapping.settings.values():
                setting.question = ""
            why = _(
                "{sheet} covers the same days as another sheet. Should it be imported?",
                sheet=_where(log),
            )
            log.mapping.ask(_key(log), why)


def _days_played(log: Log) -> set[tuple[str, date]]:
    first_rows = (game.rows[0] for game in log.reading.games)
    return {(row["game"], row["played_at"].date()) for row in first_rows}


def _key(log: Log) -> str:
    return f"sheet:{log.mapping.sheet}"


def _where(log: Log) -> str:
    return _("Sheet “{sheet}”", sheet=log.mapping.sheet)
