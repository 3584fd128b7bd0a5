"""Working out whether a log lists a game after midnight under its evening's date, or the next.

Each two neighbouring rows may vote:

    3 May 23:30, then 3 May 00:20      the second was really played on the next day
    3 May 23:30, then 4 May 00:20      the dates are right as written
    4 May 00:20, then 4 May 19:00      the dates are right as written
"""

from datetime import datetime, timedelta
from itertools import pairwise

from ...sheets.dates import evening_date
from ...text.catalogue import _
from .log_mapping import LogMapping
from .log_table import LogRow
from .setting_values import AFTER_MIDNIGHT_SETTING, AfterMidnight, as_options

_EVENING_START_HOUR = 18


def propose_after_midnight(mapping: LogMapping, rows: list[LogRow]) -> None:
    """Guess whether a log's "3 May 00:20" means early on 3 May, or the night after that evening.

    Each two neighbouring rows vote. The guess is added to `mapping`, where the user can change it.
    """
    if not any(_is_after_midnight(row.played_at) for row in rows):
        return
    times = [row.played_at.replace(tzinfo=None) for row in rows]
    if _is_newest_first(times):
        times.reverse()
    votes = [_vote(earlier, later) for earlier, later in pairwise(times)]
    proposal = AfterMidnight.AS_WRITTEN
    if votes.count(AfterMidnight.NEXT_DAY) > votes.count(AfterMidnight.AS_WRITTEN):
        proposal = AfterMidnight.NEXT_DAY
    label = _("When was a game after midnight played?")
    mapping.propose(AFTER_MIDNIGHT_SETTING, label, as_options(*AfterMidnight), proposal)


def actual_time(mapping: LogMapping, written: datetime) -> datetime:
    """Return when a log's game was really played, given the time that is written in its row.

    If `mapping` says that the log dates late games by their evening, "3 May 00:20" is on 4 May.
    """
    if mapping.value(AFTER_MIDNIGHT_SETTING) == AfterMidnight.NEXT_DAY and _is_after_midnight(
        written
    ):
        return written + timedelta(days=1)
    return written


def _is_after_midnight(moment: datetime) -> bool:
    """Whether a time is so early in the morning that it belongs to the evening before."""
    return evening_date(moment) != moment.date()


def _is_newest_first(times: list[datetime]) -> bool:
    """Whether a log runs backwards in time. Games after midnight are in doubt, and left out."""
    neighbours = list(pairwise(moment for moment in times if not _is_after_midnight(moment)))
    backwards = sum(second < first for first, second in neighbours)
    forwards = sum(second > first for first, second in neighbours)
    if backwards == forwards:
        return times[0].date() > times[-1].date()
    return backwards > forwards


def _vote(earlier: datetime, later: datetime) -> AfterMidnight | None:
    """Return what two neighbouring rows show about how a log dates a game after midnight.

    "3 May 23:30" and then "3 May 00:20" show that the second was really on the next day. With "4
    May 00:20", the dates are right as written. Most rows show nothing, and give None.
    """
    days_apart = (later.date() - earlier.date()).days
    crosses_midnight = earlier.hour >= _EVENING_START_HOUR and _is_after_midnight(later)
    if crosses_midnight and days_apart == 0:
        return AfterMidnight.NEXT_DAY
    if crosses_midnight and days_apart == 1:
        return AfterMidnight.AS_WRITTEN
    if days_apart == 0 and _is_after_midnight(earlier) and not _is_after_midnight(later):
        return AfterMidnight.AS_WRITTEN
    return None
