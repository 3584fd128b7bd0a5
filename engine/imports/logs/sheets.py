"""A file's logs. A workbook may hold one for each game, or tell of the same games twice."""

from ...errors import BadFile
from ...sheets.csv_sheet import Sheet
from ...text.catalogue import _
from .. import limits
from ..reading import Choices, Reading, Skipped
from .log import Log
from .mapping import Use, worded
from .table import tables_of

_MOST_CELLS = 1_000_000


def read(sheets: dict[str, Sheet], choices: Choices) -> Reading:
    """The likeliest sheet comes first."""
    rows = [row for sheet in sheets.values() for row in sheet.rows]
    limits.require(len(rows), limits.MOST_GAMES, limits.TOO_MANY_ROWS)
    limits.require(sum(map(len, rows)), _MOST_CELLS, limits.TOO_MANY_CELLS)
    tables = tables_of(sheets)
    named = {heading for headings in choices.columns.values() for heading in headings}
    for heading in named - {column.name for table in tables for column in table.columns}:
        raise BadFile(_("The file has no column “{heading}”.", heading=heading))
    logs = [Log(table, choices) for table in tables]
    dated = [log for log in logs if log.has_dates] or logs[:1]
    days = {
        log: {(game.rows[0]["game"], game.rows[0]["played_at"].date()) for game in log.read().games}
        for log in dated
    }
    whole = Reading()
    for log in logs:
        key, where = f"sheet:{log.mapping.sheet}", _("Sheet “{sheet}”", sheet=log.mapping.sheet)
        if log not in dated:
            whole.skipped.append(Skipped(where, _("It has no dates.")))
            continue
        if len(dated) > 1 and log.mapping.propose(key, where, worded(Use.READ, Use.SKIP), Use.READ):
            others = (o for o in dated if o is not log and not _is_skipped(o))
            if any(days[log] & days[other] for other in others):
                log.mapping.ask(key, _("{sheet} tells of the same days as another.", sheet=where))
        if _is_skipped(log):
            log.mapping.settings = {key: log.mapping.settings[key]}
            log.reading = Reading([], [Skipped(where, _("It is left out."))], logs=[log.mapping])
        whole.join(log.reading)
    return whole


def _is_skipped(log: Log) -> bool:
    return log.mapping.answers.get(f"sheet:{log.mapping.sheet}") == Use.SKIP
