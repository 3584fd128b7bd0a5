"""Whether a log gives a game after midnight the date of its evening, or the calendar's."""

from datetime import datetime, timedelta
from itertools import pairwise

from ...sheets.dates import day_of
from ...text.catalogue import _
from .mapping import LogMapping, SmallHours, worded
from .table import Line

_KEY = "small_hours"
_DAY = timedelta(days=1)
_EVENING_HOUR = 18


def propose(mapping: LogMapping, lines: list[Line]) -> None:
    """Let each step across midnight vote.

    3 May 23:30, then 3 May 00:20      the night after its date
    3 May 23:30, then 4 May 00:20      the morning of its date
    4 May 00:20, then 4 May 19:00      the morning of its date
    """
    moments = [line.played_at for line in lines]
    if not any(map(_is_small_hour, moments)):
        return
    moments = [moment.replace(tzinfo=None) for moment in moments]
    if _is_newest_first(moments):
        moments.reverse()
    votes = [_vote(earlier, later) for earlier, later in pairwise(moments)]
    is_by_evening = votes.count(SmallHours.NEXT_DAY) > votes.count(SmallHours.AS_WRITTEN)
    proposed = SmallHours.NEXT_DAY if is_by_evening else SmallHours.AS_WRITTEN
    mapping.propose(
        _KEY, _("When was a game after midnight played?"), worded(*SmallHours), proposed
    )


def true_time(mapping: LogMapping, written: datetime) -> datetime:
    if mapping.value(_KEY) == SmallHours.NEXT_DAY and _is_small_hour(written):
        return written + _DAY
    return written


def _is_small_hour(moment: datetime) -> bool:
    return day_of(moment) != moment.date()


def _is_newest_first(moments: list[datetime]) -> bool:
    """Judge the order by the other rows, since that of the small hours is what is in doubt."""
    steps = list(pairwise(moment for moment in moments if not _is_small_hour(moment)))
    backwards = sum(second < first for first, second in steps)
    forwards = sum(second > first for first, second in steps)
    if backwards == forwards:
        return moments[0].date() > moments[-1].date()
    return backwards > forwards


def _vote(earlier: datetime, later: datetime) -> SmallHours | None:
    days_apart = (later.date() - earlier.date()).days
    if earlier.hour >= _EVENING_HOUR and _is_small_hour(later):
        return {0: SmallHours.NEXT_DAY, 1: SmallHours.AS_WRITTEN}.get(days_apart)
    if days_apart == 0 and _is_small_hour(earlier) and not _is_small_hour(later):
        return SmallHours.AS_WRITTEN
    return None
