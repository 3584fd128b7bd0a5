"""A game's card, and the styles of whatever shows one."""

from collections.abc import Mapping, Sequence

from engine.play import scorecards
from engine.record.columns import HistoryRow
from engine.sheets.dates import NOON
from engine.text.catalogue import ngettext

STYLES = ("history/review.css", "history/evening.css", "games/duet/board.css", "history/clues.css")


def render_scorecard(rows: Sequence[HistoryRow], colours: Mapping[str, str]) -> str:
    """A game that has only a date shows no time of day."""
    moment, minutes = rows[0]["played_at"], rows[0]["minutes"]
    dated_only = (moment.hour, moment.minute, moment.second) == (NOON, 0, 0)
    when = [] if dated_only else [f"{moment:%H:%M}"]
    if minutes:
        when.append(ngettext("{n} min", "{n} min", minutes))
    return scorecards.of_rows(rows, colours, " · ".join(when))
